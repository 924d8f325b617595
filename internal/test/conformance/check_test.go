package conformance

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/layout"
	. "github.com/texel/texel/internal/test/testgl"
)

// eachChecked runs test on each path with a device that checks at the given level.
func eachChecked(t *testing.T, level gpgpu.CheckLevel, test func(t *testing.T, dev *gpgpu.Device)) {
	t.Helper()
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		test(t, Open(t, gpgpu.WithPath(dev.Path()), gpgpu.WithCheck(level)))
	})
}

// faulted checks that err is a CheckError with the given particulars.
func faulted(t *testing.T, err, kind error, line int, cell image.Point, step int, parts ...string) {
	t.Helper()
	Refused(t, err, kind, append(parts, fmt.Sprintf(".glsl:%d: cell (%d, %d), step %d: ", line, cell.X, cell.Y, step))...)
	if e, ok := errors.AsType[*gpgpu.CheckError](err); !ok || e.Line != line || e.Cell != cell || e.Step != step {
		t.Errorf("got %#v, want line %d, cell %v and step %d", e, line, cell, step)
	}
}

func TestAssertFindsTheFirstCell(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "in int a; out int b;\nvoid main() {\n assert(a == 1);\n assert(a > 0); b = a; }")
		tall := dev.Info().Limits.TextureSize + 3
		for _, size := range []image.Point{{1, 1}, {13, 5}, {70001, 1}, {301, 259}, {3, tall}, {14, tall}} {
			n := size.X * size.Y
			cells := slices.Repeat([]int32{1}, n)
			a, b := Image(t, dev, size.X, size.Y, 1, cells), Image[int32](t, dev, size.X, size.Y, 1, nil)
			for _, bad := range []int{n - 1, n / 2, 0} {
				Must(t, k.Run(gpgpu.Args{"a": Image(t, dev, size.X, size.Y, 1, slices.Repeat([]int32{1}, n)), "b": b}))
				Same(t, Cells(t, b), slices.Repeat([]int32{1}, n))
				cells[bad] = 0
				Must(t, a.CopyFromCPU(cells))
				Must(t, k.Run(gpgpu.Args{"a": a, "b": b}))
				faulted(t, b.CopyToCPU(make([]int32, n)), gpgpu.ErrAssert, 3, image.Pt(bad%size.X, bad/size.X), 0, "assert(a == 1)")
			}
		}
	})
}

func TestChecksFollowRegionsStepsAndIncludes(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		k, err := dev.Load(fstest.MapFS{
			"count.glsl": {Data: []byte("#include \"limit.glsl\"\ninout int u; void main() { u += cell.x; limit(u); }")},
			"limit.glsl": {Data: []byte("\n\n\nvoid limit(int v) { assert(v < 12); }")},
		}, "count.glsl")
		Must(t, err)
		u, copied := Image[int32](t, dev, 13, 5, 1, nil), Image[int32](t, dev, 13, 5, 1, nil)
		Must(t, k.Iterate(t.Context(), 1, gpgpu.Args{"u": u}, gpgpu.Region(image.Rect(1, 3, 7, 5))))
		err = k.Iterate(t.Context(), 9, gpgpu.Args{"u": u}, gpgpu.Region(image.Rect(1, 1, 6, 3)))
		faulted(t, err, gpgpu.ErrAssert, 4, image.Pt(4, 1), 2, "count.glsl: limit.glsl:4")
		Must(t, Kernel(t, dev, "in int a; out int b; void main() { b = a; }").Run(gpgpu.Args{"a": u, "b": copied}))
		faulted(t, copied.Wait(t.Context()), gpgpu.ErrAssert, 4, image.Pt(4, 1), 2)
	})
}

