package conformance

import (
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestOperandsAreEvaluatedFromLeftToRight(t *testing.T) {
	const head = `inout int o; struct S { ivec2 pairs[2]; }; int g; S kept;
		int next() { kept.pairs[0].x++; return ++g; } int through() { return next(); }
		void raise(inout int n) { next(); n++; } void set(out int n) { g++; n = 1; } void both(inout int n, inout int i) { n++; i++; }
		void own(inout int n) { o++; n++; } void add(inout int n, int more) { n++; }
		int after(int more, inout int n) { g++; n += more; return 0; } void after(S more, inout int n) { g++; n++; }
		int peek() { return g; } S snap() { return S(ivec2[](ivec2(g), ivec2(0))); } void put(S from, out int n) { n = from.pairs[0].x; }
		int first(int a, int b) { return a; } int first(S a, int b) { return a.pairs[0].x; } int first(int a[2], int b) { return a[0]; }
		void main() { g = cell.x & 1; int i = g; kept.pairs[0].x = g; ivec2 v = ivec2(0); int all[2] = int[](0, 0); S s = S(ivec2[](v, v)); `
	test := func(t *testing.T, dev *gpgpu.Device) {
		for _, body := range []string{
			"raise(v[g & 1]); o = v[1];",
			"raise(v.yx[g & 1]); o = v[0];",
			"set(all[g & 1]); o = all[1];",
			"raise(s.pairs[g & 1].y); o = s.pairs[1].y;",
			"raise(s.pairs[g & 1][g & 1]); o = s.pairs[1].y;",
			"both(v[i & 1], i); o = v[1];",
			"add(all[i & 1], i++); o = all[1];",
			"o = g; own(v[o & 1]); o = v[1];",
			"after(next() - i, v[g & 1]); o = v[0];",
			"after(i, all[i++ & 1]); o = all[0] + all[1];",
			"after(peek(), all[g++ & 1]); o = all[0] + all[1];",
			"put(snap(), all[g++ & 1]); o = all[0] + all[1];",
			"raise(v[peek() & 1]); o = v[1];",
			"raise(v[next() & 1]); o = v[0] * (g - 2);",
			"after(kept, v[g & 1]); o = v[1];",
			"o = first(after(1, v[g & 1]) + i, after(1, v[g & 1])) * v[0] * v[1];",
			"for (int n = 0; n < 3; n++, raise(v[g & 1])) {} o = v[1] - 1;",
			"o = first(g, through());",
			"o = first(i * 1, i = 5);",
			"o = first(kept, next());",
			"all[0] = i; o = first(all, all[0]++);",
			"o = min(g, next());",
			"o = ivec2(g, next()).x;",
			"all[g & 1] = next(); o = min(all[1], 1);",
			"v[i & 1] += ++i; o = min(v[1], 1);",
			"s.pairs[g & 1][next() & 1] = 1; o = s.pairs[1].x + s.pairs[1].y;",
			"s.pairs[1] = ivec2(1); o = s.pairs[g & 1][next() & 1];",
			"o = first((i++, kept), next());",
			"S two[2] = S[](kept, kept); i = 0; o = first(two[i++], two[0].pairs[0].x++);",
			"all[0] = 6 + i; i = 0; all[i] %= 3 + i++; o = all[0];",
			"i += 6; o = first(i, i %= 3) - 6;",
		} {
			t.Run(body, func(t *testing.T) {
				gives(t, dev, Kernel(t, dev, head+body+" assert(o == (cell.x & 1)); }"), func(x int) int32 { return int32(x & 1) })
			})
		}
	}
	EachPath(t, test)
	eachChecked(t, gpgpu.CheckOn, test)
}

func TestNativeOperandsAreEvaluatedFromLeftToRight(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		if !dev.Info().ES {
			Kernel(t, dev, `#version 110
			float first(float a[2], float b) { return a[0]; }
			void main() { float a[2]; a[0] = gl_FragCoord.x; a[1] = 0.0; gl_FragColor = vec4(first(a, a[1]++)); }`)
		}
		if dev.Info().ES || slices.Contains(dev.Info().Paths, gpgpu.Compute) { // GLSL ES came with OpenGL 4.3
			gives(t, dev, Kernel(t, dev, `#version 300 es
			precision highp float; out highp int o;
			void put(float a, bool b, out float n) { n = b ? a : 9.0; }
			void main() { float v[2]; int i = 0; put(gl_FragCoord.x + float(i), i == 0, v[i++]); o = int(v[0]); }`), func(x int) int32 { return int32(x) })
		}
		if !dev.Info().ES && !dev.Info().Hardware { // these braces stay, since S is hidden, and NVIDIA refuses their side effect
			computeShader(t, dev, `layout(local_size_x = 1) in; struct S { int a; }; struct W { S s; }; void main() { int S = 0; W w = {{S++}}; }`)
		}
		for _, body := range []string{
			"imageStore(o, p, ivec4(p.x++));",
			"int pair[2] = {x, x++}; imageStore(o, p, ivec4(pair[0]));",
			"ivec2 pairs[2] = {{x, 0}, {x++, 0}}; imageStore(o, p, ivec4(pairs[0].x));",
			"struct P { int a, b; }; P pair = {x, x++}; imageStore(o, p, ivec4(pair.a));",
			"int all[2] = {x, 0}, i = 0; put(all[i], all[i++]); put(all[--i], x); imageStore(o, p, ivec4(all[0]));",
			"put(x, 0 * gl_MaxDrawBuffers + x++); imageStore(o, p, ivec4(x));",
		} {
			if k := computeShader(t, dev, `layout(local_size_x = 1) in; layout(r32i) writeonly uniform iimage2D o;
				void put(int a, float b) {} void put(inout int a, int b) { a = b; }
				void main() { ivec2 p = ivec2(gl_GlobalInvocationID.xy); int x = p.x; `+body+" }"); k != nil {
				t.Run(body, func(t *testing.T) { gives(t, dev, k, func(x int) int32 { return int32(x) }) })
			}
		}
	})
}
