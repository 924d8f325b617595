package shader

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader/preprocess"
)

func parseText(source string) (*Kernel, error) {
	files := fstest.MapFS{"self.glsl": {Data: []byte(`#include "self.glsl"`)}}
	return Parse(Source{Name: "k.glsl", Text: []byte(source), Files: files, Defines: []Define{{Name: "GIVEN", Value: "1"}}}, floor)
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
		_, err := parseText("in float a; out float b;\n" + line)
		if err == nil || !strings.HasPrefix(err.Error(), "k.glsl:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want an error on line 2 with %q", line, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	doubling := "#define D(x) x x\nfloat f = " + strings.Repeat("D(", 60) + "1" + strings.Repeat(")", 60) + ";"
	for source, want := range map[string]string{
		doubling: "macros expand",
		strings.Repeat(" ", preprocess.MaxSourceBytes+1): "too long",
		`#include "self.glsl"`:                           "cycle",
		"in float a; void main() { float x; }\n":         "no output",
	} {
		if _, err := parseText(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", source, err, want)
		}
	}
}

func TestMessageShowsEachFault(t *testing.T) {
	_, err := parseText("in float height; out float b;\nvoid main() {\n\tb = /* é */ heigt;\n\tint n = 1.5;\n}")
	want := `k.glsl:3: there is no variable named "heigt"; did you mean "height"?
  at k.glsl:3:14
    b = /* é */ heigt;
                ^
k.glsl:4: the initial value must be int, not float; convert it with int(...)
  at k.glsl:4:10
    int n = 1.5;
            ^`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

// repeat fills a format with each number from 1 to n, and the number before it.
func repeat(n int, format string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("@", fmt.Sprint(i+1), "?", fmt.Sprint(i)).Replace(format))
	}
	return all.String()
}

func TestWhatLlvmpipeCannotCompileIsRefused(t *testing.T) {
	const first = "float f0(float x) { return x + 1.0; }"
	for source, want := range map[string]string{
		first + repeat(22, "float f@(float x) { return f?(f?(x)); }") + "void main() { b = f22(a); }":                          "operations",
		first + repeat(14, "float f@(float x) { return f?(f?(x)); }") + "void main() { b = f14(a); }":                          "operations",
		"void main() { float t[20000]; t[cell.x] = a; b = t[cell.y]; }":                                                        `"t", hold 20000`,
		"void main() { float t[999], u[999]; t[cell.x] = a; u = t; b = u[cell.y]; }":                                           "whole copies",
		"void main() {" + repeat(200, "while (b < a) b++;") + "}":                                                              "200 loops",
		"void main() {" + repeat(20, "while (b < a)") + "b++; }":                                                               "nest 20 deep",
		"float f(); void main() { b = f(); } float f() {" + repeat(90, "if (a > @.0) {") + "return a;" + repeat(90, "}") + "}": "branches",
		"bool f() { return b++ < a; } void main() { bool x = " + repeat(90, "f() && (") + "f()" + repeat(90, ")") + "; }":      "branches",
	} {
		_, err := Parse(Source{Name: "k.glsl", Text: []byte("in float a; out float b;" + source)}, llvmpipe)
		if !errors.Is(err, fault.ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %.200v, want ErrUnsupported with %q", source, err, want)
		}
	}
}
