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
	"github.com/texel/texel/internal/engine"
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
			"const double k = 0.1; void main() { o = k; }":                             always(float64(float32(0.1))),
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

func TestSwitchOnAnAssignment(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `out int o; ivec3 v; int f() { { return 13; } return 1; }
			void main() { switch (3) { default: switch (v.zyx.zx[cell.x & 1] = 7) { default: f(); } } o = v.x + 10 * v.y + 100 * v.z; }`)
		gives(t, dev, k, func(x int) int32 { return [...]int32{7, 700}[x&1] })
	})
}

func TestOutArgumentsWithCallsInTheirIndices(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, body := range []string{
			"raise(v[odd(cell.x)]); o = v[1];",
			"raise(all[odd(cell.x)]); o = all[1];",
			"raise(s.pairs[odd(cell.x)].y); o = s.pairs[1].y;",
			"raised(s.pairs[odd(cell.x)]); o = s.pairs[1].y;",
			"o = raised(s.pairs[odd(made().pairs[0].x)]).y; o *= s.pairs[1].y;",
			"raised(s.pairs[first(made().pairs[0])]); o = s.pairs[1].y;",
			"set(all[odd(cell.x)]); o = all[1];",
		} {
			t.Run(body, func(t *testing.T) {
				gives(t, dev, Kernel(t, dev, `out int o; struct S { ivec2 pairs[2]; };
					int odd(int n) { return n & 1; } int first(ivec2 p) { return odd(p.x); } S made() { return S(ivec2[](cell, cell)); }
					void raise(inout int n) { n++; } void set(out int n) { n = 1; } ivec2 raised(inout ivec2 p) { p++; return p; }
					void main() { ivec2 v = ivec2(0); int all[2] = int[](0, 0); S s = S(ivec2[](v, v)); `+body+` }`), func(x int) int32 { return int32(x & 1) })
			})
		}
	})
}

func TestLoopsToANegatedBound(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, loop := range []string{
			"for (int v = n; v >= -n; v--) o = o * 3 + v;",
			"int low = 0 - n; for (int v = n; v >= low; v--) o = o * 3 + v;",
			"for (int v = n; v >= times(n, -1); v--) o = o * 3 + v;",
			"sweep(0, n);",
			"for (int v = 3 * n; v >= abs(n - 2 * n); v--) o = o * 3 + v - 2 * n;",
			"for (uint v = uint(-3 * n - 2); v <= -uint(n + 2); v++) o = o * 3 - int(v) - 2 * n - 2;",
		} {
			k := Kernel(t, dev, `out int o; int times(int a, int b) { return a * b; }
				void sweep(int middle, int r) { for (int v = middle + r; v >= middle - r; v--) o = o * 3 + v; }
				void main() { int n = cell.x & 7; `+loop+` }`)
			gives(t, dev, k, func(x int) (sum int32) {
				for n, v := int32(x&7), int32(x&7); v >= -n; v-- {
					sum = sum*3 + v
				}
				return sum
			})
		}
	})
}

func TestCornersOfTheLanguage(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		sources := []string{
			"int f(float, int[2]) { return 3; } void main() { o = f(1.0, int[](1, 2)); }",
			"void g() { o = 3; } void f() { return g(); } void main() { f(); }",
			"void main() { o = int(2.0.xxx.z + 1..x) + __FILE__; }",
			"void main() { int i = 0; o = int[](i++, 1).length(); o += i; }",
			"void main() { float x[int(smoothstep(0.0, 1.0, 2.0) + determinant(mat2(2, 1, 0, 1)))]; o = x.length(); }",
		}
		if len(dev.Info().Paths) > 1 { // OpenGL ES gives these results few bits
			sources = append(sources, "void main() { uint w = 7u + uint(cell.y / 99); o = (bitCount(w) << 20) + (findMSB(w) << 24) + (findLSB(w) << 28) >> 20 & 0x2f ^ 0x20; }",
				"void main() { uint w = 0x3c00u + uint(cell.y / 99); o = int(unpackUnorm4x8(packUnorm4x8(vec4(1, 0, 0, w) / 255.0)).x * 765000.5) / 1000; }")
		}
		if inner, _ := engine.DeviceOf(dev); inner.Caps.Precise {
			sources = append(sources, "float z; precise z; precise float f(float x) { return x + 1.0; } void main() { float y = 2.0; precise y; precise o; o = int(f(y)); }")
		}
		for _, source := range sources {
			gives(t, dev, Kernel(t, dev, "out int o;"+source), always[int32](3))
		}
	})
}

