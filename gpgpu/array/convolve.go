package array

import (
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
// are as for MatMul, and the cost is the product of the two sizes.
func (a Array[T]) Convolve(weights Array[T], mode ConvolveMode) Array[T] {
	return build[T]("Convolve", func(in []*node) *node {
		if mode < Full || mode > Valid {
			in[0].Graph.Refusef("the mode is %d; give Full, Same or Valid", mode)
		}
		return op.Convolve(in[0], in[1], mode.span)
	}, a, weights)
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
