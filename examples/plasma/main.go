// Plasma sends two beams of electrons through each other, by the particle-in-cell method, and measures how
// fast a ripple in them grows. It compares that with theory, and draws the vortex that the ripple becomes.
//
// Lengths are in cells, and time is in units of the inverse plasma frequency.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"image"
	"math"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
)

//go:embed *.glsl
var kernels embed.FS

const (
	cells, dt, steps = 64, 0.1, 480

	// The ripple that grows fastest has kv = √(3/8), and the beams' speed makes it as long as the box.
	speed  = 0.6123724 * cells / (2 * math.Pi)
	theory = math.Sqrt2 / 4
)

func main() {
	particles := flag.Int("particles", 65536, "the `number` of electrons")
	out := flag.String("o", "plasma.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *particles, *out) })
}

func run(dev *gpgpu.Device, particles int, out string) error {
	start := time.Now()
	energy, picture, err := simulate(context.Background(), dev, particles)
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	fmt.Printf("growth: %.4f, where theory gives %.4f\n", growthRate(energy), theory)
	return demo.Wrote(out, arrayio.SaveImage(out, picture, arrayio.ColorMap("inferno"), arrayio.Range(0, 1)))
}

// simulate returns the field's energy in each step, and a picture of the particles after the last.
func simulate(ctx context.Context, dev *gpgpu.Device, particles int) (energy []float32, picture *image2d.GpuImage2D[float32], err error) {
	if particles < 2*cells || particles%2 != 0 {
		return nil, nil, fmt.Errorf("-particles is %d; it must be even, and at least %d", particles, 2*cells)
	}
	s := demo.Setup{Device: dev, Kernels: kernels}
	density, history, picture := s.Field(image.Pt(cells, 1), 1), s.Field(image.Pt(steps, 1), 1), s.Field(image.Pt(512, 384), 1)
	step := s.Record(func(r *gpgpu.Recorder) {
		r.Run(s.Load("deposit.glsl"), gpgpu.Args{"density": density})
		// By Gauss's law the force is the integral of the charge, to which still ions add -1.
		force := array.Read(r, density).Reshape(cells).SubScalar(1).CumSum()
		force = force.Sub(force.MeanAlong(0))
		r.Run(s.Load("push.glsl"), gpgpu.Args{"force": force, "dt": dt})
		r.Run(s.Load("measure.glsl"), gpgpu.Args{"force": force, "energy": history})
	})
	args := gpgpu.Args{"particle": s.Field(image.Pt(particles, 1), 2), "picture": picture, "cells": cells, "speed": speed}
	stages := []*gpgpu.Kernel{s.Load("start.glsl"), step, s.Load("plot.glsl")}
	if s.Err != nil {
		return nil, nil, s.Err
	}
	for i, times := range []int{1, steps, 1} {
		if err := stages[i].Iterate(ctx, times, args, gpgpu.SharedArgs()); err != nil {
			return nil, nil, err
		}
	}
	energy, err = history.ToSlice()
	return energy, picture, err
}

// growthRate fits the field's amplitude, once the waves that do not grow have fallen behind and while it is still small.
func growthRate(energy []float32) float64 {
	var times, logarithms []float64
	for step := 120; step < 210; step++ {
		times, logarithms = append(times, float64(step)*dt), append(logarithms, math.Log(float64(energy[step]))/2)
	}
	_, slope := stat.LinearRegression(times, logarithms, nil, false)
	return slope
}
