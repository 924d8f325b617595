package main

import (
	"embed"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/sparse"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl
var kernels embed.FS

const cycles = 2 // of multigrid in a step; each takes away most of the outflow that is left

// stroke is what the brush does in one step. The zero value does nothing.
type stroke struct {
	at, push mgl32.Vec2
	radius   float32
}

// fluid is a closed tank.
type fluid struct {
	velocity, ink    *image2d.GpuImage2D[float32]
	flow, decompress *gpgpu.Kernel
}

func newFluid(dev *gpgpu.Device, size image.Point) (*fluid, error) {
	s := demo.Setup{Device: dev, Kernels: kernels}
	f := &fluid{velocity: s.Field(size, 2), ink: s.Field(size, 1)}
	f.decompress = s.Record(func(r *gpgpu.Recorder) {
		outflow := s.Field(size, 1)
		r.Run(s.Load("divergence.glsl"), gpgpu.Args{"outflow": outflow})
		pressure := sparse.Multigrid[float32](array.Clamp)(array.Read(r, outflow)) // whose Laplacian is about the outflow
		r.Run(s.Load("project.glsl"), gpgpu.Args{"pressure": pressure})
	})
	f.flow = s.Record(func(r *gpgpu.Recorder) {
		r.Run(s.Load("advect.glsl"), gpgpu.Args{"velocity": f.velocity, "ink": f.ink})
		r.Iterate(f.decompress, cycles, gpgpu.Args{"velocity": f.velocity})
	})
	return f, s.Err
}

func (f *fluid) step(s stroke) error {
	return f.flow.Run(gpgpu.Args{"brush": s.at, "push": s.push, "radius": s.radius})
}

// jet is the stroke of a nozzle near the left wall that swings up and down.
func (f *fluid) jet(step int) stroke {
	size := mgl32.Vec2{float32(f.ink.Size().X), float32(f.ink.Size().Y)}
	swing := mgl32.Rotate2D(0.5 * float32(math.Sin(float64(step)/14)))
	return stroke{at: mgl32.Vec2{0.1 * size.X(), 0.5 * size.Y()}, push: swing.Mul2x1(mgl32.Vec2{size.X() / 80, 0}), radius: size.Y() / 30}
}