func TestReadsOutside(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		a, b := Image[float32](t, dev, 7, 3, 1, nil), Image[float32](t, dev, 7, 3, 1, nil)
		run := func(rule, read string) error {
			k := Kernel(t, dev, rule+" in float a; out float b; uniform float z = 0.0;\nvoid main() {\n b = "+read+"; }")
			return k.Iterate(t.Context(), 1, gpgpu.Args{"a": a, "b": b})
		}
		for _, c := range []struct {
			read  string
			cell  image.Point
			place string
		}{
			{"near(a, 1, 0)", image.Pt(6, 0), "(7, 0)"},
			{"near(a, 0, 2)", image.Pt(0, 1), "(0, 3)"},
			{"near(a, cell.y * 2147483647, 0)", image.Pt(0, 1), "(2147483647, 1)"},
			{"at(a, 2 - cell.x, int(at(a, 0)))", image.Pt(3, 0), "(-1, 0)"},
			{"at(a, cell.yx)", image.Pt(3, 0), "(0, 3)"},
			{"at(a, cellIndex + 2)", image.Pt(5, 2), "index 21"},
			{"lerpAt(a, vec2(cell) + vec2(0, 0.25))", image.Pt(0, 2), "(0, 2.25)"},
			{"lerpAt(a, vec2(sqrt(z - 1.0), 0))", image.Pt(0, 0), "(NaN, 0)"},
		} {
			faulted(t, run("", c.read), gpgpu.ErrOutside, 3, c.cell, 0, c.place, `"a"`, "7×3")
		}
		Must(t, run("layout(clamp)", "near(a, 1, 0) + at(a, -1) + lerpAt(a, vec2(-3.5))"))
		Must(t, run("", "lerpAt(a, vec2(cell)) + lerpAt(a, vec2(z - 1e-20)) + (cell.x > 0 ? near(a, -1, 0) : 0.0)"))
	})
}

func TestOutputsThatAreNotFinite(t *testing.T) {
	const source = "in float a; out float b; out vec3 h;\nvoid main() {\n b = 1.0 / (a - 1.0); b = 0.0;\n" +
		"if (a != 7.0) b = a; else b = 0.0;\n b *= 2.0;\n h.z = a; }"
	for _, level := range []gpgpu.CheckLevel{gpgpu.CheckOn, gpgpu.CheckFinite} {
		eachChecked(t, level, func(t *testing.T, dev *gpgpu.Device) {
			k, b, h := Kernel(t, dev, source), Image[float32](t, dev, 3, 2, 1, nil), Image[float16.Float16](t, dev, 3, 2, 3, nil)
			for _, c := range []struct {
				value float64
				line  int
				part  string
			}{{math.NaN(), 4, `NaN is written to "b"`}, {-3e38, 5, `infinity is written to "b"`}, {65520, 6, `infinity is written to "h"`}, {65519, 0, ""}} {
				a := Image(t, dev, 3, 2, 1, []float32{1, 1, 1, 1, float32(c.value), 1})
				if err := k.Iterate(t.Context(), 1, gpgpu.Args{"a": a, "b": b, "h": h}); level == gpgpu.CheckOn || c.line == 0 {
					Must(t, err)
				} else {
					faulted(t, err, gpgpu.ErrNotFinite, c.line, image.Pt(1, 1), 0, c.part)
				}
			}
		})
	}
}

func TestCheckingChangesNoResult(t *testing.T) {
	const source = `layout(wrap) in vec2 a; out float b0, b1, b2, b3, b4, b5, b6; out ivec4 b7; int calls;
		bool count() { return ++calls > 0; }
		void main() {
			for (int i = -1; i <= 1; i++) b0 += trace(near(a, trace(i), 1)).y;
			assert(count()); trace(calls++); assert(calls == 2 && a == at(a, cell));
			b0 += float(calls); b7.x = calls;
		}`
	cells := Whole[float32](1, 13*5*2, 100)
	want := tabulate(image.Pt(13, 5), func(x, y int) []float32 {
		row := cells[(y+1)%5*26:]
		return []float32{row[(x+12)%13*2+1] + row[x*2+1] + row[(x+1)%13*2+1] + 2}
	})
	for _, level := range []gpgpu.CheckLevel{gpgpu.CheckOff, gpgpu.CheckFinite} {
		eachChecked(t, level, func(t *testing.T, dev *gpgpu.Device) {
			b := Image[float32](t, dev, 13, 5, 1, nil)
			args := gpgpu.Args{"a": Image(t, dev, 13, 5, 2, cells), "b0": b, "b7": Image[int32](t, dev, 13, 5, 4, nil)}
			for i := 1; i < 7; i++ {
				args[fmt.Sprint("b", i)] = Image[float32](t, dev, 13, 5, 1, nil)
			}
			Must(t, Kernel(t, dev, source).Run(args))
			Same(t, Cells(t, b), want)

			own := Kernel(t, dev, "out float b; float assert(bool c) { return 2.0; } void main() { float trace = 3.0; b = trace * assert(false); }")
			Must(t, own.Run(gpgpu.Args{"b": b}))
			Same(t, Cells(t, b), slices.Repeat([]float32{6}, 13*5))

			mismatch := "assert"
			if strings.HasPrefix(dev.Info().Vendor, "NVIDIA") {
				mismatch = "float" // its compiler names the types, and not the function
			}
			for call, part := range map[string]string{"assert(b)": mismatch, "assert()": "assert(condition)", "trace(b, b)": "trace(value)", "trace(mat2(b))": "trace"} {
				_, err := dev.Compile("bad.glsl", "out float b;\nvoid main() { "+call+"; }")
				Refused(t, err, nil, "bad.glsl:2: ", part)
			}

			quotients, err := array.From(dev, []float32{1, -1}).DivScalar(0).ToSlice()
			Must(t, err)
			Close(t, quotients, []float64{math.Inf(1), math.Inf(-1)}, 0)
		})
	}
}

