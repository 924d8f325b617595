package graph

import "github.com/texel/texel/internal/graph/index"

// Border says what lies past the ends of an axis.
type Border int

// The borders.
const (
	Arbitrary Border = iota // which a formula must then set aside
	Clamp
	Wrap
	Mirror  // about the end
	Reflect // about the last element
)

// border is a view that reaches past the ends of one axis.
type border struct {
	Border
	axis, length, before int
}

func (*border) effort() (steps, work int) { return 1, 1 }

// Extend returns n with an axis of the given length, which starts so many places before n's own.
func (n *Node) Extend(axis, before, length int, b Border) *Node {
	if before == 0 && length == n.Shape[axis] {
		return n
	}
	return n.through(n.Shape.With(axis, length), &border{b, axis, n.Shape[axis], before})
}

// place returns where element i of a node with shape h lies in its input.
func (b *border) place(s *index.Space, h Shape, i index.Index) index.Index {
	around := h.Around(b.axis)
	along, inner := s.DivMod(i, around[2])
	var outer index.Index
	if around[0] > 1 {
		outer, along = s.DivMod(along, around[1])
	}
	switch along = along.Plus(-b.before); {
	case b.length == 1:
		along = index.Index{}
	case b.Border == Arbitrary:
		along = s.Assume(along, b.length)
	case b.Border == Clamp:
		along = s.Clamp(along, b.length)
	case b.Border == Wrap:
		_, along = s.DivMod(along, b.length)
	case b.Border == Reflect:
		_, along = s.DivMod(along, 2*b.length-2)
		along = s.Fold(along, 2*b.length-2)
	default:
		_, along = s.DivMod(along, 2*b.length)
		along = s.Fold(along, 2*b.length-1)
	}
	return inner.Add(along, around[2]).Add(outer, b.length*around[2])
}
