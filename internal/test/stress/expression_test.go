package stress

import "slices"

// expression returns a t that has no side effect.
func (w *writer) expression(t *glslType, depth int) *expression {
	w.spend(t.scalars)
	if w.terse {
		depth = min(depth, w.IntN(2))
	}
	if depth <= 0 || w.allowance <= 0 && !w.constant || w.oneIn(5) {
		return w.leaf(t, min(depth, 1))
	}
	depth--
	operate := func() *expression { return w.operation(t, depth) }
	e := oneOf(w.dice, operate, operate, operate, operate,
		func() *expression { return w.constructor(t, depth) },
		func() *expression { return w.extraction(t, depth) },
		func() *expression { return w.variable(t, depth+1) },
		func() *expression { return w.pureCall(t, depth) },
		func() *expression { return w.macroCall(t, depth) },
		func() *expression { return choice(w.condition(depth), w.expression(t, depth), w.expression(t, depth)) },
	)
	if w.oneIn(12) {
		return e.spelled("("+e.code+")", postfixLevel)
	}
	return e
}

// leaf returns a t with no operator of its own, though it may have indices of the given depth.
func (w *writer) leaf(t *glslType, depth int) *expression {
	if t.shape != scalarShape || w.oneIn(2) {
		if e := w.variable(t, depth); e != nil {
			return e
		}
	}
	switch {
	case t.shape == vectorShape && w.oneIn(2):
		return construct(t, w.leaf(t.parts[0], 0))
	case t.shape != scalarShape:
		return w.assembled(t, func(part *glslType) *expression { return w.leaf(part, 0) })
	case w.constant || w.oneIn(5):
		return w.folded(t.kind, w.IntN(3))
	case t.kind == bools:
		return w.condition(0)
	}
	return converted(t.kind, w.input(depth))
}

// assembled calls t's constructor with an argument for each part.
func (w *writer) assembled(t *glslType, part func(*glslType) *expression) *expression {
	arguments := make([]*expression, len(t.parts))
	for i := range arguments {
		arguments[i] = part(t.parts[i])
	}
	e := construct(t, arguments...)
	if t.shape == arrayShape && w.oneIn(2) {
		return e.spelled(callCode(t.parts[0].name+"[]", arguments...), postfixLevel)
	}
	return e
}

func (w *writer) constructor(t *glslType, depth int) *expression {
	switch {
	case t.basic() && (t.scalars == 1 || w.oneIn(3)):
		return converted(t.kind, w.expression(vectorType(kind(w.IntN(4)), t.scalars), depth))
	case t.basic() || t.shape == matrixShape && w.oneIn(2):
		var arguments []*expression
		for left := t.scalars; left > 0; left -= arguments[len(arguments)-1].typ.scalars {
			arguments = append(arguments, w.expression(vectorType(t.kind, w.between(1, min(left, 4))), depth-1))
		}
		return construct(t, arguments...)
	}
	return w.assembled(t, func(part *glslType) *expression { return w.expression(part, depth-1) })
}

// extraction takes a t from a larger value that need not be a variable, or returns nil.
func (w *writer) extraction(t *glslType, depth int) *expression {
	if whole := w.anyType(8); whole.holds(t) && !whole.is(t) {
		return w.within(w.expression(whole, depth), t, depth)
	}
	if !t.basic() {
		return nil
	}
	whole := w.expression(vectorType(t.kind, w.between(2, 4)), depth)
	if whole.typ.scalars > t.scalars && w.oneIn(4) {
		return construct(t, whole)
	}
	return whole.selected(w.swizzleOf(whole.typ, t.scalars, true))
}

// operation applies an operator or a built-in function, or returns nil if none gives a t.
func (w *writer) operation(t *glslType, depth int) *expression {
	switch {
	case t.shape == matrixShape:
		return w.matrix(t, depth)
	case !t.basic():
		return nil
	case t.kind == bools:
		return w.predicate(t, depth)
	case t.kind == floats:
		return bounded(w.floatOperation(t, depth))
	}
	return w.integerOperation(t, depth)
}

