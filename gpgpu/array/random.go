package array

import (
	"math"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Uniform returns random numbers from 0 up to but not including 1, the same for a seed on every
// device and in every shape.
//
// They come from Philox4x32-10, keyed by the seed's low and high words. A float32 element i is the top
// 24 bits of word i%4 for the counter i/4, as from randomUniform in <random.glsl>. A float64 element
// is the top 53 bits of two words for the counter i/2.
func Uniform[T Float](dev *gpgpu.Device, seed uint64, shape ...int) Array[T] {
	return wrap[T](create(dev, "Uniform", func(g *graph.Graph) *node { return op.Uniform(g, layout.ElementOf[T](), seed, shapeOf(g, shape)) }))
}

// Normal returns standard normal random numbers, by the Box-Muller transform of each pair of Uniform's.
// Devices agree within 10⁻⁴ for float32 and 10⁻¹⁴ for float64.
func Normal[T Float](dev *gpgpu.Device, seed uint64, shape ...int) Array[T] {
	return wrap[T](create(dev, "Normal", func(g *graph.Graph) *node { return op.Normal(g, layout.ElementOf[T](), seed, shapeOf(g, shape)) }))
}

// Integers returns random integers from low up to but not including high, the same for a seed on every device. Each is
// scaled from the 64 bits that a float64 of [Uniform] starts with, so no chance is off by more than 2⁻⁶⁴.
func Integers(dev *gpgpu.Device, seed uint64, low, high int, shape ...int) Array[int32] {
	return wrap[int32](create(dev, "Integers", func(g *graph.Graph) *node {
		if low >= high || low < math.MinInt32 || high-1 > math.MaxInt32 {
			g.Refusef("from %d up to %d is empty, or does not fit an int32", low, high)
		}
		return op.Integers(g, seed, low, high-1, shapeOf(g, shape))
	}))
}

// Permutation returns the numbers from 0 up to n in a random order, the same for a seed on every device. To shuffle, give it to [Axes.Take].
func Permutation(dev *gpgpu.Device, seed uint64, n int) Array[int32] {
	return wrap[int32](create(dev, "Permutation", func(g *graph.Graph) *node { return op.Permutation(g, seed, n) }))
}