// Each function is computed twice: by the compiler for a constant, and by the device.
func TestFoldedFunctionsAgreeWithTheDevice(t *testing.T) {
	calls := strings.Fields(`cross(V,W.zxy).y normalize(V).z reflect(V,W).x refract(V,W,0.5).y faceforward(V,W,W).x distance(V,W)
		smoothstep(-1.0,2.0,V.x) outerProduct(V,W.xy)[1][2] transpose(mat2x3(V,W))[2][1] matrixCompMult(M,M)[1][0] determinant(M) float(isnan(V.x))`)
	newer := strings.Fields(`inverse(M)[2][0] fma(V,W,V).y ldexp(V.y,3) floatBitsToInt(V.y)>>20 uintBitsToFloat(floatBitsToUint(V.z)+4096u)
		bitfieldExtract(int(V.z*-99.0),2,5) bitfieldExtract(uint(V.z*99.0),2,5) bitfieldInsert(int(V.z*99.0),-2,3,4) packHalf2x16(V.xy)%9973u
		packUnorm4x8(V.xyzx)%9973u packSnorm2x16(W.xy)%9973u unpackSnorm4x8(packSnorm4x8(W.xyzx)).y unpackUnorm2x16(uint(V.z)).x*1e4
		unpackHalf2x16(packHalf2x16(W.xy)).y`)
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		all, body := calls, ""
		if len(dev.Info().Paths) > 1 {
			all = append(newer, calls...)
		}
		for i, call := range all {
			body += fmt.Sprintf("if (cell.x == %d) o = int(float(%s) * 1000.0);\n", i, call)
		}
		var results [][]int32
		for _, storage := range []string{"const", "uniform"} {
			o := Image[int32](t, dev, len(all), 1, 1, nil)
			Must(t, Kernel(t, dev, fmt.Sprintf("%[1]s vec3 V = vec3(0.75, -1.5, 2.25), W = vec3(0.25, -0.375, 0.875); "+
				"%[1]s mat3 M = mat3(1, 2, 0, -1, 3, 4, 2, 0.5, 1); out int o; void main() { %s }", storage, body)).Run(gpgpu.Args{"o": o}))
			results = append(results, Cells(t, o))
		}
		for i, call := range all {
			if d := results[0][i] - results[1][i]; max(d, -d) > 1 {
				t.Errorf("1000 × %s is %d as a constant, and %d on the device", call, results[0][i], results[1][i])
			}
		}
	})
}

// Past 25 reads at constant offsets, the lanes share their cells.
func TestWideStencilsWrittenOut(t *testing.T) {
	var reads strings.Builder
	for i := range 28 {
		fmt.Fprintf(&reads, "b = 3 * b + near(a, %d, %d);", i%7-4, i/7-1)
	}
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, rule := range []string{"clamp", "wrap", "mirror", "zero"} {
			head := "layout(" + rule + ") in int a; inout int u; uniform int none = 0;\n#define b u\n"
			written := Kernel(t, dev, head+"void main() { "+reads.String()+" }")
			looped := Kernel(t, dev, head+"void main() { for (int i = none; i < 28; i++) b = 3 * b + near(a, i % 7 - 4, i / 7 - 1); }")
			for _, size := range []image.Point{{1, 1}, {3, 2}, {18, 5}, {37, 3}} {
				a := Image(t, dev, size.X, size.Y, 1, Whole[int32](1, size.X*size.Y, 1000))
				got, want := Image[int32](t, dev, size.X, size.Y, 1, nil), Image[int32](t, dev, size.X, size.Y, 1, nil)
				Must(t, written.Run(gpgpu.Args{"a": a, "u": got}))
				Must(t, looped.Run(gpgpu.Args{"a": a, "u": want}))
				Same(t, Cells(t, got), Cells(t, want))
			}
			if rule == "mirror" {
				streamsAsItRuns[int32](t, dev, written, image.Pt(203, 1), 1, 1, 40)
			}
		}
	})
}
