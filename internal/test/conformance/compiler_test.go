package conformance

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

// gives runs a kernel whose only image is the output o, and compares each cell with want(x).
func gives[T image2d.Element](t *testing.T, dev *gpgpu.Device, k *gpgpu.Kernel, want func(x int) T) {
	t.Helper()
	const width, height = 7, 2
	o, cells := Image[T](t, dev, width, height, 1, nil), make([]T, width*height)
	for i := range cells {
		cells[i] = want(i % width)
	}
	Must(t, k.Run(gpgpu.Args{"o": o}))
	Same(t, Cells(t, o), cells)
}

func always[T image2d.Element](v T) func(int) T { return func(int) T { return v } }

func TestReachFollowsGLSLsArithmetic(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, reach := range []string{"int(~0u >> 29)", "int(4294967295u / 600000000u)", "0x7fffffff + 0x7fffffff + 9", "int(-1 < 1u) + 7", "ivec3(1, 7, 2).y"} {
			k := Kernel(t, dev, "const int R = "+reach+"; in int a; inout int u; void main() { u = near(a, 0, R) - near(u, 0, -R); }")
			streamsAsItRuns[int32](t, dev, k, image.Pt(64, 256), 1, 1, 1024)
		}
	})
}

func TestWhatCannotBeWrittenIsRefused(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, statement := range []string{
			"(a) = 1.0", "((a))++", "set(a)", "modf(1.5, a)", "v.x = 1.0", "(v).yx[0] *= 2.0", "set(v[1])", "(true ? a : a) = 1.0",
			"at(grid, 0, 0) += 1.0", "near(grid, 1, 0) = 1.0", "--lerpAt(grid, vec2(0))", "set(near(grid, 0, 0))", "at(v, 0).x = 1.0",
			"size(grid).x = 1", "(cell).x = 1", "cell[0]++", "(cellIndex) = 1", "iteration += 1", "(k) = 1.0",
		} {
			_, err := dev.Compile("k.glsl", "in float a; in vec2 v; inout float grid; uniform float k; void set(out float x) { x = 1.0; }\n"+
				"void main() { "+statement+"; }")
			if e, ok := errors.AsType[*gpgpu.CompileError](err); !ok || e.Line != 2 || !strings.Contains(e.Message, "cannot be") {
				t.Errorf("%s: got %v", statement, err)
			}
		}
	})
}

func TestContinueInSwitches(t *testing.T) {
	const body = `out int o; void main() { o = 0; for (int i = 0; i < 3; i++) {
		switch (X & 1) { case 0: switch (i) { case 1: continue; case 2: switch (X & 2) { case 2: continue; } } break; } o += 1; } }`
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, head := range []string{"#define X cell.x\n", "#version 130\n#define X int(gl_FragCoord.x)\n"} {
			gives(t, dev, Kernel(t, dev, head+body), func(x int) int32 { return [...]int32{2, 3, 1, 3}[x%4] })
		}
	})
}

func TestMacrosAndIncludesExpandAsInC(t *testing.T) {
	files := fstest.MapFS{"data.glsl": {Data: []byte("1, 2, 3")}, "k.glsl": {Data: []byte(`out int o;
		const int s = 3, z = 5;
		#define s (s*2)
		#define SQ(x) ((x)*(x))
		#define NEGATED(p, q) - p##q
		const int first[] = int[](
		#include "data.glsl"
		), second[] = int[](0,
		#include "data.glsl"
		);
		#if (1 ? 2 : 0)
		void main() { int y = z; o = SQ(s) + 100 * NEGATED(, -y) + 1000 * y + 10000 * second[first[2]]; }
		#endif`)}}
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k, err := dev.Load(files, "k.glsl")
		Must(t, err)
		gives(t, dev, k, always[int32](35536))
	})
}

