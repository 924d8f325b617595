package array

import "github.com/texel/texel/internal/layout"

func comparison(name, symbol string) *operator {
	op := either(name, "uint($0 "+symbol+" $1)")
	op.gives = new(layout.Uint8)
	return op
}

var (
	equal        = comparison("Equal", "==")
	notEqual     = comparison("NotEqual", "!=")
	less         = comparison("Less", "<")
	lessEqual    = comparison("LessEqual", "<=")
	greater      = comparison("Greater", ">")
	greaterEqual = comparison("GreaterEqual", ">=")
)

// Equal returns a mask: 1 where a == b, and 0 elsewhere.
func (a Array[T]) Equal(b Array[T]) Array[uint8] { return combined[uint8](equal, a, b) }

// EqualScalar is Equal with s for every element of b.
func (a Array[T]) EqualScalar(s T) Array[uint8] { return withScalar[uint8](equal, a, s) }

// NotEqual returns a mask: 1 where a != b, and 0 elsewhere.
func (a Array[T]) NotEqual(b Array[T]) Array[uint8] { return combined[uint8](notEqual, a, b) }

// NotEqualScalar is NotEqual with s for every element of b.
func (a Array[T]) NotEqualScalar(s T) Array[uint8] { return withScalar[uint8](notEqual, a, s) }

// Less returns a mask: 1 where a < b, and 0 elsewhere.
func (a Array[T]) Less(b Array[T]) Array[uint8] { return combined[uint8](less, a, b) }

// LessScalar is Less with s for every element of b.
func (a Array[T]) LessScalar(s T) Array[uint8] { return withScalar[uint8](less, a, s) }

// LessEqual returns a mask: 1 where a <= b, and 0 elsewhere.
func (a Array[T]) LessEqual(b Array[T]) Array[uint8] { return combined[uint8](lessEqual, a, b) }

// LessEqualScalar is LessEqual with s for every element of b.
func (a Array[T]) LessEqualScalar(s T) Array[uint8] { return withScalar[uint8](lessEqual, a, s) }

// Greater returns a mask: 1 where a > b, and 0 elsewhere.
func (a Array[T]) Greater(b Array[T]) Array[uint8] { return combined[uint8](greater, a, b) }

// GreaterScalar is Greater with s for every element of b.
func (a Array[T]) GreaterScalar(s T) Array[uint8] { return withScalar[uint8](greater, a, s) }

// GreaterEqual returns a mask: 1 where a >= b, and 0 elsewhere.
func (a Array[T]) GreaterEqual(b Array[T]) Array[uint8] { return combined[uint8](greaterEqual, a, b) }

// GreaterEqualScalar is GreaterEqual with s for every element of b.
func (a Array[T]) GreaterEqualScalar(s T) Array[uint8] { return withScalar[uint8](greaterEqual, a, s) }

// Where returns a where mask is not 0, and b elsewhere.
func Where[T Number](mask Array[uint8], a, b Array[T]) Array[T] {
	return build[T]("Where", func(s *scope, in []*node) *node {
		return s.elementwise(in[1].kind, formula{code: "$0 != 0u ? $1 : $2"}, in...)
	}, mask.value(), a.value(), b.value())
}
