package conformance

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestLanguage(t *testing.T) {
	a := []int32{1, 2, 3, 4, 5, 6}
	for name, c := range map[string]struct {
		source string
		want   []int32
	}{
		"outputs start at zero": {"void main() { b += a; }", a},
		"early return stores":   {"void main() { b = 9; if (a > 2) return; b = a; }", []int32{1, 2, 9, 9, 9, 9}},
		"globals start afresh": {`struct S { int n; vec2 v[2]; }; int total = 10, bare, list[2] = int[2](1, 2); S s; int free[] = int[](5);
			void main() { total += a; bare += a; list[1] += a; s.n += a; s.v[1].y += 1.0; free[0]++;
			b = total + bare + list[1] + s.n + int(s.v[1].y) + free[0]; }`, []int32{23, 27, 31, 35, 39, 43}},
		"a global's initial value may use the cell": {"int twice = 2 * a + cell.x; void main() { b = twice; }", []int32{2, 5, 8, 11, 14, 17}},
		"the user's names win": {`uniform int size = 3; int near(int x) { return x + 1; }
			void main() { int cell = 2, at = 1, iteration = 4; b = near(a) * size + cell + at + iteration; }`, []int32{13, 16, 19, 22, 25, 28}},
		"a scope ends": {`void main() { for (int cell = 0; cell < 2; cell++) b += cell; { int a = 7; b += a; }
			ivec2 size = size(a); b += cell.x + size.x + at(a, 0); }`, []int32{15, 16, 17, 18, 19, 20}},
		"fields and parameters": {`struct P { int a, size, cell; }; int f(int a) { return a * 2; }
			void main() { P p = P(a, 1, 2); b = f(p.a) + p.size + p.cell; }`, []int32{5, 7, 9, 11, 13, 15}},
		"names that later GLSL took": {`struct T { int patch; }; uniform int buffer = 2; int fma(int x) { return x; }
			void main() { int sample = a, barrier = 1, shared = 1; T t = T(3); b = fma(sample) * buffer + t.patch + barrier + shared; }`, []int32{7, 9, 11, 13, 15, 17}},
		"names of GLSL's functions": {"uniform int min = 1, clamp = 2; int max = 3; void main() { b = near(a, 1, 0) + min + clamp + max; }", []int32{8, 9, 10, 11, 12, 12}},
		"macros": {`#define SIDE(image, d) near(image, d, 0)
			#define BOTH(image) (SIDE(image, -1) + \
				SIDE(image, 1))
			#if defined(BOTH) && 2 * 3 > 5
			void main() { b = BOTH(a); }
			#else
			not even GLSL, isn't it?
			#endif`, []int32{3, 4, 6, 8, 10, 11}},
		"nested accessors":    {"void main() { b = at(a, at(a, cell.x, 0) - near(a, 0, 0) + 2); }", []int32{3, 3, 3, 3, 3, 3}},
		"unused declarations": {"in vec4 unused; uniform mat3 never; void main() { b = a; }", a},
		"all statements": {`precision highp float; int f(in int x, out int y); void main(void) { int i = 0, j;
			do { i++; } while (i < a); while (true) { if (i > 0) break; else continue; }
			switch (i) { case 1: case 2: b = 0; break; default: f(i, j); b = j; } }
			int f(in int x, out int y) { y = -x - -1; return 0; }`, []int32{0, 0, -2, -3, -4, -5}},
	} {
		t.Run(name, func(t *testing.T) {
			EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
				Same(t, apply[int32](t, dev, "in int a; out int b;\n"+c.source, a), c.want)
			})
		})
	}
}

func TestUniforms(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `const int N = 1; out float r;
			uniform float f = 0.5, w[2 * N + 1] = float[](1.0, 2.0, 3.0), removed;
			uniform bool flag = true; uniform uint u = 7u; uniform ivec2 p = ivec2(1, 2);
			uniform vec3 v[] = vec3[](vec3(0), vec3(4, 5, 6)); uniform mat3x2 m = mat3x2(1, 2, 3, 4, 5, 6);
			void main() {
				float all[8] = float[](f, w[2], float(flag), float(u), float(p.y), v[1].z, (m * vec3(0, 0, 1)).x, 0.0 * float(false && removed > 0.0));
				r = all[cell.x];
			}`)
		r := Image[float32](t, dev, 8, 1, 1, nil)
		for range 2 {
			Must(t, k.Run(gpgpu.Args{"r": r, "removed": 1}))
			Same(t, Cells(t, r), []float32{0.5, 3, 1, 7, 2, 6, 5, 0})
			Must(t, k.Run(gpgpu.Args{
				"r": r, "removed": 2.5, "f": 0.2, "w": []int{7, 8, 9}, "flag": false, "u": 4e9, "p": image.Pt(3, -4),
				"v": [2]mgl64.Vec3{{}, {0, 0, 11}}, "m": mgl32.Mat2x3FromRows(mgl32.Vec3{0, 0, 12}, mgl32.Vec3{}),
			}))
			Same(t, Cells(t, r), []float32{0.2, 9, 0, 4e9, -4, 11, 12, 0})
		}
		for _, c := range []struct {
			args    gpgpu.Args
			mention string
		}{
			{gpgpu.Args{"f": 1e300}, "range"}, {gpgpu.Args{"f": 1e-60}, "range"}, {gpgpu.Args{"f": 16777217}, "16777217"},
			{gpgpu.Args{"f": "1"}, "string"}, {gpgpu.Args{"f": nil}, "nil"}, {gpgpu.Args{"f": true}, "bool"}, {gpgpu.Args{"f": r}, "GpuImage2D"},
			{gpgpu.Args{"u": -1}, "-1"}, {gpgpu.Args{"u": 2.5}, "2.5"}, {gpgpu.Args{"u": math.NaN()}, "NaN"}, {gpgpu.Args{"flag": 1}, "true or false"},
			{gpgpu.Args{"p": image.Pt(0, 1<<31)}, "2147483648"}, {gpgpu.Args{"w": []float32{1, 2}}, "2 numbers, not 3"},
			{gpgpu.Args{"m": mgl32.Mat3x2{}}, "mat2x3"}, {gpgpu.Args{"v": [3]mgl32.Vec2{}}, "vec3"},
			{gpgpu.Args{"flga": true}, `did you mean "flag"`},
		} {
			c.args["r"], c.args["removed"] = r, 0
			Refused(t, k.Run(c.args), gpgpu.ErrBadArgument, "test.glsl", c.mention)
		}
		Refused(t, k.Run(gpgpu.Args{"r": r}), gpgpu.ErrBadArgument, `"removed"`)
	})
}

