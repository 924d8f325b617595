package stress

import "fmt"

// loop takes a few turns.
func (w *writer) loop(depth int) *statement {
	defer w.enter()()
	if w.steady || w.oneIn(3) {
		return w.countedLoop(depth)
	}
	return pick(w.dice, w.irregularLoop, w.irregularLoop, w.whileLoop, w.doLoop)(depth)
}

// loopBody shares the scope of the counter, as GLSL says. It starts with a read, which may use that.
func (w *writer) loopBody(turns, depth int) *statement {
	defer func(outer frame) { w.looping, w.switches, w.copies = outer.looping, outer.switches, outer.copies }(w.frame)
	w.looping, w.switches, w.copies = true, 0, w.copies*turns
	return sequential(evaluation(w.absorption(w.read(0))), w.statements(2, depth-1), w.absorbScope())
}

// repetition runs body while condition holds, and advance after each turn.
func repetition(code string, start *statement, condition, advance *expression, body *statement) *statement {
	return &statement{code, func(v *invocation) flow {
		for start.run(v); condition.scalar(v) != 0; advance.value(v) {
			switch body.run(v) {
			case broken:
				return onward
			case returned:
				return returned
			}
		}
		return onward
	}}
}

// counter declares a loop's counter.
func (w *writer) counter(r role, first *expression) (*place, *statement) {
	s := w.newSymbol(intType, r)
	return s.place(), w.definition(s, first)
}

func forLoop(start *statement, condition, advance *expression, body *statement) *statement {
	code := fmt.Sprintf("for (%s %s; %s) %s", start.code[:len(start.code)-1], condition.code, advance.code, braced(body).code)
	return repetition(code, start, condition, advance, body)
}

// countedLoop has the form from which the compiler works out the offsets of near.
func (w *writer) countedLoop(depth int) *statement {
	from, turns := w.between(-2, 0), w.between(1, 3)
	first := w.exactly(ints, from)
	i, start := w.counter(counted, first)
	last := w.exactly(ints, from+turns-1)
	body := w.loopBody(turns, depth)
	switch w.IntN(5) {
	case 0:
		code := callCode("REPEAT", i.expression, first, last) + " " + braced(body).code
		return repetition(code, start, infix(i.expression, "<=", last), stepped(i, "+", true), body)
	case 1, 2:
		return forLoop(start, infix(i.expression, "<", integer(from+turns)), stepped(i, "+", w.oneIn(2)), body)
	}
	return forLoop(start, infix(i.expression, "<=", last), stepped(i, "+", true), body)
}

// bound returns a number from 0 to 3 that stays the same through a loop.
func (w *writer) bound() *expression {
	return pick(w.dice, integer(w.between(1, 3)), bitAnd(knob, 3), bitAnd(cellIndex, 3))
}

// irregularLoop is a for loop in which the compiler must not take the counter to rise by ones
// between two constants.
func (w *writer) irregularLoop(depth int) *statement {
	form := w.IntN(5)
	i, start := w.counter(counting, integer([...]int{1, 1, -2, -1, -1}[form]))
	body, condition, advance := w.loopBody(3, depth), infix(i.expression, "<", w.bound()), stepped(i, "+", true)
	switch form {
	case 0:
		condition, advance = infix(i.expression, "<", integer(8)), compound(i, "*", integer(2))
	case 1:
		condition, advance = infix(i.expression, ">", prefix("-", w.bound())), stepped(i, "-", true)
	case 2:
		advance = comma(compound(i, "+", integer(2)), w.absorption(i.expression))
	case 3:
		body = sequential(evaluation(pick(w.dice, stepped(i, "+", false), compound(i, "+", bitAnd(cellX, 1)))), body)
	}
	return forLoop(start, condition, advance, body)
}

func (w *writer) whileLoop(depth int) *statement {
	i, start := w.counter(counting, integer(0))
	defer w.enter()()
	condition, body := infix(stepped(i, "+", true), "<", w.bound()), inert("")
	code := "while (" + condition.code + ") "
	if w.oneIn(2) {
		body = conditional(prefix("!", condition), jumps[broken], inert(""))
		condition, code = literal(bools, 1), pick(w.dice, "while (true) ", "for (;;) ")
	}
	body = sequential(body, w.loopBody(3, depth))
	return braced(repetition(start.code+code+braced(body).code, start, condition, integer(0), body))
}

func (w *writer) doLoop(depth int) *statement {
	i, start := w.counter(counting, integer(0))
	defer w.enter()()
	condition, body := infix(stepped(i, "+", false), "<", w.bound()), w.loopBody(3, depth)
	code := fmt.Sprintf("%sdo %swhile (%s);\n", start.code, braced(body).code, condition.code)
	return braced(&statement{code, func(v *invocation) flow {
		start.run(v)
		for more := true; more; more = condition.scalar(v) != 0 {
			switch body.run(v) {
			case broken:
				return onward
			case returned:
				return returned
			}
		}
		return onward
	}})
}
