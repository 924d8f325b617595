package array

import (
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Add returns a + b.
func (a Array[T]) Add(b Array[T]) Array[T] { return apply[T]("Add", op.Add, a, b) }

// AddScalar is Add with s for every element of b.
func (a Array[T]) AddScalar(s T) Array[T] { return applyWith[T]("AddScalar", op.Add, a, s) }

// Sub returns a - b.
func (a Array[T]) Sub(b Array[T]) Array[T] { return apply[T]("Sub", op.Sub, a, b) }

// SubScalar is Sub with s for every element of b.
func (a Array[T]) SubScalar(s T) Array[T] { return applyWith[T]("SubScalar", op.Sub, a, s) }

// Mul returns a * b, element by element.
func (a Array[T]) Mul(b Array[T]) Array[T] { return apply[T]("Mul", op.Mul, a, b) }

// MulScalar is Mul with s for every element of b.
func (a Array[T]) MulScalar(s T) Array[T] { return applyWith[T]("MulScalar", op.Mul, a, s) }

// Div returns a / b. Floats are within 1ε on OpenGL 4 and on llvmpipe, and otherwise 3ε.
func (a Array[T]) Div(b Array[T]) Array[T] { return apply[T]("Div", op.Div, a, b) }

// DivScalar is Div with s for every element of b.
func (a Array[T]) DivScalar(s T) Array[T] { return applyWith[T]("DivScalar", op.Div, a, s) }

// Rem returns the remainder of a / b, with the sign of a: a % b, which is 0 where b is, or math.Mod.
func (a Array[T]) Rem(b Array[T]) Array[T] { return apply[T]("Rem", op.Rem, a, b) }

// RemScalar is Rem with s for every element of b.
func (a Array[T]) RemScalar(s T) Array[T] { return applyWith[T]("RemScalar", op.Rem, a, s) }

// Mod returns the remainder of FloorDiv, which has the sign of b, as % does in Python.
func (a Array[T]) Mod(b Array[T]) Array[T] { return apply[T]("Mod", op.Mod, a, b) }

// FloorDiv returns a / b, rounded down.
func (a Array[T]) FloorDiv(b Array[T]) Array[T] { return apply[T]("FloorDiv", op.FloorDiv, a, b) }

// Minimum returns min(a, b), element by element.
func (a Array[T]) Minimum(b Array[T]) Array[T] { return apply[T]("Minimum", op.Minimum, a, b) }

// MinimumScalar is Minimum with s for every element of b.
func (a Array[T]) MinimumScalar(s T) Array[T] { return applyWith[T]("MinimumScalar", op.Minimum, a, s) }

// Maximum returns max(a, b), element by element.
func (a Array[T]) Maximum(b Array[T]) Array[T] { return apply[T]("Maximum", op.Maximum, a, b) }

// MaximumScalar is Maximum with s for every element of b.
func (a Array[T]) MaximumScalar(s T) Array[T] { return applyWith[T]("MaximumScalar", op.Maximum, a, s) }

// Neg returns -a.
func (a Array[T]) Neg() Array[T] { return apply[T]("Neg", op.Neg, a) }

// Abs returns the absolute value. That of the least signed integer is itself.
func (a Array[T]) Abs() Array[T] { return a.to("Abs", op.Abs) }

// Sign returns -1 or 1 by the sign of a. Zero and NaN stay as they are.
func (a Array[T]) Sign() Array[T] { return apply[T]("Sign", op.Sign, a) }

// Copysign returns floats with the size of a and the sign of b.
func (a Array[T]) Copysign(b Array[T]) Array[T] { return apply[T]("Copysign", op.Copysign, a, b) }

// Nextafter returns the next float after a toward b.
func (a Array[T]) Nextafter(b Array[T]) Array[T] { return apply[T]("Nextafter", op.Nextafter, a, b) }

// Clamp returns min(max(a, low), high). It is an error if low is above high.
func (a Array[T]) Clamp(low, high T) Array[T] {
	return a.to("Clamp", func(n *node) *node {
		if low > high {
			n.Graph.Refusef("low is %v, which is above high, %v", low, high)
		}
		return op.Clamp(n, float64(low), float64(high))
	})
}

// PowInt returns a to the power n, by squaring, also for a negative a. Integers are exact, though they
// wrap around; with a negative n they give 1 / a⁻ⁿ, rounded toward zero. Floats are within (|n| + 2)ε.
func (a Array[T]) PowInt(n int) Array[T] {
	return a.to("PowInt", func(base *node) *node {
		if max(n, -n) > layout.MaxCells || n < -layout.MaxCells {
			base.Graph.Refusef("the power %d does not fit 32 bits", n)
		}
		return op.PowInt(base, n)
	})
}
