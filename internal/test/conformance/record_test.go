package conformance

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

const (
	pushSource  = "layout(wrap) in int u; inout int v; uniform int gain = 3; void main() { v += gain * near(u, 1, -1) - near(u, -2, 1) + iteration; }"
	driftSource = "inout int u; in int v; void main() { u += near(v, 0, 1) ^ iteration; }"
)

func recorded(t *testing.T, dev *gpgpu.Device, record func(r *gpgpu.Recorder)) *gpgpu.Kernel {
	t.Helper()
	step, err := dev.Record(record)
	Must(t, err)
	t.Cleanup(step.Free)
	return step
}

func TestRecordedSteps(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		push, drift := Kernel(t, dev, pushSource), Kernel(t, dev, driftSource)
		inner := recorded(t, dev, func(r *gpgpu.Recorder) { r.Iterate(drift, 2, nil) })
		step := recorded(t, dev, func(r *gpgpu.Recorder) {
			r.Run(push, nil)
			r.Run(inner, nil)
			r.Run(push, gpgpu.Args{"u": gpgpu.Arg("v"), "v": gpgpu.Arg("u"), "gain": 7})
		})
		for _, size := range awkward[:7] {
			u, v := Bits[int32](1, size.X*size.Y), Bits[int32](2, size.X*size.Y)
			gotU, gotV, done := Image(t, dev, size.X, size.Y, 1, u), Image(t, dev, size.X, size.Y, 1, v), 0
			args := gpgpu.Args{"u": gotU, "v": gotV, "gain": 5}
			Must(t, step.Iterate(t.Context(), 20, args, gpgpu.StepCount(&done)))
			Must(t, step.Run(args, gpgpu.StepCount(&done)))
			Must(t, step.Iterate(t.Context(), 4, args, gpgpu.StepCount(&done)))
			pushed := func(u, v []int32, gain, step int32) []int32 {
				g := grid[int32]{size, 1, "wrap", u}
				return tabulate(size, func(x, y int) []int32 {
					return []int32{v[y*size.X+x] + gain*g.at(x+1, y-1)[0] - g.at(x-2, y+1)[0] + step}
				})
			}
			for s := range int32(25) {
				v = pushed(u, v, 5, s)
				for i := range int32(2) {
					u = tabulate(size, func(x, y int) []int32 {
						return []int32{u[y*size.X+x] + (grid[int32]{size, 1, "clamp", v}.at(x, y+1)[0] ^ (2*s + i))}
					})
				}
				u = pushed(v, u, 7, s)
			}
			Same(t, Cells(t, gotU), u)
			Same(t, Cells(t, gotV), v)
			if done != 25 {
				t.Errorf("the count is %d, want 25", done)
			}
		}
	})
}

func TestArraysThatDoNotSuitAKernel(t *testing.T) {
	dev := Devices(t)[0]
	k, out := Kernel(t, dev, "in vec3 p; out float g; uniform float by = 1; void main() { g = by * p.g; }"), Image[float32](t, dev, 4, 2, 1, nil)
	Refused(t, k.Run(gpgpu.Args{"p": array.Zeros[float32](dev, 2, 12), "g": out}), gpgpu.ErrBadArgument, "12×2", "any channels")
	Refused(t, k.Run(gpgpu.Args{"p": array.Zeros[float32](dev, 2, 4, 3), "g": out, "by": array.Fill[float32](dev, 2)}), gpgpu.ErrBadArgument, "at(by, 0)")
}

func TestSharedArgs(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		u, drift := Image(t, dev, 1, 1, 1, []int32{1}), Kernel(t, dev, driftSource)
		args := gpgpu.Args{"u": u, "v": Image(t, dev, 1, 1, 1, []int32{2}), "gain": 5}
		Refused(t, drift.Run(args), gpgpu.ErrBadArgument, `"gain"`)
		Must(t, drift.Run(args, gpgpu.SharedArgs()))
		Same(t, Cells(t, u), []int32{3})
	})
}

