package main

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

// tuning is for how long a kernel iterates before it is timed, so that it has compiled and tried its marches.
const tuning = 5 * time.Second

// field is an image or a volume with the cells that it starts with.
type field[T image2d.Element] struct {
	name  string
	image interface {
		gpgpu.Image
		CopyFromCPU(src []T) error
		CopyToCPU(dst []T) error
	}
	start []T
}

func square[T image2d.Element](b *bench, name string, side int, start []T) field[T] {
	return field[T]{name, upload(b, side, side, start), start}
}

// iterated returns the seconds for a step in an Iterate of the given steps. It checks that such a call leaves the first
// field with the bits of as many runs, and returns its cells after one run.
func iterated[T image2d.Element](b *bench, k *gpgpu.Kernel, steps int, fields ...field[T]) (seconds float64, stepped []T) {
	args := gpgpu.Args{}
	iterate := func() error { return k.Iterate(context.Background(), steps, args) }
	after := func(calls int, call func() error) []T {
		for _, f := range fields {
			args[f.name] = f.image
			must(f.image.CopyFromCPU(f.start))
		}
		for range calls {
			must(call())
		}
		cells := make([]T, len(fields[0].start))
		must(fields[0].image.CopyToCPU(cells))
		return cells
	}
	run := func() error { return k.Run(args) }
	stepped, want := after(1, run), after(steps, run)
	for start := time.Now(); time.Since(start) < tuning; {
		must(iterate())
	}
	if !slices.Equal(after(1, iterate), want) {
		must(errors.New("an Iterate differs from as many runs"))
	}
	return b.timeQueued(1, iterate) / float64(steps), stepped
}

// around returns a function that gives the cell of a square at an offset from element i.
func around[T float32 | float64 | uint8](cells []T, wrap bool, i int) func(dx, dy int) float64 {
	side := int(math.Sqrt(float64(len(cells))))
	place := func(p int) int {
		if wrap {
			return (p + side) % side
		}
		return min(max(p, 0), side-1)
	}
	return func(dx, dy int) float64 { return float64(cells[place(i/side+dy)*side+place(i%side+dx)]) }
}

func cross(at func(dx, dy int) float64, d int) float64 {
	return at(-d, 0) + at(d, 0) + at(0, -d) + at(0, d)
}

func heat[T float32 | float64](side int, wrap bool) func(*bench) timing {
	return func(b *bench) timing {
		_, wide := any(T(0)).(float64)
		u, flag := random[T](1, side*side, 0, 1), map[bool]int{true: 1}
		k := b.kernel("heat", gpgpu.Define("WRAP", flag[wrap]), gpgpu.Define("WIDE", flag[wide]))
		seconds, got := iterated(b, k, map[bool]int{false: 1000, true: 200}[side > 2048], square(b, "u", side, u))
		check(got, 1e-6, func(i int) float64 {
			at := around(u, wrap, i)
			return at(0, 0) + 0.2*(cross(at, 1)-4*at(0, 0))
		})
		return timing{texel: seconds}
	}
}

func heatVolume(b *bench) timing {
	const side = 512
	u := random[float32](1, side*side*side, 0, 1)
	seconds, got := iterated(b, b.kernel("heat3d"), 200, field[float32]{"u", cube(b, side, 1, nil), u})
	check(got, 1e-6, func(i int) float64 { return float64(u[i]) + 0.125*clampedLaplace(u, side, i) })
	return timing{texel: seconds}
}

const middling = 8192

func life(b *bench) timing {
	alive := make([]uint8, middling*middling)
	for i, v := range random[float32](1, len(alive), 0, 1.4) {
		alive[i] = uint8(v)
	}
	seconds, got := iterated(b, b.kernel("life"), 200, square(b, "alive", middling, alive))
	check(got, 0, func(i int) float64 {
		at := around(alive, true, i)
		if n := cross(at, 1) + at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1); n == 3 || n == 2 && alive[i] == 1 {
			return 1
		}
		return 0
	})
	return timing{texel: seconds}
}

func grayScott(b *bench) timing {
	u, v := random[float32](1, middling*middling, 0, 1), random[float32](2, middling*middling, 0, 0.3)
	seconds, got := iterated(b, b.kernel("grayscott"), 200, square(b, "u", middling, u), square(b, "v", middling, v))
	check(got, 1e-6, func(i int) float64 {
		at := around(u, true, i)
		spread := 0.2*cross(at, 1) + 0.05*(at(-1, -1)+at(1, -1)+at(-1, 1)+at(1, 1)) - at(0, 0)
		return at(0, 0) + 0.8*spread - float64(u[i]*v[i]*v[i]) + 0.037*(1-at(0, 0))
	})
	return timing{texel: seconds}
}

func wave(b *bench) timing {
	u, speed := random[float32](1, middling*middling, 0, 1), random[float32](2, middling*middling, 0, 0.5)
	seconds, got := iterated(b, b.kernel("wave"), 200, square(b, "u", middling, u), square(b, "before", middling, u), square(b, "speed", middling, speed))
	check(got, 1e-6, func(i int) float64 {
		at := around(u, false, i)
		return at(0, 0) + float64(speed[i]*speed[i])*(4.0/3*cross(at, 1)-cross(at, 2)/12-5*at(0, 0))
	})
	return timing{texel: seconds}
}

func recordedWave(b *bench) timing {
	const side = 256
	push, drift := b.kernel("push"), b.kernel("drift")
	step := value(b.dev.Record(func(r *gpgpu.Recorder) {
		r.Run(push, nil)
		r.Run(drift, nil)
	}))
	u := random[float32](1, side*side, 0, 1)
	seconds, got := iterated(b, step, 2000, square(b, "u", side, u), square(b, "v", side, make([]float32, side*side)))
	check(got, 1e-6, func(i int) float64 { return float64(u[i]) + 0.25*clampedLaplace(u, side, i) })
	return timing{texel: seconds}
}

// stencilSteps is stencil, fed back for 100 steps.
func stencilSteps(b *bench) timing {
	const side, steps = 2048, 100
	x, z := random[float32](1, side*side, 0, 1), make([]float32, side*side)
	seconds, got := iterated(b, b.kernel("mean"), steps, square(b, "u", side, x))
	stencilInGo(z, x, side)
	check(got, 1e-6, func(i int) float64 { return float64(z[i]) })
	return timing{texel: seconds, peer: b.timeQueued(steps, func() error {
		stencilInGo(x, z, side)
		x, z = z, x
		return nil
	})}
}
