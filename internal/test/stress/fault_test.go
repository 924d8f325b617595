package stress

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/test/glfault"
	. "github.com/texel/texel/internal/test/testgl"
)

// onThread runs f on the GL thread of dev.
func onThread(t *testing.T, dev *gpgpu.Device, f func(inner *engine.Device)) error {
	inner, err := engine.DeviceOf(dev)
	Must(t, err)
	return inner.Queue.Do(func() error { f(inner); return nil })
}

// arm also deletes the idle textures, so that what follows must allocate.
func arm(t *testing.T, dev *gpgpu.Device, kind glfault.Kind, spared, times int) {
	Must(t, onThread(t, dev, func(inner *engine.Device) {
		inner.Textures.Trim(0)
		glfault.Arm(kind, spared, times)
	}))
}

// underFault calls work with a fault armed, and reports whether that struck.
func underFault(t *testing.T, dev *gpgpu.Device, kind glfault.Kind, spared, times int, work func()) (struck bool) {
	arm(t, dev, kind, spared, times)
	work()
	return onThread(t, dev, func(*engine.Device) { struck = glfault.Disarm() > 0 }) != nil || struck
}

// eachErrand runs test as a subtest for each errand on each path, with a way to open a device for it.
func eachErrand(t *testing.T, test func(t *testing.T, e errand, open func() *gpgpu.Device)) {
	EachPath(t, func(t *testing.T, shared *gpgpu.Device) {
		for _, e := range errandsFor(shared) {
			t.Run(e.name, func(t *testing.T) {
				test(t, e, func() *gpgpu.Device { return Open(t, gpgpu.WithPath(shared.Path()), gpgpu.WithCheck(e.check)) })
			})
		}
	})
}

// sweep calls try to spare more and more calls, until the fault comes too late to strike. At the
// scale 1 it takes steps of about the given size, and at a large scale it tries every call.
func sweep(t *testing.T, stride int, try func(spared int) (struck bool)) {
	if testing.Short() {
		stride *= 4
	}
	d, spared := newDice(*firstSeed), 0
	for try(spared) {
		spared += d.between(1, max(1, 2*stride / *scale))
	}
	if spared == 0 {
		t.Error("the fault never struck")
	}
}

// recovers checks that e works, and that no memory is in use after it.
func recovers(t *testing.T, e errand, dev *gpgpu.Device, after string) {
	if err := errors.Join(e.run(t.Context(), dev, 999)...); err != nil {
		t.Fatalf("after %s: %v", after, err)
	}
	Must(t, dev.Wait(t.Context()))
	var inUse int64
	Must(t, onThread(t, dev, func(inner *engine.Device) { inUse = inner.Textures.Usage().InUse }))
	if inUse != 0 {
		t.Fatalf("after %s, %d bytes are still in use", after, inUse)
	}
}

func TestDriverRunsOutOfMemory(t *testing.T) {
	eachErrand(t, func(t *testing.T, e errand, open func() *gpgpu.Device) {
		dev := open()
		for _, times := range []int{1, 2, 1000} { // a failed allocation is tried again
			sweep(t, 3, func(spared int) bool {
				return underFault(t, dev, glfault.Memory, spared, times, func() {
					if err := unexcused(e.run(t.Context(), dev, spared+times), gpgpu.ErrOutOfMemory); err != nil {
						t.Fatalf("with %d calls failing after %d: %v", times, spared, err)
					}
				})
			})
			recovers(t, e, dev, fmt.Sprint(times, " calls failed"))
		}
	})
}

func TestDriverRefusesToCompile(t *testing.T) {
	eachErrand(t, func(t *testing.T, e errand, open func() *gpgpu.Device) {
		if e.name == "copies" {
			recovers(t, e, open(), "nothing")
			return
		}
		sweep(t, 1, func(spared int) bool {
			dev := open() // which has no built-in compiled yet
			defer func() { Must(t, dev.Close()) }()
			var errs []error
			struck := underFault(t, dev, glfault.Compile, spared, 1, func() { errs = e.run(t.Context(), dev, spared) })
			if struck == (len(errs) == 0) {
				t.Fatalf("with a failure after %d calls, which struck: %v, the errors are %v", spared, struck, errs)
			}
			for _, err := range errs {
				_, builtIn := errors.AsType[driver.Log](err) // no line of the user's is at fault in a scatter's own shaders
				if _, ok := errors.AsType[*gpgpu.CompileError](err); !ok && (!builtIn || e.name != "scatter") {
					t.Fatalf("with a failure after %d calls: %v", spared, err)
				}
			}
			recovers(t, e, dev, fmt.Sprint("a failure after ", spared, " calls"))
			return struck
		})
	})
}

func TestDriverLosesTheContext(t *testing.T) {
	eachErrand(t, func(t *testing.T, e errand, open func() *gpgpu.Device) {
		sweep(t, 8, func(spared int) bool {
			dev := open()
			defer func() { Must(t, dev.Close()) }()
			kept := Image(t, dev, 1, 1, 1, []int32{7})
			struck := underFault(t, dev, glfault.Loss, spared, 1, func() {
				if err := unexcused(e.run(t.Context(), dev, spared), gpgpu.ErrDeviceLost); err != nil {
					t.Fatalf("with a loss after %d calls: %v", spared, err)
				}
			})
			if struck {
				Refused(t, kept.CopyToCPU(make([]int32, 1)), gpgpu.ErrDeviceLost)
				Refused(t, dev.Wait(t.Context()), gpgpu.ErrDeviceLost)
			}
			return struck
		})
	})
}

// heal overwrites each image, after which no error may be left.
func (s *session) heal(t *testing.T) {
	for _, m := range s.images {
		Must(t, s.write(m, m.bounds()))
	}
	Must(t, s.play(t.Context(), 20))
}

func TestRandomSequencesOutOfMemory(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, d dice) {
		s := newSession(t, d, Open(t))
		for range 30 {
			underFault(t, s.dev, glfault.Memory, d.IntN(12), d.between(1, 4), func() { Must(t, s.play(t.Context(), 12, gpgpu.ErrOutOfMemory)) })
		}
		s.heal(t)
	})
}

func TestRandomSequencesWithinABudget(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, d dice) {
		size := image.Pt(d.between(20, 40), d.between(20, 40))
		budget := int64(size.X*size.Y) * int64(d.between(16, 48))
		s := newSession(t, d, Open(t, gpgpu.WithMemoryBudget(budget)))
		s.sizes = []image.Point{size}
		for range 30 {
			Must(t, s.play(t.Context(), 10, gpgpu.ErrOutOfMemory))
			Must(t, onThread(t, s.dev, func(inner *engine.Device) {
				if u := inner.Textures.Usage(); max(u.Peak, u.InUse+u.Idle) > budget {
					t.Errorf("the usage is %+v, with a budget of %d", u, budget)
				}
			}))
		}
		s.free()
		s.sizes = []image.Point{{3, 3}}
		s.heal(t)
	})
}
