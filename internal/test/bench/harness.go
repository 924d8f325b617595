package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

//go:embed kernels
var kernels embed.FS

// A time is the median of some samples, taken once the clocks are up and the driver has optimised the kernels.
const (
	samples = 7
	warmUp  = 500 * time.Millisecond
)

// bench is what a row measures with. A failure panics with its error, which ends that row.
type bench struct {
	dev   *gpgpu.Device
	frees []func()
}

type failure struct{ error }

func run(dev *gpgpu.Device, r row) (t timing, err error) {
	b := &bench{dev: dev}
	defer func() {
		for _, free := range b.frees {
			free()
		}
		switch p := recover().(type) {
		case nil:
		case failure:
			err = p.error
		default:
			panic(p)
		}
	}()
	return r.measure(b), nil
}

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func value[T any](v T, err error) T {
	must(err)
	return v
}

func (b *bench) kernel(name string, opts ...gpgpu.KernelOption) *gpgpu.Kernel {
	k := value(b.dev.Load(kernels, "kernels/"+name+".glsl", opts...))
	b.frees = append(b.frees, k.Free)
	return k
}

// upload returns an image that holds cells, unless that is nil.
func upload[T image2d.Element](b *bench, w, h int, cells []T) *image2d.GpuImage2D[T] {
	m := value(image2d.Alloc[T](b.dev, w, h, 1))
	b.frees = append(b.frees, m.Free)
	if cells != nil {
		must(m.CopyFromCPU(cells))
	}
	return m
}

func download[T image2d.Element](m *image2d.GpuImage2D[T]) []T {
	cells := make([]T, m.Size().X*m.Size().Y)
	must(m.CopyToCPU(cells))
	return cells
}

// time returns the seconds for one call of queue, from samples of several calls and a wait.
// On llvmpipe each call waits, since the Go peers cannot overlap their calls either.
func (b *bench) time(calls int, queue func() error) float64 {
	if b.dev.Info().Hardware {
		return b.timeQueued(calls, queue)
	}
	return b.timeQueued(calls, func() error { return errors.Join(queue(), b.dev.Wait(context.Background())) })
}

func (b *bench) timeQueued(calls int, queue func() error) float64 {
	return median(func() {
		for range calls {
			must(queue())
		}
		must(b.dev.Wait(context.Background()))
	}) / float64(calls)
}

func median(f func()) float64 {
	f() // which may compile
	for start := time.Now(); time.Since(start) < warmUp; {
		f()
	}
	seconds := make([]float64, samples)
	for i := range seconds {
		start := time.Now()
		f()
		seconds[i] = time.Since(start).Seconds()
	}
	slices.Sort(seconds)
	return seconds[samples/2]
}

// parallel covers 0..n-1 with calls of f on all cores, in parts small enough to keep them all busy.
func parallel(n int, f func(from, to int)) {
	cores := runtime.GOMAXPROCS(0)
	part := max(1, n/(32*cores))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range cores {
		wg.Go(func() {
			for from := int(next.Add(int64(part))) - part; from < n; from = int(next.Add(int64(part))) - part {
				f(from, min(from+part, n))
			}
		})
	}
	wg.Wait()
}

// random returns n numbers from low to high.
func random[T float32 | float64](seed uint64, n int, low, high T) []T {
	values := make([]T, n)
	parallel(n, func(from, to int) {
		r := rand.New(rand.NewPCG(seed, uint64(from)))
		for i := from; i < to; i++ {
			values[i] = low + (high-low)*T(r.Float64())
		}
	})
	return values
}

// check compares every element of got with want, within tolerance × max(1, |want|).
func check[T float32 | float64 | int32 | uint8](got []T, tolerance float64, want func(i int) float64) {
	var wrong atomic.Pointer[error]
	parallel(len(got), func(from, to int) {
		for i := from; i < to; i++ {
			if w := want(i); !(math.Abs(float64(got[i])-w) <= tolerance*max(1, math.Abs(w))) {
				wrong.Store(new(fmt.Errorf("element %d is %v, not %v", i, got[i], w)))
				return
			}
		}
	})
	if err := wrong.Load(); err != nil {
		must(*err)
	}
}
