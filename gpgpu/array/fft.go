package array

import (
	"math"
	"math/bits"

	"github.com/texel/texel/internal/layout"
)

const (
	fineRoots = 1 << 16 // a longer transform multiplies two roots from short tables
	tileBits  = 12      // a group of the tuned kernel for rows holds 1 << tileBits numbers
	mostStep  = 6       // bits in a pass of the tuned kernel for columns
)

// FFT returns the discrete Fourier transform along the last axis, whose length must be a power of two.
// A complex array is its real and imaginary parts; for real input give [Zeros] of the same shape.
// The error's root mean square is at most log₂(length) ε times the result's.
func FFT[T Float](re, im Array[T]) (Array[T], Array[T]) {
	return transform("FFT", re, im, false, false)
}

// IFFT is the inverse of FFT, so it divides by the length.
func IFFT[T Float](re, im Array[T]) (Array[T], Array[T]) {
	return transform("IFFT", re, im, true, false)
}

// FFT2 is FFT along both axes of a matrix.
func FFT2[T Float](re, im Array[T]) (Array[T], Array[T]) {
	return transform("FFT2", re, im, false, true)
}

// IFFT2 is the inverse of FFT2.
func IFFT2[T Float](re, im Array[T]) (Array[T], Array[T]) {
	return transform("IFFT2", re, im, true, true)
}

func transform[T Float](operation string, re, im Array[T], inverse, both bool) (Array[T], Array[T]) {
	return buildPair[T, T](operation, func(s *scope, in []*node) (re, im *node) {
		re, im = in[0], in[1]
		switch {
		case re.shape != im.shape:
			s.refusef("the real part has shape %v and the imaginary part %v", re.shape, im.shape)
		case both && !re.matrix:
			s.refusef("it needs a matrix, not the shape %v", re.shape)
		case re.size() == 0:
			return re, im
		case bits.OnesCount(uint(re.columns)) != 1 || both && bits.OnesCount(uint(re.rows)) != 1:
			s.refusef("the length must be a power of two, and the shape is %v; pad it with Concat and Zeros", re.shape)
		}
		first := map[bool]int{true: 1}[inverse] // the inverse is the transform with the two parts exchanged
		parts := []*node{s.evaluate(in[first]), s.evaluate(in[1-first])}
		z := s.fourier(parts, parts, false, inverse, roots[T](s, re.columns))
		if both {
			z = s.fourier(z, parts, true, inverse, roots[T](s, re.rows))
		}
		return z[first], z[1-first]
	}, re.value(), im.value())
}

// fourier transforms z along one axis, in passes that each take some bits of the length.
func (s *scope) fourier(z, inputs []*node, columns, inverse bool, table *node) []*node {
	h, kind, length := z[0].shape, z[0].kind, z[0].columns
	if columns {
		length = h.rows
	}
	total := bits.TrailingZeros(uint(length))
	tuned := s.tuned && kind == layout.Float32 && total >= 4 && (columns && h.columns >= 16 || !columns && total <= tileBits)
	passes := blocks(total, 2)
	if tuned {
		passes = map[bool]int{false: 1, true: blocks(total, mostStep)}[columns]
	}
	for done := 0; passes > 0; passes-- {
		step, scale := blocks(total-done, passes), 1.0
		if inverse {
			scale = math.Ldexp(1, -step)
		}
		next := []*node{s.blank(kind, h), s.blank(kind, h)}
		c := call{
			file: "fft", kind: kind, images: []*node{table, z[0], z[1], next[0], next[1]},
			defines: flag("COLUMNS", columns) + flag("COARSE", length > fineRoots) + define("FINE", fineRoots),
			scalars: append(ints(total, done, step), scalarOf(kind, scale)),
		}
		switch {
		case tuned && columns:
			adjacent := min(4, length>>step)
			c.file, c.groups = "fft_columns", blocks(h.columns, 4*8*256>>step/adjacent)*(length>>step/adjacent)
			c.defines += define("STEP", step) + define("ADJACENT", adjacent) + flag("FIRST", done == 0)
		case tuned:
			c.file, c.groups = "fft_rows", blocks(h.rows, 1<<(tileBits-step))
			c.defines += define("STEP", step)
		}
		s.run(c)
		if z[0] != inputs[0] {
			s.discard(z...)
		}
		z, done = next, done+step
	}
	return z
}

type rootsKey struct {
	kind   layout.Element
	length int
}

// roots returns the table that twiddle.glsl reads: a quad for each fine root, then for each coarse one.
func roots[T Float](s *scope, length int) *node {
	key := rootsKey{layout.ElementOf[T](), length}
	if table := s.roots[key]; table != nil {
		return table
	}
	var quads []T
	for _, stride := range []int{1, fineRoots} {
		for m := 0; m < min(length, stride*fineRoots); m += stride {
			sin, cos := math.Sincos(2 * math.Pi * float64(m) / float64(length))
			quads = append(quads, T(cos), T(-sin), 0, 0)
		}
	}
	table := write(s, quads, vector(len(quads)))
	m := table.image
	s.unlocked(func() error { return s.device.Queue.Do(m.Err) }) // a table that failed must not be kept
	table.holders++
	s.roots[key] = table
	return table
}
