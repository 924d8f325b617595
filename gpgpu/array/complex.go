package array

import (
	"cmp"
	"context"
	"slices"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph/op"
)

// Complex is an array of complex numbers, as its real and imaginary parts, which have one shape. For a real array a,
// it is Complex[T]{a, a.Filled(0)}. An error is given as a multiple of ε times the size of the result. Infinite parts may give NaN.
type Complex[T Float] struct{ Re, Im Array[T] }

// FromComplex is [From] for complex numbers, as in FromComplex[float32](dev, data).
func FromComplex[T Float, C complex64 | complex128](dev *gpgpu.Device, data []C, shape ...int) Complex[T] {
	re, im := make([]T, len(data)), make([]T, len(data))
	for i, c := range data {
		re[i], im[i] = T(real(complex128(c))), T(imag(complex128(c)))
	}
	return Complex[T]{wrap[T](uploaded(dev, "FromComplex", re, shape)), wrap[T](uploaded(dev, "FromComplex", im, shape))}
}

// Polar returns the numbers with the given sizes and angles, which broadcast.
func Polar[T Float](size, angle Array[T]) Complex[T] {
	return buildComplex[T]("Polar", func(in []*node) op.Complex {
		return op.Complex{Re: op.Mul.Of(in[0], op.Cos.Of(in[1])), Im: op.Mul.Of(in[0], op.Sin.Of(in[1]))}
	}, size, angle)
}

func buildComplex[T Float](operation string, f func(in []*node) op.Complex, inputs ...engine.HasSource) Complex[T] {
	made := values(operation, 2, inputs, func(in []*node) []*node {
		z := f(in)
		return []*node{z.Re, z.Im}
	})
	return Complex[T]{wrap[T](made[0]), wrap[T](made[1])}
}

func complexOf(parts []*node) op.Complex {
	if re, im := parts[0], parts[1]; !slices.Equal(re.Shape, im.Shape) {
		re.Graph.Refusef("the real part has shape %v and the imaginary part %v", re.Shape, im.Shape)
	}
	return op.Complex{Re: parts[0], Im: parts[1]}
}

func (z Complex[T]) to(operation string, f func(z op.Complex) op.Complex) Complex[T] {
	return buildComplex[T](operation, func(in []*node) op.Complex { return f(complexOf(in)) }, z.Re, z.Im)
}

func (z Complex[T]) toReal(operation string, f func(z op.Complex) *node) Array[T] {
	return build[T](operation, func(in []*node) *node { return f(complexOf(in)) }, z.Re, z.Im)
}

func (z Complex[T]) with(operation string, w Complex[T], f func(z, w op.Complex) op.Complex) Complex[T] {
	return buildComplex[T](operation, func(in []*node) op.Complex { return f(complexOf(in), complexOf(in[2:])) }, z.Re, z.Im, w.Re, w.Im)
}

// Shape returns the length of each axis. It is nil if z carries an error.
func (z Complex[T]) Shape() []int { return z.Re.Shape() }

// Err returns the error that z carries so far, without computing it.
func (z Complex[T]) Err() error {
	return do("Err", []engine.HasSource{z.Re, z.Im}, func(in []*node) { complexOf(in) })
}

// Eval is as for an Array.
func (z Complex[T]) Eval(ctx context.Context) error {
	if err := z.Err(); err != nil {
		return err
	}
	return cmp.Or(z.Re.Eval(ctx), z.Im.Eval(ctx))
}

// ToSlice computes z and returns its elements, row after row.
func (z Complex[T]) ToSlice() ([]complex128, error) {
	re, errRe := z.Re.ToSlice()
	im, errIm := z.Im.ToSlice()
	if err := cmp.Or(z.Err(), errRe, errIm); err != nil {
		return nil, err
	}
	data := make([]complex128, len(re))
	for i := range data {
		data[i] = complex(float64(re[i]), float64(im[i]))
	}
	return data, nil
}

// Free frees both parts.
func (z Complex[T]) Free() {
	z.Re.Free()
	z.Im.Free()
}

// Map returns f of each part. That serves for views, indexing, sums, means, and scaling by real numbers.
//
//	z.Map(func(part array.Array[float32]) array.Array[float32] { return part.Along(0).Mean() })
func (z Complex[T]) Map(f func(part Array[T]) Array[T]) Complex[T] {
	return Complex[T]{f(z.Re), f(z.Im)}
}

// Add returns z + w.
func (z Complex[T]) Add(w Complex[T]) Complex[T] { return z.with("Add", w, op.Complex.Add) }

// Sub returns z - w.
func (z Complex[T]) Sub(w Complex[T]) Complex[T] { return z.with("Sub", w, op.Complex.Sub) }

// Mul returns z * w, within 2ε.
func (z Complex[T]) Mul(w Complex[T]) Complex[T] { return z.with("Mul", w, op.Complex.Mul) }

// Div returns z / w, within 6ε, and without overflow on the way.
func (z Complex[T]) Div(w Complex[T]) Complex[T] { return z.with("Div", w, op.Complex.Div) }

// MatMul is [MatMul] for complex numbers.
func (z Complex[T]) MatMul(w Complex[T]) Complex[T] {
	return z.with("MatMul", w, func(z, w op.Complex) op.Complex { return z.Times(w, productOf) })
}

// Conj returns the conjugate.
func (z Complex[T]) Conj() Complex[T] { return z.to("Conj", op.Complex.Conj) }

// Exp returns e to the power z, within 8ε.
func (z Complex[T]) Exp() Complex[T] { return z.to("Exp", op.Complex.Exp) }

// Log returns the principal logarithm. Its error is at most 8ε times the greater of 1 and its size.
func (z Complex[T]) Log() Complex[T] { return z.to("Log", op.Complex.Log) }

// Sqrt returns the root whose real part is not negative, within 6ε.
func (z Complex[T]) Sqrt() Complex[T] { return z.to("Sqrt", op.Complex.Sqrt) }

// Abs returns the size of each number, as [Array.Hypot] does.
func (z Complex[T]) Abs() Array[T] {
	return z.toReal("Abs", func(z op.Complex) *node { return op.Hypot.Of(z.Re, z.Im) })
}

// Angle returns the angle of each number, as [Array.Atan2] does.
func (z Complex[T]) Angle() Array[T] {
	return z.toReal("Angle", func(z op.Complex) *node { return op.Atan.Of(z.Im, z.Re) })
}
