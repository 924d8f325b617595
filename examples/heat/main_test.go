package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

func TestAStepMatchesPlainGo(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, size := range []image.Point{{1, 1}, {1, 9}, {7, 1}, {67, 43}} {
			cells := testgl.Uniform[float32](1, size.X*size.Y, 0, 1)
			at := func(x, y int) float64 {
				return float64(cells[min(max(y, 0), size.Y-1)*size.X+min(max(x, 0), size.X-1)])
			}
			u := gpgputest.Image(t, dev, size.X, size.Y, 1, cells)
			gpgputest.Run(t, dev, kernels, "heat.glsl", gpgpu.Args{"u": u, "rate": rate})
			gpgputest.Check(t, u, 1e-6, func(x, y, _ int) float64 {
				return at(x, y) + rate*(at(x-1, y)+at(x+1, y)+at(x, y-1)+at(x, y+1)-4*at(x, y))
			})
		}
	})
}

func TestMatchesTheAnalyticSolution(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		// On the small plate, heat is reflected from edge to edge.
		for _, size := range []image.Point{{211, 101}, {43, 23}} {
			got := solution(size.X, size.Y, 0)
			if slices.Min(got) != 0 || slices.Max(got) != 1 {
				t.Fatalf("the plate starts from %v to %v, want 0 to 1", slices.Min(got), slices.Max(got))
			}
			testgl.Must(t, diffuse(t.Context(), dev, got, size.X, size.Y, 500))
			testgl.Close(t, got, solution(size.X, size.Y, 500), 2e-4)
		}
	})
}

func TestDrawsHotLettersOnAColdPlate(t *testing.T) {
	out := filepath.Join(t.TempDir(), "heat.png")
	testgl.Must(t, run(testgl.Devices(t)[0], 210, 110, 10, out))
	data, err := os.ReadFile(out)
	testgl.Must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	testgl.Must(t, err)
	grey := func(x, y int) uint8 { return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y }
	if letter, corner := grey(25, 35), grey(209, 109); letter < 230 || corner > 20 {
		t.Errorf("a letter has brightness %d and the corner %d, want nearly white and nearly black", letter, corner)
	}
}

func TestRefusesNegativeSteps(t *testing.T) {
	testgl.Refused(t, run(testgl.Devices(t)[0], 21, 11, -3, ""), gpgpu.ErrBadArgument, "-3", "steps")
}
