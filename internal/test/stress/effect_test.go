package stress

// An expression with side effects has them only where GLSL fixes the order: under the comma, &&, ||
// and ?:, in a call, and beside operands that they cannot change.

func assignment(p *place, e *expression) *expression {
	return &expression{p.code + " = " + e.operand(assignmentLevel), assignmentLevel, p.typ, func(v *invocation) []int32 {
		value := e.value(v)
		v.scatter(p.slots(v), value)
		return value
	}}
}

// update stores f of p's value in p, and evaluates p's indices once. It returns the old value or the new.
func update(p *place, old bool, f func(current *expression) *expression) func(*invocation) []int32 {
	next := f(&expression{typ: p.typ, value: func(v *invocation) []int32 { return v.updated }})
	return func(v *invocation) []int32 {
		slots := p.slots(v)
		before := v.gather(v.memory, slots)
		v.updated = before
		after := next.value(v)
		if v.scatter(slots, after); old {
			return before
		}
		return after
	}
}

func compound(p *place, op string, e *expression) *expression {
	value := update(p, false, func(current *expression) *expression { return infix(current, op, e) })
	return &expression{p.code + " " + op + "= " + e.operand(assignmentLevel), assignmentLevel, p.typ, value}
}

// stepped is ++ or --, before or after p.
func stepped(p *place, op string, after bool) *expression {
	value := update(p, after, func(current *expression) *expression { return infix(current, op, integer(1)) })
	if after {
		return &expression{p.operand(postfixLevel) + op + op, postfixLevel, p.typ, value}
	}
	return &expression{op + op + p.code, prefixLevel, p.typ, value}
}

func (w *writer) increment(p *place) *expression {
	return stepped(p, pick(w.dice, "+", "-"), w.oneIn(2))
}

func comma(a, b *expression) *expression {
	return &expression{a.code + ", " + b.operand(assignmentLevel), commaLevel, b.typ, func(v *invocation) []int32 {
		a.value(v)
		return b.value(v)
	}}
}

// effect returns a t that changes something, if anything suitable may be changed.
func (w *writer) effect(t *glslType, depth int) *expression {
	if t.is(boolType) && !w.oneIn(4) {
		if depth > 0 {
			return logical(w.effectOrNot(t, depth-1), pick(w.dice, "&&", "||"), w.effect(t, depth-1))
		}
		return w.chance(w.effect(intType, 0))
	}
	change := func() *expression { return w.change(t, 1) }
	makers := []func() *expression{change, change, func() *expression { return w.impureCall(t) }}
	if depth > 0 && w.allowance > 0 {
		makers = append(makers,
			func() *expression { return comma(w.anyEffect(depth-1), w.effectOrNot(t, depth-1)) },
			func() *expression {
				return choice(w.effectOrNot(boolType, depth-1), w.effect(t, depth-1), w.effectOrNot(t, depth-1))
			},
			func() *expression { return w.chain(t) },
			func() *expression { return w.steppedIndex(t) },
		)
	}
	if e := oneOf(w.dice, makers...); e != nil {
		return e
	}
	return w.expression(t, 1)
}

func (w *writer) effectOrNot(t *glslType, depth int) *expression {
	if w.oneIn(2) {
		return w.effect(t, depth)
	}
	return w.expression(t, 1)
}

// anyEffect changes a variable of any type, or a part of one.
func (w *writer) anyEffect(depth int) *expression {
	s := w.find(w.assignable)
	if s == nil {
		return w.absorption(w.expression(intType, 1))
	}
	return w.effect(w.heldType(s.typ), depth)
}

// change assigns to a t that is no part of the taken symbols, or returns nil if there is none.
func (w *writer) change(t *glslType, depth int, taken ...*symbol) *expression {
	p := w.target(t, depth, taken...)
	switch n := w.IntN(6); {
	case p == nil:
		return nil
	case !t.integral() || n == 0:
		return assignment(p, w.expression(t, depth+1))
	case n == 1:
		return w.increment(p)
	}
	op := pick(w.dice, integerOperators...)
	if op == "%" && t.kind == ints {
		op = "-" // the variable may be negative
	}
	_, e := defined(p.expression, op, w.expression(w.partner(t), depth+1))
	return compound(p, op, e)
}

// chain assigns the result of a change to another variable, or returns nil.
func (w *writer) chain(t *glslType) *expression {
	p := w.target(t, 0)
	if p == nil {
		return nil
	}
	e := w.change(t, 0, p.root)
	if e == nil {
		return nil
	}
	return assignment(p, e)
}

// steppedIndex changes an element whose index has a side effect, which must happen once. It may return nil.
func (w *writer) steppedIndex(t *glslType) *expression {
	s := w.find(func(s *symbol) bool {
		return w.assignable(s) && t.integral() && s.typ.parts != nil && s.typ.shape != structShape && s.typ.parts[0].is(t)
	})
	if s == nil {
		return nil
	}
	index := w.target(intType, 0, s)
	if index == nil {
		return nil
	}
	return compound(s.place().selected(indexOf(s.typ, w.increment(index))), pick(w.dice, "+", "^"), w.anyLiteral(t.kind))
}

// absorption mixes every scalar of e into the function's hash. Unless e is a scalar, it has no side effect.
func (w *writer) absorption(e *expression) *expression {
	total := w.hash.read()
	for _, scalar := range scalarsOf(e) {
		total = mix(total, converted(ints, scalar))
	}
	w.spend(e.typ.scalars)
	return assignment(w.hash.place(), total)
}
