package array

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

// together computes arrays of one shape in few kernels, and returns the elements of each.
func together[T Number](t *testing.T, arrays ...Array[T]) [][]T {
	t.Helper()
	return slices.Collect(slices.Chunk(holds(t, Stack(0, arrays...)), arrays[0].Len()))
}

func TestMoreFunctions(t *testing.T) {
	typed(t, tests{"float32": moreFunctions[float32], "float64": moreFunctions[float64]})
}

func moreFunctions[T Float](t *testing.T, dev *gpgpu.Device) {
	reach := map[bool]float64{false: 87, true: 700}[epsilon[T]() < 1e-10]
	wide := each(testgl.Uniform[T](3, 1000, -reach, reach), func(v T) T { return T(math.Exp(float64(v))) })
	nearOne := each(testgl.Uniform[T](4, 500, -15, 0), func(v T) T { return T(1 + math.Cos(1e4*float64(v))*math.Exp(float64(v))) })
	x := slices.Concat(specials[T](), testgl.Uniform[T](1, 2000, -2, 2), testgl.Uniform[T](5, 1000, -28, 28), testgl.Uniform[T](2, 1000, -reach, reach), wide, nearOne)
	a := From(dev, x)
	leg := func(v float64) float64 { return math.Sqrt((1 - v) * (1 + v)) } // math.Asin and Acos lose digits near 1
	for name, c := range map[string]struct {
		got      Array[T]
		want     func(float64) float64
		epsilons float64
	}{
		"Expm1": {a.Expm1(), math.Expm1, 4}, "Log1p": {a.Log1p(), math.Log1p, 6}, "Log2": {a.Log2(), func(v float64) float64 { return math.Log(v) / math.Ln2 }, 4},
		"Log10": {a.Log10(), func(v float64) float64 { return math.Log(v) / math.Ln10 }, 4},
		"Sinh":  {a.Sinh(), math.Sinh, 6}, "Cosh": {a.Cosh(), math.Cosh, 6}, "Asinh": {a.Asinh(), math.Asinh, 8}, "Acosh": {a.Acosh(), math.Acosh, 8}, "Atanh": {a.Atanh(), math.Atanh, 8},
		"Asin": {a.Asin(), func(v float64) float64 { return math.Atan2(v, leg(v)) }, 8}, "Acos": {a.Acos(), func(v float64) float64 { return math.Atan2(leg(v), v) }, 8},
		"Atan": {a.Atan(), math.Atan, 8}, "Erf": {a.Erf(), math.Erf, 4}, "Erfc": {a.Erfc(), math.Erfc, 8},
	} {
		t.Run(name, func(t *testing.T) {
			relative(t, holds(t, c.got), c.epsilons, func(i int) float64 { return c.want(float64(x[i])) })
		})
	}
	for i, got := range holds(t, a.Tan()) {
		if want := math.Tan(float64(x[i])); math.Abs(float64(x[i])) < 1e8 && !(math.Abs(float64(got)-want) <= 4*epsilon[T]()*(1+want*want)) {
			t.Fatalf("the tangent of %v is %v, want %v", x[i], got, want)
		}
	}
	tens := tabulate(10, func(i int) T { return T(math.Pow10(i)) })
	testgl.Same(t, holds(t, From(dev, tens).Log10()), tabulate(10, func(i int) T { return T(i) }))
	testgl.Same(t, holds(t, From(dev, []T{0.25, 1, 1 << 40}).Log2()), []T{-2, 0, 40})
}

func TestFunctionsOfTwo(t *testing.T) {
	typed(t, tests{"float32": functionsOfTwo[float32], "float64": functionsOfTwo[float64]})
}

