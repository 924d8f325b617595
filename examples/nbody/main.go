// Nbody lets two discs of stars pull at each other, once with a portable kernel and once with a
// native compute shader. It compares the two results, and draws the stars.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl *.comp
var kernels embed.FS

// The gravitational constant is 1.
const dt, softening = 0.02, 0.1

// body has the layout of Body in native.comp.
type body struct {
	Position mgl32.Vec3
	Mass     float32
	Velocity mgl32.Vec3
	_        float32
}

func main() {
	count := flag.Int("n", 2000, "the number of bodies")
	steps := flag.Int("steps", 150, "the number of time steps")
	out := flag.String("o", "nbody.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *count, *steps, *out) })
}

func run(dev *gpgpu.Device, count, steps int, out string) error {
	if count < 1 || count > 1<<22 {
		return fmt.Errorf("-n is %d; give 1 to %d bodies", count, 1<<22)
	}
	first, start := galaxies(count), time.Now()
	last, err := runPortable(dev, first, steps)
	if err != nil {
		return err
	}
	demo.ReportTime(start)

	if slices.Contains(dev.Info().Paths, gpgpu.Compute) {
		start = time.Now()
		other, err := runNative(dev, first, steps)
		if err != nil {
			return err
		}
		var apart float32
		for i := range last {
			apart = max(apart, last[i].Position.Sub(other[i].Position).Len())
		}
		fmt.Printf("native: %v; after %d steps its %d bodies lie within %.2g of the portable kernel's\n",
			time.Since(start).Round(time.Millisecond), steps, count, apart)
	} else {
		fmt.Println("native: not run, since a compute shader needs OpenGL 4.3")
	}
	return demo.Wrote(out, arrayio.Save(out, sky(last), arrayio.ColorMap("inferno"), arrayio.Range(0, 1)))
}

// runNative returns the bodies after some steps. Each step reads one buffer and writes the other.
func runNative(dev *gpgpu.Device, bodies []body, steps int) ([]body, error) {
	step, err := dev.Load(kernels, "native.comp")
	if err != nil {
		return nil, err
	}
	defer step.Free()
	var buffers [2]*gpgpu.Buffer[body]
	for i := range buffers {
		if buffers[i], err = gpgpu.AllocBuffer[body](dev, len(bodies)); err != nil {
			return nil, err
		}
		defer buffers[i].Free()
	}
	before, after := buffers[0], buffers[1]
	if err := before.CopyFromCPU(bodies); err != nil {
		return nil, err
	}
	for range steps {
		if err := step.Run(gpgpu.Args{"before": before, "after": after, "dt": dt, "softening": softening}); err != nil {
			return nil, err
		}
		before, after = after, before
	}
	moved := make([]body, len(bodies))
	return moved, before.CopyToCPU(moved)
}

// runPortable does the same with images, which hold numbers and not structs.
func runPortable(dev *gpgpu.Device, bodies []body, steps int) ([]body, error) {
	step, err := dev.Load(kernels, "portable.glsl")
	if err != nil {
		return nil, err
	}
	defer step.Free()
	var positions, velocities []float32
	for _, b := range bodies {
		positions, velocities = append(append(positions, b.Position[:]...), b.Mass), append(velocities, b.Velocity[:]...)
	}
	args, fields := gpgpu.Args{"dt": dt, "softening": softening}, map[string][]float32{"position": positions, "velocity": velocities}
	images := map[string]*image2d.GpuImage2D[float32]{}
	for name, cells := range fields {
		m, err := image2d.From(dev, cells, len(bodies), 1, len(cells)/len(bodies))
		if err != nil {
			return nil, err
		}
		defer m.Free()
		args[name], images[name] = m, m
	}
	if err := step.Iterate(context.Background(), steps, args); err != nil {
		return nil, err
	}
	for name, cells := range fields {
		if err := images[name].CopyToCPU(cells); err != nil {
			return nil, err
		}
	}
	moved := slices.Clone(bodies)
	for i := range moved {
		moved[i].Position, moved[i].Velocity = mgl32.Vec3(positions[4*i:]), mgl32.Vec3(velocities[3*i:])
	}
	return moved, nil
}
