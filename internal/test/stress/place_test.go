package stress

import (
	"fmt"
	"slices"
)

// place is a variable, or a part of one.
type place struct {
	*expression
	slots func(*invocation) []int32
	root  *symbol
}

func (v *invocation) gather(values, indices []int32) []int32 {
	result := v.fresh(len(indices))
	for i, index := range indices {
		result[i] = values[index]
	}
	return result
}

func (v *invocation) scatter(slots, values []int32) {
	for i, slot := range slots {
		v.memory[slot] = values[i]
	}
}

// selector is a field, an index or a swizzle.
type selector struct {
	code string
	typ  *glslType
	take func(v *invocation, whole []int32) []int32
}

func (e *expression) selected(s selector) *expression {
	return &expression{e.operand(postfixLevel) + s.code, postfixLevel, s.typ, func(v *invocation) []int32 { return s.take(v, e.value(v)) }}
}

func (p *place) selected(s selector) *place {
	return &place{p.expression.selected(s), func(v *invocation) []int32 { return s.take(v, p.slots(v)) }, p.root}
}

// partOf selects part i of a t.
func partOf(t *glslType, i int) selector {
	code, start := fmt.Sprintf("[%d]", i), 0
	if t.shape == structShape {
		code = "." + t.fields[i]
	}
	for _, part := range t.parts[:i] {
		start += part.scalars
	}
	return selector{code, t.parts[i], func(_ *invocation, whole []int32) []int32 { return whole[start:][:t.parts[i].scalars] }}
}

// indexOf selects a part of a t by any integer, which it brings into range.
func indexOf(t *glslType, index *expression) selector {
	n, size := int32(len(t.parts)), t.parts[0].scalars
	if n&(n-1) == 0 {
		index = bitAnd(index, n-1)
	} else {
		index = infix(bitAnd(index, 255), "%", literal(index.typ.kind, n))
	}
	return selector{"[" + index.code + "]", t.parts[0], func(v *invocation, whole []int32) []int32 {
		return whole[int(index.scalar(v))*size:][:size]
	}}
}

// swizzleOf selects n components of a vector, which are distinct unless they may repeat.
func (w *writer) swizzleOf(t *glslType, n int, repeat bool) selector {
	letters, code, order := pick(w.dice, "xyzw", "xyzw", "rgba", "stpq"), ".", w.Perm(t.scalars)
	indices := make([]int32, n)
	for i := range indices {
		index := w.IntN(t.scalars)
		if !repeat {
			index = order[i]
		}
		indices[i], code = int32(index), code+letters[index:index+1]
	}
	return selector{code, vectorType(t.kind, n), func(v *invocation, whole []int32) []int32 { return v.gather(whole, indices) }}
}

// path returns selectors that lead from a from to a to, which it must hold. With a depth of 0 its
// indices are literals.
func (w *writer) path(from, to *glslType, depth int) (selectors []selector) {
	for !from.is(to) || from.shape == vectorShape && w.oneIn(4) {
		var s selector
		switch {
		case from.shape == vectorShape && (to.scalars > 1 || !w.oneIn(3)):
			s = w.swizzleOf(from, pick(w.dice, to.scalars, to.scalars, w.between(to.scalars, from.scalars)), false)
		case from.shape != structShape && depth > 0 && !w.oneIn(3):
			w.spend(from.scalars)
			s = indexOf(from, w.expression(pick(w.dice, intType, intType, uintType), depth-1))
		default:
			order := w.Perm(len(from.parts))
			s = partOf(from, order[slices.IndexFunc(order, func(i int) bool { return from.parts[i].holds(to) })])
		}
		selectors, from = append(selectors, s), s.typ
	}
	return selectors
}

// within returns a t that is e or a part of it.
func (w *writer) within(e *expression, t *glslType, depth int) *expression {
	for _, s := range w.path(e.typ, t, depth) {
		e = e.selected(s)
	}
	return e
}

// variable reads a t from a symbol, or returns nil if none holds one.
func (w *writer) variable(t *glslType, depth int) *expression {
	s := w.find(func(s *symbol) bool { return s.typ.holds(t) })
	if s == nil {
		return nil
	}
	return w.within(w.pasted(s.read()), t, depth)
}

func (w *writer) assignable(s *symbol) bool { return s.role == mutable && (!s.global || !w.pure) }

// target returns a t that may be assigned and is no part of the taken symbols, or nil.
func (w *writer) target(t *glslType, depth int, taken ...*symbol) *place {
	s := w.find(func(s *symbol) bool { return w.assignable(s) && s.typ.holds(t) && !slices.Contains(taken, s) })
	if s == nil {
		return nil
	}
	p := s.place()
	for _, s := range w.path(s.typ, t, depth) {
		p = p.selected(s)
	}
	return p
}

// heldType returns t, or the type of something in it.
func (w *writer) heldType(t *glslType) *glslType {
	for t.parts != nil && w.oneIn(2) {
		if t.shape == vectorShape {
			return vectorType(t.kind, w.between(1, t.scalars))
		}
		t = pick(w.dice, t.parts...)
	}
	return t
}

// scalarsOf returns each scalar of e, which must have no side effect.
func scalarsOf(e *expression) (all []*expression) {
	if e.typ.parts == nil {
		return []*expression{e}
	}
	for i := range e.typ.parts {
		all = append(all, scalarsOf(e.selected(partOf(e.typ, i)))...)
	}
	return all
}
