package array

import (
	"math"
	"math/bits"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

func philox(counter int, seed uint64) [4]uint32 {
	c, k0, k1 := [4]uint32{uint32(counter)}, uint32(seed), uint32(seed>>32)
	for range 10 {
		high0, low0 := bits.Mul32(0xd2511f53, c[0])
		high1, low1 := bits.Mul32(0xcd9e8d57, c[2])
		c, k0, k1 = [4]uint32{high1 ^ c[1] ^ k0, low1, high0 ^ c[3] ^ k1, low0}, k0+0x9e3779b9, k1+0xbb67ae85
	}
	return c
}

func boxMuller(u []float64) []float64 {
	return tabulate(len(u), func(i int) float64 {
		sin, cos := math.Sincos(2 * math.Pi * (u[i|1] - 0.5))
		return math.Sqrt(-2*math.Log1p(-u[i&^1])) * []float64{cos, sin}[i&1]
	})
}

func TestRandom(t *testing.T) {
	const seed, rows, columns = 0xfedcba9876543210, 14, 1001
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		words := testgl.Image[uint32](t, dev, 1, 1, 4, nil)
		k := testgl.Kernel(t, dev, "#include <random.glsl>\nout uvec4 words; void main() { words = philox(uvec4(cell, 0, 0), uvec2(cell)); }")
		testgl.Must(t, k.Run(gpgpu.Args{"words": words}))
		testgl.Same(t, testgl.Cells(t, words), []uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8})

		u := tabulate(rows*columns, func(i int) float64 { return float64(philox(i/4, seed)[i%4]>>8) / (1 << 24) })
		testgl.Close(t, holds(t, Uniform[float32](dev, seed, rows, columns), rows, columns), u, 0)
		testgl.Close(t, holds(t, Normal[float32](dev, seed, rows*columns)), boxMuller(u), 1e-5)
		testgl.WithDoubles(t, dev, func(t *testing.T) {
			u = tabulate(rows*columns, func(i int) float64 {
				w := philox(i/2, seed)
				return float64((uint64(w[i%2*2])<<32|uint64(w[i%2*2+1]))>>11) / (1 << 53)
			})
			testgl.Same(t, holds(t, Uniform[float64](dev, seed, rows, columns)), u)
			testgl.Close(t, holds(t, Normal[float64](dev, seed, rows, columns)), boxMuller(u), 2e-15)
		})
	})
}
