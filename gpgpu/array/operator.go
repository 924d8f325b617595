package array

import (
	"github.com/texel/texel/internal/layout"
)

// operator is an elementwise operation: its formula for floats and for integers. One with no code
// does not apply to that kind.
type operator struct {
	name           string
	float, integer formula
	gives          *layout.Element // if that is not the operands' type
}

func either(name, code string) *operator {
	return &operator{name: name, float: formula{code: code}, integer: formula{code: code}}
}

// additive hides one operand from the compiler, which would take a - a for 0 also where a is infinite.
func additive(name, sign string) *operator {
	return &operator{name: name, float: formula{code: "ROUNDED($0 " + sign + " ROUNDED($1))"}, integer: formula{code: "$0 " + sign + " $1"}}
}

func function(code, file string) formula { return formula{code: code, needs: []string{file}} }

func rounded(kind layout.Element, code string) string {
	if floating(kind) {
		return "ROUNDED(" + code + ")"
	}
	return code
}

// apply returns op of the operands, which have one type, spread over their common shape.
func (s *scope) apply(op *operator, operands ...*node) *node {
	kind, f := operands[0].kind, op.integer
	if floating(kind) {
		f = op.float
	}
	if f.code == "" {
		s.refuseKind(kind)
	}
	if op.gives != nil {
		kind = *op.gives
	}
	return s.elementwise(kind, f, operands...)
}

func (s *scope) refuseKind(kind layout.Element) {
	other := "floats"
	if floating(kind) {
		other = "integers"
	}
	s.refusef("it needs %s, and the array holds %v; use Convert first", other, kind)
}

func (s *scope) needFloats(n *node) {
	if !floating(n.kind) {
		s.refuseKind(n.kind)
	}
}

// elementwise gives f the operands, spread over their common shape.
func (s *scope) elementwise(kind layout.Element, f formula, operands ...*node) *node {
	h := s.common(operands)
	f.operands = make([]*node, len(operands))
	for i, n := range operands {
		f.operands[i] = s.spread(n, h)
	}
	return s.derive(kind, h, f)
}

// spread repeats n's one row or one column to fill h.
func (s *scope) spread(n *node, h shape) *node {
	if n.rows == h.rows && n.columns == h.columns {
		return n
	}
	if n.formula != nil && n.formula.uniform {
		wide := s.constant(n.kind, h, n.formula.scalars[0].value)
		wide.name = n.name
		return wide
	}
	// A read past the one row or column clamps to it.
	spread := s.derive(n.kind, h, formula{code: "at(@0, x, y)", tables: []*node{n}})
	spread.label = "broadcast"
	return spread
}

// like returns v as an operand to go with n.
func (s *scope) like(n *node, v float64) *node { return s.constant(n.kind, n.shape, v) }

func combined[R, T Number](op *operator, a, b Array[T]) Array[R] {
	return build[R](op.name, func(s *scope, in []*node) *node { return s.apply(op, in...) }, a.value(), b.value())
}

func withScalar[R, T Number](op *operator, a Array[T], v T) Array[R] {
	return convertWith[R](a, op.name, func(s *scope, n *node) *node { return s.apply(op, n, s.like(n, float64(v))) })
}

func (a Array[T]) mapped(op *operator) Array[T] {
	return a.to(op.name, func(s *scope, n *node) *node { return s.apply(op, n) })
}
