// Life plays Conway's Game of Life from the R-pentomino, five cells that take 1103 generations to
// settle, and films the middle of the board.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl
var kernels embed.FS

const (
	side       = 640 // of the board; the gliders that escape do not meet by generation 1103
	zoom       = 3   // pixels to the side of a cell
	mostFrames = 100 // after the first
)

var (
	pentomino = []uint8{
		0, 1, 1,
		1, 1, 0,
		0, 1, 0,
	}
	// view is the part that is filmed, from the middle of the board.
	view = image.Rect(-60, -45, 90, 45)
	// palette runs from long dead to alive.
	palette = color.Palette{
		color.RGBA{R: 10, G: 14, B: 30, A: 255},
		color.RGBA{R: 22, G: 44, B: 84, A: 255},
		color.RGBA{R: 30, G: 96, B: 140, A: 255},
		color.RGBA{R: 255, G: 236, B: 160, A: 255},
	}
)

func main() {
	generations := flag.Int("generations", 1103, "the number of generations to play")
	out := flag.String("o", "life.gif", "the GIF `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *generations, *out) })
}

func run(dev *gpgpu.Device, generations int, out string) error {
	start := time.Now()
	board, err := newBoard(dev)
	if err != nil {
		return err
	}
	defer board.Free()
	frames, err := play(context.Background(), dev, board, generations)
	if err != nil {
		return err
	}
	count, err := population(board)
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	fmt.Printf("alive:  %d cells at generation %d on a %d×%d torus\n", count, generations, side, side)
	return demo.SaveGIF(out, frames)
}

// newBoard returns a board with the R-pentomino in the middle.
func newBoard(dev *gpgpu.Device) (*image2d.GpuImage2D[uint8], error) {
	board, err := image2d.Alloc[uint8](dev, side, side, 1)
	if err != nil {
		return nil, err
	}
	return board, board.CopyRectFromCPU(image.Rect(-1, -1, 2, 2).Add(board.Size().Div(2)), pentomino)
}

// play advances the board, and returns frames from its first generation to its last.
func play(ctx context.Context, dev *gpgpu.Device, board *image2d.GpuImage2D[uint8], generations int) ([]*image.Paletted, error) {
	if generations < 0 {
		return nil, fmt.Errorf("-generations is %d; it cannot be negative", generations)
	}
	life, err := dev.Load(kernels, "life.glsl")
	if err != nil {
		return nil, err
	}
	defer life.Free()
	draw, err := dev.Load(kernels, "draw.glsl")
	if err != nil {
		return nil, err
	}
	defer draw.Free()
	screen, err := image2d.Alloc[uint8](dev, view.Dx()*zoom, view.Dy()*zoom, 1)
	if err != nil {
		return nil, err
	}
	defer screen.Free()

	camera := gpgpu.Args{
		"alive": board, "shade": screen,
		"corner": view.Min.Add(board.Size().Div(2)), "zoom": zoom, "brightest": len(palette) - 1,
	}
	// An odd stride shows both phases of a blinker.
	stride := (generations/mostFrames + 1) | 1
	var frames []*image.Paletted
	for left := generations; ; left -= stride {
		if err := draw.Run(camera); err != nil {
			return nil, err
		}
		frame := image.NewPaletted(screen.Bounds(), palette)
		if err := screen.CopyToCPU(frame.Pix); err != nil {
			return nil, err
		}
		frames = append(frames, frame)
		if left <= 0 {
			return frames, nil
		}
		if err := life.Iterate(ctx, min(stride, left), gpgpu.Args{"alive": board}); err != nil {
			return nil, err
		}
	}
}

func population(board *image2d.GpuImage2D[uint8]) (int, error) {
	count := 0
	err := board.ReadMapped(func(_ image.Rectangle, cells []uint8) error {
		for _, alive := range cells {
			count += int(alive)
		}
		return nil
	})
	return count, err
}
