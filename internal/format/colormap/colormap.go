// Package colormap turns numbers into colours.
package colormap

import (
	"encoding/hex"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// Map is 256 sRGB colours, from that of the lowest value to that of the highest.
type Map [256][3]uint8

var named = map[string]func() *Map{
	"bluered": func() *Map { return blend([3]float64{30, 70, 170}, [3]float64{245, 245, 245}, [3]float64{175, 25, 40}) },
	"gray":    func() *Map { return blend([3]float64{}, [3]float64{255, 255, 255}) },
	"inferno": func() *Map { return decode(inferno) },
	"magma":   func() *Map { return decode(magma) },
	"plasma":  func() *Map { return decode(plasma) },
	"viridis": func() *Map { return decode(viridis) },
}

// Names returns the names of the maps, sorted.
func Names() []string { return slices.Sorted(maps.Keys(named)) }

// Named returns a map by its name, in any letter case.
func Named(name string) (*Map, error) {
	build, ok := named[strings.ToLower(name)]
	if !ok {
		return nil, fault.Argumentf("no colour map is named %q; there are %s%s", name, strings.Join(Names(), ", "), fault.Suggest(name, Names()))
	}
	return build(), nil
}

func decode(table string) *Map {
	var m Map
	for i := range m {
		_, _ = hex.Decode(m[i][:], []byte(table[6*i:6*i+6])) // the tables are constants
	}
	return &m
}

// blend returns the map that runs straight through evenly spaced colours.
func blend(stops ...[3]float64) *Map {
	var m Map
	for i := range m {
		at := float64(i*(len(stops)-1)) / 255
		left := min(int(at), len(stops)-2)
		for c, from := range stops[left] {
			m[i][c] = uint8(from + (stops[left+1][c]-from)*(at-float64(left)) + 0.5)
		}
	}
	return &m
}

// Range holds the values at the two ends of a map. Low may be the greater, which reverses it.
type Range struct{ Low, High float64 }

// Check returns an error unless the ends are finite and differ.
func (r Range) Check() error {
	if span := r.High/2 - r.Low/2; r.Low == r.High || math.IsNaN(span) || math.IsInf(span, 0) {
		return fault.Argumentf("a range needs two different finite ends, not %v and %v", r.Low, r.High)
	}
	return nil
}

// Extent returns the least and greatest of the finite values, or 0 to 1 if there is none.
func Extent[T layout.Value](values []T) Range {
	r, widen := Range{math.Inf(1), math.Inf(-1)}, scalar.Widener[T]()
	for _, v := range values {
		if f := widen(v); !math.IsNaN(f) && !math.IsInf(f, 0) {
			r = Range{min(r.Low, f), max(r.High, f)}
		}
	}
	if r.Low > r.High {
		return Range{0, 1}
	}
	return r
}

// Unit returns where f lies in r, limited to 0..1. NaN gives 0, and the one value of a range
// without width gives 0.5.
func (r Range) Unit(f float64) float64 {
	if f == r.Low && f == r.High {
		return 0.5
	}
	unit := (f - r.Low) / (r.High - r.Low)
	if math.IsInf(r.High-r.Low, 0) {
		unit = (f/2 - r.Low/2) / (r.High/2 - r.Low/2)
	}
	if !(unit > 0) { // or NaN
		return 0
	}
	return min(unit, 1)
}

// Paint returns a picture of values, which are one a cell. NaN is transparent.
func Paint[T layout.Value](values []T, size image.Point, m *Map, r Range) *image.NRGBA {
	picture, widen := image.NewNRGBA(image.Rectangle{Max: size}), scalar.Widener[T]()
	for i, v := range values {
		if f := widen(v); !math.IsNaN(f) {
			copy(picture.Pix[4*i:], m[int(r.Unit(f)*255+0.5)][:])
			picture.Pix[4*i+3] = 0xff
		}
	}
	return picture
}
