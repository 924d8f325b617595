package conformance

import (
	"image"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

const churn = `inout uint v; uniform int turns;
	void main() { for (int i = 0; i < turns; i++) v = v * 1664525u + uint(i); }`

func churned(v uint32, turns int) uint32 {
	for i := range uint32(turns) {
		v = v*1664525 + i
	}
	return v
}

func TestLongLoops(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k, start := Kernel(t, dev, churn), Bits[uint32](1, 13*5)
		for _, turns := range []int{16000, 16384, 60000, 70000} {
			for _, r := range []image.Rectangle{image.Rect(0, 0, 13, 5), image.Rect(1, 1, 7, 2)} {
				v := Image(t, dev, 13, 5, 1, start)
				Must(t, k.Run(gpgpu.Args{"v": v, "turns": turns}, gpgpu.Region(r)))
				if limit := dev.Info().Limits.LoopTurns; limit > 0 && turns > limit {
					Refused(t, v.CopyToCPU(make([]uint32, 13*5)), gpgpu.ErrLoopLimit, "test.glsl", "65535", "Iterate")
					continue
				}
				Same(t, Cells(t, v), tabulate(v.Size(), func(x, y int) []uint32 {
					if !image.Pt(x, y).In(r) {
						return start[y*13+x:][:1]
					}
					return []uint32{churned(start[y*13+x], turns)}
				}))
			}
		}
	})
}

// A lane beside the image, or outside the region, would see a zero and never finish.
func TestOnlyRealCellsLoop(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(zero) in int a; out int b;
			void main() { for (int n = near(a, 0, 0); n != 1; b++) n = (n & 1) == 0 ? n / 2 : 3 * n + 1; }`)
		for _, size := range []image.Point{{5, 3}, {69, 1}} {
			n := size.X * size.Y
			a, b := Image(t, dev, size.X, size.Y, 1, slices.Repeat([]int32{27}, n)), Image[int32](t, dev, size.X, size.Y, 1, nil)
			Must(t, k.Run(gpgpu.Args{"a": a, "b": b}))
			Must(t, a.CopyRectFromCPU(image.Rect(0, 0, 1, 1), []int32{0}))
			Must(t, k.Run(gpgpu.Args{"a": a, "b": b}, gpgpu.Region(image.Rectangle{image.Pt(1, 0), size})))
			Same(t, Cells(t, b), slices.Repeat([]int32{111}, n))
		}
	})
}

func TestEndlessLoopIsReportedWhereLoopsAreCut(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, loop := range []string{"while (true)", "for (;;)"} {
			k, b := Kernel(t, dev, "out int b; void main() { "+loop+" { b++; if (END && b == 9) break; } }", gpgpu.Define("END", dev.Info().Limits.LoopTurns == 0)),
				Image[int32](t, dev, 1, 1, 1, nil)
			err := k.Iterate(t.Context(), 1, gpgpu.Args{"b": b})
			if dev.Info().Limits.LoopTurns > 0 {
				Refused(t, err, gpgpu.ErrLoopLimit)
			} else {
				Same(t, Cells(t, b), []int32{9})
			}
		}
	})
}
