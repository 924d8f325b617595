package conformance

import (
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/format/colormap"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestDifferences(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, form := range []struct {
			names    string
			to, from int
		}{{"gradient divergence curl", 1, -1}, {"forwardGradient forwardDivergence forwardCurl", 1, 0}, {"backwardGradient backwardDivergence backwardCurl", 0, -1}} {
			names := strings.Fields(form.names)
			k := Kernel(t, dev, fmt.Sprintf(`#include <difference.glsl>
				layout(volume, wrap) in float s; layout(volume, zero) in vec3 v; layout(volume) out vec4 a, b;
				void main() { a = vec4(%s(s), %s(v)); b = vec4(%s(v), laplace(s)); }`, names[0], names[1], names[2]))
			size := image3d.Pt(7, 5, 4)
			s := solid[float32]{size, 1, [3]string{"wrap", "wrap", "wrap"}, Whole[float32](1, count(size), 99)}
			v := solid[float32]{size, 3, [3]string{"zero", "zero", "zero"}, Whole[float32](2, 3*count(size), 99)}
			d := func(f solid[float32], channel, axis, x, y, z int) float32 {
				to, from := [3]int{x, y, z}, [3]int{x, y, z}
				to[axis], from[axis] = to[axis]+form.to, from[axis]+form.from
				return (f.at(to[0], to[1], to[2])[channel] - f.at(from[0], from[1], from[2])[channel]) / float32(form.to-form.from)
			}
			flat := func(x, y, z int) float32 {
				return s.at(x-1, y, z)[0] + s.at(x+1, y, z)[0] + s.at(x, y-1, z)[0] + s.at(x, y+1, z)[0] - 4*s.at(x, y, z)[0]
			}
			a, b := Volume[float32](t, dev, size, 4, nil), Volume[float32](t, dev, size, 4, nil)
			Must(t, k.Run(gpgpu.Args{"s": Volume(t, dev, size, 1, s.cells), "v": Volume(t, dev, size, 3, v.cells), "a": a, "b": b}))
			Same(t, Voxels(t, a), tabulateVolume(size, func(x, y, z int) []float32 {
				return []float32{d(s, 0, 0, x, y, z), d(s, 0, 1, x, y, z), d(s, 0, 2, x, y, z), d(v, 0, 0, x, y, z) + d(v, 1, 1, x, y, z) + d(v, 2, 2, x, y, z)}
			}))
			Same(t, Voxels(t, b), tabulateVolume(size, func(x, y, z int) []float32 {
				curl := func(i, j int) float32 { return d(v, j, i, x, y, z) - d(v, i, j, x, y, z) }
				return []float32{curl(1, 2), curl(2, 0), curl(0, 1), flat(x, y, z) + s.at(x, y, z-1)[0] + s.at(x, y, z+1)[0] - 2*s.at(x, y, z)[0]}
			}))

			k = Kernel(t, dev, fmt.Sprintf(`#include <difference.glsl>
				layout(wrap) in float s; layout(zero) in vec2 v; out float r[5];
				void main() { r = float[](%s(s).x, %[1]s(s).y, %s(v), %s(v), laplace(s)); }`, names[0], names[1], names[2]))
			v.channels = 2
			r := Image[float32](t, dev, 7, 5, 5, nil)
			Must(t, k.Run(gpgpu.Args{"s": Image(t, dev, 7, 5, 1, s.cells[:35]), "v": Image(t, dev, 7, 5, 2, v.cells[:70]), "r": r}))
			Same(t, Cells(t, r), tabulate(r.Size(), func(x, y int) []float32 {
				return []float32{d(s, 0, 0, x, y, 0), d(s, 0, 1, x, y, 0), d(v, 0, 0, x, y, 0) + d(v, 1, 1, x, y, 0), d(v, 1, 0, x, y, 0) - d(v, 0, 1, x, y, 0), flat(x, y, 0)}
			}))
		}
	})
}

// evaluate gives each cell of a to an expression, which may use a file of the library.
func evaluate[T float32 | float64](t *testing.T, dev *gpgpu.Device, file, expression string, from, to int, a []T) []T {
	t.Helper()
	k := Kernel(t, dev, fmt.Sprintf("#include <%s.glsl>\nin %s a; out %s b; void main() { b = %[3]s(%s); }", file, cellType[T](from), cellType[T](to), expression))
	b := Image[T](t, dev, len(a)/from, 1, to, nil)
	Must(t, k.Run(gpgpu.Args{"a": Image(t, dev, len(a)/from, 1, from, a), "b": b}))
	return Cells(t, b)
}

func TestComplexNumbers(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		complexNumbers[float32](t, dev, 2e-4) // GLSL allows its sine, cosine and atan this much
		WithDoubles(t, dev, func(t *testing.T) { complexNumbers[float64](t, dev, 1e-13) })
	})
}

func complexNumbers[T float32 | float64](t *testing.T, dev *gpgpu.Device, tolerance float64) {
	a := append(Uniform[T](1, 400, -1.5, 1.5), -4, 0, 1, 0, 0, 2, 0, -1, 0, 0, 2, 0)
	for expression, f := range map[string]func(z, w complex128) [2]complex128{
		"complexMul(a.xy, a.zw), complexDiv(a.xy, a.zw)": func(z, w complex128) [2]complex128 { return [2]complex128{z * w, z / w} },
		"complexSqrt(a.xy), conjugate(a.zw)":             func(z, w complex128) [2]complex128 { return [2]complex128{cmplx.Sqrt(z), cmplx.Conj(w)} },
		"complexExp(a.xy), complexLog(a.zw)":             func(z, w complex128) [2]complex128 { return [2]complex128{cmplx.Exp(z), cmplx.Log(w)} },
		"complexPow(a.xy, a.zw), polar(a.z, complexArg(a.xy))": func(z, w complex128) [2]complex128 {
			return [2]complex128{cmplx.Pow(z, w), cmplx.Rect(real(w), cmplx.Phase(z))}
		},
	} {
		var want []float64
		for c := range slices.Chunk(a, 4) {
			for _, r := range f(complex(float64(c[0]), float64(c[1])), complex(float64(c[2]), float64(c[3]))) {
				want = append(want, real(r), imag(r))
			}
		}
		t.Run(expression, func(t *testing.T) { Close(t, evaluate(t, dev, "complex", expression, 4, 4, a), want, tolerance) })
	}
}

