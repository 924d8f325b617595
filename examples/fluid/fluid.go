package main

import (
	"cmp"
	"context"
	"embed"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl
var kernels embed.FS

const (
	fade   = 0.997
	sweeps = 30 // of the pressure, a step; each step goes on from the pressure of the last
)

// stroke is what the brush does in one step. The zero value does nothing.
type stroke struct {
	at, push mgl32.Vec2
	radius   float32
}

// fluid is a closed tank. Its memory goes with its device.
type fluid struct {
	velocity, ink, divergence, pressure *image2d.GpuImage2D[float32]
	advect, diverge, relax, project     *gpgpu.Kernel
}

func newFluid(dev *gpgpu.Device, size image.Point) (*fluid, error) {
	var failed error
	field := func(channels int) *image2d.GpuImage2D[float32] {
		m, err := image2d.Alloc[float32](dev, size.X, size.Y, channels)
		failed = cmp.Or(failed, err)
		return m
	}
	load := func(name string) *gpgpu.Kernel {
		k, err := dev.Load(kernels, name)
		failed = cmp.Or(failed, err)
		return k
	}
	f := &fluid{
		velocity: field(2), ink: field(1), divergence: field(1), pressure: field(1),
		advect: load("advect.glsl"), diverge: load("divergence.glsl"), relax: load("pressure.glsl"), project: load("project.glsl"),
	}
	return f, failed
}

func (f *fluid) step(ctx context.Context, s stroke) error {
	err := f.advect.Run(gpgpu.Args{"velocity": f.velocity, "ink": f.ink, "brush": s.at, "push": s.push, "radius": s.radius, "fade": fade})
	if err != nil {
		return err
	}
	return f.decompress(ctx, sweeps)
}

// decompress removes the velocity's divergence, more nearly the more sweeps it takes.
func (f *fluid) decompress(ctx context.Context, sweeps int) error {
	if err := f.diverge.Run(gpgpu.Args{"velocity": f.velocity, "divergence": f.divergence}); err != nil {
		return err
	}
	if err := f.relax.Iterate(ctx, sweeps, gpgpu.Args{"divergence": f.divergence, "pressure": f.pressure}); err != nil {
		return err
	}
	return f.project.Run(gpgpu.Args{"pressure": f.pressure, "velocity": f.velocity})
}

// jet is the stroke of a nozzle near the left wall that swings up and down.
func (f *fluid) jet(step int) stroke {
	size := mgl32.Vec2{float32(f.ink.Size().X), float32(f.ink.Size().Y)}
	swing := mgl32.Rotate2D(0.5 * float32(math.Sin(float64(step)/14)))
	return stroke{at: mgl32.Vec2{0.1 * size.X(), 0.5 * size.Y()}, push: swing.Mul2x1(mgl32.Vec2{size.X() / 80, 0}), radius: size.Y() / 30}
}