func TestDefine(t *testing.T) {
	const source = `#ifndef N
		#define N 1
		#endif
		uniform float w[N]; out vec4 r;
		void main() { r = vec4(w[N - 1] - SCALE, ON ? 1 : 0, U, LEAST); }`
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, source, gpgpu.Define("N", 3), gpgpu.Define("SCALE", -0.1), gpgpu.Define("ON", true),
			gpgpu.Define("U", uint32(1<<31)), gpgpu.Define("LEAST", math.MinInt32))
		r := Image[float32](t, dev, 1, 1, 4, nil)
		Must(t, k.Run(gpgpu.Args{"r": r, "w": []float32{0, 0, 2}}))
		Same(t, Cells(t, r), []float32{2.1, 1, 1 << 31, -1 << 31})
		for _, bad := range []gpgpu.KernelOption{gpgpu.Define("N 1\nvoid", 1), gpgpu.Define("", 1), gpgpu.Define("N", 1<<40), gpgpu.Define("N", math.NaN()), nil} {
			_, err := dev.Compile("test.glsl", source, bad)
			Refused(t, err, gpgpu.ErrBadArgument)
		}
	})
}

func files(texts map[string]string) fs.FS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// savings are the ways in which editors save a file.
var savings = map[string]func(string) string{
	"clean":           func(s string) string { return s },
	"byte-order mark": func(s string) string { return "\ufeff" + s },
	"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"comments":        func(s string) string { return strings.ReplaceAll(s, "\n", " /* π ≈ 3 */ // naïve \xe9 C:\\\n") },
	"UTF-16":          func(s string) string { return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" },
}

func TestIncludesAndErrorLines(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for name, save := range savings {
			load := func(inMain, inShared string) (*gpgpu.Kernel, error) {
				return dev.Load(files(map[string]string{
					"k/main.glsl":    save("#include \"lib/one.glsl\"\n#include \"shared.glsl\"\nout int b;\n\nvoid main() {\n b = one() + " + inMain + ";\n}\n"),
					"k/lib/one.glsl": save("#include \"../shared.glsl\"\nint one() { return two() - 1; }\n"),
					"k/shared.glsl":  save("\n\nint two() { return " + inShared + "; }\n"),
				}), "k/main.glsl")
			}
			k, err := load("two()", "2")
			Must(t, err)
			b := Image[int32](t, dev, 1, 1, 1, nil)
			Must(t, k.Run(gpgpu.Args{"b": b}))
			Same(t, Cells(t, b), []int32{3})
			for want, faults := range map[string][2]string{"k/main.glsl:6: ": {"missing", "2"}, "k/shared.glsl:3: ": {"2", "missing"}} {
				_, err := load(faults[0], faults[1])
				e, ok := errors.AsType[*gpgpu.CompileError](err)
				if !ok || !strings.HasPrefix(err.Error(), want) || fmt.Sprintf("%s:%d: ", e.File, e.Line) != want || !strings.Contains(e.Message, "missing") {
					t.Errorf("%s: got %v, want a CompileError about missing at %s", name, err, want)
				}
			}
		}
	})
}

func TestDriverErrorsUseTheUsersNames(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, line := range []string{"b = near(a, 0.5, 0);", "b = vec3(1);", "b = 1.0 +* 2.0;", "b = a.q; ", "++a;", "b(1);"} {
			_, err := dev.Compile("k.glsl", "in float a;\nout float b;\nvoid main() {\n"+line+"\n}")
			Refused(t, err, nil, "k.glsl:4: ")
			if strings.Contains(err.Error(), "txl_") {
				t.Errorf("%s: the error shows a generated name: %v", line, err)
			}
		}
		_, err := dev.Load(files(map[string]string{"a.glsl": `#include "b.glsl"`, "b.glsl": "\n#include \"a.glsl\""}), "a.glsl")
		Refused(t, err, nil, "b.glsl:2: ", "cycle")
		_, err = dev.Load(files(nil), "absent.glsl")
		Refused(t, err, fs.ErrNotExist, "absent.glsl")
	})
}

func TestEightOutputs(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `inout int a, b, c, d, e, f, g, h;
			void main() { a += 1; b += a; c += b; d += c; e += d; f += e; g += f; h += g + 1; }`)
		args := gpgpu.Args{}
		for _, name := range strings.Split("abcdefg", "") {
			args[name] = Image[int8](t, dev, 9, 3, 1, nil)
		}
		h := Image[int32](t, dev, 9, 3, 1, nil)
		args["h"] = h
		Must(t, k.Run(args))
		Must(t, k.Run(args, gpgpu.Region(image.Rect(0, 0, 9, 1))))
		Same(t, Cells(t, h), slices.Concat(slices.Repeat([]int32{11}, 9), slices.Repeat([]int32{2}, 18)))
	})
}