func TestColours(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		convert := func(expression string, a ...float32) []float32 { return evaluate(t, dev, "color", expression, 3, 3, a) }
		colours := append(Uniform[float32](1, 300, 0, 1), 0, 0, 0, 1, 1, 1, 0.01, 0.5, 0.5)
		for _, trip := range []string{"linearToSrgb(srgbToLinear(a))", "hsvToRgb(rgbToHsv(a))", "oklabToLinear(linearToOklab(a))"} {
			Close(t, convert(trip, colours...), colours, 2e-5)
		}
		Close(t, convert("srgbToLinear(a)", 0.02, 0.5, 1), []float64{0.02 / 12.92, 0.21404114, 1}, 1e-6)
		Close(t, convert("rgbToHsv(a)", 1, 0, 0, 0, 0.5, 0, 0.5, 0.5, 1, 1, 0, 1), []float64{0, 1, 1, 1.0 / 3, 1, 0.5, 2.0 / 3, 0.5, 1, 5.0 / 6, 1, 1}, 1e-6)
		Close(t, convert("linearToOklab(a)", 1, 1, 1, 1, 0, 0), []float64{1, 0, 0, 0.627955, 0.224863, 0.125846}, 2e-5)
		Close(t, convert("luminance(a)", 1, 1, 1, 0, 1, 0), []float64{1, 1, 1, 0.7152, 0.7152, 0.7152}, 1e-6)

		for _, name := range []string{"bluered", "inferno", "magma", "plasma", "viridis"} {
			table, err := colormap.Named(name)
			Must(t, err)
			var levels, want []float32
			for i := -2; i < 258; i++ {
				levels = append(levels, float32(i)/255)
				want = append(want, each(table[min(max(i, 0), 255)][:], func(c uint8) float32 { return float32(c) / 255 })...)
			}
			t.Run(name, func(t *testing.T) { Close(t, evaluate(t, dev, "color", name+"(a)", 1, 3, levels), want, 3.0/255) })
		}
	})
}

func TestNoise(t *testing.T) {
	const kinds, n = 6, 20000
	var first []float32
	points := Uniform[float32](1, 3*n, -50, 50)
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		noise := func(shift string, seed int) []float32 {
			return evaluate(t, dev, "noise", strings.NewReplacer("P", "(a + "+shift+")", "S", fmt.Sprint(seed, "u")).Replace(
				"valueNoise(P.xy, S), valueNoise(P, S), gradientNoise(P.xy, S), gradientNoise(P, S), fractalNoise(P.xy, 3, S), fractalNoise(P, 3, S)"), 3, kinds, points)
		}
		got, other := noise("0.0", 1), noise("0.0", 2)
		Close(t, noise("0.001", 1), got, 0.02)
		if first == nil {
			first = got
		}
		Close(t, got, first, 1e-5)
		for kind := range kinds {
			var mean, square, product, peak float64
			for i := kind; i < len(got); i += kinds {
				v := float64(got[i])
				mean, square, product, peak = mean+v/n, square+v*v/n, product+v*float64(other[i])/n, max(peak, math.Abs(v))
			}
			if math.Abs(mean) > 0.02 || square < 0.003 || math.Abs(product) > 0.05*square || peak > 1 {
				t.Errorf("kind %d has the mean %g, the mean square %g, the peak %g, and with another seed the covariance %g", kind, mean, square, peak, product)
			}
		}
	})
}

func TestFunctionsOfDoubles(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		NeedDoubles(t, dev)
		for _, c := range []struct {
			expression string
			limit      float64
			want       func(x float64) [4]float64
		}{
			{"sin(a), cos(dvec2(a, 0.5 * a)), tan(a)", 1000, func(x float64) [4]float64 { return [4]float64{math.Sin(x), math.Cos(x), math.Cos(x / 2), math.Tan(x)} }},
			{"asin(a), acos(a), atan(9.0 * a), atan(a, a - 0.5)", 0.99, func(x float64) [4]float64 {
				return [4]float64{math.Asin(x), math.Acos(x), math.Atan(9 * x), math.Atan2(x, x-0.5)}
			}},
			{"sinh(a), cosh(a), tanh(a), exp(a)", 20, func(x float64) [4]float64 { return [4]float64{math.Sinh(x), math.Cosh(x), math.Tanh(x), math.Exp(x)} }},
			{"exp2(a), log(abs(a)), log2(abs(a)), pow(abs(a), 1.5lf)", 300, func(x float64) [4]float64 {
				return [4]float64{math.Exp2(x), math.Log(math.Abs(x)), math.Log2(math.Abs(x)), math.Pow(math.Abs(x), 1.5)}
			}},
		} {
			a := Uniform[float64](1, 1001, -c.limit, c.limit)
			want := tabulate(image.Pt(len(a), 1), func(i, _ int) []float64 { r := c.want(a[i]); return r[:] })
			t.Run(c.expression, func(t *testing.T) { Close(t, evaluate(t, dev, "integer", c.expression, 1, 4, a), want, 4e-15) })
		}
	})
}
