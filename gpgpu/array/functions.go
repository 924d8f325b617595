package array

var (
	squareRoot        = &operator{name: "Sqrt", float: function("root($0)", "divide")}
	exponential       = &operator{name: "Exp", float: function("ROUNDED(exponential($0))", "exp")}
	logarithm         = &operator{name: "Log", float: function("ROUNDED(logarithm($0))", "exp")}
	power             = &operator{name: "Pow", float: function("power($0, $1)", "exp")}
	hyperbolicTangent = &operator{name: "Tanh", float: function("hyperbolicTangent($0)", "exp")}
	sine              = &operator{name: "Sin", float: function("sine($0)", "trig")}
	cosine            = &operator{name: "Cos", float: function("cosine($0)", "trig")}
	floor             = &operator{name: "Floor", float: formula{code: "floor($0)"}, integer: formula{code: "$0"}}
	round             = &operator{name: "Round", float: function("nearest($0)", "round"), integer: formula{code: "$0"}}
)

// Sqrt returns the square root of floats, within 2ε. That of a negative number is NaN.
func (a Array[T]) Sqrt() Array[T] { return a.mapped(squareRoot) }

// Exp returns e to the power of floats, within 2ε over their whole range.
func (a Array[T]) Exp() Array[T] { return a.mapped(exponential) }

// Log returns the natural logarithm of floats, within 4ε over their whole range.
func (a Array[T]) Log() Array[T] { return a.mapped(logarithm) }

// Pow returns a to the power b, for floats, within (4 + 2|b|)ε. Its special cases are those of math.Pow.
func (a Array[T]) Pow(b Array[T]) Array[T] { return combined[T](power, a, b) }

// PowScalar is Pow with s for every element of b.
func (a Array[T]) PowScalar(s T) Array[T] { return withScalar[T](power, a, s) }

// Tanh returns the hyperbolic tangent of floats, within 4ε over their whole range.
func (a Array[T]) Tanh() Array[T] { return a.mapped(hyperbolicTangent) }

// Sin returns the sine of floats, with an absolute error of at most 2ε. That holds for every float32,
// and for a float64 up to 5×10⁸ in size, past which the result is NaN.
func (a Array[T]) Sin() Array[T] { return a.mapped(sine) }

// Cos returns the cosine of floats, with the error and range of Sin.
func (a Array[T]) Cos() Array[T] { return a.mapped(cosine) }

// Floor returns the greatest whole number that is at most a.
func (a Array[T]) Floor() Array[T] { return a.mapped(floor) }

// Round returns the nearest whole number, with halves away from zero.
func (a Array[T]) Round() Array[T] { return a.mapped(round) }
