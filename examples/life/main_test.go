package main

import (
	"bytes"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

func plainGeneration(cells []uint8, width, height int) []uint8 {
	next := make([]uint8, len(cells))
	for i, alive := range cells {
		var block uint8 // the cell and its eight neighbours
		for n := range 9 {
			block += cells[(i/width+n/3-1+height)%height*width+(i%width+n%3-1+width)%width]
		}
		if block == 3 || block == 4 && alive == 1 {
			next[i] = 1
		}
	}
	return next
}

func TestMatchesPlainGo(t *testing.T) {
	cases := []struct{ width, height, generations int }{{1, 1, 1}, {13, 1, 2}, {5, 7, 0}, {5, 7, 3}, {67, 43, 101}}
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range cases {
			want := testgl.Whole[uint8](1, c.width*c.height, 2)
			board := gpgputest.Image(t, dev, c.width, c.height, 1, want)
			for range c.generations {
				want = plainGeneration(want, c.width, c.height)
			}
			_, err := play(t.Context(), dev, board, c.generations)
			testgl.Must(t, err)
			gpgputest.Check(t, board, 0, func(x, y, _ int) float64 { return float64(want[y*c.width+x]) })
		}
	})
}

func TestRPentomino(t *testing.T) {
	torus := image.Pt(244, 136) // the gliders go round it, and meet nothing on their way
	generations, want := 1103, 116
	if testing.Short() {
		generations, want = 100, 121
	}
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		board := gpgputest.Image[uint8](t, dev, torus.X, torus.Y, 1, nil)
		testgl.Must(t, board.CopyRectFromCPU(image.Rect(0, 0, 3, 3), pentomino))
		life, err := dev.Load(kernels, "life.glsl")
		testgl.Must(t, err)
		testgl.Must(t, life.Iterate(t.Context(), generations, gpgpu.Args{"alive": board}))
		got, err := population(board)
		testgl.Must(t, err)
		if got != want {
			t.Errorf("generation %d has %d cells, want %d", generations, got, want)
		}
	})
}

func TestFilmShowsEachGenerationWithItsTrail(t *testing.T) {
	const generations = 6
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		out := filepath.Join(t.TempDir(), "life.gif")
		testgl.Must(t, run(dev, generations, out))
		data, err := os.ReadFile(out)
		testgl.Must(t, err)
		film, err := gif.DecodeAll(bytes.NewReader(data))
		testgl.Must(t, err)
		if len(film.Image) != generations+1 {
			t.Fatalf("the film has %d frames, want %d", len(film.Image), generations+1)
		}
		cells := make([]uint8, view.Dx()*view.Dy())
		for i, alive := range pentomino {
			p := image.Pt(i%3-1, i/3-1).Sub(view.Min)
			cells[p.Y*view.Dx()+p.X] = alive
		}
		want := make([]uint8, len(cells)*zoom*zoom)
		for _, frame := range film.Image {
			for i := range want {
				x, y := i%(view.Dx()*zoom)/zoom, i/(view.Dx()*zoom)/zoom
				want[i] = max(cells[y*view.Dx()+x]*uint8(len(palette)), want[i], 1) - 1
			}
			testgl.Same(t, frame.Pix, want)
			cells = plainGeneration(cells, view.Dx(), view.Dy())
		}
	})
}

func TestRefusesNegativeGenerations(t *testing.T) {
	testgl.Refused(t, run(testgl.Devices(t)[0], -1, ""), nil, "-generations is -1")
}
