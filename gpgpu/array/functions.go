package array

import (
	"github.com/texel/texel/internal/graph/op"
)

// Sqrt returns the square root of floats, within 2ε. That of a negative number is NaN.
func (a Array[T]) Sqrt() Array[T] { return apply[T]("Sqrt", op.Sqrt, a) }

// Exp returns e to the power of floats, within 2ε over their whole range.
func (a Array[T]) Exp() Array[T] { return apply[T]("Exp", op.Exp, a) }

// Log returns the natural logarithm of floats, within 4ε over their whole range.
func (a Array[T]) Log() Array[T] { return apply[T]("Log", op.Log, a) }

// Expm1 returns Exp(a) - 1, within 4ε also near zero.
func (a Array[T]) Expm1() Array[T] { return apply[T]("Expm1", op.Expm1, a) }

// Log1p returns Log(1 + a), within 6ε also near zero.
func (a Array[T]) Log1p() Array[T] { return apply[T]("Log1p", op.Log1p, a) }

// Log2 returns the binary logarithm of floats, within 4ε. That of a power of two is exact.
func (a Array[T]) Log2() Array[T] { return apply[T]("Log2", op.Log2, a) }

// Log10 returns the decimal logarithm of floats, within 4ε.
func (a Array[T]) Log10() Array[T] { return apply[T]("Log10", op.Log10, a) }

// LogAddExp returns Log(Exp(a) + Exp(b)) without overflow. Its error is at most 4ε times the greatest of 1, |a| and |b|.
func (a Array[T]) LogAddExp(b Array[T]) Array[T] { return apply[T]("LogAddExp", op.LogAddExp, a, b) }

// Hypot returns Sqrt(a*a + b*b) for floats, within 2ε, and without overflow or underflow on the way.
func (a Array[T]) Hypot(b Array[T]) Array[T] { return apply[T]("Hypot", op.Hypot, a, b) }

// Pow returns a to the power b, for floats, within (4 + 2|b|)ε; integers have PowInt. Its special cases are those of math.Pow.
func (a Array[T]) Pow(b Array[T]) Array[T] { return apply[T]("Pow", op.Pow, a, b) }

// PowScalar is Pow with s for every element of b.
func (a Array[T]) PowScalar(s T) Array[T] { return applyWith[T]("PowScalar", op.Pow, a, s) }

// Sinh returns the hyperbolic sine of floats, within 6ε.
func (a Array[T]) Sinh() Array[T] { return apply[T]("Sinh", op.Sinh, a) }

// Cosh returns the hyperbolic cosine of floats, within 6ε.
func (a Array[T]) Cosh() Array[T] { return apply[T]("Cosh", op.Cosh, a) }

// Tanh returns the hyperbolic tangent of floats, within 4ε over their whole range.
func (a Array[T]) Tanh() Array[T] { return apply[T]("Tanh", op.Tanh, a) }

// Asinh is the inverse of Sinh, within 8ε.
func (a Array[T]) Asinh() Array[T] { return apply[T]("Asinh", op.Asinh, a) }

// Acosh is the inverse of Cosh, within 8ε. Below 1 it is NaN.
func (a Array[T]) Acosh() Array[T] { return apply[T]("Acosh", op.Acosh, a) }

// Atanh is the inverse of Tanh, within 8ε. Outside -1 to 1 it is NaN.
func (a Array[T]) Atanh() Array[T] { return apply[T]("Atanh", op.Atanh, a) }

// Sin returns the sine of floats, with an absolute error of at most 2ε. That holds for every float32,
// and for a float64 up to 5×10⁸ in size, past which the result is NaN.
func (a Array[T]) Sin() Array[T] { return apply[T]("Sin", op.Sin, a) }

// Cos returns the cosine of floats, with the error and range of Sin.
func (a Array[T]) Cos() Array[T] { return apply[T]("Cos", op.Cos, a) }

// Tan returns the tangent t of floats, with an absolute error of at most 4ε(1 + t²), and the range of Sin.
func (a Array[T]) Tan() Array[T] { return apply[T]("Tan", op.Tan, a) }

// Asin is the inverse of Sin, within 8ε. Outside -1 to 1 it is NaN.
func (a Array[T]) Asin() Array[T] { return apply[T]("Asin", op.Asin, a) }

// Acos is the inverse of Cos, within 8ε. Outside -1 to 1 it is NaN.
func (a Array[T]) Acos() Array[T] { return apply[T]("Acos", op.Acos, a) }

// Atan is the inverse of Tan, within 8ε.
func (a Array[T]) Atan() Array[T] { return apply[T]("Atan", op.Atan, a) }

// Atan2 returns the angle of the point whose y is a and whose x is b, within 8ε. Its special cases are those of math.Atan2.
func (a Array[T]) Atan2(b Array[T]) Array[T] { return apply[T]("Atan2", op.Atan, a, b) }

// Erf returns the error function of floats, within 4ε.
func (a Array[T]) Erf() Array[T] { return apply[T]("Erf", op.Erf, a) }

// Erfc returns 1 - Erf(a), within 8ε also where that is tiny.
func (a Array[T]) Erfc() Array[T] { return apply[T]("Erfc", op.Erfc, a) }

// Floor returns the greatest whole number that is at most a.
func (a Array[T]) Floor() Array[T] { return apply[T]("Floor", op.Floor, a) }

// Round returns the nearest whole number, with halves away from zero.
func (a Array[T]) Round() Array[T] { return apply[T]("Round", op.Round, a) }

// RoundToEven returns the nearest whole number, with halves to the even one, as NumPy's round does.
func (a Array[T]) RoundToEven() Array[T] { return apply[T]("RoundToEven", op.RoundToEven, a) }

// Ceil returns the least whole number that is at least a.
func (a Array[T]) Ceil() Array[T] { return apply[T]("Ceil", op.Ceil, a) }

// Trunc returns the whole part of a.
func (a Array[T]) Trunc() Array[T] { return apply[T]("Trunc", op.Trunc, a) }
