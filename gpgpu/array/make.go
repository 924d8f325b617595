package array

import (
	"math"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

func create[T Number](dev *gpgpu.Device, operation string, f func(s *scope) *node) Array[T] {
	d, err := engine.DeviceOf(dev)
	if err != nil {
		return failed[T](err)
	}
	return buildOn[T](runtimeOf(d), operation, func(s *scope, _ []*node) *node { return f(s) }, nil)
}

// From returns an array with a copy of data. With no shape it is a vector; with rows and columns it
// is a matrix, and data holds it row after row.
func From[T Number](dev *gpgpu.Device, data []T, shape ...int) Array[T] {
	return create[T](dev, "From", func(s *scope) *node {
		h := vector(len(data))
		if len(shape) > 0 {
			h = s.shape(shape)
		}
		if h.size() != len(data) {
			s.refusef("the slice has %d elements, but the shape %v takes %d", len(data), h, h.size())
		}
		return write(s, data, h)
	})
}

// FromImage returns a snapshot of m, which later changes to m do not affect. An image one cell high
// becomes a vector, and any other a matrix. Channels spread along the rows, as in a Go slice.
func FromImage[T Number](m *image2d.GpuImage2D[T]) Array[T] { return snapshot[T](m, "FromImage", nil) }

// FromVolume is [FromImage] for a volume, which gives the rows of all its slices, one slice after another.
func FromVolume[T Number](m *image3d.GpuImage3D[T]) Array[T] {
	return snapshot[T](m, "FromVolume", nil)
}

// snapshot returns an array with the cells of an image: now, or at this point of each step on a tape that is not nil.
func snapshot[T Number](m engine.HasImage, operation string, tape engine.Tape) Array[T] {
	source, err := engine.ImageOf(m)
	if err != nil {
		return failed[T](err)
	}
	return buildOn[T](runtimeOf(source.Device), operation, func(s *scope, _ []*node) *node {
		s.must(source.Usable())
		channels := int(source.Channels)
		n := s.blank(source.Element, shape{source.Size.Y, source.Size.X * channels, source.Size.Y > 1})
		if tape != nil {
			source = s.live(tape, source)
		}
		switch {
		case n.image.StoredLike(&source.Layout):
			s.share(n.image, source)
		case source.Sides.Volume() || source.Planar:
			job, err := kernel.Split(n.image, source)
			s.must(err)
			s.submit(job)
		default:
			defines := define("SOURCE", shader.ScalarFor(n.kind).Vector(channels).String()) + define("CHANNELS", channels)
			s.run(call{file: "unpack", kind: n.kind, defines: defines, images: []*node{{kind: n.kind, image: source}, n}})
		}
		return n
	}, nil)
}

// Zeros returns an array of zeros with the given length, or rows and columns.
func Zeros[T Number](dev *gpgpu.Device, shape ...int) Array[T] {
	return create[T](dev, "Zeros", func(s *scope) *node { return s.constant(layout.ElementOf[T](), s.shape(shape), 0) })
}

// Fill returns an array whose elements are all v. With no shape it has one element, which fits any
// other operand: Fill(dev, 1.0).Div(a) is the reciprocal of a.
func Fill[T Number](dev *gpgpu.Device, v T, shape ...int) Array[T] {
	if len(shape) == 0 {
		shape = []int{1}
	}
	return create[T](dev, "Fill", func(s *scope) *node { return s.constant(layout.ElementOf[T](), s.shape(shape), float64(v)) })
}

func (s *scope) constant(kind layout.Element, h shape, v float64) *node {
	return s.derive(kind, h, formula{code: "#0", scalars: []scalar{scalarOf(kind, v)}, uniform: true})
}

// Range returns the vector whose element i is start + T(i)*step, for i below n.
func Range[T Number](dev *gpgpu.Device, start, step T, n int) Array[T] {
	return create[T](dev, "Range", func(s *scope) *node {
		kind := layout.ElementOf[T]()
		code := "#0 + " + rounded(kind, glslType(kind)+"(x) * #1")
		return s.derive(kind, vector(n), formula{code: rounded(kind, code), scalars: []scalar{scalarOf(kind, float64(start)), scalarOf(kind, float64(step))}})
	})
}

// Uniform returns random numbers from 0 up to but not including 1, the same for a seed on every
// device and in every shape.
//
// They come from Philox4x32-10, keyed by the seed's low and high words. A float32 element i is the top
// 24 bits of word i%4 for the counter i/4, as from randomUniform in <random.glsl>. A float64 element
// is the top 53 bits of two words for the counter i/2.
func Uniform[T Float](dev *gpgpu.Device, seed uint64, shape ...int) Array[T] {
	return create[T](dev, "Uniform", func(s *scope) *node {
		if layout.ElementOf[T]() == layout.Float32 {
			return s.random32("randomUniform", seed, s.shape(shape))
		}
		return s.random64("y * #2 + x", seed, s.shape(shape))
	})
}

// Normal returns standard normal random numbers, by the Box-Muller transform of each pair of Uniform's.
// Devices agree within 10⁻⁴ for float32 and 10⁻¹⁴ for float64.
func Normal[T Float](dev *gpgpu.Device, seed uint64, shape ...int) Array[T] {
	return create[T](dev, "Normal", func(s *scope) *node {
		h := s.shape(shape)
		if layout.ElementOf[T]() == layout.Float32 {
			return s.random32("randomNormal", seed, h)
		}
		return s.derive(layout.Float64, h, formula{
			code:     "root(-2.0lf * logarithm(1.0lf - $0)) * (((y * #0 + x) & 1) == 0 ? cosine(#1 * ($1 - 0.5lf)) : sine(#1 * ($1 - 0.5lf)))",
			operands: []*node{s.random64("(y * #2 + x) & ~1", seed, h), s.random64("(y * #2 + x) | 1", seed, h)},
			scalars:  append(ints(h.columns), scalar{shader.Double, 2 * math.Pi}),
			needs:    []string{"divide", "exp", "trig"},
		})
	})
}

func key(seed uint64) []scalar {
	return []scalar{{shader.Uint, float64(uint32(seed))}, {shader.Uint, float64(seed >> 32)}}
}

func (s *scope) random32(distribution string, seed uint64, h shape) *node {
	n := s.blank(layout.Float32, vector(h.size()))
	if h.size() > 0 {
		s.run(call{file: "random", kind: n.kind, defines: define("DISTRIBUTION", distribution), images: []*node{n}, scalars: key(seed)})
	}
	return s.reshape(n, h)
}

func (s *scope) random64(index string, seed uint64, h shape) *node {
	return s.derive(layout.Float64, h, formula{
		code: "uniform64(" + index + ", #0, #1)", scalars: append(key(seed), ints(h.columns)...), needs: []string{"random64"},
	})
}
