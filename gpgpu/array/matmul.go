package array

import (
	"github.com/texel/texel/internal/graph/op"
)

// MatMul returns the products of the matrices in the last two axes. Any axes before those are a batch, and broadcast. A vector on the
// left is a row and one on the right a column, and the result lacks that axis; two vectors give a vector of one element. Integers
// wrap around. With k products in an element, the error of floats is at most kε times the sum of their sizes.
func MatMul[T Number](a, b Array[T]) Array[T] {
	return build[T]("MatMul", func(in []*node) *node { return productOf(in[0], in[1]) }, a, b)
}

func productOf(a, b *node) *node {
	product := op.MatMul(a, b)
	if len(product.Shape) == 0 {
		return product.Flat()
	}
	return product
}

// TensorDot sums the products over the named axes of a and those of b, in pairs. The other axes of a remain, and then those of b.
// Errors are as for MatMul.
func TensorDot[T Number](a, b Axes[T]) Array[T] {
	return build[T]("TensorDot", func(in []*node) *node {
		return op.TensorDot(op.Over{Node: in[0], Axes: a.named(in[0])}, op.Over{Node: in[1], Axes: b.named(in[1])})
	}, a.array, b.array)
}

// Kron returns the Kronecker product: a block for each element of a, which is b times that element.
// The shapes line up at their last axes, so two vectors give a vector.
func Kron[T Number](a, b Array[T]) Array[T] {
	return build[T]("Kron", func(in []*node) *node { return op.Kron(in[0], in[1]) }, a, b)
}