func TestChecksAndLongLoops(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		// Neighbours take different loops, which together pass llvmpipe's limit.
		k := Kernel(t, dev, `inout uint v; uniform int turns, bad;
			void main() { int n = 0;
				if ((cell.x & 1) == 0) for (; n < turns; n++) v = v * 3u + 1u; else while (n < turns) { v ^= v * 5u; assert(n++ >= 0); }
				assert(n == turns && cellIndex != bad); }`)
		run := func(turns, bad int) error {
			return k.Iterate(t.Context(), 1, gpgpu.Args{"v": Image[uint32](t, dev, 7, 2, 1, nil), "turns": turns, "bad": bad})
		}
		Must(t, run(40000, -1))
		faulted(t, run(40000, 9), gpgpu.ErrAssert, 4, image.Pt(2, 1), 0)
		if dev.Info().Limits.LoopTurns > 0 {
			Refused(t, run(70000, -1), gpgpu.ErrLoopLimit, "test.glsl")
		}

		// The loop after a failed assert would never end.
		k = Kernel(t, dev, "in int a; out int b; void main() { assert(a > 0); for (int n = a; n != 1; b++) n = (n & 1) == 0 ? n / 2 : 3 * n + 1; }")
		args := gpgpu.Args{"a": Image(t, dev, 3, 1, 1, []int32{27, 0, 5}), "b": Image[int32](t, dev, 3, 1, 1, nil)}
		faulted(t, k.Iterate(t.Context(), 1, args), gpgpu.ErrAssert, 1, image.Pt(1, 0), 0)
	})
}

type nowhere struct{}

func (nowhere) WriteAt(p []byte, _ int64) (int, error) { return len(p), nil }

func TestChecksInStreams(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		for size, ahead := range map[image.Point]string{{5, 90}: "0, 1", {450, 1}: "1, 0"} {
			stream := func(k *gpgpu.Kernel, steps int, args gpgpu.Args) error {
				args["u"] = gpgpu.StreamInOut[int32](bytes.NewReader(layout.Bytes(make([]int32, 450))), nowhere{})
				return k.Stream(t.Context(), size, args, gpgpu.BandBytes(1024), gpgpu.Steps(steps), gpgpu.ScratchDir(t.TempDir()))
			}
			at := func(i int) image.Point { return image.Pt(i%size.X, i/size.X) }
			k := Kernel(t, dev, "inout int u; void main() { u = near(u, "+ahead+"); }")
			last := map[bool]int{true: 449, false: 445}[size.Y == 1]
			faulted(t, stream(k, 1, gpgpu.Args{}), gpgpu.ErrOutside, 1, at(last), 0, fmt.Sprintf("%d×%d", size.X, size.Y))

			k = Kernel(t, dev, "layout(wrap) inout int u; uniform ivec2 bad;\nvoid main() { u = near(u, "+ahead+
				") + 1; trace(ivec2(u, cellIndex)); assert(u != 2 || cellIndex != bad.x && cellIndex != bad.y); }")
			for _, i := range []int{0, 130, 252, 449} {
				Must(t, k.TraceCell(at(i)))
				Must(t, stream(k, 3, gpgpu.Args{"bad": image.Pt(-1, -1)}))
				traces, _, err := k.Traces(t.Context())
				Must(t, err)
				var got []float64
				for _, trace := range traces {
					got = append(got, trace.Value...)
				}
				Same(t, got, []float64{1, float64(i), 2, float64(i), 3, float64(i)})
			}
			faulted(t, stream(k, 3, gpgpu.Args{"bad": image.Pt(333, 333)}), gpgpu.ErrAssert, 2, at(333), 1)
			faulted(t, stream(k, 3, gpgpu.Args{"bad": image.Pt(449, 3)}), gpgpu.ErrAssert, 2, at(3), 1)

			k = Kernel(t, dev, "inout int u; void main() { u = at(u, 449 - cellIndex); assert(false); }")
			Refused(t, stream(k, 1, gpgpu.Args{}), gpgpu.ErrHalo)
		}
	})
}

