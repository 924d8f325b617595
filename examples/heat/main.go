// Heat lets hot letters cool on an insulated plate, compares the result with the analytic solution
// of the heat equation, and draws it.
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

//go:embed heat.glsl
var kernels embed.FS

// rate is the diffusivity, in cells² a step. The scheme is stable up to 0.25.
const rate = 0.2

func main() {
	steps := flag.Int("steps", 1000, "the number of time steps")
	out := flag.String("o", "heat.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, 1024, 768, *steps, *out) })
}

func run(dev *gpgpu.Device, width, height, steps int, out string) error {
	temperatures := solution(width, height, 0)
	start := time.Now()
	if err := diffuse(context.Background(), dev, temperatures, width, height, steps); err != nil {
		return err
	}
	demo.ReportTime(start)

	var largest float64
	for i, want := range solution(width, height, steps) {
		largest = max(largest, math.Abs(float64(temperatures[i]-want)))
	}
	fmt.Printf("error:  at most %.2g from the analytic solution, after %d steps on %d×%d cells\n", largest, steps, width, height)
	field := arrayio.Grid[float32]{Shape: arrayio.Shape{Width: width, Height: height, Channels: 1}, Cells: temperatures}
	return demo.Wrote(out, arrayio.Save(out, field, arrayio.ColorMap("inferno"), arrayio.Range(0, 1)))
}

// diffuse advances the temperatures in place. A read past the plate's edge gives the edge cell, so
// no heat leaves.
func diffuse(ctx context.Context, dev *gpgpu.Device, temperatures []float32, width, height, steps int) error {
	plate, err := image2d.From(dev, temperatures, width, height, 1)
	if err != nil {
		return err
	}
	defer plate.Free()

	heat, err := dev.Load(kernels, "heat.glsl")
	if err != nil {
		return err
	}
	defer heat.Free()
	if err := heat.Iterate(ctx, steps, gpgpu.Args{"u": plate, "rate": rate}); err != nil {
		return err
	}

	return plate.CopyToCPU(temperatures)
}
