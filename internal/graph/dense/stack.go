package dense

import (
	"fmt"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// stack is a user's matrices, as (count, rows, columns).
type stack struct {
	*node
	batch shape // the user's leading axes
}

func stackOf(a *node) stack {
	rank := len(a.Shape)
	if rank < 2 || a.Shape[rank-2:].Size() == 0 {
		a.Graph.Refusef("the shape %v is no matrix: that takes two last axes, which are not empty; NewAxis(-1) makes a column of a vector", a.Shape)
	}
	return stack{a.Reshape(a.Shape[:rank-2].Size(), a.Shape[rank-2], a.Shape[rank-1]), a.Shape[:rank-2]}
}

func squaresOf(a *node) stack {
	s := stackOf(a)
	if s.rows() != s.columns() {
		a.Graph.Refusef("the shape %v is not square in its last two axes", a.Shape)
	}
	return s
}

func (s stack) count() int   { return s.Shape[0] }
func (s stack) rows() int    { return s.Shape[1] }
func (s stack) columns() int { return s.Shape[2] }

func (s stack) with(n *node) stack { return stack{n, s.batch} }

// unstacked returns a node with a place for each matrix in the user's leading axes.
func (s stack) unstacked(n *node) *node { return n.Reshape(slices.Concat(s.batch, n.Shape[1:])...) }

// task returns a node of (count, rows, columns) that run makes from the inputs, when it is needed.
func (s stack) task(rows, columns int, inputs []*node, run func(in []*node) *node) *node {
	return s.Graph.Task(shape{s.count(), rows, columns}, []layout.Element{s.Kind}, inputs, func(in []*node) []*node {
		for _, n := range in {
			n.Prepare()
		}
		return []*node{run(in)}
	})[0]
}

// find returns the coordinates of the first element that is set in a mask. It waits for the device.
func (s stack) find(mask *node) (place []int, found bool) {
	places := s.Graph.Counting(mask.Shape...)
	first := int(graph.Read[int32](op.All(op.Where(mask, places, places.Like(layout.MaxCells))).Min())[0])
	return coordinates(first, mask.Shape), first < mask.Size()
}

func (s stack) findNotFinite(n *node) (place []int, found bool) {
	return s.find(op.Not(op.IsFinite.Of(n)))
}

func coordinates(i int, h shape) []int {
	place := make([]int, len(h))
	for axis := len(h) - 1; axis >= 0; axis-- {
		i, place[axis] = i/h[axis], i%h[axis]
	}
	return place
}

// fail says what is wrong with the matrix at a place that find has given.
func (s stack) fail(kind error, place []int, format string, args ...any) {
	s.failAs("matrix", kind, place, fmt.Sprintf(format, args...))
}

func (s stack) failAs(noun string, kind error, place []int, what string) {
	if len(s.batch) > 0 {
		noun += fmt.Sprintf(" at %v in the batch", shape(coordinates(place[0], s.batch)))
	}
	s.Graph.Must(fault.Errorf(kind, "the %s %s", noun, what))
}

func (s stack) needFinite(noun string) {
	if place, found := s.findNotFinite(s.node); found {
		s.failAs(noun, fault.ErrNotFinite, place, fmt.Sprintf("has %v in row %d, column %d", element(s.node, place...), place[1], place[2]))
	}
}

// finite returns a node of (count, rows, columns) as a task that fails if it has overflowed.
func (s stack) finite(n *node, noun string) *node {
	return s.task(n.Shape[1], n.Shape[2], []*node{n}, func(in []*node) *node {
		if place, found := s.findNotFinite(in[0].Start()); found {
			s.fail(fault.ErrNotFinite, place, "has %s too large for %v", noun, s.Kind)
		}
		return in[0]
	})
}

// needSymmetric fails if a matrix, which is scaled to about 1, differs from its transpose by more than rounding explains.
func (s stack) needSymmetric() {
	if place, found := s.find(op.Greater.With(op.Abs(op.Sub.Of(s.node, op.Transpose(s.node))), rootEpsilon(s.node))); found {
		s.fail(fault.ErrBadArgument, place, "is not symmetric: its elements (%d, %d) and (%[2]d, %[1]d) differ; "+
			"both triangles are needed, and if rounding has parted them, pass the mean of the matrix and its transpose", place[1], place[2])
	}
}

// element returns one of n. It waits for the device.
func element(n *node, place ...int) float64 {
	for axis, i := range place {
		n = n.Slice(axis, i, i+1)
	}
	return graph.Floats(n)[0]
}