func TestChoosingTheCheck(t *testing.T) {
	run := func(opts ...gpgpu.Option) error {
		dev := Open(t, opts...)
		k := Kernel(t, dev, "inout float u; void main() { assert(cell.x == 0); u = 1.0 / u; }")
		return k.Iterate(t.Context(), 1, gpgpu.Args{"u": Image[float32](t, dev, 2, 1, 1, nil)})
	}
	for text, want := range map[string]error{"": nil, "0": nil, "1": gpgpu.ErrAssert, "finite": gpgpu.ErrNotFinite} {
		t.Setenv("TEXEL_CHECK", text)
		if err := run(); !errors.Is(err, want) {
			t.Errorf("TEXEL_CHECK=%s gave %v, want %v", text, err, want)
		}
	}
	t.Setenv("TEXEL_CHECK", "maybe")
	Must(t, run(gpgpu.WithCheck(gpgpu.CheckOff)))
	_, err := gpgpu.Open()
	Refused(t, err, gpgpu.ErrBadArgument, "TEXEL_CHECK", "maybe")
	_, err = gpgpu.Open(gpgpu.WithCheck(7))
	Refused(t, err, gpgpu.ErrBadArgument, "CheckLevel(7)")
}

func TestUndefinedOperationsAndOverruns(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		b := Image[int32](t, dev, 7, 3, 1, nil)
		run := func(statement string) error {
			k := Kernel(t, dev, "out int b; uniform int w[2] = int[](1, 2); struct S { int n[3]; };\nvoid main() { int x = cell.x;\n"+statement+"; }")
			return k.Iterate(t.Context(), 1, gpgpu.Args{"b": b})
		}
		for _, c := range []struct {
			statement string
			kind      error
			x         int
			part      string
		}{
			{"b = (2 - x) % 3", gpgpu.ErrUndefined, 3, "negative operand -1"},
			{"b = 1 - x; b %= 3", gpgpu.ErrUndefined, 2, "negative operand -1"},
			{"b = (ivec2(5) % ivec2(1, 1 - 2 * x)).x", gpgpu.ErrUndefined, 1, "negative operand -1"},
			{"b = x == 4 ? -7 % 3 : 0", gpgpu.ErrUndefined, 4, "negative operand -7"},
			{"b = 6 / (x - 5)", gpgpu.ErrUndefined, 5, "by zero"},
			{"b = 1 << x * 8", gpgpu.ErrUndefined, 4, "shifts by 32"},
			{"int t[4]; t[x] = 1; b = t[x]", gpgpu.ErrOutside, 4, "index 4 is outside t"},
			{"S s; s.n[1 - x] = 1; b = 0", gpgpu.ErrOutside, 2, "index -1 is outside s"},
			{"b = w[x]", gpgpu.ErrOutside, 2, "index 2 is outside w"},
			{"b = ivec3(1)[x]", gpgpu.ErrOutside, 3, "3 elements"},
		} {
			faulted(t, run(c.statement), c.kind, 3, image.Pt(c.x, 0), 0, c.part)
		}
		Must(t, run("int t[7]; t[x++] = 9; b = t[--x] % (x + 1) + (x > 0 ? 6 / x : 0) + (1 << x)"))
	})
}