func TestDoubleConstantsAreWhole(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		NeedDoubles(t, dev)
		for source, want := range map[string]func(int) float64{
			"uniform double k = 0.1; void main() { o = k; }":                           always(0.1),
			"uniform dvec2 k[] = dvec2[](dvec2(1, -0.1)); void main() { o = k[0].y; }": always(-0.1),
			"const double k = 0.1; void main() { o = k; }":                             always(0.1),
			"uniform double k = 0.1f; void main() { o = k; }":                          always(float64(float32(0.1))),
			"const double h = 0.1lf, T[] = double[](h, 0.3lf); void main() { double h = 7.0; o = T[cell.x & 1] + 0.0 * h; }": func(x int) float64 {
				return [...]float64{0.1, 0.3}[x&1]
			},
		} {
			gives(t, dev, Kernel(t, dev, "out double o;"+source), want)
		}
		o := Image[float64](t, dev, 2, 1, 1, nil)
		k := Kernel(t, dev, "out double o; void main() { float x = 2.0; o = cell.x == 0 ? DT : sin(DT * x); }", gpgpu.Define("DT", 0.1))
		Must(t, k.Run(gpgpu.Args{"o": o}))
		Same(t, Cells(t, o)[:1], []float64{0.1})
		Close(t, Cells(t, o)[1:], []float64{math.Sin(0.2)}, 1e-5)
	})
}

func TestTheLeastIntOverMinusOne(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, head := range []string{"", "#version 130\n"} {
			for _, body := range []string{
				"o = int(0x80000000) / -1;",
				"int x = int(0x80000000), y = -1; o = x / y;",
				"ivec2 x = ivec2(0x80000000); x /= ivec2(1, -1); o = x.y;",
				"o = int(0x80000000) + int(0x80000000) % -1;",
			} {
				// GLSL leaves the value to the driver, which must only survive.
				o := Image[int32](t, dev, 1, 1, 1, nil)
				Must(t, Kernel(t, dev, head+"out int o; void main() { "+body+" o = o == 12345 ? 0 : 1; }").Run(gpgpu.Args{"o": o}))
				Same(t, Cells(t, o), []int32{1})
			}
		}
		gives(t, dev, Kernel(t, dev, "out int o; void main() { o = int(0x80000000) / -1; }"), always[int32](math.MinInt32))
	})
}

func TestArraysSizedByTheirUse(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		gives(t, dev, Kernel(t, dev, "out float o; float a[]; void main() { a[2] += 1.5; o = a[2] + a[0]; }"), always[float32](1.5))
	})
}

// Past a few loops a kernel's lanes are rolled into one, and past a few more its loops are fenced.
func TestManyLoopsInARow(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, n := range []int{2, 4, 20} {
			loops := strings.Repeat("for (int i = 1; i < 32 + X; i *= 2) o += 1.0;", n)
			for _, head := range []string{"#define X cell.x\n", "#version 130\n#define X int(gl_FragCoord.x)\n"} {
				gives(t, dev, Kernel(t, dev, head+"out float o; void main() { o = 0.0; "+loops+" }"), func(x int) float32 { return float32(n * (5 + min(x, 1))) })
			}
			k := Kernel(t, dev, "in int a; inout int u; void main() { "+
				strings.Repeat("for (int i = 1; i < a; i *= 3) u += near(a, -1, 1) + near(u, 2, 0);", n)+" }")
			streamsAsItRuns[int32](t, dev, k, image.Pt(13, 41), 1, 2, 130)
		}
	})
}

func TestCompileErrorsHaveColumnsAndComeTogether(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		_, err := dev.Compile("k.glsl", "in float heat; out float b;\nvoid main() {\n  b = haet;\n  b = sqrt(b, b);\n}")
		e, ok := errors.AsType[*gpgpu.CompileError](err)
		if !ok {
			t.Fatalf("got %v", err)
		}
		var got []string
		for _, each := range e.All() {
			got = append(got, fmt.Sprintf("%d:%d:%s", each.Line, each.Column, each.SourceLine))
		}
		if fmt.Sprint(got) != "[3:7:  b = haet; 4:7:  b = sqrt(b, b);]" || !strings.Contains(e.Message, `did you mean "heat"`) ||
			!strings.HasSuffix(e.Error(), "k.glsl:4:7\n    b = sqrt(b, b);\n        ^") {
			t.Errorf("got %q in\n%v", got, err)
		}
	})
}
