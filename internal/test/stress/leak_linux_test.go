package stress

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	. "github.com/texel/texel/internal/test/testgl"
)

var (
	soak   = flag.Duration("soak", 0, "keep a device busy for this long")
	cycles = flag.Int("cycles", 20, "open and close this many devices")
)

// footprint is what the process holds. Memory is in KiB.
type footprint struct{ resident, heap, threads, goroutines, files, objects int }

// status returns a number from the kernel's account of the process.
func status(t *testing.T, field string) int {
	text, err := os.ReadFile("/proc/self/status")
	Must(t, err)
	n, err := strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(text)[1]))
	Must(t, err)
	return n
}

func measure(t *testing.T) footprint {
	runtime.GC() // a sync.Pool outlasts one collection
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	files, err := os.ReadDir("/proc/self/fd")
	Must(t, err)
	return footprint{status(t, "VmRSS"), int(stats.HeapAlloc >> 10), status(t, "Threads"), runtime.NumGoroutine(), len(files), 0}
}

// measureWith first releases what dev keeps only for reuse, and also asks the driver for its objects.
func measureWith(t *testing.T, dev *gpgpu.Device) footprint {
	objects := 0
	Must(t, dev.Wait(t.Context()))
	Must(t, onThread(t, dev, func(inner *engine.Device) {
		runtime.GC()
		inner.Collect()
		inner.Textures.Trim(0)
		// Mesa counts names up, and others reuse the lowest.
		var texture, buffer uint32
		program := gl.CreateProgram()
		gl.GenTextures(1, &texture)
		gl.GenBuffers(1, &buffer)
		gl.DeleteProgram(program)
		gl.DeleteTextures(1, &texture)
		gl.DeleteBuffers(1, &buffer)
		for name := range max(program, texture, buffer) + 5000 {
			for _, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsFramebuffer, gl.IsProgram, gl.IsShader, gl.IsQuery, gl.IsVertexArray} {
				if is(name) {
					objects++
				}
			}
		}
	}))
	f := measure(t)
	f.objects = objects
	return f
}

// staysFlat allows for what grows up to a bound: Go's threads, the pool of staging buffers, and the
// memory that the C library keeps.
func staysFlat(t *testing.T, before, after footprint) {
	t.Logf("from %+v\nto %+v", before, after)
	if after.resident > before.resident+200<<10 || after.heap > before.heap+200<<10 || after.threads > before.threads+8 ||
		after.goroutines > before.goroutines+2 || after.files > before.files+2 || after.objects > before.objects+12 {
		t.Error("the process has grown")
	}
}

// Each device is closed with work queued, and with images and kernels that were not freed.
func TestOpenAndClose(t *testing.T) {
	shared := Devices(t)
	all := errandsFor(shared[0])
	cycle := func(n int) {
		dev, err := gpgpu.Open(gpgpu.WithPath(shared[n%len(shared)].Path()))
		Must(t, err)
		Must(t, errors.Join(all[n%len(all)].run(t.Context(), dev, n)...))
		m, err := image2d.Alloc[int32](dev, 2048, 2048, 1)
		Must(t, err)
		k, err := dev.Compile("left.glsl", "inout int v; void main() { v++; }")
		Must(t, err)
		Must(t, errors.Join(k.Run(gpgpu.Args{"v": m}), dev.Close()))
	}
	for n := range len(shared) * len(all) {
		cycle(n)
	}
	before := measure(t)
	for n := range *cycles {
		cycle(n)
	}
	staysFlat(t, before, measure(t))
}

// The first rounds fill the caches and pools. Without -soak as many again follow.
func TestSoak(t *testing.T) {
	d := newDice(*firstSeed)
	dev := Open(t, gpgpu.WithPath(pick(d, Devices(t)...).Path()))
	c := newCrowd(t, d, dev)
	defer c.free()
	rounds := 0
	play := func(until time.Time) footprint {
		for first := true; !t.Failed() && (first || time.Now().Before(until)); first = false {
			c.play(t, 1, func(int) {})
			for _, e := range errandsFor(dev) {
				Must(t, errors.Join(e.run(t.Context(), dev, rounds)...))
			}
			rounds++
		}
		for _, s := range c.sessions {
			s.images = nil // dropped, for the device to reclaim
		}
		return measureWith(t, dev)
	}
	start := time.Now()
	before := play(start.Add(*soak / 10))
	after := play(start.Add(*soak))
	t.Logf("%d rounds of %d goroutines", rounds, crowdSize)
	staysFlat(t, before, after)
}

// llvmpipe crashes if it compiles while the address space is full, so this runs in a process of its own.
func TestBudgetKeepsTheAddressSpaceFree(t *testing.T) {
	const marker, budget, room = "TEXEL_TEST_LIMITED", 64 << 20, 1 << 30
	if os.Getenv(marker) == "" {
		Again(t, append(os.Environ(), marker+"=1"))
		return
	}
	dev := Open(t, gpgpu.WithMemoryBudget(budget))
	limit := uint64(status(t, "VmSize"))<<10 + room
	Must(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))
	v, held := Image[int32](t, dev, 4, 1, 1, nil), 0
	for side := 4096; side >= 4; side /= 2 {
		m, err := image2d.Alloc[int32](dev, side, side, 1)
		for ; err == nil; m, err = image2d.Alloc[int32](dev, side, side, 1) {
			t.Cleanup(m.Free)
			held += 4 * side * side
		}
		Refused(t, err, gpgpu.ErrOutOfMemory, fmt.Sprint(budget))
	}
	if held > budget || held < budget-100 {
		t.Errorf("the images take %d bytes of a budget of %d", held, budget)
	}
	Must(t, Kernel(t, dev, "out int v; void main() { v = cellIndex; }").Run(gpgpu.Args{"v": v}))
	Same(t, Cells(t, v), []int32{0, 1, 2, 3})
}
