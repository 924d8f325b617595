package conformance

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
	. "github.com/texel/texel/internal/test/testgl"
)

// tookAPass checks how many steps a pass of k's latest call took.
func tookAPass(t *testing.T, k *gpgpu.Kernel, want int, why string) {
	t.Helper()
	timing, err := k.Timing(t.Context())
	if Must(t, err); timing.StepsAPass != want || !strings.Contains(timing.WhyOneStep, why) || (why == "") != (timing.WhyOneStep == "") {
		t.Errorf("a pass took %d steps (%s), want %d (%s)", timing.StepsAPass, timing.WhyOneStep, want, why)
	}
}

// field makes two images or volumes with the same cells, and returns them with a check that they still have.
type field func(t *testing.T, dev *gpgpu.Device, size image3d.Point) (a, b gpgpu.Image, same func())

func fieldOf[T image2d.Element](channels int, seed uint64) field {
	return func(t *testing.T, dev *gpgpu.Device, size image3d.Point) (gpgpu.Image, gpgpu.Image, func()) {
		cells := Whole[T](seed, size.X*size.Y*max(1, size.Z)*channels, 100)
		if size.Z > 0 {
			a, b := Volume(t, dev, size, channels, cells), Volume(t, dev, size, channels, cells)
			return a, b, func() { t.Helper(); Same(t, Voxels(t, a), Voxels(t, b)) }
		}
		a, b := Image(t, dev, size.X, size.Y, channels, cells), Image(t, dev, size.X, size.Y, channels, cells)
		return a, b, func() { t.Helper(); Same(t, Cells(t, a), Cells(t, b)) }
	}
}

// marchesAsItRuns compares an Iterate, whose passes take the given steps, with as many runs. A size with no depth is 2-D.
func marchesAsItRuns(t *testing.T, dev *gpgpu.Device, k *gpgpu.Kernel, stride int, size image3d.Point, fields map[string]field, others gpgpu.Args, opts ...gpgpu.RunOption) {
	t.Helper()
	together, singly, checks := gpgpu.Args{}, gpgpu.Args{}, []func(){}
	maps.Copy(together, others)
	maps.Copy(singly, others)
	for name, f := range fields {
		a, b, same := f(t, dev, size)
		together[name], singly[name], checks = a, b, append(checks, same)
	}
	done, run := 7, 7
	defer func(failed bool) {
		if t.Failed() && !failed {
			t.Log("at the size", size)
		}
	}(t.Failed())
	for _, steps := range []int{2*stride + 1, stride, 3*stride - 1} {
		Must(t, k.Iterate(t.Context(), steps, together, append(opts, gpgpu.StepCount(&done))...))
		if steps == stride { // the first call may be over before it knows
			tookAPass(t, k, stride, "")
		}
		for range steps {
			Must(t, k.Run(singly, append(opts, gpgpu.StepCount(&run))...))
		}
	}
	for _, same := range checks {
		same()
	}
}

// A tile has 128 cells, or 4. Sizes that differ by a multiple of 4 in width share their code.
var (
	oddTiles  = []image3d.Point{{X: 3, Y: 2}, {X: 127, Y: 9}, {X: 131, Y: 8}, {X: 235, Y: 17}, {X: 391, Y: 47}}
	evenTiles = []image3d.Point{{X: 4, Y: 3}, {X: 128, Y: 7}, {X: 360, Y: 41}}
)

func TestMarchKeepsEveryBorderRule(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 3, 8)
		for i, rules := range axisRules {
			k := Kernel(t, dev, fmt.Sprintf(`layout(%s) inout int u; layout(%s) in int a; in int table; uniform int gain = 3;
				void main() {
					u += gain * near(u, -2, 0) + 5 * near(u, 1, 2) + 7 * near(u, 2, -1) + 11 * near(a, -1, -1) + 13 * near(a, 0, 1) * a
						+ at(table, cell.y) * cellIndex + cell.x * size(u).y + iteration;
				}`, written(rules[:2]), written(axisRules[(i+1+i/3)%5][:2])))
			for _, size := range [][]image3d.Point{oddTiles, evenTiles}[i%2] {
				marchesAsItRuns(t, dev, k, 3, size, map[string]field{"u": fieldOf[int32](1, 1), "a": fieldOf[int8](1, 2)},
					gpgpu.Args{"table": Image(t, dev, 9, 1, 1, Bits[int32](3, 9))})
			}
		}
	})
}