func TestArraysInARecordedStep(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const w, h = 13, 5
		add := Kernel(t, dev, "layout(volume) inout int u; in int rows; void main() { u += at(rows, cell.y) + iteration; }")
		u, weights := Whole[int32](1, w*h, 9), Whole[int32](2, w*h, 9)
		got, running := Volume(t, dev, image3d.Pt(w, h, 1), 1, u), Image[int32](t, dev, w*h, 1, 1, nil)
		var kept array.Array[int32]
		step := recorded(t, dev, func(r *gpgpu.Recorder) {
			factors := array.From(dev, weights, h, w).AddScalar(1)
			defer factors.Free()
			kept = array.Read(r, got).Reshape(h, w)
			r.Run(add, gpgpu.Args{"u": got, "rows": kept.Mul(factors).SumAlong(1)})
			array.Write(r, running, array.Read(r, got).Reshape(h, w).Sub(kept).Reshape(w*h).CumSum())
		})
		Same(t, Voxels(t, got), u)
		runtime.GC()
		Must(t, step.Iterate(t.Context(), 7, nil))
		sums := make([]int32, w*h)
		for s := range int32(7) {
			total := int32(0)
			for y := range h {
				row := s
				for x := range w {
					row += u[y*w+x] * (weights[y*w+x] + 1)
				}
				for x := range w {
					total += row
					u[y*w+x], sums[y*w+x] = u[y*w+x]+row, total
				}
			}
		}
		Same(t, Voxels(t, got), u)
		Same(t, Cells(t, running), sums)
		_, err := kept.Sum()
		Refused(t, err, gpgpu.ErrBadArgument, "array.Write")
	})
}

func TestIndicesInARecordedStepAreChecked(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		places := Image(t, dev, 2, 1, 1, []int32{0, 1})
		step := recorded(t, dev, func(r *gpgpu.Recorder) {
			array.Write(r, places, array.From(dev, []int32{2, 0, 3, 9}, 4).Gather(array.Read(r, places)))
		})
		Must(t, step.Iterate(t.Context(), 3, nil))
		Same(t, Cells(t, places), []int32{9, 3})
		Refused(t, step.Iterate(t.Context(), 1, nil), gpgpu.ErrBadArgument, "index 9")
	})
}

func TestCancelBetweenWholeSteps(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		count := Kernel(t, dev, "inout int n; void main() { n++; }")
		a, b := Image[int32](t, dev, 1, 1, 1, nil), Image[int32](t, dev, 1, 1, 1, nil)
		step := recorded(t, dev, func(r *gpgpu.Recorder) {
			r.Iterate(count, 3, gpgpu.Args{"n": a})
			r.Run(count, gpgpu.Args{"n": b})
		})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		done := 0
		err := step.Iterate(ctx, 1<<29, nil, gpgpu.OnSteps(func(int) { cancel() }), gpgpu.StepCount(&done))
		if stopped, ok := errors.AsType[*gpgpu.StoppedError](err); !ok || stopped.Steps != done || done == 0 {
			t.Fatalf("got %v after %d steps", err, done)
		}
		Same(t, append(Cells(t, a), Cells(t, b)...), []int32{int32(3 * done), int32(done)})
	})
}

func TestUntil(t *testing.T) {
	test := func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "inout float u; layout(max) out float top; uniform float by = 1; void main() { u -= by; maxAt(top, 0, u); }")
		u, top := Image[float32](t, dev, 3, 1, 1, nil), Image[float32](t, dev, 1, 1, 1, nil)
		args := gpgpu.Args{"u": u, "top": top}
		for _, k := range []*gpgpu.Kernel{k, recorded(t, dev, func(r *gpgpu.Recorder) { r.Run(k, nil) })} {
			for _, steps := range []int{1, 2, 3, 37, 200} {
				done := 1000
				Must(t, u.CopyFromCPU([]float32{-5, float32(steps - 1), 0}))
				Must(t, k.Iterate(t.Context(), 200, args, gpgpu.Until(top, 0), gpgpu.StepCount(&done)))
				Same(t, append(Cells(t, u), float32(done)), []float32{float32(-5 - steps), -1, float32(-steps), float32(1000 + steps)})
			}
		}
		Must(t, u.Fill(30))
		Refused(t, k.Iterate(t.Context(), 30, args, gpgpu.Until(top, 0)), gpgpu.ErrNotReached, "after 30 steps the value is 0")
		Same(t, Cells(t, top), []float32{0})
		Refused(t, k.Iterate(t.Context(), 9, args, gpgpu.Until(u, 0)), gpgpu.ErrBadArgument, "one value")
		Refused(t, k.Iterate(t.Context(), 9, args, gpgpu.Until(Image[float32](t, dev, 1, 1, 1, nil), 0)), gpgpu.ErrBadArgument, "never change")
		Refused(t, k.Iterate(t.Context(), 0, args, gpgpu.Until(top, 1)), gpgpu.ErrNotReached, "no step has computed")
		Refused(t, k.Iterate(t.Context(), 9, args, gpgpu.Until(top, 1), gpgpu.Region(image.Rectangle{})), gpgpu.ErrNotReached, "no step has computed")
		Refused(t, recorded(t, dev, func(r *gpgpu.Recorder) { r.Iterate(k, 0, nil) }).Iterate(t.Context(), 9, args, gpgpu.Until(top, 1)), gpgpu.ErrBadArgument, "never change")
		Refused(t, k.Run(args, gpgpu.Until(top, 0)), gpgpu.ErrBadArgument, "Iterate")
		args["by"] = math.NaN()
		Refused(t, k.Iterate(t.Context(), 9, args, gpgpu.Until(top, 0)), gpgpu.ErrNotFinite, "step 0", "NaN")
	}
	EachPath(t, test)
	t.Run("checked", func(t *testing.T) { eachChecked(t, gpgpu.CheckOn, test) })
}

