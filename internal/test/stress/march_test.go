package stress

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// nearTile returns a length at, just below or just above a small multiple of n.
func nearTile(d dice, n int) int { return max(6, d.between(1, 3)*n+d.between(-1, 1)) }

// marched reports whether k's latest call took several steps a pass.
func marched(t *testing.T, k *gpgpu.Kernel) bool {
	timing, err := k.Timing(t.Context())
	if Must(t, err); timing.StepsAPass == 1 {
		t.Log("one step a pass:", timing.WhyOneStep)
	}
	return timing.StepsAPass > 1
}

// The sizes lie around the ends of tiles and strips, and the counts of steps around those of passes.
func TestRandomMarches(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		some := false
		eachSeed(t, 2, func(t *testing.T, d dice) {
			stride, rows := d.between(2, 3), d.between(3, 9)
			dev := f.Open(t, stride, rows)
			parameters := randomParameters(d, dev.Info())
			parameters = parameters[:min(len(parameters), 2)]
			parameters[0].access = "inout"
			p := newProgram(d, parameters, inferred, steady)
			t.Log("the kernel:\n" + p.source)
			k := Kernel(t, dev, p.source)
			size := image.Pt(nearTile(d, pick(d, 4, 104, 112, 120, 128)), nearTile(d, rows))
			for _, more := range []int{-1, 0, 1} {
				l := launch{defaultKnob, image.Rectangle{Max: size}, 3*stride + more}
				if more == 0 && d.oneIn(3) {
					l.region = randomRectangle(d, size)
				}
				newKernelCase(d, p, dev.Info(), size, l).check(t, dev, k)
			}
			some = marched(t, k) || some
		})
		if !some {
			t.Error("no kernel took several steps a pass")
		}
	})
}

// floatFormula returns arithmetic on the cells around u and a, of the kinds that a driver may fuse or reorder.
func floatFormula(d dice, depth int) string {
	if depth == 0 {
		return pick(d, "u", "k", fmt.Sprintf("%.3f", d.Float64()), "a", fmt.Sprintf("near(%s, %d, %d)", pick(d, "u", "u", "a"), d.between(-1, 1), d.between(-1, 1)),
			fmt.Sprintf("0.25 * near(u, %d, %d)", d.between(-2, 2), d.between(-1, 1)))
	}
	form := pick(d, "(@ + @)", "(@ - @)", "@ * @", "(@ * @ + @ * @)", "(@ + @ + @) * 0.3", "mix(@, @, k)", "@ / (1.0 + abs(@))", "(@ > 0.4 ? @ : @)", "sqrt(abs(@))", "min(@, @)")
	for strings.Contains(form, "@") {
		form = strings.Replace(form, "@", floatFormula(d, d.IntN(depth)), 1)
	}
	return form
}

// A driver may round a march otherwise, which must then not be used. Either way the bits are those of single steps.
func TestRandomMarchesOfFloats(t *testing.T) {
	EachForm(t, func(t *testing.T, f Form) {
		dev, some := f.Open(t, 3, 7), false
		eachSeed(t, 6, func(t *testing.T, d dice) {
			source := fmt.Sprintf("layout(%s) inout float u; in float a; uniform float k = 0.37;\nvoid main() { u = %s; }",
				pick(d, borders[1:]...), fmt.Sprintf(pick(d, "0.5 * near(u, 1, -1) + 0.2 * (%s)", "0.4 * (near(u, -1, 0) + clamp(%s, -1.0, 1.0))"), floatFormula(d, 3)))
			t.Log("the kernel:\n" + source)
			k, w, h, steps := Kernel(t, dev, source), nearTile(d, 130), nearTile(d, 14), d.between(8, 10)
			cells, a := Uniform[float32](d.Uint64(), w*h, -1, 1), Image(t, dev, w, h, 1, Uniform[float32](d.Uint64(), w*h, -1, 1))
			together, singly := Image(t, dev, w, h, 1, cells), Image(t, dev, w, h, 1, cells)
			for range 2 {
				Must(t, k.Iterate(t.Context(), steps, gpgpu.Args{"u": together, "a": a}))
			}
			some = marched(t, k) || some
			for range 2 * steps {
				Must(t, k.Run(gpgpu.Args{"u": singly, "a": a}))
			}
			Close(t, Cells(t, together), Cells(t, singly), 0)
		})
		if !some {
			t.Error("no kernel took several steps a pass")
		}
	})
}
