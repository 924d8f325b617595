package legacyfs

import (
	"math"
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// tally totals a scatter's values on the CPU, as engine.Scatter describes. Values are given by their bits.
//
// Floats are added exactly, as integers: there is a bin for every eight exponents, and a fraction,
// shifted by the rest of its exponent, goes into one. Only the bins in use take memory.
type tally struct {
	operation shader.Operation
	of        *engine.Image
	plain     []uint64  // each total, but of a sum of floats only its infinities and NaNs
	bins      [][]int64 // by exponent, and then by total

	fraction, special int // a float's bits of fraction, and the exponent of its infinities
}

func newTally(operation shader.Operation, totals *engine.Image) *tally {
	t := &tally{operation: operation, of: totals, fraction: 23, special: 255}
	if totals.Element == layout.Float64 {
		t.fraction, t.special = 52, 2047
	}
	var start uint64
	if sign := map[shader.Operation]int{shader.Min: 1, shader.Max: -1}[operation]; sign != 0 {
		start = t.bits(math.Inf(sign))
	}
	t.plain, t.bins = slices.Repeat([]uint64{start}, totals.Size.X), make([][]int64, t.special/8+7)
	return t
}

// value and bits convert without loss. An infinity becomes an integer's last value.
func (t *tally) value(b uint64) float64 {
	switch t.of.Element {
	case layout.Float32:
		return float64(math.Float32frombits(uint32(b)))
	case layout.Float64:
		return math.Float64frombits(b)
	case layout.Int32:
		return float64(int32(b))
	}
	return float64(b)
}

func (t *tally) bits(v float64) uint64 {
	switch nan := math.IsNaN(v); {
	case t.of.Element == layout.Int32:
		return uint64(uint32(int32(min(max(v, math.MinInt32), math.MaxInt32))))
	case t.of.Element == layout.Uint32:
		return uint64(min(max(v, 0), math.MaxUint32))
	case nan:
		return uint64(2*t.special+1) << (t.fraction - 1)
	case t.of.Element == layout.Float32:
		return uint64(math.Float32bits(float32(v)))
	}
	return math.Float64bits(v)
}

func (t *tally) put(i int, b uint64) {
	switch exponent := int(b>>t.fraction) & t.special; {
	case t.operation == shader.Min:
		t.plain[i] = t.bits(min(t.value(t.plain[i]), t.value(b)))
	case t.operation == shader.Max:
		t.plain[i] = t.bits(max(t.value(t.plain[i]), t.value(b)))
	case t.of.Element == layout.Int32 || t.of.Element == layout.Uint32:
		t.plain[i] += b
	case exponent == t.special:
		t.plain[i] = t.bits(t.value(t.plain[i]) + t.value(b))
	default:
		scale := int64(1) << (max(exponent, 1) & 7)
		if b>>t.fraction > uint64(t.special) {
			scale = -scale
		}
		for bin, rest := max(exponent, 1)>>3, b&(1<<t.fraction-1)|uint64(min(exponent, 1))<<t.fraction; rest != 0; bin, rest = bin+3, rest>>24 {
			if t.bins[bin] == nil {
				t.bins[bin] = make([]int64, len(t.plain))
			}
			t.bins[bin][i] += scale * int64(rest&(1<<24-1))
		}
	}
}

// totals returns the texels of the totals.
func (t *tally) totals() *driver.Staging {
	staging := driver.NewStaging(t.of.RowTexels * t.of.TexelBytes())
	words, each := layout.Values[uint32](staging.Bytes), t.of.Words()
	first, end := len(t.bins), 0
	for bin, plane := range t.bins {
		if plane != nil {
			first, end = min(first, bin), bin+1
		}
	}
	for i, b := range t.plain {
		if b == 0 && end > 0 {
			b = t.round(i, first, end)
		}
		if words[each*i] = uint32(b); each == 2 {
			words[2*i+1] = uint32(b >> 32)
		}
	}
	return staging
}

// round returns the float nearest to the sum of total i's bins from first up to end.
func (t *tally) round(i, first, end int) uint64 {
	part := func(bin int) int64 {
		if bin >= end || t.bins[bin] == nil {
			return 0
		}
		return t.bins[bin][i]
	}
	var carry int64
	for bin := first; bin < end; bin++ {
		carry = (carry + part(bin)) >> 8
	}
	sign := carry>>63 | 1

	// The magnitude's bytes pass through the window, until its highest is on top.
	var window, lost uint64
	top, carry := 0, int64(0)
	for bin := first; bin < end || carry != 0; bin, carry = bin+1, carry>>8 {
		if carry += sign * part(bin); carry&255 != 0 {
			gap := min(8*(bin-top), 64)
			window, lost, top = window>>gap|uint64(carry)<<56, lost|window<<(64-gap), bin
		}
	}
	if window == 0 {
		return 0
	}
	exponent := max(8*(top-7)+bits.Len64(window)-1-t.fraction, 1)
	shift := exponent - 8*(top-7)
	kept, rest := window>>shift, window<<(64-shift)
	if rest > 1<<63 || rest == 1<<63 && (lost != 0 || kept&1 != 0) {
		kept++
	}
	magnitude := min(uint64(min(exponent, t.special)-1)<<t.fraction+kept, uint64(t.special)<<t.fraction)
	return magnitude | uint64(sign>>1&1)*uint64(t.special+1)<<t.fraction
}
