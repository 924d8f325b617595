package colormap

import (
	"image"
	"math"
	"slices"
	"testing"
)

func TestSequentialMapsGrowBrighter(t *testing.T) {
	luma := func(c [3]uint8) int { return 2*int(c[0]) + 7*int(c[1]) + int(c[2]) }
	for _, name := range Names() {
		m, err := Named(name)
		if err != nil {
			t.Fatal(err)
		}
		for i := 8; i < len(m); i++ {
			if falling := name == "bluered" && i > 128; !falling && luma(m[i]) <= luma(m[i-8]) {
				t.Errorf("%s is no brighter at %d than at %d", name, i, i-8)
			}
		}
	}
}

func TestPaintSpansTheFiniteValues(t *testing.T) {
	m, _ := Named("Viridis")
	values := []float64{-math.MaxFloat64, 0, math.MaxFloat64, math.Inf(1), math.NaN()}
	want := []uint8{0x44, 0x01, 0x54, 255, 0x21, 0x91, 0x8c, 255, 0xfd, 0xe7, 0x25, 255, 0xfd, 0xe7, 0x25, 255, 0, 0, 0, 0}
	if got := Paint(values, image.Pt(5, 1), m, Extent(values)).Pix; !slices.Equal(got, want) {
		t.Errorf("got % x, want % x", got, want)
	}
}

func TestUnit(t *testing.T) {
	for _, c := range [][4]float64{{0, 4, 1, 0.25}, {4, 0, 1, 0.75}, {0, 4, -9, 0}, {7, 7, 7, 0.5}, {7, 7, math.Inf(1), 1}} {
		if got := (Range{c[0], c[1]}).Unit(c[2]); got != c[3] {
			t.Errorf("%v in %v is at %v, want %v", c[2], c[:2], got, c[3])
		}
	}
}
