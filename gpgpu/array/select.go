package array

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// Index picks places of one axis, for [Array.Select] and [Array.Set]. The zero value is [All].
type Index struct {
	from, to, step int
	bounded, one   bool
	stepped, rest  bool
}

// End is the end of any axis, for [Span].
const End = math.MaxInt

// All picks the whole axis.
func All() Index { return Index{} }

// Ellipsis stands for All of as many axes as the other indices leave, like ... in NumPy.
func Ellipsis() Index { return Index{rest: true} }

// At picks one place, and drops the axis. A negative place counts from the end, and one outside the axis is an error.
func At(place int) Index { return Index{from: place, one: true} }

// Span picks from one place up to but not including another. As in Python, a negative place counts from the end, and one past
// an end of the axis means that end.
func Span(from, to int) Index { return Index{from: from, to: to, bounded: true} }

// Step keeps every nth of the places, from the first. A negative n starts at the last and goes back, so All().Step(-1) reverses the axis.
func (i Index) Step(n int) Index {
	i.step, i.stepped = n, true
	return i
}

// within returns the places that i picks along an axis of n.
func (i Index) within(n *node, axis int) op.Range {
	length, step := n.Shape[axis], 1
	fromStart := func(place int) int {
		if place < 0 {
			return place + length
		}
		return place
	}
	from, to := 0, length
	switch {
	case i.stepped && i.step == 0:
		n.Graph.Refusef("the step along axis %d is 0", axis)
	case i.one && (i.from < -length || i.from >= length):
		n.Graph.Refusef("the index %d is outside axis %d of the shape %v", i.from, axis, n.Shape)
	case i.one:
		return op.Range{First: fromStart(i.from), Count: 1, Step: 1}
	case i.bounded:
		from = min(max(fromStart(i.from), 0), length)
		if to = min(max(fromStart(i.to), 0), length); to < from && i.step < 0 {
			n.Graph.Refusef("the span from %d to %d is backward; give its lower end first, also with a negative step", i.from, i.to)
		}
		to = max(to, from)
	}
	if i.stepped {
		step = min(max(i.step, -length-1), length+1)
	}
	if step < 0 {
		return op.Range{First: to - 1, Count: graph.Blocks(to-from, -step), Step: step}
	}
	return op.Range{First: from, Count: graph.Blocks(to-from, step), Step: step}
}

// picked returns the places along each axis of n, and the shape of the selection.
func picked(n *node, indices []Index) (ranges []op.Range, h graph.Shape) {
	before, after := indices, []Index(nil)
	if at := slices.Index(indices, Ellipsis()); at >= 0 {
		before, after = indices[:at], indices[at+1:]
	}
	rest := len(n.Shape) - len(before) - len(after)
	if rest < 0 || slices.Contains(after, Ellipsis()) {
		n.Graph.Refusef("%d indices are given for the shape %v; there may be one for each axis, and one Ellipsis", len(indices), n.Shape)
	}
	for axis, i := range slices.Concat(before, make([]Index, rest), after) {
		if ranges = append(ranges, i.within(n, axis)); !i.one {
			h = append(h, ranges[axis].Count)
		}
	}
	return ranges, h
}

// Select returns a view of some places along each of the first axes. NumPy's a[2, 1:-1, ::2] is
//
//	a.Select(array.At(2), array.Span(1, -1), array.All().Step(2))
func (a Array[T]) Select(indices ...Index) Array[T] {
	return a.to("Select", func(n *node) *node {
		ranges, h := picked(n, indices)
		for axis, r := range ranges {
			n = n.Stride(axis, r.First, r.Count, r.Step)
		}
		return n.Reshape(h...)
	})
}

// Set returns a with other values at the places that Select would pick. They broadcast to its shape.
func (a Array[T]) Set(values Array[T], indices ...Index) Array[T] {
	return build[T]("Set", func(in []*node) *node {
		ranges, h := picked(in[0], indices)
		return op.Set(in[0], op.Assigned(in[1], h), ranges)
	}, a, values)
}
