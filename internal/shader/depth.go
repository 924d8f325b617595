package shader

// checkDepth refuses an expression whose tree is too deep for a driver, which walks it by recursion.
// A chain of operators, swizzles and indices is as deep as it is long, plus its deepest brackets.
func checkDepth(tokens []token) {
	type level struct {
		operators, inner int // of the current operand
		deepest          int // of all operands so far
	}
	open := []level{{}}
	for _, t := range tokens {
		l := &open[len(open)-1]
		switch {
		case t.text == "," || t.text == ";" || t.text == "{" || t.text == "}":
			l.operators, l.inner = 0, 0
		case t.text == "(" || t.text == "[":
			l.operators += int(truth(t.text == "["))
			if open = append(open, level{}); len(open) > maxNesting {
				t.refuseNesting()
			}
			continue
		case (t.text == ")" || t.text == "]") && len(open) > 1:
			closed := l.deepest
			open = open[:len(open)-1]
			l = &open[len(open)-1]
			l.inner = max(l.inner, closed)
		case t.kind == punctuation:
			l.operators++
		}
		if l.deepest = max(l.deepest, l.operators+l.inner); l.deepest > maxOperators {
			t.failf("an expression may have %d operators; split it into several statements", maxOperators)
		}
	}
}

func (p Position) refuseNesting() {
	p.failf("brackets and statements are nested more than %d deep", maxNesting)
}