func TestMarchMatchesPlainGo(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 4, 16)
		life := Kernel(t, dev, `layout(wrap) inout uint alive;
			void main() {
				uint n = 0u;
				for (int y = -1; y <= 1; y++) for (int x = -1; x <= 1; x++) n += near(alive, x, y);
				alive = uint(n == 3u || n == 4u && alive == 1u);
			}`)
		for _, size := range []image.Point{{301, 45}, {5, 1}, {9, dev.Info().Limits.TextureSize + 3}, {21, dev.Info().Limits.TextureSize + 3}, {4*dev.Info().Limits.TextureSize + 3, 8}} {
			g := grid[uint8]{size, 1, "wrap", Whole[uint8](1, size.X*size.Y, 2)}
			got := Image(t, dev, size.X, size.Y, 1, g.cells)
			Must(t, life.Iterate(t.Context(), 1+4, gpgpu.Args{"alive": got}))
			Must(t, life.Iterate(t.Context(), 4+1, gpgpu.Args{"alive": got}))
			tookAPass(t, life, 4, "")
			for range 10 {
				g.cells = tabulate(size, func(x, y int) []uint8 {
					var n uint8
					for i := range 9 {
						n += g.at(x+i%3-1, y+i/3-1)[0]
					}
					return []uint8{map[bool]uint8{true: 1}[n == 3 || n == 4 && g.at(x, y)[0] == 1]}
				})
			}
			Same(t, Cells(t, got), g.cells)
		}
	})
}

func TestMarchOfEveryKindOfCell(t *testing.T) {
	const blur = "; void main() { u = 0.23 * (near(u, -1, 0) + near(u, 1, 0) + near(u, 0, -1) + near(u, 0, 1)) + 0.07 * u; }"
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 2, 9)
		for _, c := range []struct {
			source string
			u      field
		}{
			{"inout float u" + blur, fieldOf[float32](1, 1)},
			{"layout(wrap) inout vec2 u" + blur, fieldOf[float16.Float16](2, 1)},
			{"layout(unorm) inout vec3 u" + blur, fieldOf[uint8](3, 1)},
			{"layout(unorm) inout float u" + blur, fieldOf[uint16](1, 1)},
			{"layout(outside = 0.3) inout vec3 u" + blur, fieldOf[float32](3, 1)},
			{"layout(mirror) inout double u" + blur, fieldOf[float64](1, 1)},
			{"inout dvec3 u" + blur, fieldOf[float64](3, 1)},
			{"inout ivec4 u; void main() { u = u.yzwx * 77 + near(u, 1, -1) / 3; }", fieldOf[int16](4, 1)},
			{"layout(wrap_x) inout float u[5]; void main() { for (int i = 0; i < 5; i++) u[i] = 0.9 * near(u, i % 3 - 1, i / 3)[4 - i]; }", fieldOf[float32](5, 1)},
		} {
			t.Run(c.source[:strings.Index(c.source, ";")], func(t *testing.T) {
				if shader.HasDoubles(c.source) {
					NeedDoubles(t, dev)
				}
				marchesAsItRuns(t, dev, Kernel(t, dev, c.source), 2, oddTiles[4], map[string]field{"u": c.u}, nil)
			})
		}
	})
}

// An output that only takes another image's old cell shares its registers. Each kernel is such a one, or nearly.
func TestMarchOfCopiedFields(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 4, 9)
		for _, code := range []string{
			"void main() { int next = near(u, 1, -2) - near(v, -1, 1); v = u; u = next; }",
			"void main() { int old = u; u = v; v = old; }",
			"void main() { v = u; u = v + near(v, 0, 1); v += 1; }",
			"void main() { u += near(v, 1, 1); v = u; }",
			"void next() { u += near(v, 1, 1); } void main() { next(); v = u; }",
			"void main() { int old = u; u += near(v, 1, 1); if ((u & 1) == 0) return; v = old; }",
		} {
			k := Kernel(t, dev, "inout int u; layout(mirror) inout int v; "+code)
			marchesAsItRuns(t, dev, k, 4, oddTiles[4], map[string]field{"u": fieldOf[int32](1, 1), "v": fieldOf[int32](1, 2)}, nil)
		}
		narrower := Kernel(t, dev, "inout int u, v; void main() { int next = 999 * near(u, 1, 0) - v; v = u; u = next; }")
		marchesAsItRuns(t, dev, narrower, 4, oddTiles[4], map[string]field{"u": fieldOf[int32](1, 1), "v": fieldOf[int8](1, 2)}, nil)
	})
}

