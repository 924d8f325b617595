package op

import "math"

// Complex is complex numbers as two nodes of one shape.
type Complex struct{ Re, Im *node }

// Map returns f of each part.
func (z Complex) Map(f func(n *node) *node) Complex { return Complex{f(z.Re), f(z.Im)} }

// Conj returns the conjugate.
func (z Complex) Conj() Complex { return Complex{z.Re, Neg.Of(z.Im)} }

// Add returns z + w.
func (z Complex) Add(w Complex) Complex { return Complex{Add.Of(z.Re, w.Re), Add.Of(z.Im, w.Im)} }

// Sub returns z - w.
func (z Complex) Sub(w Complex) Complex { return Complex{Sub.Of(z.Re, w.Re), Sub.Of(z.Im, w.Im)} }

// Mul returns z * w.
func (z Complex) Mul(w Complex) Complex {
	return z.Times(w, func(a, b *node) *node { return Mul.Of(a, b) })
}

// Times returns the product that follows from a product of real numbers, such as that of matrices.
func (z Complex) Times(w Complex, by func(a, b *node) *node) Complex {
	return Complex{Sub.Of(by(z.Re, w.Re), by(z.Im, w.Im)), Add.Of(by(z.Re, w.Im), by(z.Im, w.Re))}
}

func (z Complex) where(mask *node, otherwise Complex) Complex {
	return Complex{Where(mask, z.Re, otherwise.Re), Where(mask, z.Im, otherwise.Im)}
}

// shrunk returns z times a power of two that is at most 1, at which sums of its parts fit, and that power.
func (z Complex) shrunk() (Complex, *node) {
	_, high := safeRange(z.Re)
	factor := Where(Greater.With(Maximum.Of(Abs(z.Re), Abs(z.Im)), high), z.Re.Like(0.25), z.Re.Like(1))
	return z.Map(func(n *node) *node { return Mul.Of(n, factor) }), factor
}

// Div returns z / w by Smith's method, which squares nothing.
func (z Complex) Div(w Complex) Complex {
	z, above := z.shrunk()
	w, below := w.shrunk()
	wide := GreaterEqual.Of(Abs(w.Re), Abs(w.Im))
	turn := func(z Complex) Complex { return z.where(wide, Complex{z.Im, Neg.Of(z.Re)}) }
	z, w = turn(z), turn(w)
	ratio := Where(Equal.With(w.Im, 0), w.Im, Div.Of(w.Im, w.Re))
	size, factor := Add.Of(w.Re, Mul.Of(w.Im, ratio)), Div.Of(below, above)
	return Complex{Add.Of(z.Re, Mul.Of(z.Im, ratio)), Sub.Of(z.Im, Mul.Of(z.Re, ratio))}.Map(func(n *node) *node { return Mul.Of(Div.Of(n, size), factor) })
}

// Exp returns e to the power z.
func (z Complex) Exp() Complex {
	root := Exp.Of(Mul.With(z.Re, 0.5)) // the size itself may overflow where neither part does
	made := Complex{Cos.Of(z.Im), Sin.Of(z.Im)}.Map(func(n *node) *node { return Mul.Of(Mul.Of(n, root), root) })
	return Complex{made.Re, Where(Equal.With(z.Im, 0), z.Im, made.Im)}
}

// Log returns the principal logarithm.
func (z Complex) Log() Complex {
	small, factor := z.shrunk()
	undone := Where(Less.With(factor, 1), factor.Like(2*math.Ln2), factor.Like(0))
	return Complex{Add.Of(Log.Of(Hypot.Of(small.Re, small.Im)), undone), Atan.Of(z.Im, z.Re)}
}

// Sqrt returns the root whose real part is not negative.
func (z Complex) Sqrt() Complex {
	small, factor := z.shrunk()
	larger := Div.Of(Sqrt.Of(Mul.With(Add.Of(Abs(small.Re), Hypot.Of(small.Re, small.Im)), 0.5)), Sqrt.Of(factor))
	lesser := Where(Equal.With(larger, 0), larger, Div.Of(Abs(z.Im), Mul.With(larger, 2)))
	made := Complex{lesser, larger}.where(Less.With(z.Re, 0), Complex{larger, lesser})
	return Complex{made.Re, Copysign.Of(made.Im, z.Im)}
}
