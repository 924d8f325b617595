// Cavity drives the fluid in a square box with its sliding lid, by the lattice Boltzmann method, until
// the flow is steady. It compares the result with a published table, and draws it.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"image"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl
var kernels embed.FS

const (
	reynolds = 100
	lid      = 0.1  // cells a step
	round    = 100  // steps; an even count, since the lattice has a faint flicker that never fades
	steady   = 3e-5 // the change of velocity in a round, as a part of the lid's
)

func main() {
	side := flag.Int("side", 64, "the `cells` along each side")
	out := flag.String("o", "cavity.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *side, *out) })
}

func run(dev *gpgpu.Device, side int, out string) error {
	start := time.Now()
	velocity, steps, err := settle(context.Background(), dev, side)
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	largest, err := departure(velocity)
	if err != nil {
		return err
	}
	fmt.Printf("error:  at most %.4f of the lid's speed from Ghia, Ghia and Shin's table, after %d steps on %d×%[3]d cells\n", largest, steps, side)

	s := demo.Setup{Device: dev, Kernels: kernels}
	paint, picture := s.Load("paint.glsl"), s.Field(image.Pt(384, 384), 3)
	if s.Err != nil {
		return s.Err
	}
	if err := paint.Run(gpgpu.Args{"velocity": velocity, "picture": picture}); err != nil {
		return err
	}
	return demo.Wrote(out, arrayio.SaveImage(out, picture, arrayio.Depth(8)))
}

// settle returns the steady velocity.
func settle(ctx context.Context, dev *gpgpu.Device, side int) (velocity *image2d.GpuImage2D[float32], steps int, err error) {
	if side < 17 {
		return nil, 0, fmt.Errorf("-side is %d; the flow needs at least 17", side)
	}
	s, size := demo.Setup{Device: dev, Kernels: kernels}, image.Pt(side, side)
	step := s.Record(func(r *gpgpu.Recorder) {
		r.Iterate(s.Load("flow.glsl"), round, nil)
		r.Run(s.Load("measure.glsl"), nil)
	})
	velocity, change := s.Field(size, 2), s.Field(image.Pt(1, 1), 1)
	args := gpgpu.Args{"f": s.Field(size, 9), "velocity": velocity, "change": change, "lid": lid, "viscosity": lid * float64(side) / reynolds}
	if s.Err != nil {
		return nil, 0, s.Err
	}
	rounds := 0
	err = step.Iterate(ctx, 20*side, args, gpgpu.Until(change, steady), gpgpu.StepCount(&rounds))
	return velocity, rounds * round, err
}
