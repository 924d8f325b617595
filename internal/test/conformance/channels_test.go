package conformance

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/layout"
	. "github.com/texel/texel/internal/test/testgl"
)

// Each population moves its own way, as in lattice Boltzmann.
func TestManyValuesACell(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		populations[float32](t, dev, 9, awkward)
		populations[int32](t, dev, 19, awkward[3:4])
		populations[float16.Float16](t, dev, 5, awkward[:5])
		populations[uint8](t, dev, 12, awkward[:5])
		WithDoubles(t, dev, func(t *testing.T) { populations[float64](t, dev, 9, awkward[:7]) })
	})
}

func populations[T image2d.Element](t *testing.T, dev *gpgpu.Device, channels int, sizes []image.Point) {
	t.Run(fmt.Sprintf("%T×%d", T(0), channels), func(t *testing.T) {
		k := Kernel(t, dev, fmt.Sprintf(`layout(wrap_x, outside_y = 8) inout %v f[N]; out %[1]v picked;
			void main() {
				picked = f[3];
				for (int i = 0; i < f.length(); i++) f[i] = near(f, i %% 3 - 1, i / 3 %% 3 - 1)[N - 1 - i];
			}`, glslType[T](1)), gpgpu.Define("N", channels))
		for _, size := range sizes {
			s := solid[T]{image3d.Pt(size.X, size.Y, 1), channels, [3]string{"wrap", "outside"}, Whole[T](1, size.X*size.Y*channels, 200)}
			f, picked := Image(t, dev, size.X, size.Y, channels, s.cells), Image[T](t, dev, size.X, size.Y, 1, nil)
			for _, r := range []image.Rectangle{{Min: size.Div(3), Max: size}, {Max: size}} {
				Must(t, k.Run(gpgpu.Args{"f": f, "picked": picked}, gpgpu.Region(r)))
				before := s
				s.cells = tabulate(size, func(x, y int) []T {
					cell := slices.Clone(before.at(x, y, 0))
					for i := 0; i < channels && image.Pt(x, y).In(r); i++ {
						cell[i] = before.at(x+i%3-1, y+i/3%3-1, 0)[channels-1-i]
					}
					return cell
				})
				Same(t, Cells(t, f), s.cells)
				if r == f.Bounds() {
					Same(t, Cells(t, picked), tabulate(size, func(x, y int) []T { return before.at(x, y, 0)[3:4] }))
				}
			}
		}
	})
}

func TestTheMostValuesACell(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		start := Bits[uint8](1, 5*3*layout.MaxChannels)
		f := Image(t, dev, 5, 3, layout.MaxChannels, start)
		Must(t, Kernel(t, dev, "inout uint f[64]; void main() { for (int i = 0; i < 64; i++) f[i] ^= 5u; }").Run(gpgpu.Args{"f": f}))
		Same(t, Cells(t, f), each(start, func(x uint8) uint8 { return x ^ 5 }))
	})
}

func TestManyValuesAsAWhole(t *testing.T) {
	eachChecked(t, gpgpu.CheckFinite, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(mirror) in float a[5]; out float b[5], c[6]; uniform int which;
			float total(float v[5]) { return v[0] + v[1] + v[2] + v[3] + v[4]; }
			void main() {
				b = lerpAt(a, vec2(cell) + vec2(0.5, 0));
				c[which] = total(a) / at(a, 1, 0)[which];
			}`)
		b, c := Image[float32](t, dev, 2, 1, 5, nil), Image[float32](t, dev, 2, 1, 6, nil)
		args := gpgpu.Args{"a": Image(t, dev, 2, 1, 5, []float32{1, 2, 3, 4, 6, 3, 4, 2, 0, 3}), "b": b, "c": c, "which": 2}
		Must(t, k.Run(args))
		Same(t, Cells(t, b), []float32{2, 3, 2.5, 2, 4.5, 3, 4, 2, 0, 3})
		Same(t, Cells(t, c), []float32{0, 0, 8, 0, 0, 0, 0, 0, 6, 0, 0, 0})
		args["which"] = 3
		faulted(t, k.Iterate(t.Context(), 1, args), gpgpu.ErrNotFinite, 5, image.Point{}, 0)
		args["which"] = 5
		faulted(t, k.Iterate(t.Context(), 1, args), gpgpu.ErrOutside, 5, image.Point{}, 0)
		args["b"] = Image[float32](t, dev, 2, 1, 7, nil)
		Refused(t, k.Run(args), gpgpu.ErrBadArgument, `"b"`, "5", "7")
	})
}
