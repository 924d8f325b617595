package array

import (
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// And returns a & b, for integers.
func (a Array[T]) And(b Array[T]) Array[T] { return apply[T]("And", op.And, a, b) }

// AndScalar is And with s for every element of b.
func (a Array[T]) AndScalar(s T) Array[T] { return applyWith[T]("AndScalar", op.And, a, s) }

// Or returns a | b, for integers.
func (a Array[T]) Or(b Array[T]) Array[T] { return apply[T]("Or", op.Or, a, b) }

// OrScalar is Or with s for every element of b.
func (a Array[T]) OrScalar(s T) Array[T] { return applyWith[T]("OrScalar", op.Or, a, s) }

// Xor returns a ^ b, for integers.
func (a Array[T]) Xor(b Array[T]) Array[T] { return apply[T]("Xor", op.Xor, a, b) }

// XorScalar is Xor with s for every element of b.
func (a Array[T]) XorScalar(s T) Array[T] { return applyWith[T]("XorScalar", op.Xor, a, s) }

// Not turns a mask over. For other integers it returns ^a.
func (a Array[T]) Not() Array[T] { return a.to("Not", op.Not) }

// ShiftLeft returns a << n, where n is not negative. Floats are multiplied by 2ⁿ.
func (a Array[T]) ShiftLeft(n int) Array[T] { return a.shift("ShiftLeft", n, true) }

// ShiftRight returns a >> n, where n is not negative. Floats are divided by 2ⁿ.
func (a Array[T]) ShiftRight(n int) Array[T] { return a.shift("ShiftRight", n, false) }

func (a Array[T]) shift(operation string, count int, left bool) Array[T] {
	return a.to(operation, func(n *node) *node {
		if count < 0 {
			n.Graph.Refusef("the count is %d; it cannot be negative", count)
		}
		return op.Shift(n, count, left)
	})
}

// XorKey returns a ^ key for integers, with the key repeated over the elements, row after row.
// It is not secure encryption.
func (a Array[T]) XorKey(key []T) Array[T] {
	return a.to("XorKey", func(n *node) *node {
		if len(key) == 0 {
			n.Graph.Refusef("the key is empty")
		}
		return op.Xor.Of(n, graph.Write(n.Graph, key, len(key)).Extend(0, 0, n.Size(), graph.Wrap).Reshape(n.Shape...))
	})
}
