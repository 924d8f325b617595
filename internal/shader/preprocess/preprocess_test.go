package preprocess

import (
	"strings"
	"testing"
)

func TestExpansion(t *testing.T) {
	files := Files{"step.glsl": []byte("b += 1.0;"), "data.glsl": []byte("1, 2"), "lib.glsl": []byte("void f() {}")}
	for source, want := range map[string]string{
		"#define A A + 1\nA": "A + 1",
		"#define F(x, y) x * y\n#define G F\nG((1, 2), F(3, 4))":     "( 1 , 2 ) * 3 * 4",
		"#define CAT(a, b) a##b\n#define N 2\nCAT(vec, 3) CAT(N, x)": "vec3 Nx",
		"#define F() 7\nF() F":                                                "7 F",
		"#define s (s*2.0)\n#define SQ(x) x*x\nSQ(s)":                         "( s * 2.0 ) * ( s * 2.0 )",
		"#define A B\n#define B A\n#define ID(x) x\nID(ID(A))":                "A",
		"#define M(p, q) - p##q\nM(, -z) M(x, ) M(, )":                        "- - z - x -",
		"#if 0 && 1 / 0\na\n#elif GIVEN\nb\n#elif 1\nc\n#else\nd\n#endif":     "b",
		"#if (1 ? 2 : 1 / 0) == 2\na\n#endif":                                 "a",
		"#ifdef X\n#if 1\na\n#else\nb\n#endif\n#endif\n__LINE__":              "8",
		"{\n#include \"step.glsl\"\n#include \"step.glsl\"\n}":                "{ b += 1.0 ; b += 1.0 ; }",
		"a = (\n#include \"data.glsl\"\n); b = (\n#include \"data.glsl\"\n);": "a = ( 1 , 2 ) ; b = ( 1 , 2 ) ;",
		"#include \"lib.glsl\"\n#include \"lib.glsl\"\n":                      "void f ( ) { }",
	} {
		p := New(files)
		p.Define("GIVEN", "1", false)
		var words []string
		for _, token := range p.Run("k.glsl", []byte(source), false) {
			words = append(words, token.Text)
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q gave %q, want %q", source, got, want)
		}
	}
}
