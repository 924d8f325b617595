package shader

import (
	"errors"
	"flag"
	"image"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/texel/texel/internal/layout"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var floor = Dialect{Version: 130}

func parse(source string) (*Kernel, error) {
	files := fstest.MapFS{"self.glsl": {Data: []byte(`#include "self.glsl"`)}, "step.glsl": {Data: []byte("b += 1.0;")}}
	return Parse(Source{Name: "k.glsl", Text: []byte(source), Files: files, Defines: []Define{{Name: "GIVEN", Value: "1"}}}, floor)
}

func TestGolden(t *testing.T) {
	source, err := os.ReadFile("testdata/heat.glsl")
	if err != nil {
		t.Fatal(err)
	}
	k, err := parse(string(source))
	if err != nil {
		t.Fatal(err)
	}
	got := k.Passes([]layout.Packing{{Format: k.Images[0].DefaultFormat()}}, false)[0].Text().Code
	if *update {
		err = os.WriteFile("testdata/heat.golden", []byte(got), 0o644)
	}
	if want, readErr := os.ReadFile("testdata/heat.golden"); err != nil || got != string(want) {
		t.Errorf("the code differs from heat.golden (%v); review it with -update and git diff", errors.Join(err, readErr))
	}
}

// refusals maps the second line of a kernel to a part of its error.
var refusals = map[string]string{
	"void main() { discard; }":                        "native shader",
	"void main() { b = dFdx(a); }":                    "native shader",
	"void main() { b = gl_FragCoord.x; }":             "native shader",
	"shared float s[4];":                              "native shader",
	"void main() { barrier(); }":                      "native shader",
	"#extension GL_KHR_shader_subgroup : enable":      "native shader",
	"void main() { float a = 1.0; b = near(a,0,0); }": "hides",
	"float f(float a) { return at(a, 0); }":           "hides",
	"void main() { b = near(aa, 0, 0); }":             `did you mean "a"`,
	"void main() { b = near(b, 0, 0); }":              "declare it inout",
	"void main() { b = near(a, 1); }":                 "near(image, dx, dy)",
	"void main() { b = at(a + 1.0, 0); }":             "name of an image",
	"void main() { a = 1.0; }":                        "cannot be assigned",
	"void main() { cell.x++; }":                       "cannot be assigned",
	"void main() { b = 1.0 }":                         "expected ;",
	"void main() { b = (1.0; }":                       "expected )",
	"void main() {":                                   "ends too soon",
	"int main() { return 0; }":                        "void main()",
	"float f() { return 1.0; }":                       "no void main()",
	"float txl_x;":                                    "reserved",
	"in float a;":                                     "already declared",
	"in mat2 m;":                                      "not mat2",
	"in float c[2];":                                  "cannot be an array",
	"in double d;":                                    "needs doubles",
	"uniform sampler2D s;":                            "in vec4 name",
	"uniform float w[0];":                             "length",
	"layout(warp) in float c;":                        `did you mean "wrap"`,
	"layout(wrap, zero) in float c;":                  "one border rule",
	"layout(unorm) in uint c;":                        "declare it float",
	"layout(quads) out float c;":                      "unknown layout",
	"layout(wrap) uniform float c;":                   "belong to",
	"out float c, d, e, f, g, h, i, j; void main(){}": "at most 8",
	"void main() { b = 1.0 − a; }":                    `\u2212`,
	"/* open":                                         "never closed",
	"#if 1":                                           "#endif",
	"#else":                                           "without #if",
	"#if 1 +":                                         "integer expression",
	"#if 1 / 0":                                       "integer expression",
	"#error no good":                                  "no good",
	"#defin X":                                        "unknown directive",
	"#define GIVEN 2":                                 "#ifndef GIVEN",
	"#include <intger.glsl>":                          "integer.glsl",
	`#include "../up.glsl"`:                           "outside",
	`#include "absent.glsl"`:                          "absent.glsl",
	"#include absent.glsl":                            `"file.glsl"`,

	"void main() { b = a" + strings.Repeat(" + a", 20000) + "; }":              "2000 operators",
	"void main() { b = " + strings.Repeat("(", 5000) + "a; }":                  "nested",
	"void main() { " + strings.Repeat("if (a > b) b = a; else ", 1002) + "; }": "1000 links",
	"void main() " + strings.Repeat("{", 5000):                                 "nested",
}

func TestRefusals(t *testing.T) {
	for line, want := range refusals {
		_, err := parse("in float a; out float b;\n" + line)
		if err == nil || !strings.HasPrefix(err.Error(), "k.glsl:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want an error on line 2 with %q", line, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	doubling := "#define D(x) x x\nfloat f = " + strings.Repeat("D(", 60) + "1" + strings.Repeat(")", 60) + ";"
	for source, want := range map[string]string{
		doubling:                                 "macros expand",
		strings.Repeat(" ", MaxSourceBytes+1):    "too long",
		`#include "self.glsl"`:                   "cycle",
		"in float a; void main() { float x; }\n": "no output",
	} {
		if _, err := parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", source, err, want)
		}
	}
}

func TestPreprocessor(t *testing.T) {
	for source, want := range map[string]string{
		"#define A A + 1\nA": "A + 1",
		"#define F(x, y) x * y\n#define G F\nG((1, 2), F(3, 4))":     "(1, 2) * 3 * 4",
		"#define CAT(a, b) a##b\n#define N 2\nCAT(vec, 3) CAT(N, x)": "vec3 Nx",
		"#define F() 7\nF() F": "7 F",
		"#if 0 && 1 / 0\na\n#elif GIVEN\nb\n#elif 1\nc\n#else\nd\n#endif": "b",
		"#ifdef X\n#if 1\na\n#else\nb\n#endif\n#endif\n__LINE__":          "8",
		"{\n#include \"step.glsl\"\n#include \"step.glsl\"\n}":            "{b += 1.0;b += 1.0; }",
	} {
		src := Source{Text: []byte(source), Files: fstest.MapFS{"step.glsl": {Data: []byte("b += 1.0;")}}, Defines: []Define{{Name: "GIVEN", Value: "1"}}}
		if got := join(preprocess(src, floor)); got != want {
			t.Errorf("%q gave %q, want %q", source, got, want)
		}
	}
}

func TestLanesShareTexels(t *testing.T) {
	k, err := parse("in float a; out float b; void main() { b = a; for (int i = -1; i <= 1; i++) b += near(a, i, 0) + near(a, 0, i); }")
	if err != nil {
		t.Fatal(err)
	}
	shape := layout.Packing{Format: k.Images[0].DefaultFormat()}
	want := []image.Point{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	if got := k.Passes([]layout.Packing{shape, shape}, false)[0].Bound[0].Shared(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNeighboursLendTexels(t *testing.T) {
	source := Source{Name: "k.glsl", Text: []byte("in float a; out float b; void main() { b = a + near(a, -1, 0) + near(a, 1, 0) + near(a, 1, 1); }")}
	for shuffles, want := range map[bool][]Loan{false: nil, true: {{To: 1, From: 0, Across: -1}, {To: 2, From: 0, Across: 1}, {To: 4, From: 3, Across: 1}}} {
		k, err := Parse(source, Dialect{Version: 430, Shuffles: shuffles})
		if err != nil {
			t.Fatal(err)
		}
		shape := layout.Packing{Format: k.Images[0].DefaultFormat()}
		if b := k.Passes([]layout.Packing{shape, shape}, false)[0].Shuffling().Bound[0]; !reflect.DeepEqual(b.Borrowed, want) {
			t.Errorf("of %v, the loans are %v, want %v", b.Shared(), b.Borrowed, want)
		}
	}
}

func TestLocate(t *testing.T) {
	text := Text{kernel: &Kernel{main: Position{"k.glsl", 9}, Images: []*Image{{Name: "u"}}}, origins: []Position{{}, {"lib.glsl", 7}}}
	for log, want := range map[string]string{
		"0:2(5): warning: no\n0:2(5): error: `txl_value0' is bad": "lib.glsl:7: `u' is bad",
		`0(2) : error C1115: no "txl_near0_known(float)"`:         `lib.glsl:7: no "near(float)"`,
		"ERROR: 0:2: 'txl_own_sample' : bad":                      "lib.glsl:7: 'sample' : bad",
		"error: unresolved\nreference":                            "k.glsl:9: error: unresolved reference",
	} {
		if got := text.Locate(log).Error(); got != want {
			t.Errorf("%q gave %q, want %q", log, got, want)
		}
	}
}

func FuzzNative(f *testing.F) {
	f.Add("#version 430 core\n#extension GL_X : enable\nconst int N = 2 * 4;\nlayout(local_size_x = N) in;\n" +
		"layout(std430, binding = 1) buffer B { vec2 a[N], b[]; } name; layout(rgba8) uniform image2D m;\nvoid main() {}")
	f.Add("#version 300 es\nuniform float k = 1.0, w[2]; in vec2 uv; out vec4 c; void main() { gl_FragData[1] = gl_FragColor; }")
	f.Fuzz(func(t *testing.T, source string) {
		if !IsNative([]byte(source)) {
			return
		}
		n, err := ParseNative(Source{Name: "k.glsl", Text: []byte(source)}, []string{"GL_X"})
		if e, ok := errors.AsType[*Error](err); err != nil && (!ok || e.Line < 1) {
			t.Fatalf("an error without a line: %v", err)
		}
		if err == nil && n.CheckBranches() == nil && !strings.HasPrefix(n.Text("").Code, "#version ") {
			t.Fatalf("the code starts with no version: %.80q", n.Text("").Code)
		}
	})
}

// An expression that passes cannot end the statement or the brackets that it is put in.
func FuzzExpression(f *testing.F) {
	f.Add("max(a, 1.5e3) /* c */ + vec2(b)[0] // d\n")
	f.Add("a) + (b")
	f.Fuzz(func(t *testing.T, text string) {
		clean, err := Expression(text, true, func(name string) (string, error) { return name, nil })
		if err != nil {
			return
		}
		lines := scan("", "("+clean+")")
		if _, n := splitList(lines[0][1:]); len(lines) != 1 || n != len(lines[0])-1 || strings.ContainsAny(clean, ";{}#") {
			t.Fatalf("%q became %q", text, clean)
		}
	})
}

func FuzzParse(f *testing.F) {
	for line := range refusals {
		f.Add("in float a; out float b;\n" + line[:min(len(line), 200)])
	}
	f.Add("#include <integer.glsl>\nstruct S { int n[2]; } s; layout(wrap) inout ivec2 u; uniform int w[] = int[](1, 2);\n" +
		"#define F(x) near(u, x, 0)\nvoid main() { for (int i = 0; i < 2; i++) u += F(i) + at(u, cell); do {} while (true); }")
	f.Fuzz(func(t *testing.T, source string) {
		k, err := Parse(Source{Name: "k.glsl", Text: []byte(source)}, Dialect{Version: 430, Doubles: true, LoopLimit: true})
		if err != nil {
			if e, ok := errors.AsType[*Error](err); !ok || e.Line < 1 {
				t.Fatalf("an error without a line: %v", err)
			}
			return
		}
		var packings []layout.Packing
		for _, m := range k.Images {
			packings = append(packings, layout.Packing{Format: m.DefaultFormat()})
		}
		for _, pass := range k.Passes(packings, len(source)%2 == 0) {
			if text := pass.Text(); len(text.origins) != strings.Count(text.Code, "\n") {
				t.Fatalf("%d origins for %d lines", len(text.origins), strings.Count(text.Code, "\n"))
			}
		}
	})
}
