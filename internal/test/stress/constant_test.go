package stress

import "fmt"

// constantly returns what write does when it may use only constants.
func (w *writer) constantly(write func() *expression) *expression {
	defer func(was bool) { w.constant = was }(w.constant)
	w.constant = true
	return write()
}

func (w *writer) constantExpression(t *glslType, depth int) *expression {
	return w.constantly(func() *expression { return w.expression(t, depth) })
}

// evaluate returns the value of a constant expression.
func (w *writer) evaluate(e *expression) []int32 {
	return e.value(&invocation{memory: make([]int32, w.slots)})
}

// anyLiteral returns a scalar, written in any base.
func (w *writer) anyLiteral(k kind) *expression {
	switch k {
	case bools:
		return literal(k, int32(w.IntN(2)))
	case floats:
		x := int32(w.between(-8, 8))
		e := literal(k, x)
		return e.spelled(fmt.Sprintf(pick(w.dice, "%d.0", "%d.", "%d.0f", "%de0"), x), e.level)
	}
	x := pick(w.dice, pick(w.dice, edgeValues...), int32(w.between(-9, 40)), w.Int32())
	e := literal(k, x)
	if form := pick(w.dice, "", "", "", "0x%x", "0X%X", "0%o"); form != "" && k == uints {
		return e.spelled(fmt.Sprintf(form, uint32(x))+pick(w.dice, "u", "U"), postfixLevel)
	} else if form != "" && x >= 0 {
		return e.spelled(fmt.Sprintf(form, x), postfixLevel)
	}
	return e
}

// folded returns a constant that is made of scalars and operators alone.
func (w *writer) folded(k kind, depth int) *expression {
	if k == bools || k == floats {
		return w.anyLiteral(k)
	}
	if depth <= 0 {
		if s := w.find(func(s *symbol) bool { return s.typ.kind == k && (s.role == folding || s.role == radius) }); s != nil && w.oneIn(2) {
			return s.read()
		}
		return w.anyLiteral(k)
	}
	other := pick(w.dice, ints, uints)
	switch w.IntN(8) {
	case 0:
		return prefix(pick(w.dice, "-", "~"), w.folded(k, depth-1))
	case 1, 2:
		return construct(scalarTypes[k], w.folded(other, depth-1))
	case 3:
		condition := infix(w.folded(other, depth-1), pick(w.dice, comparisons...)[0], w.folded(other, 0))
		return choice(condition, w.folded(k, depth-1), w.folded(k, 0))
	}
	op := pick(w.dice, integerOperators...)
	a, b := defined(w.folded(k, depth-1), op, w.folded(k, depth-1))
	return infix(a, op, b)
}

// exactly returns a constant whose value is n only in GLSL's own arithmetic.
func (w *writer) exactly(k kind, n int) *expression {
	if w.oneIn(2) {
		return literal(k, int32(n))
	}
	e := w.folded(k, 2)
	if k == ints && w.oneIn(2) {
		e = converted(ints, infix(prefix("~", w.folded(uints, 1)), ">>", integer(w.between(28, 30))))
	}
	return infix(e, "-", literal(k, w.evaluate(e)[0]-int32(n)))
}

// constantDeclaration declares a constant, in a function or outside.
func (w *writer) constantDeclaration() *statement {
	var e *expression
	r := pick(w.dice, constants, constants, folding, radius)
	switch r {
	case constants:
		e = w.constantExpression(w.anyType(10), 2)
	case folding:
		e = w.folded(pick(w.dice, ints, uints), 2)
	default:
		e = w.exactly(ints, w.between(-3, 7))
	}
	s := w.newSymbol(e.typ, r)
	s.known = w.evaluate(e)
	return inert("const " + w.initialised(s, e))
}

// arrayLength returns the length of some array, or nil if there is none.
func (w *writer) arrayLength() *expression {
	s := w.find(func(s *symbol) bool { return s.typ.shape == arrayShape })
	if s == nil {
		return nil
	}
	return integer(len(s.typ.parts)).spelled(s.name+".length()", postfixLevel)
}
