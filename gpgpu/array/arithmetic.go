package array

import "github.com/texel/texel/internal/layout"

var (
	add      = additive("Add", "+")
	subtract = additive("Sub", "-")
	multiply = &operator{name: "Mul", float: formula{code: "ROUNDED($0 * $1)"}, integer: formula{code: "$0 * $1"}}
	divide   = &operator{name: "Div", float: function("ROUNDED(quotient($0, $1))", "divide"), integer: function("intDiv($0, $1)", "integer")}
	modulo   = &operator{
		name: "Rem", integer: function("intRem($0, $1)", "integer"),
		float: formula{code: "remainder($0, $1)", needs: []string{"remainder"}, loops: true},
	}
	minimum  = either("Minimum", "least($0, $1)")
	maximum  = either("Maximum", "greatest($0, $1)")
	negate   = either("Neg", "-$0")
	absolute = either("Abs", "abs($0)")
)

// Add returns a + b.
func (a Array[T]) Add(b Array[T]) Array[T] { return combined[T](add, a, b) }

// AddScalar is Add with s for every element of b.
func (a Array[T]) AddScalar(s T) Array[T] { return withScalar[T](add, a, s) }

// Sub returns a - b.
func (a Array[T]) Sub(b Array[T]) Array[T] { return combined[T](subtract, a, b) }

// SubScalar is Sub with s for every element of b.
func (a Array[T]) SubScalar(s T) Array[T] { return withScalar[T](subtract, a, s) }

// Mul returns a * b, element by element.
func (a Array[T]) Mul(b Array[T]) Array[T] { return combined[T](multiply, a, b) }

// MulScalar is Mul with s for every element of b.
func (a Array[T]) MulScalar(s T) Array[T] { return withScalar[T](multiply, a, s) }

// Div returns a / b. Floats are within 1ε on OpenGL 4 and on llvmpipe, and otherwise 3ε.
func (a Array[T]) Div(b Array[T]) Array[T] { return combined[T](divide, a, b) }

// DivScalar is Div with s for every element of b.
func (a Array[T]) DivScalar(s T) Array[T] { return withScalar[T](divide, a, s) }

// Rem returns the remainder of a / b, with the sign of a: a % b, which is 0 where b is, or math.Mod.
func (a Array[T]) Rem(b Array[T]) Array[T] { return combined[T](modulo, a, b) }

// RemScalar is Rem with s for every element of b.
func (a Array[T]) RemScalar(s T) Array[T] { return withScalar[T](modulo, a, s) }

// Minimum returns min(a, b), element by element.
func (a Array[T]) Minimum(b Array[T]) Array[T] { return combined[T](minimum, a, b) }

// MinimumScalar is Minimum with s for every element of b.
func (a Array[T]) MinimumScalar(s T) Array[T] { return withScalar[T](minimum, a, s) }

// Maximum returns max(a, b), element by element.
func (a Array[T]) Maximum(b Array[T]) Array[T] { return combined[T](maximum, a, b) }

// MaximumScalar is Maximum with s for every element of b.
func (a Array[T]) MaximumScalar(s T) Array[T] { return withScalar[T](maximum, a, s) }

// Neg returns -a.
func (a Array[T]) Neg() Array[T] { return a.mapped(negate) }

// Abs returns the absolute value. That of the least signed integer is itself.
func (a Array[T]) Abs() Array[T] {
	return a.to("Abs", func(s *scope, n *node) *node {
		if n.kind.Unsigned() {
			return n
		}
		return s.apply(absolute, n)
	})
}

// Clamp returns min(max(a, low), high). It is an error if low is above high.
func (a Array[T]) Clamp(low, high T) Array[T] {
	return a.to("Clamp", func(s *scope, n *node) *node {
		if low > high {
			s.refusef("low is %v, which is above high, %v", low, high)
		}
		return s.apply(minimum, s.apply(maximum, n, s.like(n, float64(low))), s.like(n, float64(high)))
	})
}

// PowInt returns a to the power n, by squaring, also for a negative a. Integers are exact, though they
// wrap around; with a negative n they give 1 / a⁻ⁿ, rounded toward zero. Floats are within (|n| + 2)ε.
func (a Array[T]) PowInt(n int) Array[T] {
	return a.to("PowInt", func(s *scope, base *node) *node {
		if max(n, -n) > layout.MaxCells || n < -layout.MaxCells {
			s.refusef("the power %d does not fit 32 bits", n)
		}
		return s.elementwise(base.kind, formula{code: "intPow($0, #0)", scalars: ints(n), needs: []string{"integer"}, loops: true}, base)
	})
}
