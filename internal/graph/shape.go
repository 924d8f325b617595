package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/layout"
)

// MaxAxes is the most that a user's array has. A node within an operation may have more.
const MaxAxes = 8

// Shape is the length of each axis. It is never changed once a node has it.
type Shape []int

// Size is the number of elements.
func (h Shape) Size() int {
	size := 1
	for _, n := range h {
		size *= n
	}
	return size
}

// Last is the length of the last axis, or 1 if there is none.
func (h Shape) Last() int { return h[max(0, len(h)-1):].Size() }

// With returns h with other axes in place of one.
func (h Shape) With(axis int, lengths ...int) Shape {
	return slices.Concat(h[:axis], lengths, h[axis+1:])
}

// Around returns h as three axes: all before one, that one, and all after it.
func (h Shape) Around(axis int) Shape { return Shape{h[:axis].Size(), h[axis], h[axis+1:].Size()} }

func (h Shape) String() string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint([]int(h)), "[]"), " ", ", ") + ")"
}

// strides are those of elements that lie in order.
func (h Shape) strides() []int {
	strides := make([]int, len(h))
	for axis, stride := len(h)-1, 1; axis >= 0; axis-- {
		strides[axis], stride = stride, stride*h[axis]
	}
	return strides
}

// Columns is how many elements go into each row of the image for an array of this shape. Those are the last axis, or
// as many of the last as it takes for the padding of a row not to matter.
func (h Shape) Columns() int {
	columns := 1
	for _, n := range slices.Backward(h) {
		if columns *= n; columns >= 192 || columns >= 64 && columns%4 == 0 {
			break
		}
	}
	return columns
}

// Checked returns h, or fails if no array can have it.
func (g *Graph) Checked(h Shape) Shape {
	size := 1
	for _, n := range h {
		if n < 0 {
			g.Refusef("the shape %v is negative", h)
		}
		size = min(size*min(n, layout.MaxCells+1), layout.MaxCells+1)
	}
	if size > layout.MaxCells || size == 0 && slices.Max(h) > layout.MaxCells {
		g.Refusef("the shape %v is too large: the limit is %d elements", h, layout.MaxCells)
	}
	return h
}

// Axis checks an axis of n, which may count from the end, and returns it as counted from the start.
func (n *Node) Axis(axis int) int {
	rank := len(n.Shape)
	if axis < -rank || axis >= rank {
		n.Graph.Refusef("an array of shape %v has no axis %d", n.Shape, axis)
	}
	return (axis + rank) % rank
}

// Axes is Axis for several, which must differ. For none it returns all.
func (n *Node) Axes(axes []int) []int {
	if len(axes) == 0 {
		return Upto(len(n.Shape))
	}
	checked := make([]int, 0, len(axes))
	for _, axis := range axes {
		if slices.Contains(checked, n.Axis(axis)) {
			n.Graph.Refusef("the axes %v name axis %d of the shape %v twice", axes, n.Axis(axis), n.Shape)
		}
		checked = append(checked, n.Axis(axis))
	}
	return checked
}

// Upto returns the numbers from 0 up to n.
func Upto(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// Fit returns the shape that a and b both broadcast to, if there is one.
func Fit(a, b Shape) (h Shape, ok bool) {
	if slices.Equal(a, b) {
		return a, true
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	h = slices.Clone(a)
	for i, n := range b {
		switch own := &h[len(h)-len(b)+i]; {
		case *own == 1:
			*own = n
		case *own != n && n != 1:
			return nil, false
		}
	}
	return h, true
}

// Common returns the shape that all the nodes broadcast to.
func Common(nodes ...*Node) Shape {
	h := nodes[0].Shape
	for _, n := range nodes[1:] {
		both, ok := Fit(h, n.Shape)
		if !ok {
			n.Graph.Refusef("the shapes %v and %v do not fit", h, n.Shape)
		}
		h = both
	}
	return h
}

// Blocks returns how many of the given size cover n.
func Blocks(n, size int) int { return (n + size - 1) / size }
