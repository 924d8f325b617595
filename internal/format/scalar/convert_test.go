package scalar

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/internal/layout"
)

func fromFloat64(f float64, to Type) (string, bool) {
	dst := make([]byte, to.Bytes)
	n := Convert(dst, to, layout.Bytes([]float64{f}), Float64)
	return to.Text(dst), n == 1
}

func TestIntegersTakeExactlyTheirRange(t *testing.T) {
	for to, ends := range map[Type][2]float64{
		Int8: {-128, 127}, Int16: {-32768, 32767}, Int32: {math.MinInt32, math.MaxInt32},
		Uint8: {0, 255}, Uint16: {0, 65535}, Uint32: {0, math.MaxUint32}, Bool: {0, 1},
	} {
		for _, f := range ends {
			if got, ok := fromFloat64(f, to); !ok || got != string(Float64.Append(nil, f)) {
				t.Errorf("%v as %v is %s, %v", f, to, got, ok)
			}
		}
		for _, f := range []float64{ends[0] - 1, ends[1] + 1, 0.5, math.NaN(), math.Inf(1)} {
			if got, ok := fromFloat64(f, to); ok {
				t.Errorf("%v fits %v as %s", f, to, got)
			}
		}
	}
}

func TestOnlyFloat64Rounds(t *testing.T) {
	long := func(n uint64) []byte { return binary.NativeEndian.AppendUint64(nil, n) }
	for _, c := range []struct {
		src      []byte
		from, to Type
		fits     bool
	}{
		{layout.Bytes([]float64{0.1}), Float64, Float16, true},
		{layout.Bytes([]float64{1e-300}), Float64, Float32, true},
		{layout.Bytes([]float64{math.Inf(-1)}), Float64, Float16, true},
		{layout.Bytes([]float64{1e39}), Float64, Float32, false},
		{layout.Bytes([]float64{1e300}), Float64, Float16, false},
		{layout.Bytes([]float64{65519.99}), Float64, Float16, true},
		{layout.Bytes([]float64{65520}), Float64, Float16, false},
		{layout.Bytes([]float64{1 << 63}), Float64, Int64, false},
		{layout.Bytes([]float32{0.1}), Float32, Float16, false},
		{layout.Bytes([]float32{float32(math.NaN())}), Float32, Float16, true},
		{layout.Bytes([]int32{1 << 24}), Int32, Float32, true},
		{layout.Bytes([]int32{1<<24 + 1}), Int32, Float32, false},
		{long(1 << 60), Int64, Float32, true},
		{long(1<<53 + 1), Int64, Float64, false},
		{long(math.MaxInt64), Int64, Float64, false},
		{long(math.MaxUint64), Uint64, Float64, false},
		{long(math.MaxUint64), Int64, Int8, true},
	} {
		if fits := Convert(make([]byte, c.to.Bytes), c.to, c.src, c.from) == 1; fits != c.fits {
			t.Errorf("the %v %s fits %v: %v", c.from, c.from.Text(c.src), c.to, fits)
		}
	}
}

func TestFloat16RoundsOnce(t *testing.T) {
	widen := Widener[float16.Float16]()
	for low := float16.Float16(0); low < 0x7bff; low++ {
		middle := (widen(low) + widen(low+1)) / 2
		src, got := []float64{math.Nextafter(middle, 0), middle, math.Nextafter(middle, 1e9)}, make([]float16.Float16, 3)
		Convert(layout.Bytes(got), Float16, layout.Bytes(src), Float64)
		if want := [3]float16.Float16{low, (low + 1) &^ 1, low + 1}; [3]float16.Float16(got) != want {
			t.Fatalf("%v round to %v, want %v", src, got, want)
		}
	}
}
