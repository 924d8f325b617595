package stress

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// deep has ways to make a compiler recurse. Each gives the body of a main that leaves n + 1 in b.
var deep = []struct {
	name    string
	body    func(n int) string
	allowed int
	refusal string
}{
	{"sum", func(n int) string { return "b = one" + strings.Repeat(" + one", n) + ";" }, 1999, "2000 operators"},
	{"swizzles", func(n int) string { return fmt.Sprintf("b = ivec2(%d)%s.x;", n+1, strings.Repeat(".yx", n)) }, 1998, "2000 operators"},
	{"brackets", func(n int) string {
		return "b = " + strings.Repeat("(one + ", n) + "one" + strings.Repeat(")", n) + ";"
	}, 195, "200 deep"},
	{"sums of sums", func(n int) string {
		return "b = " + strings.Repeat("(", 100) + "one" + strings.Repeat(strings.Repeat(" + one", n/100)+")", 100) + ";"
	}, 1900, "2000 operators"},
}

// Far enough past the limits, a compiler runs out of stack and takes the process with it.
func TestSourcesAtAndPastTheLimits(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, version := range []string{"", "#version 130\n"} {
			start := version + "uniform int one = 1; out int b;\nvoid main() { "
			for _, d := range deep {
				b := Image[int32](t, dev, 1, 1, 1, nil)
				Must(t, Kernel(t, dev, start+d.body(d.allowed)+" }").Run(gpgpu.Args{"b": b}))
				if got := Cells(t, b)[0]; int(got) != d.allowed+1 {
					t.Errorf("%s%s: got %d, want %d", version, d.name, got, d.allowed+1)
				}
				_, err := dev.Compile("deep.glsl", start+d.body(50*d.allowed)+" }")
				if _, ok := errors.AsType[*gpgpu.CompileError](err); !ok || !strings.Contains(err.Error(), d.refusal) {
					t.Errorf("%s%s: got %v, want a compile error with %q", version, d.name, err, d.refusal)
				}
			}
		}
	})
}

// chains are bodies of int f(int n), which gives 7n by a choice among the cases; CASE stands for each.
var chains = map[string][2]string{
	"else-ifs": {"int r; CASE r = -1; return r;", "if (n == %d) r = zero + %d; else "},
	"returns":  {"CASE return -1;", "if (n == %d) return zero + %d; "},
	"choices":  {"return CASE -1;", "n == %d ? zero + %d : "},
	"switch":   {"int r = -1; switch (n) { CASE } return r;", "case %d: r = zero + %d; break; "},
	"unrolled": {"int i; for (i = 0; i < 30; i++) { if (i > n + 40) break; if (i == 29) { CASE } } return -1;", "if (n == %d) return zero + %d; "},
}

// The longest chain that a device takes gives the right answer, and so does one of 30 on any.
func TestLongChainsAreRightOrRefused(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for name, chain := range chains {
			for _, head := range []string{"#define X cell.x\n", "#version 130\n#define X int(gl_FragCoord.x)\n"} {
				for cases := 120; ; cases-- {
					var links strings.Builder
					want := make([]int32, cases)
					for i := range want {
						want[i] = int32(7 * i)
						fmt.Fprintf(&links, chain[1], i, want[i])
					}
					k, err := dev.Compile("chain.glsl", head+"uniform int zero = 0; out int b; int f(int n) { "+
						strings.Replace(chain[0], "CASE", links.String(), 1)+" } void main() { b = f(X); }")
					if err != nil && cases > 30 {
						Refused(t, err, gpgpu.ErrUnsupported, "chain.glsl:", "nest")
						continue
					}
					t.Run(fmt.Sprint(name, cases), func(t *testing.T) {
						Must(t, err)
						defer k.Free()
						b := Image[int32](t, dev, cases, 1, 1, nil)
						Must(t, k.Run(gpgpu.Args{"b": b}))
						Same(t, Cells(t, b), want)
					})
					break
				}
			}
		}
	})
}
