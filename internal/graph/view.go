package graph

import (
	"slices"

	"github.com/texel/texel/internal/graph/index"
)

// reshaped has the elements of its input, in their order.
type reshaped struct{}

// view finds an element at offset, plus its coordinates times the strides, among those of its first input. With a
// second input, which has the view's shape, that one's element times tableStride is added.
type view struct {
	strides                  []int
	offset                   int
	tableStride, tableExtent int
}

func (reshaped) effort() (steps, work int) { return 0, 0 }
func (*view) effort() (steps, work int)    { return 1, 0 }

// place returns where element i of a view with shape h lies in its input.
func (v *view) place(s *index.Space, h Shape, i index.Index) index.Index {
	lengths, strides := v.merged(h)
	var place index.Index
	for axis := len(lengths) - 1; axis >= 0; axis-- {
		coordinate := i
		if axis > 0 {
			i, coordinate = s.DivMod(i, lengths[axis])
		}
		place = place.Add(coordinate, strides[axis])
	}
	return place.Plus(v.offset)
}

// merged returns the fewest axes that visit the same elements.
func (v *view) merged(h Shape) (lengths Shape, strides []int) {
	for axis, n := range h {
		switch last := len(lengths) - 1; {
		case n == 1:
		case last >= 0 && strides[last] == n*v.strides[axis]:
			lengths[last], strides[last] = lengths[last]*n, v.strides[axis]
		default:
			lengths, strides = append(lengths, n), append(strides, v.strides[axis])
		}
	}
	return lengths, strides
}

// seen returns n as a view, with strides of its own, and what it views.
func (n *Node) seen() (*view, *Node) {
	if v, ok := n.rule.(*view); ok && len(n.inputs) == 1 && !n.kept {
		return &view{strides: slices.Clone(v.strides), offset: v.offset}, n.inputs[0]
	}
	return &view{strides: n.Shape.strides()}, n.unshaped()
}

// unshaped returns the node that n only gives another shape, or else n.
func (n *Node) unshaped() *Node {
	if n.rule == (reshaped{}) && !n.kept {
		return n.inputs[0]
	}
	return n
}

// through returns a node that finds its elements in n by the given rule.
func (n *Node) through(h Shape, r rule, more ...*Node) *Node {
	var made *Node
	if c, ok := n.rule.(constant); ok && !n.kept {
		made = n.Graph.Constant(n.Kind, h, float64(c))
		made.Name = n.Name
	} else {
		made = n.Graph.derive(n.Kind, h, r, append([]*Node{n}, more...)...)
	}
	made.Mask, made.Binary, made.Bounds = n.Mask, n.Binary, n.Bounds
	made.Bounds.Exact = n.Bounds.Exact && r == (reshaped{})
	return made
}

func (n *Node) viewed(h Shape, v *view) *Node {
	n.Graph.Checked(h)
	if _, strides := v.merged(h); h.Size() == n.Size() && v.offset == 0 && (strides == nil || slices.Equal(strides, []int{1})) {
		return n.Reshape(h...)
	}
	return n.through(h, v)
}

// Reshape returns the elements of n, which must be as many, in another shape.
func (n *Node) Reshape(h ...int) *Node {
	switch {
	case slices.Equal(n.Shape, h):
		return n
	case slices.Equal(n.unshaped().Shape, h):
		return n.unshaped()
	}
	return n.unshaped().through(slices.Clone(h), reshaped{})
}

// Flat returns n as a vector.
func (n *Node) Flat() *Node { return n.Reshape(n.Size()) }

// Permute returns n with the given axis of it in each place.
func (n *Node) Permute(axes ...int) *Node {
	v, base := n.seen()
	h, strides := make(Shape, len(axes)), make([]int, len(axes))
	for i, axis := range axes {
		h[i], strides[i] = n.Shape[axis], v.strides[axis]
	}
	v.strides = strides
	return base.viewed(h, v)
}

// Move returns n with one axis in another place.
func (n *Node) Move(from, to int) *Node {
	return n.Permute(slices.Insert(slices.Delete(Upto(len(n.Shape)), from, from+1), to, from)...)
}

// Stride returns count places of an axis, each step after the one before, from the first.
func (n *Node) Stride(axis, first, count, step int) *Node {
	v, base := n.seen()
	v.offset += first * v.strides[axis]
	v.strides[axis] *= step
	return base.viewed(n.Shape.With(axis, count), v)
}

// Slice returns the places of an axis from one up to another.
func (n *Node) Slice(axis, from, to int) *Node { return n.Stride(axis, from, to-from, 1) }

// Broadcast repeats n to fill h, which it must fit.
func (n *Node) Broadcast(h Shape) *Node {
	if slices.Equal(n.Shape, h) {
		return n
	}
	if both, ok := Fit(n.Shape, h); !ok || !slices.Equal(both, h) {
		n.Graph.Refusef("the shape %v does not spread over %v", n.Shape, h)
	}
	v, base := n.seen()
	for axis, length := range n.Shape {
		if length == 1 {
			v.strides[axis] = 0
		}
	}
	v.strides = append(make([]int, len(h)-len(n.Shape)), v.strides...)
	made := base.viewed(h, v)
	if made != base && made.isView() {
		made.Title = "broadcast"
	}
	return made
}

// Windows returns n with a new last axis, which has the given number of elements from each place of an axis on.
func (n *Node) Windows(axis, length int) *Node {
	v, base := n.seen()
	v.strides = append(v.strides, v.strides[axis])
	return base.viewed(append(n.Shape.With(axis, max(0, n.Shape[axis]-length+1)), length), v)
}

// Diagonal replaces the last two axes of n with the one along which they are equal.
func (n *Node) Diagonal() *Node {
	v, base := n.seen()
	rows := len(n.Shape) - 2
	v.strides = append(v.strides[:rows], v.strides[rows]+v.strides[rows+1])
	return base.viewed(n.Shape[:rows+1].With(rows, min(n.Shape[rows], n.Shape.Last())), v)
}

// Pick returns, for each element of places, the element of n at that place along an axis, and at the same place along
// the others. Places is int32, has as many axes, lies within the axis, and broadcasts with n along the others.
func (n *Node) Pick(axis int, places *Node) *Node {
	h, ok := Fit(n.Shape.With(axis, 1), places.Shape)
	if len(n.Shape) != len(places.Shape) {
		n.Graph.Refusef("the shapes %v and %v differ in their number of axes; Keep has a reduction leave all", n.Shape, places.Shape)
	}
	if !ok {
		n.Graph.Refusef("the shapes %v and %v do not fit, apart from axis %d", n.Shape, places.Shape, axis)
	}
	v, base := n.seen()
	v.tableStride, v.tableExtent = v.strides[axis], n.Shape[axis]
	for i, length := range n.Shape {
		if length == 1 || i == axis {
			v.strides[i] = 0
		}
	}
	places.base().Keep()
	return base.through(h, v, places.Broadcast(h))
}
