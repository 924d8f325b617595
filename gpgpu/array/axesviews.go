package array

import (
	"slices"

	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// eachAxis returns what f makes of the array along each named axis in turn.
func (x Axes[T]) eachAxis(operation string, f func(n *node, axis int) *node) Array[T] {
	return x.array.to(operation, func(n *node) *node {
		for _, axis := range x.named(n) {
			n = f(n, axis)
		}
		return n
	})
}

// Flip returns a view with each of the axes reversed.
func (x Axes[T]) Flip() Array[T] { return x.eachAxis("Flip", op.Flip) }

// Roll returns a view in which each element has moved so many places on along each of the axes, and those at the end to the start.
func (x Axes[T]) Roll(shift int) Array[T] {
	return x.eachAxis("Roll", func(n *node, axis int) *node { return op.Roll(n, axis, shift) })
}

// Repeat returns a view that has each place of each of the axes so many times in a row.
func (x Axes[T]) Repeat(times int) Array[T] {
	return x.eachAxis("Repeat", func(n *node, axis int) *node {
		if times < 0 || times > layout.MaxCells {
			n.Graph.Refusef("cannot repeat each element %d times", times)
		}
		return op.Repeat(n, axis, times)
	})
}

// Squeeze returns a view without the axes, which must be 1 long. If none is named it drops all that are.
func (x Axes[T]) Squeeze() Array[T] {
	return x.array.to("Squeeze", func(n *node) *node {
		axes := slices.DeleteFunc(x.named(n), func(axis int) bool {
			if n.Shape[axis] != 1 && len(x.axes) > 0 {
				n.Graph.Refusef("axis %d of the shape %v is not 1 long", axis, n.Shape)
			}
			return n.Shape[axis] != 1
		})
		return op.Over{Node: n, Axes: axes}.Drop(n)
	})
}

// MoveTo returns a view in which the axis has another place, and the others keep their order.
func (x Axes[T]) MoveTo(place int) Array[T] {
	return alongLine[T](x, "MoveTo", func(n *node, axis int, _ []*node) *node { return n.Move(axis, n.Axis(place)) })
}

// Unstack returns a view for each place of the axis, without that axis. After an error it returns one array, which carries it.
func (x Axes[T]) Unstack() []Array[T] {
	return several("Unstack", []Array[T]{x.array}, func(in []*node) (parts []*node) {
		n, axis := x.line(in[0])
		for i := range n.Shape[axis] {
			parts = append(parts, n.Slice(axis, i, i+1).Reshape(n.Shape.With(axis)...))
		}
		return parts
	})
}
