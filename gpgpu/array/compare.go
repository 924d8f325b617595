package array

import (
	"github.com/texel/texel/internal/graph/op"
)

// Equal returns a mask: 1 where a == b, and 0 elsewhere.
func (a Array[T]) Equal(b Array[T]) Array[uint8] { return apply[uint8]("Equal", op.Equal, a, b) }

// EqualScalar is Equal with s for every element of b.
func (a Array[T]) EqualScalar(s T) Array[uint8] {
	return applyWith[uint8]("EqualScalar", op.Equal, a, s)
}

// NotEqual returns a mask: 1 where a != b, and 0 elsewhere.
func (a Array[T]) NotEqual(b Array[T]) Array[uint8] {
	return apply[uint8]("NotEqual", op.NotEqual, a, b)
}

// NotEqualScalar is NotEqual with s for every element of b.
func (a Array[T]) NotEqualScalar(s T) Array[uint8] {
	return applyWith[uint8]("NotEqualScalar", op.NotEqual, a, s)
}

// Less returns a mask: 1 where a < b, and 0 elsewhere.
func (a Array[T]) Less(b Array[T]) Array[uint8] { return apply[uint8]("Less", op.Less, a, b) }

// LessScalar is Less with s for every element of b.
func (a Array[T]) LessScalar(s T) Array[uint8] { return applyWith[uint8]("LessScalar", op.Less, a, s) }

// LessEqual returns a mask: 1 where a <= b, and 0 elsewhere.
func (a Array[T]) LessEqual(b Array[T]) Array[uint8] {
	return apply[uint8]("LessEqual", op.LessEqual, a, b)
}

// LessEqualScalar is LessEqual with s for every element of b.
func (a Array[T]) LessEqualScalar(s T) Array[uint8] {
	return applyWith[uint8]("LessEqualScalar", op.LessEqual, a, s)
}

// Greater returns a mask: 1 where a > b, and 0 elsewhere.
func (a Array[T]) Greater(b Array[T]) Array[uint8] { return apply[uint8]("Greater", op.Greater, a, b) }

// GreaterScalar is Greater with s for every element of b.
func (a Array[T]) GreaterScalar(s T) Array[uint8] {
	return applyWith[uint8]("GreaterScalar", op.Greater, a, s)
}

// GreaterEqual returns a mask: 1 where a >= b, and 0 elsewhere.
func (a Array[T]) GreaterEqual(b Array[T]) Array[uint8] {
	return apply[uint8]("GreaterEqual", op.GreaterEqual, a, b)
}

// GreaterEqualScalar is GreaterEqual with s for every element of b.
func (a Array[T]) GreaterEqualScalar(s T) Array[uint8] {
	return applyWith[uint8]("GreaterEqualScalar", op.GreaterEqual, a, s)
}

// IsNaN returns the mask of the elements that are NaN.
func (a Array[T]) IsNaN() Array[uint8] { return apply[uint8]("IsNaN", op.IsNaN, a) }

// IsInf returns the mask of the elements that are infinite, of either sign.
func (a Array[T]) IsInf() Array[uint8] { return apply[uint8]("IsInf", op.IsInf, a) }

// IsFinite returns the mask of the elements that are neither NaN nor infinite.
func (a Array[T]) IsFinite() Array[uint8] { return apply[uint8]("IsFinite", op.IsFinite, a) }

// Signbit returns the mask of the elements that are negative or -0. Under OpenGL 3.0 a NaN has no sign.
func (a Array[T]) Signbit() Array[uint8] { return apply[uint8]("Signbit", op.Signbit, a) }

// Where returns a where mask is not 0, and b elsewhere.
func Where[T Number](mask Array[uint8], a, b Array[T]) Array[T] {
	return build[T]("Where", func(in []*node) *node { return op.Where(in[0], in[1], in[2]) }, mask, a, b)
}
