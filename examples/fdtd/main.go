// Fdtd rings a metal box with a pulse, follows Maxwell's equations in it by finite differences, and finds its
// lowest resonance. It compares that with the exact frequency, and draws the field.
package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image3d"
)

//go:embed *.glsl
var kernels embed.FS

const dt = 0.5 // the scheme is stable up to 1/√3

func main() {
	out := flag.String("o", "fdtd.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, image3d.Pt(36, 27, 20), 2048, *out) })
}

func run(dev *gpgpu.Device, box image3d.Point, steps int, out string) error {
	start := time.Now()
	field, spectrum, err := ring(context.Background(), dev, box, steps)
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	found := lowestPeak(spectrum) / (float64(steps) * dt)
	fmt.Printf("found:  %.6f cycles a unit of time, where the exact frequency is %.6f\n", found, exact(box))

	s := demo.Setup{Device: dev, Kernels: kernels}
	march, picture := s.Load("march.glsl"), s.Field(image.Pt(512, 384), 3)
	peak, err := array.FromCells(field).Abs().Max()
	if err = cmp.Or(s.Err, err); err != nil {
		return err
	}
	if err := march.Run(gpgpu.Args{"E": field, "picture": picture, "peak": peak}); err != nil {
		return err
	}
	return demo.Wrote(out, arrayio.SaveImage(out, picture, arrayio.Depth(8)))
}

// exact is the frequency of the mode TM110, which is the lowest in a box whose shortest side is along z.
func exact(box image3d.Point) float64 { return math.Hypot(1/float64(box.X), 1/float64(box.Y)) / 2 }

// ring returns the electric field after some steps, and the power at each frequency of those steps.
func ring(ctx context.Context, dev *gpgpu.Device, box image3d.Point, steps int) (*image3d.GpuImage3D[float32], []float32, error) {
	e, errE := image3d.Alloc[float32](dev, box.X, box.Y, box.Z, 3)
	h, errH := image3d.Alloc[float32](dev, box.X, box.Y, box.Z, 3)
	s := demo.Setup{Device: dev, Kernels: kernels, Err: errors.Join(errE, errH)}
	signal := s.Field(image.Pt(steps, 1), 1)
	step := s.Record(func(r *gpgpu.Recorder) {
		r.Run(s.Load("magnetic.glsl"), nil)
		r.Run(s.Load("electric.glsl"), nil)
		r.Run(s.Load("listen.glsl"), nil)
	})
	if s.Err != nil {
		return nil, nil, s.Err
	}
	if err := step.Iterate(ctx, steps, gpgpu.Args{"E": e, "H": h, "signal": signal, "dt": dt}); err != nil {
		return nil, nil, err
	}
	re, im := array.FFT(array.FromImage(signal).Reshape(steps), array.Zeros[float32](dev, steps))
	spectrum, err := re.Mul(re).Add(im.Mul(im)).ToSlice()
	return e, spectrum, err
}

// lowestPeak returns the place of the first clear peak, from a parabola through the logarithms around it.
func lowestPeak(power []float32) float64 {
	i, floor := 1, slices.Max(power)/1000
	for power[i] < max(floor, power[i+1]) {
		i++
	}
	below, above := math.Log(float64(power[i]/power[i-1])), math.Log(float64(power[i]/power[i+1]))
	return float64(i) + (below-above)/(below+above)/2
}
