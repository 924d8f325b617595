// Fluid stirs ink in a tank by Stam's stable fluids method, and films it. To stir it yourself, by
// dragging the mouse:
//
//	go run -tags glfw ./examples/fluid -live
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
)

const stepsPerFrame = 5

var tank = image.Pt(320, 200)

func main() {
	frames := flag.Int("frames", 80, "the number of frames to film")
	out := flag.String("o", "fluid.gif", "the GIF `file` to write")
	live := flag.Bool("live", false, "show a window and follow the mouse, in place of filming")
	demo.Start(func(opts ...gpgpu.Option) error {
		if *live {
			return stir(tank, opts...)
		}
		return demo.WithDevice(func(dev *gpgpu.Device) error { return film(dev, tank, *frames, *out) }, opts...)
	})
}

func film(dev *gpgpu.Device, size image.Point, count int, out string) error {
	if count < 1 || count > 10_000 {
		return fmt.Errorf("-frames is %d; it must be from 1 to 10000", count)
	}
	start := time.Now()
	f, err := newFluid(dev, size)
	if err != nil {
		return err
	}
	frames, ink, palette := make([]*image.Paletted, count), make([]float32, size.X*size.Y), embers()
	for i := range frames {
		for step := range stepsPerFrame {
			if err := f.step(f.jet(i*stepsPerFrame + step)); err != nil {
				return err
			}
		}
		if err := f.ink.CopyToCPU(ink); err != nil {
			return err
		}
		frames[i] = image.NewPaletted(f.ink.Bounds(), palette)
		for j, amount := range ink {
			frames[i].Pix[j] = uint8(amount*float32(len(palette)-1) + 0.5)
		}
	}
	demo.ReportTime(start)
	return demo.SaveGIF(out, frames)
}

// embers runs from nearly black through red and yellow to white.
func embers() color.Palette {
	palette := make(color.Palette, 64)
	for i := range palette {
		ramp := func(floor, from, to int) uint8 { return uint8(min(max(255*(i-from)/(to-from), floor), 255)) }
		palette[i] = color.RGBA{R: ramp(8, 0, 26), G: ramp(8, 12, 50), B: ramp(28, 36, 63), A: 255}
	}
	return palette
}
