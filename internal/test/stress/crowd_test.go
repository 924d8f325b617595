package stress

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/test/glfault"
	. "github.com/texel/texel/internal/test/testgl"
)

const crowdSize = 64

// commons is what any goroutine of a crowd may use, change or free at any moment. Every change keeps
// all cells of an image equal, so a read that finds two values has seen half of one.
type commons struct {
	dev     *gpgpu.Device
	kernel  atomic.Pointer[gpgpu.Kernel]
	images  [3]atomic.Pointer[image2d.GpuImage2D[int32]]
	doubled atomic.Pointer[array.Array[int32]]
}

// commonSize is ragged, and large enough for mapped memory.
var commonSize = image.Pt(333, 100)

func newCommons(t *testing.T, dev *gpgpu.Device) *commons {
	c := &commons{dev: dev}
	for i := range len(c.images) + 2 {
		Must(t, c.replace(i))
	}
	return c
}

// replace makes image i anew, or after the images the array and then the kernel, and frees the old one.
func (c *commons) replace(i int) error {
	switch i {
	case len(c.images):
		a := array.FromImage(c.images[0].Load())
		defer a.Free()
		if old := c.doubled.Swap(new(a.Add(a))); old != nil {
			old.Free()
		}
		return nil
	case len(c.images) + 1:
		k, err := c.dev.Compile("common.glsl", "in int a; inout int b; void main() { b += near(a, 1, 1) + 1; }")
		if err == nil {
			c.kernel.Swap(k).Free()
		}
		return err
	}
	m, err := image2d.Alloc[int32](c.dev, commonSize.X, commonSize.Y, 1)
	if err == nil {
		c.images[i].Swap(m).Free()
	}
	return err
}

func (c *commons) free() {
	c.kernel.Load().Free()
	c.doubled.Load().Free()
	for i := range c.images {
		c.images[i].Load().Free()
	}
}

func readEqual(read func([]int32) error) error {
	cells := make([]int32, commonSize.X*commonSize.Y)
	err := read(cells)
	if low, high := slices.Min(cells), slices.Max(cells); err == nil && low != high {
		return fmt.Errorf("%w: a common image holds both %d and %d", errWrong, low, high)
	}
	return err
}

// use makes one random call. What it uses may have been freed, which is no failure.
func (c *commons) use(ctx context.Context, d dice) error {
	a, b := c.images[d.IntN(len(c.images))].Load(), c.images[d.IntN(len(c.images))].Load()
	ctx, cancel := context.WithTimeout(ctx, time.Duration(d.IntN(3000))*time.Microsecond)
	defer cancel()
	err := pick(d,
		func() error { return c.kernel.Load().Run(gpgpu.Args{"a": a, "b": b}) },
		func() error { return c.kernel.Load().Run(gpgpu.Args{"a": *c.doubled.Load(), "b": b}) },
		func() error { return c.kernel.Load().Iterate(ctx, 1<<30, gpgpu.Args{"a": a, "b": b}) },
		func() error { return a.CopyFromCPU(slices.Repeat([]int32{d.Int32()}, commonSize.X*commonSize.Y)) },
		func() error { return a.Fill(d.Int32()) },
		func() error { return a.CopyFrom(b) },
		func() error { return readEqual(a.CopyToCPU) },
		func() error { return readEqual(b.CopyToCPU) },
		func() error { return readEqual(c.doubled.Load().CopyToCPU) },
		func() error { return c.doubled.Load().Eval(ctx) },
		func() error { return c.dev.Wait(ctx) },
		func() error { return c.replace(d.IntN(len(c.images) + 2)) },
	)()
	if errors.Is(err, gpgpu.ErrBadArgument) && strings.Contains(err.Error(), "freed") {
		return nil
	}
	return unexcused([]error{err}, context.DeadlineExceeded)
}

// crowd has each of its goroutines play a session of its own, use the commons, and run errands.
type crowd struct {
	*commons
	sessions []*session
}

func newCrowd(t *testing.T, d dice, dev *gpgpu.Device) crowd {
	c, first := crowd{commons: newCommons(t, dev)}, newSession(t, d, dev)
	for range crowdSize {
		s := *first
		s.dice, s.sizes = newDice(d.Uint64()), []image.Point{{d.between(1, 20), d.between(1, 9)}}
		c.sessions = append(c.sessions, &s)
	}
	return c
}

// play gives each goroutine so many turns, and calls before with the number of each turn as it starts.
func (c crowd) play(t *testing.T, turns int, before func(turn int), excused ...error) {
	var started atomic.Int64
	var goroutines sync.WaitGroup
	for _, s := range c.sessions {
		goroutines.Go(func() {
			for range turns {
				before(int(started.Add(1)) - 1)
				errs := []error{c.use(t.Context(), s.dice), s.play(t.Context(), 3, excused...)}
				if s.oneIn(32) {
					errs = append(errs, pick(s.dice, errandsFor(c.dev)...).run(t.Context(), c.dev, s.IntN(1000))...)
				}
				if err := unexcused(errs, excused...); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	goroutines.Wait()
}

func (c crowd) free() {
	c.commons.free()
	for _, s := range c.sessions {
		s.free()
	}
}

// A crowd first plays in peace, and then again while its device is closed or lost.
func TestCrowd(t *testing.T) {
	const turns = 4
	eachSeed(t, 2, func(t *testing.T, d dice) {
		dev := Open(t, gpgpu.WithPath(pick(d, Devices(t)...).Path()))
		c := newCrowd(t, d, dev)
		defer c.free()
		c.play(t, turns, func(int) {})
		ends := []error{gpgpu.ErrClosed}
		if d.oneIn(2) {
			ends = append(ends, gpgpu.ErrDeviceLost)
			arm(t, dev, glfault.Loss, d.IntN(1500), 1)
		}
		last := d.IntN(turns * crowdSize)
		c.play(t, turns, func(turn int) {
			if turn >= last && dev.Close() != nil {
				t.Error("Close failed")
			}
		}, ends...)
		Refused(t, dev.Wait(t.Context()), gpgpu.ErrClosed)
	})
}
