package sparse

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/linalg"
	"github.com/texel/texel/internal/test/testgl"
)

func laplacian(u []float64, shape []int, borders []array.Border) []float64 {
	sums, stride := make([]float64, len(u)), len(u)
	for axis, side := range shape {
		stride /= side
		for i := range u {
			for own, step := i/stride%side, -1; step <= 1; step += 2 {
				other := map[array.Border]int{array.Zero: own + step, array.Clamp: min(max(own+step, 0), side-1), array.Wrap: (own + step + side) % side}[borders[axis]]
				if sums[i] -= u[i]; other >= 0 && other < side {
					sums[i] += u[i+(other-own)*stride]
				}
			}
		}
	}
	return sums
}

var grids = []struct {
	shape   []int
	borders []array.Border
}{
	{[]int{1}, []array.Border{array.Zero}}, {[]int{301}, []array.Border{array.Zero}}, {[]int{64, 64}, []array.Border{array.Zero, array.Zero}}, {[]int{65, 129}, []array.Border{array.Clamp, array.Clamp}}, {[]int{67, 45}, []array.Border{array.Wrap, array.Wrap}},
	{[]int{3, 203}, []array.Border{array.Wrap, array.Zero}}, {[]int{203, 2}, []array.Border{array.Zero, array.Clamp}}, {[]int{1, 9, 9}, []array.Border{array.Zero, array.Wrap, array.Clamp}},
	{[]int{17, 23, 9}, []array.Border{array.Clamp, array.Wrap, array.Zero}}, {[]int{21, 10, 33}, []array.Border{array.Wrap, array.Clamp, array.Wrap}},
}

// field returns a Laplacian of whole numbers, and what it is that of, with a mean of 0 if any would do.
func field(shape []int, borders []array.Border) (u, f []float64) {
	size := 1
	for _, side := range shape {
		size *= side
	}
	u = testgl.Whole[float64](1, size, 9)
	for i := range u {
		u[i] += float64(1 + 40*i/size)
	}
	if f = laplacian(u, shape, borders); !slices.Contains(borders, array.Zero) {
		floats.AddConst(-floats.Sum(u)/float64(size), u)
	}
	return u, f
}

func TestPoisson(t *testing.T) { both(t, testPoisson[float32], testPoisson[float64]) }

func testPoisson[T array.Float](t *testing.T, dev *gpgpu.Device) {
	for _, g := range grids {
		t.Run(fmt.Sprint(g), func(t *testing.T) {
			u, f := field(g.shape, g.borders)
			s, err := Poisson(t.Context(), array.From(dev, converted[T](f), g.shape...), nil, g.borders...)
			testgl.Must(t, err)
			judge(t, s, func(x []float64) []float64 { return laplacian(x, g.shape, g.borders) }, f, usual[T]())
			if miss := floats.Distance(numbers(t, s.X), u, 2) / floats.Norm(u, 2); miss > 10*usual[T]() || s.Iterations > 12 {
				t.Errorf("it is off by %.2g after %d iterations", miss, s.Iterations)
			}
		})
	}
}

func TestCyclesInARecordedStep(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const width, height, cycles = 45, 67, 4
		k := testgl.Kernel(t, dev, "#include <difference.glsl>\nin float f; layout(zero) in float u; out float rest; void main() { rest = f - laplace(u); }")
		want, f := field([]int{height, width}, []array.Border{array.Zero, array.Zero})
		u, rest := testgl.Image[float32](t, dev, width, height, 1, nil), testgl.Image[float32](t, dev, width, height, 1, nil)
		step, err := dev.Record(func(r *gpgpu.Recorder) {
			r.Run(k, gpgpu.Args{"f": testgl.Image(t, dev, width, height, 1, converted[float32](f)), "u": u, "rest": rest})
			array.Write(r, u, array.Read(r, u).Add(Multigrid[float32]()(array.Read(r, rest))))
		})
		testgl.Must(t, err)
		testgl.Must(t, step.Iterate(t.Context(), cycles, nil))
		if miss := floats.Distance(converted[float64](testgl.Cells(t, u)), want, 2) / floats.Norm(want, 2); !(miss < math.Pow(0.25, cycles)) {
			t.Errorf("%d cycles leave %.2g of the error", cycles, miss)
		}
	})
}

// In float32 the rounding of a smooth solution leaves a residual far above the usual tolerance.
func TestRoundingIsNoFailure(t *testing.T) {
	const n = 2000
	dev := testgl.Devices(t)[0]
	s, err := Poisson(t.Context(), array.Fill[float32](dev, -2, n), nil)
	if testgl.Must(t, err); s.Residual < 1e-3 {
		t.Errorf("the residual is reported as %v", s.Residual)
	}
	for i, v := range numbers(t, s.X) {
		testgl.Close(t, []float64{v / (n * n / 4)}, []float64{float64((i+1)*(n-i)) / (n * n / 4)}, 1e-5)
	}
}

func TestRefusedPoisson(t *testing.T) {
	dev := testgl.Devices(t)[0]
	errorOf := func(_ Solution[float32], err error) error { return err }
	f := array.Uniform[float32](dev, 1, 8, 8)
	testgl.Refused(t, errorOf(Poisson(t.Context(), f, nil, array.Clamp)), linalg.ErrSingular, "mean")
	testgl.Refused(t, errorOf(Poisson(t.Context(), array.Eye[float32](dev, 300, 300, 299), nil, array.Clamp)), linalg.ErrSingular, "mean")
	testgl.Refused(t, errorOf(Poisson(t.Context(), f, nil, array.Zero, array.Zero, array.Zero)), gpgpu.ErrBadArgument, "(8, 8) with 3")
	testgl.Refused(t, errorOf(Poisson(t.Context(), f, nil, 7)), gpgpu.ErrBadArgument, "Border(7) is no border")
	testgl.Refused(t, errorOf(Poisson(t.Context(), f, nil, array.Reflect)), gpgpu.ErrBadArgument, "Reflect is no border")
	centred := f.Sub(f.Along().Mean())
	testgl.Same(t, numbers(t, gpgpu.Must(Poisson(t.Context(), centred, nil, array.Mirror)).X), numbers(t, gpgpu.Must(Poisson(t.Context(), centred, nil, array.Clamp)).X))
	testgl.Refused(t, errorOf(Poisson(t.Context(), f.Log().Sqrt(), nil, array.Wrap)), gpgpu.ErrNotFinite)
}
