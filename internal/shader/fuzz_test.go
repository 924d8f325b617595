package shader

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// seed adds the files of the corpus that match a pattern.
func seed(f *testing.F, pattern string) {
	paths, _ := filepath.Glob("../../testdata/" + pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
}

func FuzzNative(f *testing.F) {
	f.Add("#version 430 core\n#extension GL_X : enable\nconst int N = 2 * 4;\nlayout(local_size_x = N) in;\n" +
		"layout(std430, binding = 1) buffer B { vec2 a[N], b[]; } name; layout(rgba8) uniform image2D m;\nvoid main() {}")
	f.Add("#version 300 es\nuniform float k = 1.0, w[2]; in vec2 uv; out vec4 c; void main() { gl_FragData[1] = gl_FragColor; }")
	seed(f, "kernels/*.comp")
	seed(f, "kernels/*.frag")
	f.Fuzz(func(t *testing.T, source string) {
		if !IsNative([]byte(source)) {
			return
		}
		n, err := ParseNative(Source{Name: "k.glsl", Text: []byte(source)}, llvmpipe, []string{"GL_X"})
		if e, ok := errors.AsType[*Error](err); err != nil && (!ok || e.Line < 1) {
			t.Fatalf("an error without a line: %v", err)
		}
		if err == nil && !strings.HasPrefix(n.Text("").Code, "#version ") {
			t.Fatalf("the code starts with no version: %.80q", n.Text("").Code)
		}
	})
}

// An expression that passes cannot end the statement or the brackets that it is put in.
func FuzzExpression(f *testing.F) {
	f.Add("max(a, 1.5e3) /* c */ + vec2(b)[0] // d\n")
	f.Add("a) + (b")
	f.Fuzz(func(t *testing.T, text string) {
		clean, _, err := Expression(text, true, func(name string) (string, error) { return name, nil })
		if err != nil {
			return
		}
		again, _, err := Expression("("+clean+")", true, func(name string) (string, error) { return name, nil })
		if err == nil && again != clean || strings.ContainsAny(clean, ";{}#\n") || strings.Contains(clean, "//") || strings.Contains(clean, "/*") {
			t.Fatalf("%q became %q, and then %q", text, clean, again)
		}
	})
}

func FuzzParse(f *testing.F) {
	for line := range refusals {
		f.Add("in float a; out float b;\n" + line[:min(len(line), 200)])
	}
	f.Add("#include <integer.glsl>\nstruct S { int n[2]; } s; layout(wrap) inout ivec2 u; uniform int w[] = int[](1, 2);\n" +
		"#define F(x) near(u, x, 0)\nvoid main() { for (int i = 0; i < 2; i++) u += F(i) + at(u, cell); do {} while (true); }")
	seed(f, "kernels/*.glsl")
	seed(f, "errors/*.glsl")
	f.Fuzz(func(t *testing.T, source string) {
		k, err := Parse(Source{Name: "k.glsl", Text: []byte(source)}, llvmpipe)
		if err != nil {
			if e, ok := errors.AsType[*Error](err); !ok || e.Line < 1 || e.Error() == "" {
				t.Fatalf("an error without a line: %v", err)
			}
			return
		}
		for _, pass := range append(k.Passes(Variant{Packings: likeliest(k), Masked: len(source)%2 == 0}), k.Probe(Variant{Packings: likeliest(k)}, true)) {
			if text := pass.Text(); len(text.origins) != strings.Count(text.Code, "\n") {
				t.Fatalf("%d origins for %d lines", len(text.origins), strings.Count(text.Code, "\n"))
			}
		}
	})
}
