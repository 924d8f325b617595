package conformance

import (
	"context"
	"errors"
	"image"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

const increment = "inout int v; void main() { v++; }"

func TestSizesChangeBetweenRuns(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "out int v; void main() { v = cellIndex * 100 + size(v).x; }")
		for _, size := range []image.Point{{20, 1}, {5, 1}, {20, 20}, {5, 5}, {300, 1}} {
			v := Image[int32](t, dev, size.X, size.Y, 1, nil)
			Must(t, k.Run(gpgpu.Args{"v": v}))
			Same(t, Cells(t, v), tabulate(size, func(x, y int) []int32 { return []int32{int32((y*size.X+x)*100 + size.X)} }))
		}
	})
}

func TestIterate(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "layout(wrap) inout int v; void main() { v = 1; v += near(v, -1, 0) + at(v, 0) % 2 + iteration; }")
		g := grid[int32]{image.Pt(37, 3), 1, "wrap", Whole[int32](1, 37*3, 100)}
		v := Image(t, dev, 37, 3, 1, g.cells)
		Must(t, k.Iterate(t.Context(), 0, gpgpu.Args{"v": v}))
		Must(t, k.Iterate(t.Context(), 301, gpgpu.Args{"v": v}))
		Must(t, k.Run(gpgpu.Args{"v": v}))
		for step := range int32(302) {
			g.cells = tabulate(g.size, func(x, y int) []int32 { return []int32{1 + g.at(x-1, y)[0] + g.cells[0]%2 + step%301} })
		}
		Same(t, Cells(t, v), g.cells)
	})
}

// Each kind of write is followed by each kind of use, on images large enough for a missing barrier to show.
func TestBarriers(t *testing.T) {
	const side = 1024
	dev := Devices(t)[0]
	var kernels []*gpgpu.Kernel
	for _, path := range dev.Info().Paths {
		kernels = append(kernels, Kernel(t, dev, "in int a; out int b; void main() { b = at(a, size(a) - 1 - cell) + 1; }", gpgpu.KernelPath(path)))
	}
	want := Whole[int32](1, side*side, 1000)
	a, b := Image(t, dev, side, side, 1, want), Image[int32](t, dev, side, side, 1, nil)
	for step, choice := range Whole[uint8](2, 60, 16) {
		k := kernels[int(choice)%len(kernels)]
		Must(t, k.Run(gpgpu.Args{"a": a, "b": b}))
		a, b = b, a
		slices.Reverse(want)
		want = each(want, func(v int32) int32 { return v + 1 })
		switch choice / 2 {
		case 0:
			want[side*side-1] = int32(step)
			Must(t, a.CopyRectFromCPU(image.Rect(side-1, side-1, side, side), want[side*side-1:]))
		case 1:
			Same(t, Cells(t, a), want)
		case 2:
			Must(t, b.Fill(-1))
		case 3:
			Must(t, b.CopyFrom(a))
			Must(t, a.CopyRectFromCPU(image.Rect(0, 0, side, 1), want[:side]))
		}
	}
	Same(t, Cells(t, a), want)
}

func TestCancelledIterateHoldsItsSteps(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k, v, other := Kernel(t, dev, increment), Image[int32](t, dev, 9, 9, 1, nil), Image[int32](t, dev, 1, 1, 1, nil)
		ctx, cancel := context.WithCancel(t.Context())
		result := make(chan error)
		go func() { result <- k.Iterate(ctx, 1<<31-1, gpgpu.Args{"v": v}) }()
		for Cells(t, v)[0] < 50 { // other work goes on meanwhile
			Must(t, k.Run(gpgpu.Args{"v": other}))
		}
		cancel()
		err := <-result
		Refused(t, err, context.Canceled, "steps")
		stopped, _ := errors.AsType[*gpgpu.StoppedError](err)
		Same(t, Cells(t, v), slices.Repeat([]int32{int32(stopped.Steps)}, 81))

		if again, ok := errors.AsType[*gpgpu.StoppedError](k.Iterate(ctx, 5, gpgpu.Args{"v": v})); !ok || again.Steps != 0 {
			t.Errorf("with a context that has ended, got %v", again)
		}
		Refused(t, dev.Wait(ctx), context.Canceled)
		Refused(t, v.Wait(ctx), context.Canceled)
	})
}