// Heat from one cell fades through the denormals, which a driver may flush in one kind of shader alone.
func TestMarchKeepsTheLeastNumbers(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 4, 16)
		spot := func(t *testing.T, dev *gpgpu.Device, size image3d.Point) (gpgpu.Image, gpgpu.Image, func()) {
			cells := make([]float32, size.X*size.Y)
			cells[len(cells)/2] = 1e-33
			a, b := Image(t, dev, size.X, size.Y, 1, cells), Image(t, dev, size.X, size.Y, 1, cells)
			return a, b, func() { Same(t, Cells(t, a), Cells(t, b)) }
		}
		heat := Kernel(t, dev, "#include <difference.glsl>\ninout float u; uniform float rate; void main() { u += rate * laplace(u); }")
		marchesAsItRuns(t, dev, heat, 4, oddTiles[4], map[string]field{"u": spot}, gpgpu.Args{"rate": 0.21})
	})
}

func TestMarchInRegions(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 3, 5)
		k := Kernel(t, dev, "layout(wrap_y) inout int u; out ivec2 seen; void main() { seen = ivec2(u, iteration); u += 3 * near(u, -1, 1) + near(u, 1, -1); }")
		for _, r := range []image.Rectangle{image.Rect(1, 1, 390, 46), image.Rect(130, 9, 141, 30), image.Rect(257, 0, 391, 47), image.Rect(0, 46, 1, 47)} {
			marchesAsItRuns(t, dev, k, 3, oddTiles[4], map[string]field{"u": fieldOf[int32](1, 1), "seen": fieldOf[int32](2, 2)}, nil, gpgpu.Region(r))
		}
	})
}

func TestMarchThroughVolumes(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 2, 6)
		for i, rules := range axisRules[:3] {
			k := Kernel(t, dev, fmt.Sprintf(`layout(volume, %s) inout %v u;
				void main() { u += 3 * near(u, -1, 1, 0) + 5 * near(u, 1, -1, 1) + 7 * near(u, 0, 0, -1) + cellIndex * cell.z; }`, written(rules[:]), glslType[int32](1+i%2*2)))
			for _, size := range [][]image3d.Point{{{X: 3, Y: 2, Z: 1}, {X: 95, Y: 47, Z: 23}, {X: 7, Y: 130, Z: 127}}, {{X: 80, Y: 41, Z: 21}}, {{X: 33, Y: 17, Z: 9}}}[i] {
				marchesAsItRuns(t, dev, k, 2, size, map[string]field{"u": fieldOf[int32](1+i%2*2, 1)}, nil)
				if i == 2 {
					marchesAsItRuns(t, dev, k, 2, size, map[string]field{"u": fieldOf[int32](1, 1)}, nil, gpgpu.VolumeRegion(image3d.Box{Min: image3d.Pt(5, 2, 3), Max: image3d.Pt(11, 16, 5)}))
				}
			}
		}
	})
}

