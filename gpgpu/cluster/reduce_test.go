//go:build mpi

package cluster

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/format/scalar"
	. "github.com/texel/texel/internal/test/testgl"
)

// reduces checks a grid of 5×23 cells.
func reduces[T image2d.Element](t *testing.T, channels int, cells []T) {
	t.Helper()
	want, widen := []float64{0, math.Inf(1), math.Inf(-1)}, scalar.Widener[T]()
	for row := range slices.Chunk(cells, 5*channels) {
		across := 0.0
		for _, v := range row {
			across, want[1], want[2] = across+widen(v), min(want[1], widen(v)), max(want[2], widen(v))
		}
		want[0] += across
	}
	g := gridOf(t, image.Pt(5, 23), channels, cells)
	total, summing := g.Sum()
	low, lowest := g.Min()
	high, highest := g.Max()
	Must(t, errors.Join(summing, lowest, highest))
	Close(t, []float64{total, low, high}, want, 0)
}

func reductionsMatchPlainGo(t *testing.T) {
	reduces(t, 1, Bits[uint32](1, 115))
	reduces(t, 3, Bits[int8](2, 345))
	reduces(t, 1, Whole[float16.Float16](3, 115, 1000))
	reduces(t, 2, Uniform[float64](4, 230, -1e9, 1e9))
	cells := Uniform[float32](5, 115, 1, 2)
	reduces(t, 1, cells)
	cells[60] = float32(math.NaN())
	reduces(t, 1, cells)
}