func TestCallsKeepNothingOfTheCallers(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k, v := Kernel(t, dev, "inout int v; uniform int w[2]; void main() { v += w[1]; }"), Image[int32](t, dev, 3, 1, 1, nil)
		cells, w := []int32{1, 2, 3}, []int32{0, 0}
		Must(t, v.CopyFromCPU(cells))
		clear(cells)
		args := gpgpu.Args{"v": v, "w": w}
		for w[1] = 1; w[1] <= 100; w[1]++ {
			Must(t, k.Run(args))
		}
		clear(args)
		Same(t, Cells(t, v), []int32{5051, 5052, 5053})
	})
}

func TestGoroutinesShareADevice(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k, shared := Kernel(t, dev, increment), Image[int32](t, dev, 17, 1, 1, nil)
		stripes := Image[uint8](t, dev, 16, 3, 1, nil)
		var wg sync.WaitGroup
		for g := range 16 {
			wg.Go(func() {
				for range 50 {
					cells := make([]int32, 17)
					err := errors.Join(k.Run(gpgpu.Args{"v": shared}), shared.CopyToCPU(cells),
						stripes.CopyRectFromCPU(image.Rect(g, 0, g+1, 3), []uint8{uint8(g), uint8(g), uint8(g)}))
					if err != nil || slices.Min(cells) != slices.Max(cells) {
						t.Errorf("read %v, with error %v", cells, err)
					}
				}
			})
		}
		wg.Wait()
		Same(t, Cells(t, shared), slices.Repeat([]int32{800}, 17))
		Same(t, Cells(t, stripes), tabulate(stripes.Size(), func(x, _ int) []uint8 { return []uint8{uint8(x)} }))
	})
}

func TestFreeWithWorkQueued(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "in int a; inout int b; void main() { b += a; }")
		a, b := Image(t, dev, 2, 1, 1, []int32{1, 2}), Image[int32](t, dev, 2, 1, 1, nil)
		for range 2000 {
			Must(t, k.Run(gpgpu.Args{"a": a, "b": b}))
		}
		a.Free()
		k.Free()
		Same(t, Cells(t, b), []int32{2000, 4000})
	})
}

// An image that cannot be computed says so, and so does all that follows from it.
func TestErrorsStayWithImages(t *testing.T) {
	EachPath(t, func(t *testing.T, shared *gpgpu.Device) {
		const side, bytes = 256, 256 * 256 * 4
		dev := Open(t, gpgpu.WithPath(shared.Path()), gpgpu.WithMemoryBudget(3*bytes))
		a, b, c := Image[int32](t, dev, side, side, 1, nil), Image[int32](t, dev, side, side, 1, nil), Image[int32](t, dev, side, side, 1, nil)
		_, err := image2d.Alloc[int32](dev, side, side, 1)
		Refused(t, err, gpgpu.ErrOutOfMemory, "256×256")

		feedback, err := dev.Compile("feedback.glsl", increment)
		Must(t, err)
		follow := Kernel(t, dev, "in int a; out int b; void main() { b = a + 1; }")
		Must(t, feedback.Run(gpgpu.Args{"v": a})) // there is no room for its second texture
		Must(t, follow.Run(gpgpu.Args{"a": a, "b": b}))
		Must(t, c.CopyFrom(b))
		Must(t, a.CopyRectFromCPU(image.Rect(0, 0, 1, 1), []int32{1}))
		cells := make([]int32, side*side)
		for _, m := range []*image2d.GpuImage2D[int32]{a, b, c} {
			Refused(t, m.CopyToCPU(cells), gpgpu.ErrOutOfMemory, "feedback.glsl")
			Refused(t, m.Wait(t.Context()), gpgpu.ErrOutOfMemory, "feedback.glsl")
		}
		Must(t, dev.Wait(t.Context()))

		c.Free()
		Must(t, a.CopyFromCPU(cells))
		Must(t, feedback.Run(gpgpu.Args{"v": a}))
		Must(t, follow.Run(gpgpu.Args{"a": a, "b": b}))
		Same(t, Cells(t, b), slices.Repeat([]int32{2}, side*side))
	})
}