var integerOperators = []string{"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "+", "-", "^"}

// partner returns the type of an operand that goes with a t: the same, or its scalar.
func (w *writer) partner(t *glslType) *glslType { return pick(w.dice, t, t, scalarTypes[t.kind]) }

func (w *writer) integerOperation(t *glslType, depth int) *expression {
	if t.kind == ints && w.oneIn(8) {
		return converted(ints, w.floatOperation(vectorType(floats, t.scalars), depth))
	}
	a := w.expression(t, depth)
	switch n := w.IntN(12); {
	case n == 0:
		return prefix(pick(w.dice, "-", "~", "+"), a)
	case n == 1:
		return w.extreme(a, w.expression(w.partner(t), depth))
	case n == 2 && !w.constant:
		return w.libraryCall(a, w.expression(t, depth))
	}
	op, other := pick(w.dice, integerOperators...), w.partner(t)
	if operators[op].level == shiftLevel {
		other = vectorType(pick(w.dice, ints, uints), other.scalars)
	}
	b := w.expression(other, depth)
	if operators[op].level != shiftLevel && w.oneIn(2) {
		a, b = b, a
	}
	a, b = defined(a, op, b)
	return infix(a, op, b)
}

func (w *writer) extreme(a, b *expression) *expression {
	if w.oneIn(2) {
		return builtIn("min", a.typ, a, b, func(x, y int64) int64 { return min(x, y) })
	}
	return builtIn("max", a.typ, a, b, func(x, y int64) int64 { return max(x, y) })
}

// libraryCall uses <integer.glsl>, which has no undefined case.
func (w *writer) libraryCall(a, b *expression) *expression {
	return pick(w.dice,
		builtIn("intDiv", a.typ, a, b, quotient[int64]),
		builtIn("intRem", a.typ, a, b, remainder[int64]),
		builtIn("shiftLeft", a.typ, a, bitAnd(b, 63), operators["<<"].f),
		builtIn("shiftRight", a.typ, a, bitAnd(b, 63), operators[">>"].f),
	)
}

// condition returns a bool that is likely to differ from cell to cell.
func (w *writer) condition(depth int) *expression {
	if depth > 0 && w.oneIn(2) {
		return w.predicate(boolType, depth-1)
	}
	return w.chance(w.expression(intType, depth))
}

// chance is true for about half of the values of an integer.
func (w *writer) chance(e *expression) *expression {
	return infix(bitAnd(e, 3), pick(w.dice, "<", ">="), literal(e.typ.kind, 2))
}

var comparisons = [][2]string{
	{"<", "lessThan"}, {"<=", "lessThanEqual"}, {">", "greaterThan"}, {">=", "greaterThanEqual"}, {"==", "equal"}, {"!=", "notEqual"},
}

func (w *writer) comparison(t *glslType, depth int) *expression {
	c, operand := pick(w.dice, comparisons...), vectorType(pick(w.dice, ints, uints, floats), t.scalars)
	a, b := w.expression(operand, depth), w.expression(operand, depth)
	if t.scalars == 1 {
		return infix(a, c[0], b)
	}
	return builtIn(c[1], t, a, b, operators[c[0]].f)
}

func (w *writer) predicate(t *glslType, depth int) *expression {
	switch n := w.IntN(10); {
	case n == 0 && t.scalars > 1:
		e := w.expression(t, depth)
		return prefix("!", e).spelled(callCode("not", e), postfixLevel)
	case n > 6 || t.scalars > 1:
		return w.comparison(t, depth)
	case n == 0:
		return prefix("!", w.expression(t, depth))
	case n == 1:
		return infix(w.condition(depth), "^^", w.expression(t, depth))
	case n < 4:
		return logical(w.condition(depth), pick(w.dice, "&&", "||"), w.expression(t, depth))
	case n == 4:
		e, sought := w.expression(vectorType(bools, w.between(2, 4)), depth), int32(w.IntN(2))
		return &expression{callCode([...]string{"all", "any"}[sought], e), postfixLevel, t, func(v *invocation) []int32 {
			return []int32{truth(slices.Contains(e.value(v), sought) == (sought == 1))}
		}}
	}
	return w.equality(depth)
}

// equality compares a value of any type with one that is the same, or that differs in one part.
func (w *writer) equality(depth int) *expression {
	a := w.leaf(w.anyType(10), 0)
	if s := w.find(func(s *symbol) bool { return !s.typ.basic() }); s != nil {
		a = s.read()
	}
	b, op := w.altered(a, depth), pick(w.dice, "==", "!=")
	w.spend(2 * a.typ.scalars)
	return &expression{infixCode(a, op, equalityLevel, b), equalityLevel, boolType, func(v *invocation) []int32 {
		return []int32{truth(slices.Equal(a.value(v), b.value(v)) == (op == "=="))}
	}}
}

// altered returns e, in some cells with another value for one of its parts.
func (w *writer) altered(e *expression, depth int) *expression {
	if e.typ.basic() {
		return choice(w.condition(0), e, w.expression(e.typ, depth))
	}
	parts := make([]*expression, len(e.typ.parts))
	for i := range parts {
		parts[i] = e.selected(partOf(e.typ, i))
	}
	i := w.IntN(len(parts))
	parts[i] = w.altered(parts[i], depth)
	return construct(e.typ, parts...)
}