// The kernels share names, and one is used twice with other arguments.
func TestMarchOfRecordedSteps(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 2, 11)
		const names = "struct S { int x; }; int x = 5; int twice(S s) { return 2 * s.x + x++; }\n"
		push := Kernel(t, dev, names+"layout(outside = gain) in int u; inout int v; uniform int gain = 3; void main() { v += gain * near(u, 1, -1) - twice(S(u)) / gain + iteration; }")
		drift := Kernel(t, dev, names+"inout int u; layout(wrap) in int v; out int w; uniform int gain; void main() { w = twice(S(u)); u += near(v, -1, 1) * gain ^ iteration; }")
		inner := recorded(t, dev, func(r *gpgpu.Recorder) { r.Iterate(drift, 2, gpgpu.Args{"gain": 9}) })
		step := recorded(t, dev, func(r *gpgpu.Recorder) {
			r.Run(push, nil)
			r.Run(inner, nil)
			r.Run(push, gpgpu.Args{"u": gpgpu.Arg("w"), "gain": 7}, gpgpu.Region(image.Rect(2, 1, 300, 40)))
		})
		marchesAsItRuns(t, dev, step, 2, oddTiles[4], map[string]field{"u": fieldOf[int32](1, 1), "v": fieldOf[int32](1, 2), "w": fieldOf[int32](1, 3)}, nil)
		for k, want := range map[*gpgpu.Kernel]int{step: 24, push: 48, drift: 48} {
			if timing, err := k.Timing(t.Context()); err != nil || timing.Steps != want || timing.Busy <= 0 {
				t.Errorf("the timing is %+v, %v; want %d steps", timing, err, want)
			}
		}
	})
}

// The code is the same whether or not the two tables are one image.
func TestMarchFindsItsTables(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 2, 8)
		k := Kernel(t, dev, "in int a, b; inout int u; void main() { u = near(u, 1, 0) * at(a, cell.x) + at(b, cell.y); }")
		a, b := Image(t, dev, 9, 1, 1, Bits[int32](1, 9)), Image(t, dev, 9, 1, 1, Bits[int32](2, 9))
		for _, tables := range []gpgpu.Args{{"a": a, "b": a}, {"a": a, "b": b}} {
			marchesAsItRuns(t, dev, k, 2, oddTiles[1], map[string]field{"u": fieldOf[int32](1, 1)}, tables)
		}
	})
}

func TestMarchInStreams(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev, plain := f.Open(t, 3, 8), Devices(t)[0]
		for _, rules := range [][2]string{{"mirror", "zero"}, {"wrap", "clamp"}} {
			source := fmt.Sprintf("layout(%s) inout int u; layout(%s) in int a; void main() { u += near(u, 1, -1) + 3 * near(u, 0, 1) + near(a, -1, 1) * cellIndex + size(a).y; }", rules[0], rules[1])
			const w, h, steps = 300, 190, 7
			k, u, a, got := Kernel(t, dev, source), Bits[int32](1, w*h), Bits[int32](2, w*h), make([]int32, w*h)
			Must(t, k.Stream(t.Context(), image.Pt(w, h), gpgpu.Args{"u": gpgpu.StreamInOut[int32](sourceOf(u), sinkOf(got)), "a": gpgpu.StreamIn[int32](sourceOf(a))},
				gpgpu.Steps(steps), gpgpu.BandBytes(8*w*64)))
			tookAPass(t, k, 3, "")
			whole := Image(t, plain, w, h, 1, u)
			Must(t, Kernel(t, plain, source).Iterate(t.Context(), steps, gpgpu.Args{"u": whole, "a": Image(t, plain, w, h, 1, a)}))
			Same(t, got, Cells(t, whole))
		}
	})
}

// An image that a kernel only measures has the size of the whole array, like one that it reads.
func TestMarchInStreamsMeasuresTheWhole(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		const w, h, steps = 300, 190, 7
		dev, u, got := f.Open(t, 3, 8), Bits[int32](1, w*h), make([]int32, w*h)
		k := Kernel(t, dev, "inout int u; in int a; in int table; void main() { u += near(u, 0, 0) + 1000 * size(a).y + size(table).y; }")
		want := slices.Clone(u)
		for i := range steps * len(want) {
			want[i%len(want)] += want[i%len(want)] + 1000*h + 3
		}
		for _, k := range []*gpgpu.Kernel{k, recorded(t, dev, func(r *gpgpu.Recorder) { r.Run(k, nil) })} {
			Must(t, k.Stream(t.Context(), image.Pt(w, h), gpgpu.Args{
				"u": gpgpu.StreamInOut[int32](sourceOf(u), sinkOf(got)), "a": gpgpu.StreamIn[int32](sourceOf(u)), "table": Image[int32](t, dev, 2, 3, 1, nil),
			}, gpgpu.Steps(steps), gpgpu.BandBytes(8*w*64)))
			tookAPass(t, k, 3, "")
			Same(t, got, want)
		}
	})
}