func TestClose(t *testing.T) {
	EachPath(t, func(t *testing.T, other *gpgpu.Device) {
		dev := Open(t, gpgpu.WithPath(other.Path()))
		k, v := Kernel(t, dev, increment), Image[int32](t, dev, 300, 300, 1, nil)
		kept := Image(t, other, 1, 1, 1, []int32{4})
		result := make(chan error)
		go func() { result <- k.Iterate(t.Context(), 1<<31-1, gpgpu.Args{"v": v}) }()
		time.Sleep(5 * time.Millisecond)
		// Mapped memory outlives even a Close from inside the callback.
		Must(t, v.ReadMapped(func(_ image.Rectangle, cells []int32) error {
			err := dev.Close()
			if cells[0] != cells[len(cells)-1] {
				t.Errorf("read %d and %d", cells[0], cells[len(cells)-1])
			}
			return err
		}))
		_, allocErr := image2d.Alloc[int32](dev, 1, 1, 1)
		_, compileErr := dev.Compile("k.glsl", increment)
		for _, err := range []error{<-result, allocErr, compileErr, k.Run(gpgpu.Args{"v": v}), v.Fill(1), v.Wait(t.Context()), dev.Wait(t.Context())} {
			Refused(t, err, gpgpu.ErrClosed)
		}
		Must(t, Kernel(t, other, increment).Run(gpgpu.Args{"v": kept}))
		Same(t, Cells(t, kept), []int32{5})
	})
}

func TestIterateReportsItsSteps(t *testing.T) {
	dev := Devices(t)[0]
	k, u := Kernel(t, dev, "inout int u; void main() { u++; }"), Image[int32](t, dev, 1, 1, 1, nil)
	last, reports := 0, 0
	Must(t, k.Iterate(t.Context(), 100, gpgpu.Args{"u": u}, gpgpu.OnSteps(func(done int) {
		if computed := Cells(t, u)[0]; done <= last || done > int(computed) {
			t.Errorf("%d steps were reported after %d, with %d computed", done, last, computed)
		}
		last, reports = done, reports+1
	})))
	if last != 100 || reports < 2 {
		t.Errorf("%d reports ended at step %d", reports, last)
	}
}

// The outputs take a pass each. On a busy machine, llvmpipe may still be at the first when its output is read.
func TestReadingWaitsForAnEarlierPass(t *testing.T) {
	ctx := t.Context()
	for range runtime.GOMAXPROCS(0) - 1 {
		go func() {
			for ctx.Err() == nil {
				runtime.Gosched()
			}
		}()
	}
	dev := Devices(t)[0]
	k, first := Kernel(t, dev, "inout vec4 first; out float second; void main() { second = first.w; first += 1.0; }"), Image[float32](t, dev, 64, 4, 4, nil)
	args := gpgpu.Args{"first": first, "second": Image[float32](t, dev, 64, 4, 1, nil)}
	for i := range 1000 {
		Must(t, k.Run(args))
		Same(t, Cells(t, first), slices.Repeat([]float32{float32(i + 1)}, 64*4*4))
	}
}

// A slow draw reads an image. A kernel or a clear then zeroes it, and a copy must wait for that.
func TestCopyingWaitsForQueuedWrites(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		slow := Kernel(t, dev, "in ivec4 m; out float v; void main() { v = sin(cos(tan(exp(sin(at(m, ivec2(0)).x + cellIndex))))); }")
		zero := Kernel(t, dev, "out ivec4 m; void main() { m = ivec4(0); }")
		quick, other := Kernel(t, dev, increment), Image(t, dev, 1, 1, 1, []int32{0})
		busy, m, twin := Image[float32](t, dev, 1024, 1024, 1, nil), Image[int32](t, dev, 7, 3, 4, nil), Image[int32](t, dev, 7, 3, 4, nil)
		for round := range 6 {
			Must(t, errors.Join(m.CopyFromCPU(Bits[int32](uint64(round), 7*3*4)), slow.Run(gpgpu.Args{"m": m, "v": busy})))
			if round < 3 {
				Must(t, zero.Run(gpgpu.Args{"m": m}))
			} else {
				Must(t, m.Fill(0))
			}
			Must(t, errors.Join(quick.Run(gpgpu.Args{"v": other}), twin.CopyFrom(m), twin.CopyRectFromCPU(image.Rect(0, 0, 1, 1), make([]int32, 4))))
			Same(t, Cells(t, twin), make([]int32, 7*3*4))
		}
	})
}
