package conformance

import (
	"fmt"
	"image"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestARuleForEachAxis(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for i, rules := range axisRules {
			channels := []int{1, 1, 2, 4, 1}[i]
			k := Kernel(t, dev, fmt.Sprintf(`layout(%s) in %v a; out %[2]v b; uniform ivec2 d;
				void main() { b = near(a, -1, 0) + 3 * near(a, 1, 1) + 5 * near(a, ivec2(-2, -1)) + 7 * near(a, d) + 11 * at(a, cell - d); }`,
				written(rules[:2]), glslType[int32](channels)))
			for _, size := range awkward[:7] {
				s := solid[int32]{image3d.Pt(size.X, size.Y, 1), channels, rules, Bits[int32](1, size.X*size.Y*channels)}
				b := Image[int32](t, dev, size.X, size.Y, channels, nil)
				Must(t, k.Run(gpgpu.Args{"a": Image(t, dev, size.X, size.Y, channels, s.cells), "b": b, "d": image.Pt(6, -2)}))
				Same(t, Cells(t, b), tabulate(size, func(x, y int) []int32 {
					sum := make([]int32, channels)
					for c := range sum {
						sum[c] = s.at(x-1, y, 0)[c] + 3*s.at(x+1, y+1, 0)[c] + 5*s.at(x-2, y-1, 0)[c] + 7*s.at(x+6, y-2, 0)[c] + 11*s.at(x-6, y+2, 0)[c]
					}
					return sum
				}))
			}
		}
	})
}

func TestOutsideValueFromUniforms(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(outside = vec2(wall, 2.0 * wall), wrap_y) in vec2 a; out vec4 b; uniform float wall = 0.5;
			void main() { b = vec4(near(a, 1, 1), lerpAt(a, vec2(cell) - vec2(0.5, 0))); }`)
		args := gpgpu.Args{"a": Image(t, dev, 2, 1, 2, []float32{1, 2, 3, 4}), "b": Image[float32](t, dev, 2, 1, 4, nil)}
		for _, wall := range []float32{0.5, -8} {
			Must(t, k.Run(args))
			Same(t, Cells(t, args["b"].(*image2d.GpuImage2D[float32])), []float32{3, 4, (wall + 1) / 2, wall + 1, wall, 2 * wall, 2, 3})
			args["wall"] = -8
		}
	})
}

// A staggered grid keeps one field on the cells and others on their faces, of which there is one more.
func TestStaggeredGrids(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for i, rules := range axisRules[:3] {
			k := Kernel(t, dev, fmt.Sprintf(`layout(%s) in int u; layout(%[1]s) in %v v; out int p;
				void main() { p = u + 3 * near(u, 1, 0) + 5 * near(u, -1, 1) + 7 * near(v, 0, 1).x + 11 * v.x + 13 * near(v, 2, -1).x; }`,
				written(rules[:2]), glslType[int32](2+i)))
			for n, size := range []image.Point{{2, 2}, {4, 3}, {5, 5}, {64, 9}, {65, 2}, {33001, 2}} {
				by := 1 - 2*(n%2)
				u := solid[int32]{image3d.Pt(size.X+by, size.Y, 1), 1, rules, Bits[int32](1, (size.X+by)*size.Y)}
				v := solid[int32]{image3d.Pt(size.X, size.Y+by, 1), 2 + i, rules, Bits[int32](2, size.X*(size.Y+by)*(2+i))}
				p := Image[int32](t, dev, size.X, size.Y, 1, nil)
				Must(t, k.Run(gpgpu.Args{"u": Image(t, dev, u.size.X, u.size.Y, 1, u.cells), "v": Image(t, dev, v.size.X, v.size.Y, 2+i, v.cells), "p": p}))
				Same(t, Cells(t, p), tabulate(size, func(x, y int) []int32 {
					return []int32{u.at(x, y, 0)[0] + 3*u.at(x+1, y, 0)[0] + 5*u.at(x-1, y+1, 0)[0] + 7*v.at(x, y+1, 0)[0] + 11*v.at(x, y, 0)[0] + 13*v.at(x+2, y-1, 0)[0]}
				}))
			}
		}

		k, size := Kernel(t, dev, "layout(volume) in int w; layout(volume) out int p; void main() { p = near(w, 0, 1, 1) - w; }"), image3d.Pt(5, 3, 4)
		w, p := solid[int32]{image3d.Pt(6, 4, 5), 1, [3]string{}, Bits[int32](1, 120)}, Volume[int32](t, dev, size, 1, nil)
		Must(t, k.Run(gpgpu.Args{"w": Volume(t, dev, w.size, 1, w.cells), "p": p}))
		Same(t, Voxels(t, p), tabulateVolume(size, func(x, y, z int) []int32 { return []int32{w.at(x, y+1, z+1)[0] - w.at(x, y, z)[0]} }))
		Refused(t, k.Run(gpgpu.Args{"w": Volume[int32](t, dev, image3d.Pt(7, 3, 4), 1, nil), "p": p}), gpgpu.ErrBadArgument, "7×3×4", "5×3×4")
	})
}