func functionsOfTwo[T Float](t *testing.T, dev *gpgpu.Device) {
	x, y := pairs(slices.Concat(specials[T](), []T{2e38, -1e-30, 3e-30, 1.5, 2.5}, testgl.Uniform[T](1, 20, -100, 100)))
	a, b := From(dev, x), From(dev, y)
	want := func(f func(x, y float64) float64) func(int) float64 {
		return func(i int) float64 { return f(float64(x[i]), float64(y[i])) }
	}
	exactly := func(got []T, f func(x, y float64) float64) {
		t.Helper()
		alike(t, got, tabulate(len(x), func(i int) T { return T(want(f)(i)) }))
	}
	relative(t, holds(t, a.Hypot(b)), 2, want(math.Hypot))
	relative(t, holds(t, a.Atan2(b)), 8, want(math.Atan2))
	sums := holds(t, a.LogAddExp(b))
	for i := range sums {
		sum := want(func(x, y float64) float64 {
			return max(x, y) + math.Log1p(map[bool]float64{false: math.Exp(-math.Abs(x - y)), true: 1}[x == y])
		})(i)
		testgl.Close(t, sums[i:i+1], []float64{sum}, 4*epsilon[T]())
	}
	got := together(t, a.Sign(), a.Ceil(), a.Trunc(), a.RoundToEven(), Where(b.IsNaN(), b, a.Copysign(b)))
	exactly(got[0], func(x, _ float64) float64 {
		return map[bool]float64{false: x, true: math.Copysign(1, x)}[x > 0 || x < 0]
	})
	for i, f := range []func(float64) float64{math.Ceil, math.Trunc, math.RoundToEven} {
		exactly(got[1+i], func(x, _ float64) float64 { return f(x) })
	}
	exactly(got[4], func(x, y float64) float64 {
		return map[bool]float64{false: math.Copysign(x, y), true: y}[math.IsNaN(y)]
	})
	relative(t, holds(t, a.Nextafter(b)), 0, want(func(x, y float64) float64 {
		if epsilon[T]() > 1e-10 {
			return float64(math.Nextafter32(float32(x), float32(y)))
		}
		return math.Nextafter(x, y)
	}))
	flags := a.IsNaN().Add(a.IsInf().MulScalar(2)).Add(a.IsFinite().MulScalar(4)).Add(a.Signbit().And(a.IsNaN().Not()).MulScalar(8))
	testgl.Same(t, holds(t, flags), each(widen(x), func(v float64) uint8 {
		return mask(math.IsNaN(v)) + 2*mask(math.IsInf(v, 0)) + 4*mask(math.Abs(v) < inf) + 8*mask(math.Signbit(v))
	}))
	p, q := From(dev, []T{7, -7, 7, -7, 6, 1, -1}), From(dev, []T{2, 2, -2, -2, -3, 0.1, T(inf)})
	testgl.Same(t, holds(t, p.FloorDiv(q)), []T{3, -4, -4, 3, -2, 9, -1})
	testgl.Close(t, holds(t, p.Mod(q)), []float64{1, 1, -1, -1, 0, 0.1, inf}, 1e-6)
	m, n := Convert[int8](p), Convert[int8](q)
	testgl.Same(t, holds(t, Concat(0, m.FloorDiv(n), m.Mod(n), m.Sign())), []int8{3, -4, -4, 3, -2, 0, -1, 1, 1, -1, -1, 0, 0, 126, 1, -1, 1, -1, 1, 1, -1})
}

func TestComplexArithmetic(t *testing.T) {
	typed(t, tests{"float32": complexArithmetic[float32], "float64": complexArithmetic[float64]})
}

func complexArithmetic[T Float](t *testing.T, dev *gpgpu.Device) {
	numbers := func(seed uint64, more ...complex128) []complex128 {
		for part := range slices.Chunk(widen(testgl.Uniform[T](seed, 600, -5, 5)), 2) {
			more = append(more, complex(part[0], part[1]))
		}
		return more
	}
	x, y := numbers(1, -4, 0x1p-90i, complex(0x1p127, 0x1p127)), numbers(2, 2i, complex(0x1p-90, 0x1p-91), complex(0x1p127, -0x1p127))
	z, w := FromComplex[T](dev, x), FromComplex[T](dev, y)
	for name, c := range map[string]struct {
		got      Complex[T]
		want     func(x, y complex128) complex128
		epsilons float64
		first    int
	}{
		"Mul":   {z.Mul(w.Conj()), func(x, y complex128) complex128 { return x * cmplx.Conj(y) }, 2, 3},
		"Div":   {z.Div(w), func(x, y complex128) complex128 { return x / y }, 6, 0},
		"Exp":   {z.Exp(), func(x, _ complex128) complex128 { return cmplx.Exp(x) }, 8, 3},
		"Log":   {z.Log().Sub(w).Add(w), func(x, _ complex128) complex128 { return cmplx.Log(x) }, 64, 3},
		"Sqrt":  {z.Sqrt(), func(x, _ complex128) complex128 { return cmplx.Sqrt(x) }, 6, 0},
		"Polar": {Polar(z.Abs(), z.Angle()), func(x, _ complex128) complex128 { return x }, 16, 0},
	} {
		got, err := c.got.ToSlice()
		testgl.Must(t, err)
		for i := c.first; i < len(x); i++ {
			if want := c.want(x[i], y[i]); !(cmplx.Abs(got[i]-want) <= c.epsilons*epsilon[T]()*cmplx.Abs(want)) {
				t.Fatalf("%s of %v and %v is %v, want %v", name, x[i], y[i], got[i], want)
			}
		}
	}
	turn := FromComplex[T](dev, []complex64{0, 1i, 1, 0}, 2, 2)
	if got, err := turn.MatMul(turn).ToSlice(); err != nil || !slices.Equal(got, []complex128{1i, 0, 0, 1i}) {
		t.Errorf("the product is %v, %v", got, err)
	}
}

func TestHalf(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		x := testgl.Uniform[float32](1, 5*7*3, -300, 300)
		halves := make([]float16.Float16, len(x))
		for i, v := range x {
			halves[i] = float16.Fromfloat32(v)
		}
		h := FromHalves(dev, halves, 5, 7, 3)
		squares := ToHalf(h.Float32().PowInt(2))
		want := tabulate(len(x), func(i int) float32 { return float16.Fromfloat32(halves[i].Float32() * halves[i].Float32()).Float32() })
		testgl.Same(t, holds(t, squares.Float32().Neg().Neg(), 5, 7, 3), want)
		m, err := ToHalf(From(dev, x, 5, 7, 3)).Image()
		testgl.Must(t, err)
		testgl.Same(t, testgl.Cells(t, m), halves)
		back, err := FromHalfCells(m).ToSlice()
		testgl.Must(t, err)
		testgl.Same(t, back, halves)
	})
}