func TestStreamsOfRepeatedKernels(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		reset, add := Kernel(t, dev, "out int x; void main() { x = 0; }"), Kernel(t, dev, "in int x; out int y; void main() { y = x + iteration; }")
		x, kept, y := []int32{4, 5, 6}, make([]int32, 3), make([]int32, 3)
		step := recorded(t, dev, func(r *gpgpu.Recorder) { r.Iterate(reset, 0, nil); r.Iterate(add, 4, nil) })
		args := gpgpu.Args{"y": gpgpu.StreamOut[int32](sinkOf(y))}
		Refused(t, step.Stream(t.Context(), image.Pt(3, 1), args), gpgpu.ErrBadArgument, `"x"`) // nothing writes it first

		args["x"] = gpgpu.StreamInOut[int32](sourceOf(x), sinkOf(kept))
		Must(t, step.Stream(t.Context(), image.Pt(3, 1), args, gpgpu.FirstStep(10)))
		Same(t, append(kept, y...), []int32{4, 5, 6, 47, 48, 49})
		Refused(t, step.Stream(t.Context(), image.Pt(3, 1), args, gpgpu.FirstStep(1<<30)), gpgpu.ErrBadArgument, "from 0 to 536870911")
	})
}

func TestFaultsInARecordedStep(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		push, guard := Kernel(t, dev, pushSource), Kernel(t, dev, "inout int u;\nvoid main() { assert(iteration < 4); }")
		u, v := Image[int32](t, dev, 3, 2, 1, nil), Image[int32](t, dev, 3, 2, 1, nil)
		step := recorded(t, dev, func(r *gpgpu.Recorder) { r.Run(push, nil); r.Run(guard, nil) })
		Refused(t, step.Run(gpgpu.Args{"u": u}), gpgpu.ErrBadArgument, `"v"`)
		Refused(t, step.Run(gpgpu.Args{"u": u, "v": v, "gian": 1}), gpgpu.ErrBadArgument, `"gian"`, `"gain"`)
		Refused(t, step.Run(gpgpu.Args{"u": u, "v": v}, gpgpu.Region(u.Bounds())), gpgpu.ErrBadArgument, "as it is recorded")
		Refused(t, push.Run(gpgpu.Args{"u": gpgpu.Arg("v"), "v": v}), gpgpu.ErrBadArgument, "only a Recorder")
		fixed := recorded(t, dev, func(r *gpgpu.Recorder) { r.Run(guard, gpgpu.Args{"u": u}) })
		Refused(t, fixed.Run(gpgpu.Args{"u": v}), gpgpu.ErrBadArgument, `"u" was fixed`)
		faulted(t, step.Iterate(t.Context(), 9, gpgpu.Args{"u": u, "v": v}), gpgpu.ErrAssert, 2, image.Point{}, 4)
		Refused(t, v.Wait(t.Context()), gpgpu.ErrAssert) // it has had a step that u has not

		for says, record := range map[string]func(r *gpgpu.Recorder){
			"empty":      func(*gpgpu.Recorder) {},
			`"w"`:        func(r *gpgpu.Recorder) { r.Run(push, gpgpu.Args{"w": u}) },
			"-1 times":   func(r *gpgpu.Recorder) { r.Iterate(push, -1, nil) },
			"whole step": func(r *gpgpu.Recorder) { r.Run(push, nil, gpgpu.Until(u, 1)) },
			"another":    func(r *gpgpu.Recorder) { r.Run(Kernel(t, Devices(t)[0], pushSource), nil) },
			"not (3, 2)": func(r *gpgpu.Recorder) { array.Write(r, u, array.Read(r, v).Transpose()) },
			"6 elements": func(r *gpgpu.Recorder) { array.Write(r, u, array.Read(r, v).SumAlong(0)) },
		} {
			_, err := dev.Record(record)
			Refused(t, err, gpgpu.ErrBadArgument, says)
		}
		push.Free()
		Refused(t, step.Run(gpgpu.Args{"u": u, "v": v}), gpgpu.ErrBadArgument, "freed")
	})
}
