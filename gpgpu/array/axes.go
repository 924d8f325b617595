package array

import (
	"slices"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph/op"
)

// Axes is an array with some of its axes named. Its methods are the operations that take axes.
//
// A reduction runs over all the named axes, and drops them. Any operation that works along lines, such as Sort or Take, needs
// one axis. If none is named it takes all the elements, row after row, as one line.
type Axes[T Number] struct {
	array         Array[T]
	axes          []int
	keep, skipNaN bool
}

// Along names some axes of a, or with none all of them.
//
//	x.Along(0, 1).Mean()                  // of each channel of a picture
//	x.Sub(x.Along(-1).Keep().Max())       // each row less its greatest element
//	x.Along().Sum()                       // an array with no axes, which stays on the device
func (a Array[T]) Along(axes ...int) Axes[T] { return Axes[T]{array: a, axes: slices.Clone(axes)} }

// Keep has a reduction keep its axes, 1 long, so that the result broadcasts over the array.
func (x Axes[T]) Keep() Axes[T] {
	x.keep = true
	return x
}

// SkipNaN has a reduction, CumSum or CumProd leave out the elements that are NaN. Where that is all of them, a sum is 0,
// a product 1, a place -1, and a minimum, a mean or another statistic NaN.
func (x Axes[T]) SkipNaN() Axes[T] {
	x.skipNaN = true
	return x
}

func (x Axes[T]) over(n *node) op.Over {
	return op.Over{Node: n, Axes: n.Axes(x.axes), SkipNaN: x.skipNaN}
}

// named returns the axes for an operation that is no reduction.
func (x Axes[T]) named(n *node) []int {
	if x.keep || x.skipNaN {
		n.Graph.Refusef("it takes neither Keep nor SkipNaN, which are for reductions, such as those over Windows; CumSum and CumProd also take SkipNaN")
	}
	return n.Axes(x.axes)
}

// line returns the one axis, and n, which is flat if none is named.
func (x Axes[T]) line(n *node) (*node, int) {
	axes := x.named(n)
	switch {
	case len(x.axes) == 0:
		return n.Flat(), 0
	case len(axes) > 1:
		n.Graph.Refusef("it works along one axis, not along %v", x.axes)
	}
	return n, axes[0]
}

// reduced returns what f makes of the axes.
func reduced[R, T Number](x Axes[T], operation string, f func(op.Over) *node) Array[R] {
	return derive[R](operation, x.array, func(n *node) *node {
		o := x.over(n)
		if x.keep {
			return f(o)
		}
		return o.Drop(f(o))
	})
}

// alongLine returns what f makes of the array, its one axis, and some more arrays.
func alongLine[R, T Number](x Axes[T], operation string, f func(n *node, axis int, more []*node) *node, more ...engine.HasSource) Array[R] {
	return build[R](operation, func(in []*node) *node {
		n, axis := x.line(in[0])
		return f(n, axis, in[1:])
	}, append([]engine.HasSource{x.array}, more...)...)
}

// lines is alongLine for an f that works along the last axis.
func lines[R, T Number](x Axes[T], operation string, f func(n *node) *node) Array[R] {
	return alongLine[R](x, operation, func(n *node, axis int, _ []*node) *node {
		return op.Lines(n, axis, func(n *node) []*node { return []*node{f(n)} })[0]
	})
}