func TestWhyAPassTakesOneStep(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 2, 8)
		for why, source := range map[string]string{
			"at or lerpAt":    "inout int u; void main() { u = at(u, cell + 1); }",
			"not constants":   "inout int u; uniform int d = 1; void main() { u = near(u, d, 0); }",
			"has a loop":      "inout int u; uniform int n = 1; void main() { for (int i = 0; i < n; i++) u++; }",
			"no step reads":   "out int u; void main() { u = iteration; }",
			"scatters":        "layout(add) inout int u; in int a; void main() { addAt(u, a, 1); }",
			"farther than":    "inout int u; void main() { u = near(u, 0, 4); }",
			"a native shader": "#version 130\nout int u; void main() { u = 1; }",
		} {
			k, u := Kernel(t, dev, source), Image[int32](t, dev, 3, 3, 1, nil)
			Must(t, k.Iterate(t.Context(), 8, gpgpu.Args{"u": u, "a": u}, gpgpu.SharedArgs()))
			tookAPass(t, k, 1, why)
		}
		const count = "inout int u; void main() { u++; }"
		for why, dev := range map[string]*gpgpu.Device{"checked mode": f.Open(t, 2, 8, gpgpu.WithCheck(gpgpu.CheckOn)), "win back": Open(t, gpgpu.WithPath(f.Path), gpgpu.WithTiming())} {
			k, args := Kernel(t, dev, count), gpgpu.Args{"u": Image[int32](t, dev, 3, 3, 1, nil)}
			Must(t, k.Iterate(t.Context(), 6, args))
			tookAPass(t, k, 1, why)
			Must(t, k.Run(args))
			tookAPass(t, k, 1, "one at a time")
		}
	})
}

func TestMarchStopsAndFailsAsStepsDo(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 3, 8)
		k, u := Kernel(t, dev, "inout int u; in int a; void main() { u = near(u, 1, 1) + a + 1; }"), Image[int32](t, dev, 5, 5, 1, nil)
		a := Image[int32](t, dev, 5, 5, 1, nil)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var reports []int
		err := k.Iterate(ctx, math.MaxInt32, gpgpu.Args{"u": u, "a": a}, gpgpu.OnSteps(func(done int) {
			if reports = append(reports, done); done > 20 {
				cancel()
			}
		}))
		stopped, ok := errors.AsType[*gpgpu.StoppedError](err)
		if !ok || !slices.IsSorted(reports) || stopped.Steps < slices.Max(reports) {
			t.Fatalf("got %v after the reports %v", err, reports)
		}
		Same(t, Cells(t, u), slices.Repeat([]int32{int32(stopped.Steps)}, 25))
		tookAPass(t, k, 3, "")

		inner, err := engine.ImageOf(a)
		Must(t, err)
		inner.Device.Queue.Later(func() { inner.Fail(gpgpu.ErrLoopLimit) })
		Refused(t, k.Iterate(t.Context(), 9, gpgpu.Args{"u": u, "a": a}), gpgpu.ErrLoopLimit)
		Refused(t, u.Wait(t.Context()), gpgpu.ErrLoopLimit)
	})
}

// skewed is a path whose marches compute something else than single steps do.
type skewed struct{ engine.Path }

func (s skewed) CompileMarch(source string) (*driver.Program, error) {
	return s.Path.CompileMarch(strings.ReplaceAll(source, "0.75", "0.7500001"))
}

func TestMarchWithOtherBitsIsNotUsed(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev := f.Open(t, 2, 8)
		d, err := engine.DeviceOf(dev)
		Must(t, err)
		d.Fragment, d.Compute = skewed{d.Fragment}, skewed{d.Compute}
		k, u := Kernel(t, dev, "inout float u; void main() { u = 0.75 * near(u, 1, 0); }"), Image(t, dev, 1, 1, 1, []float32{256})
		Must(t, k.Iterate(t.Context(), 4, gpgpu.Args{"u": u}))
		Same(t, Cells(t, u), []float32{81})
		tookAPass(t, k, 1, "would round")
	})
}
