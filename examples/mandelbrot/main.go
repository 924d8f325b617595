// Mandelbrot draws the Mandelbrot set. It computes in float32, so detail ends at a span near 0.0001.
// For a closer look, try
//
//	go run ./examples/mandelbrot -x -0.7453 -y 0.1127 -span 0.01 -limit 2000
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl
var kernels embed.FS

// view is a part of the complex plane, and how finely to draw it.
type view struct {
	x, y, span           float64
	width, height, limit int
}

func main() {
	var v view
	flag.Float64Var(&v.x, "x", -0.7, "the real part of the centre")
	flag.Float64Var(&v.y, "y", 0, "the imaginary part of the centre")
	flag.Float64Var(&v.span, "span", 3.4, "the picture's width in the complex plane")
	flag.IntVar(&v.width, "width", 1024, "the picture's width in pixels")
	flag.IntVar(&v.height, "height", 768, "the picture's height in pixels")
	flag.IntVar(&v.limit, "limit", 500, "the turns after which a point counts as inside the set")
	out := flag.String("o", "mandelbrot.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, v, *out) })
}

func run(dev *gpgpu.Device, v view, out string) error {
	switch {
	case v.width < 1 || v.height < 1 || v.limit < 1:
		return fmt.Errorf("-width, -height and -limit are %d, %d and %d; each must be at least 1", v.width, v.height, v.limit)
	case !(v.span > 0 && max(math.Abs(v.x), math.Abs(v.y), v.span) <= 1000):
		return fmt.Errorf("-x, -y and -span are %v, %v and %v; each must be within 1000 of 0, and the span positive", v.x, v.y, v.span)
	}
	start := time.Now()
	turns, err := image2d.Alloc[float32](dev, 2*v.width, 2*v.height, 1)
	if err != nil {
		return err
	}
	defer turns.Free()
	if err := escape(dev, v, turns); err != nil {
		return err
	}
	picture, err := paint(dev, turns)
	if err != nil {
		return err
	}
	defer picture.Free()
	if err := picture.Wait(context.Background()); err != nil {
		return err
	}
	demo.ReportTime(start)
	return demo.Wrote(out, arrayio.SaveImage(out, picture))
}

// escape queues the work that fills turns with the escape times of the view.
func escape(dev *gpgpu.Device, v view, turns *image2d.GpuImage2D[float32]) error {
	kernel, err := dev.Load(kernels, "escape.glsl")
	if err != nil {
		return err
	}
	defer kernel.Free()
	return kernel.Run(gpgpu.Args{"turns": turns, "center": [2]float64{v.x, v.y}, "span": v.span, "limit": v.limit})
}

// paint returns a new picture of the escape times, half as wide and high.
func paint(dev *gpgpu.Device, turns *image2d.GpuImage2D[float32]) (*image2d.GpuImage2D[uint8], error) {
	kernel, err := dev.Load(kernels, "paint.glsl")
	if err != nil {
		return nil, err
	}
	defer kernel.Free()
	color, err := image2d.Alloc[uint8](dev, turns.Size().X/2, turns.Size().Y/2, 3)
	if err != nil {
		return nil, err
	}
	return color, kernel.Run(gpgpu.Args{"turns": turns, "color": color})
}
