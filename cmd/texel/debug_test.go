package main

import (
	"os"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestRunChecksAndTraces(t *testing.T) {
	t.Setenv("TEXEL_CHECK", "")
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		within(t, map[string]string{
			"k.glsl": "in float a; out float b; uniform float most = 9.0;\nvoid main() { trace(a);\n assert(a < most);\n b = 4.0 / a; }",
		})
		save(t, "a.npy", 2, 2, 1, []float32{1, 2, 0, 4})
		for _, how := range []string{"", " --stream"} {
			line := "run k.glsl --in a=a.npy --out b=b.npy --path " + dev.Path().String() + how
			texel(t, line+" --check --set most=2", exitFailed, "k.glsl:3: cell (1, 0)", "assert(a < most)")
			texel(t, line+" --check-finite", exitFailed, "k.glsl:4: cell (0, 1)", "infinity")
			texel(t, line+" --trace 1,1 --set most=3", exitFailed, "k.glsl:2: step 0: a = 4\n", "k.glsl:3: cell (1, 1)")
			if _, err := os.Stat("b.npy"); err == nil {
				t.Error("a failed check left an output")
			}
			texel(t, line+" --set most=0", 0)
			if got := texel(t, line+" --trace 1 --steps 2", 0); got != "k.glsl:2: step 0: a = 2\nk.glsl:2: step 1: a = 2\n" {
				t.Errorf("--trace printed %q", got)
			}
			Must(t, os.Remove("b.npy"))
			texel(t, line+" --trace 2,0", exitUsage, "2×2")
			texel(t, line+" --trace here", exitUsage, "10,20")
		}
	})
}
