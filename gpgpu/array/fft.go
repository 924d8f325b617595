package array

import (
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// FFT returns the discrete Fourier transform along the given axes, which only a vector may leave out. They may have any length,
// and those with only small prime factors are fastest. On the compute path, a large array compiles a kernel for each new length.
// Along a power of two, the error's root mean square is at most log₂(length) ε
// times the result's, and along any other length 3 times that.
func (z Complex[T]) FFT(axes ...int) Complex[T] {
	return z.to("FFT", func(z op.Complex) op.Complex { return z.FFT(transformed(z.Re, axes), false) })
}

// IFFT is the inverse of FFT, so it divides by the lengths.
func (z Complex[T]) IFFT(axes ...int) Complex[T] {
	return z.to("IFFT", func(z op.Complex) op.Complex { return z.FFT(transformed(z.Re, axes), true) })
}

// RealFFT is [Complex.FFT] of real numbers. Of the last given axis it keeps length/2 + 1, since the rest mirrors those.
func RealFFT[T Float](a Array[T], axes ...int) Complex[T] {
	return buildComplex[T]("RealFFT", func(in []*node) op.Complex { return op.RealFFT(in[0], transformed(in[0], axes)) }, a)
}

// RealIFFT is the inverse of RealFFT. It needs the length that the last given axis had.
func (z Complex[T]) RealIFFT(length int, axes ...int) Array[T] {
	return z.toReal("RealIFFT", func(z op.Complex) *node { return z.RealIFFT(transformed(z.Re, axes), length) })
}

// transformed returns the axes of a transform. Several are never assumed, since NumPy would take the last and Along all.
func transformed(n *node, axes []int) []int {
	if n.Axis(-1); len(axes) == 0 && len(n.Shape) > 1 {
		n.Graph.Refusef("the shape %v has several axes; name those to transform, such as -1 for the last, or -2, -1 for the last two", n.Shape)
	}
	return n.Axes(axes)
}

// Frequencies returns the frequency at each place of a transform of n samples that lie so far apart: first 0 and the positive
// ones, and then the negative ones.
func Frequencies[T Float](dev *gpgpu.Device, n int, spacing T) Array[T] {
	return wrap[T](create(dev, "Frequencies", func(g *graph.Graph) *node {
		places := op.Roll(op.Sub.With(g.Counting(n), float64(n/2)), 0, -(n / 2))
		return op.Div.With(op.Convert(places, layout.ElementOf[T]()), float64(n)*float64(spacing))
	}))
}

// FFT is [Complex.FFT] along the last axis, of real and imaginary parts that have one shape.
func FFT[T Float](re, im Array[T]) (Array[T], Array[T]) { return transform("FFT", re, im, false, -1) }

// IFFT is the inverse of FFT, so it divides by the length.
func IFFT[T Float](re, im Array[T]) (Array[T], Array[T]) { return transform("IFFT", re, im, true, -1) }

// FFT2 is FFT along the last two axes.
func FFT2[T Float](re, im Array[T]) (Array[T], Array[T]) {
	return transform("FFT2", re, im, false, -2, -1)
}

// IFFT2 is the inverse of FFT2.
func IFFT2[T Float](re, im Array[T]) (Array[T], Array[T]) {
	return transform("IFFT2", re, im, true, -2, -1)
}

func transform[T Float](operation string, re, im Array[T], inverse bool, axes ...int) (Array[T], Array[T]) {
	z := Complex[T]{re, im}.to(operation, func(z op.Complex) op.Complex { return z.FFT(z.Re.Axes(axes), inverse) })
	return z.Re, z.Im
}
