package conformance

import (
	"image"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// One function serves images with different rules and storage, and passes them on to another.
func TestFunctionsOnImages(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(wrap) inout int u; layout(zero) in int a; in int table; layout(add) out int hits;
			int pair(image int f, int d) { return near(f, d, 0) + 3 * near(f, 0, -d); }
			int both(image int f, image int g) { return pair(f, 1) + 5 * pair(g, 2) + 7 * f; }
			int last(image int f) { return at(f, size(f) - 1); }
			void hit(image int f) { addAt(f, 0, 1); }
			void main() { u = 0; u += both(u, a) + 11 * both(a, u) + last(table); hit(hits); }`)
		for _, size := range awkward[:7] {
			n := size.X * size.Y
			u, a := grid[int32]{size, 1, "wrap", Bits[int32](1, n)}, grid[int32]{size, 1, "zero", Whole[int32](2, n, 99)}
			got, hits := Image(t, dev, size.X, size.Y, 1, u.cells), Image[int32](t, dev, 1, 1, 1, nil)
			Must(t, k.Run(gpgpu.Args{"u": got, "a": Image(t, dev, size.X, size.Y, 1, Whole[int8](2, n, 99)), "table": Image(t, dev, 2, 1, 1, []int16{4, 9}), "hits": hits}))
			Same(t, Cells(t, got), tabulate(size, func(x, y int) []int32 {
				pair := func(f grid[int32], d int) int32 { return f.at(x+d, y)[0] + 3*f.at(x, y-d)[0] }
				both := func(f, g grid[int32]) int32 { return pair(f, 1) + 5*pair(g, 2) + 7*f.at(x, y)[0] }
				return []int32{both(u, a) + 11*both(a, u) + 9}
			}))
			Same(t, Cells(t, hits), []int32{int32(n)})
		}
	})
}

// The words that are new to the language were free for users before.
func TestNewWordsStayFree(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		Same(t, apply[float32](t, dev, `in float a; out float b; struct image { float volume; }; uniform float outside = 4;
			float addAt(image add, float x, float y) { return add.volume + x + y; }
			void main() { float volume = 2; b = addAt(image(volume), a, outside); }`, []float32{1, 2}), []float32{7, 8})
	})
}

func TestStreamFindsTheReachOfAFunction(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(wrap) inout int u; in int a;
			int far(image int f) { return near(f, 1, 3) - near(f, ivec2(0, -2)); }
			void main() { u = far(u) + far(a); }`)
		streamsAsItRuns[int32](t, dev, k, image.Pt(7, 61), 1, 3, 140)
	})
}
