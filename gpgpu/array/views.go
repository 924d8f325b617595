package array

import (
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// A view takes no memory and no time of its own. Whatever reads it finds the elements where they are.

// Reshape returns a view of the same elements, row after row, in another shape. One length may be -1, for whatever fits.
func (a Array[T]) Reshape(shape ...int) Array[T] {
	return a.to("Reshape", func(n *node) *node {
		lengths := slices.Clone(shape)
		if free := slices.Index(lengths, -1); free >= 0 {
			if lengths[free] = 1; slices.Contains(lengths, -1) {
				n.Graph.Refusef("only one length of %v may be -1", graph.Shape(shape))
			}
			lengths[free] = n.Size() / max(1, shapeOf(n.Graph, lengths).Size())
		}
		h := shapeOf(n.Graph, lengths)
		if h.Size() != n.Size() {
			n.Graph.Refusef("the shape %v has %d elements, which do not fill %v", n.Shape, n.Size(), graph.Shape(shape))
		}
		return n.Reshape(h...)
	})
}

// NewAxis returns a view with one more axis, of length 1, which has the given place in the result.
func (a Array[T]) NewAxis(axis int) Array[T] {
	return a.to("NewAxis", func(n *node) *node { return withAxis(n, axis) })
}

func withAxis(n *node, axis int) *node {
	rank := len(n.Shape) + 1
	if axis < -rank || axis >= rank {
		n.Graph.Refusef("an array of shape %v has no place %d for a new axis", n.Shape, axis)
	}
	return n.Reshape(slices.Insert(slices.Clone(n.Shape), (axis+rank)%rank, 1)...)
}

// Permute returns a view whose axis i is axes[i] of a. Each axis must be named once.
func (a Array[T]) Permute(axes ...int) Array[T] {
	return a.to("Permute", func(n *node) *node {
		if len(axes) != len(n.Shape) {
			n.Graph.Refusef("the shape %v has %d axes, and %v names %d", n.Shape, len(n.Shape), axes, len(axes))
		}
		return n.Permute(n.Axes(axes)...)
	})
}

// Transpose returns a view with the last two axes exchanged. A vector stays as it is.
func (a Array[T]) Transpose() Array[T] { return a.to("Transpose", op.Transpose) }

// Diagonal returns a view of one diagonal of each matrix in the last two axes. Diagonals count as for [Eye].
func (a Array[T]) Diagonal(diagonal int) Array[T] {
	return a.to("Diagonal", func(n *node) *node { return op.Diagonal(n, diagonal) })
}

// Slice returns a view of a from index from up to but not including to, along an axis. Both must lie within it.
func (a Array[T]) Slice(axis, from, to int) Array[T] {
	return a.to("Slice", func(n *node) *node {
		if from < 0 || from > to || to > n.Shape[n.Axis(axis)] {
			n.Graph.Refusef("%d to %d is not within axis %d of the shape %v; Select takes places from the end", from, to, axis, n.Shape)
		}
		return n.Slice(n.Axis(axis), from, to)
	})
}

// BroadcastTo returns a view that repeats a to fill a shape.
func (a Array[T]) BroadcastTo(shape ...int) Array[T] {
	return a.to("BroadcastTo", func(n *node) *node { return n.Broadcast(shapeOf(n.Graph, shape)) })
}

// Broadcast returns a view of each array in the shape that they all fit.
func Broadcast[T Number](arrays ...Array[T]) []Array[T] {
	return several("Broadcast", arrays, func(in []*node) (spread []*node) {
		for _, n := range in {
			spread = append(spread, n.Broadcast(graph.Common(in...)))
		}
		return spread
	})
}

// Tile returns a view that repeats all of a so many times along each axis. The counts line up with the last axes.
func (a Array[T]) Tile(counts ...int) Array[T] {
	return a.to("Tile", func(n *node) *node { return op.Tile(n, shapeOf(n.Graph, counts)) })
}

// Concat joins arrays along an axis. They must agree on the other axes. It fuses like an elementwise operation.
func Concat[T Number](axis int, arrays ...Array[T]) Array[T] {
	return build[T]("Concat", func(in []*node) *node {
		first, own := in[0].Shape, in[0].Axis(axis)
		for _, n := range in {
			if len(n.Shape) != len(first) || !slices.Equal(n.Shape.With(own), first.With(own)) {
				n.Graph.Refusef("the shapes %v and %v do not join along axis %d", first, n.Shape, axis)
			}
		}
		return op.Concat(own, in...)
	}, sources(arrays)...)
}

// Stack joins arrays of one shape along a new axis, which has the given place in the result.
func Stack[T Number](axis int, arrays ...Array[T]) Array[T] {
	return build[T]("Stack", func(in []*node) *node {
		parts := make([]*node, len(in))
		for i, n := range in {
			needSameShape(in[0], n)
			parts[i] = withAxis(n, axis)
		}
		return op.Concat(parts[0].Axis(axis), parts...)
	}, sources(arrays)...)
}

func needSameShape(a, b *node) {
	if !slices.Equal(a.Shape, b.Shape) {
		a.Graph.Refusef("the shapes %v and %v differ", a.Shape, b.Shape)
	}
}
