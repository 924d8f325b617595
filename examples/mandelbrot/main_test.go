package main

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

func plainEscape(c complex128, limit int) float64 {
	var z complex128
	for n := 1; n <= limit; n++ {
		if z = z*z + c; cmplx.Abs(z) > 16 {
			return max(float64(n)+3-math.Log2(math.Log2(cmplx.Abs(z))), 1)
		}
	}
	return 0
}

func TestMatchesPlainGo(t *testing.T) {
	const tolerance = 0.01
	views := []view{
		{x: -0.7, y: 0.3, span: 3.4, width: 131, height: 77, limit: 200},
		{x: -0.1, y: 0.9, span: 0.3, width: 33, height: 51, limit: 30},
		{x: 1, y: 1, span: 1, width: 1, height: 1, limit: 10},
		{span: 1000, width: 5, height: 3, limit: 1},
	}
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, v := range views {
			turns := gpgputest.Image[float32](t, dev, v.width, v.height, 1, nil)
			testgl.Must(t, escape(dev, v, turns))
			chaotic := 0
			for i, got := range testgl.Cells(t, turns) {
				offset := complex(float64(i%v.width)-float64(v.width-1)/2, float64(v.height-1)/2-float64(i/v.width))
				c := complex(v.x, v.y) + offset*complex(v.span/float64(v.width), 0)
				want := plainEscape(c, v.limit)
				// At the set's edge, a change as small as float32's rounding leads to another orbit.
				if math.Abs(plainEscape(c+1e-6, v.limit)-want)+math.Abs(plainEscape(c+1e-6i, v.limit)-want) > tolerance {
					chaotic++
				} else if !(math.Abs(float64(got)-want) <= tolerance) {
					t.Fatalf("%+v: %v escapes in %v turns, want %v", v, c, got, want)
				}
			}
			if cells := v.width * v.height; chaotic > cells/50 {
				t.Errorf("%+v: %d of %d cells are too chaotic to compare", v, chaotic, cells)
			}
		}
	})
}

func TestPictureHasTheAreaOfTheSet(t *testing.T) {
	v := view{x: -0.7, span: 3, width: 151, height: 123, limit: 500}
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		out := filepath.Join(t.TempDir(), "set.png")
		testgl.Must(t, run(dev, v, out))
		data, err := os.ReadFile(out)
		testgl.Must(t, err)
		picture, err := png.Decode(bytes.NewReader(data))
		testgl.Must(t, err)
		if size := picture.Bounds().Size(); size != image.Pt(v.width, v.height) {
			t.Fatalf("the picture's size is %v, want %d×%d", size, v.width, v.height)
		}
		var area float64
		for i := range v.width * v.height {
			if r, g, b, _ := picture.At(i%v.width, i/v.width).RGBA(); r+g+b == 0 {
				area += math.Pow(v.span/float64(v.width), 2)
			}
		}
		// The set's area is about 1.507, and pixels on its edge are not black.
		if area < 1.4 || area > 1.51 {
			t.Errorf("black covers an area of %.3f, want a little under 1.507", area)
		}
	})
}

func TestBadViews(t *testing.T) {
	dev := testgl.Devices(t)[0]
	testgl.Refused(t, run(dev, view{span: 1, width: -4, height: 3, limit: 9}, ""), nil, "-width", "-4")
	testgl.Refused(t, run(dev, view{span: 1, width: 4, height: 3}, ""), nil, "-limit")
	testgl.Refused(t, run(dev, view{width: 4, height: 3, limit: 9}, ""), nil, "-span")
	testgl.Refused(t, run(dev, view{x: math.NaN(), span: 1, width: 4, height: 3, limit: 9}, ""), nil, "-x", "NaN")
}
