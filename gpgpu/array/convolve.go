package array

import (
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// ConvolveMode says how much of a convolution to keep. For n elements and m weights along an axis:
type ConvolveMode int

// The modes.
const (
	// Full keeps every place where the two overlap: n + m - 1.
	Full ConvolveMode = iota
	// Same keeps the n in the middle, from (m-1)/2.
	Same
	// Valid keeps the places where the weights lie wholly inside: n - m + 1, or none.
	Valid
)

// Convolve returns the convolution of a with weights, which it reverses, as mathematics does. Outside a
// there is nothing. A vector of weights runs along the last axis, and a matrix along the last two. Errors
// are as for MatMul, and the cost is the product of the two sizes. For a picture with channels, use [Axes.Convolve].
func (a Array[T]) Convolve(weights Array[T], mode ConvolveMode) Array[T] {
	return build[T]("Convolve", func(in []*node) *node { return mode.convolve(in[0], in[1]) }, a, weights)
}

// Convolve is [Array.Convolve] along one axis or two, with weights that have as many. So photo.Along(0, 1).Convolve(weights, Same)
// filters each channel of a picture.
func (x Axes[T]) Convolve(weights Array[T], mode ConvolveMode) Array[T] {
	return build[T]("Convolve", func(in []*node) *node {
		n, axes := in[0], x.named(in[0])
		if len(axes) != len(in[1].Shape) {
			n.Graph.Refusef("the weights have the shape %v, and must have an axis for each of the %d that are named", in[1].Shape, len(axes))
		}
		order := append(slices.DeleteFunc(graph.Upto(len(n.Shape)), func(axis int) bool { return slices.Contains(axes, axis) }), axes...)
		back := make([]int, len(order))
		for place, axis := range order {
			back[axis] = place
		}
		return mode.convolve(n.Permute(order...), in[1]).Permute(back...)
	}, x.array, weights)
}

func (mode ConvolveMode) convolve(n, weights *node) *node {
	if mode < Full || mode > Valid {
		n.Graph.Refusef("the mode is %d; give Full, Same or Valid", mode)
	}
	return op.Convolve(n, weights, mode.span)
}

// span returns the part of the full convolution that the mode keeps along one axis.
func (mode ConvolveMode) span(n, m int) (start, length int) {
	switch {
	case n == 0:
		return 0, 0
	case mode == Same:
		return (m - 1) / 2, n
	case mode == Valid:
		return m - 1, max(0, n-m+1)
	}
	return 0, n + m - 1
}
