package array

import (
	"math"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

func TestStatisticsAtTheEndsOfTheRange(t *testing.T) {
	typed(t, tests{"float32": ends[float32], "float64": ends[float64]})
}

// Each true result fits, though a sum or a square on the way to it does not.
func ends[T Float](t *testing.T, dev *gpgpu.Device) {
	top, large, small := 3e38, 1e20, 1e-25
	if epsilon[T]() < 1e-10 {
		top, large, small = 1.5e308, 1e200, 1e-200
	}
	rows := [][]float64{{top, top, top, top}, {top, -top, top, -top}, {large, 2 * large, large, 2 * large}, {small, 2 * small, small, 2 * small}}
	a := From(dev, each(slices.Concat(rows...), func(v float64) T { return T(v) }), 4, 4)
	check := func(got Array[T], want ...float64) {
		t.Helper()
		relative(t, holds(t, got), 8, func(i int) float64 { return want[i] })
	}
	means, deviations := []float64{top, 0, 1.5 * large, 1.5 * small}, []float64{0, top, large / 2, small / 2}
	check(a.MeanAlong(1), means...)
	check(a.Along(1).Median(), means...)
	check(a.Along(1).Std(0), deviations...)
	check(a.VarianceAlong(1), 0, inf, inf, 0)
	check(a.RollingMean(2).Slice(1, 1, 2), means...)
	check(a.RollingStd(2).Slice(1, 1, 2), deviations...)
	check(a.Tile(2000).Along(1).Std(0), deviations...)
	check(a.Transpose().Tile(2000, 1).VarianceAlong(0), 0, inf, inf, 0)
	long := a.Tile(30)
	check(long.RollingStd(100).Slice(1, 1, 2), deviations...)
	check(long.RollingMean(100).Select(All().Step(2), At(1)), means[0], means[2])
	check(a.Slice(0, 2, 4).Along(1).Norm(2), math.Sqrt(10)*large, math.Sqrt(10)*small)
	check(From(dev, []T{T(small), T(small), T(large), T(large), T(large), T(small)}).Along().Prod(), large*small*large*small*large*small)
	check(From(dev, []T{T(1 / large), T(large), T(large)}).Along().CumProd(), 1/large, 1, large)
	check(Linspace(dev, T(-top), T(top), 5), -top, -top/2, 0, top/2, top)

	spike := Zeros[T](dev, 1000, 2).Set(From(dev, []T{T(math.Sqrt(top) * 10), T(1 / math.Sqrt(top))}), At(7))
	relative(t, holds(t, Covariance(spike, 1).Slice(0, 0, 1)), 128, func(i int) float64 { return []float64{top / 10, 0.01}[i] })
}

// A large array is read once, as distances from a pivot. That must lose nothing to a first element that is far from the rest.
func TestVarianceInOnePass(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		x := testgl.Uniform[float32](1, 1<<20+1<<13, 10000, 10002)
		x[0] = 11000
		a, variance := From(dev, x), func(line []float64) []float64 { _, v := meanAndVariance(line); return []float64{v} }
		relative(t, holds(t, a.Along().Variance(0)), 128, func(int) float64 { return variance(widen(x))[0] })
		x = x[:5*1001]
		x[1500], x[2002], x[4000] = float32(nan), float32(inf), float32(-inf)
		want := byRow(widen(x), 1001, variance)
		relative(t, holds(t, From(dev, x, 5, 1001).VarianceAlong(1)), 128, func(i int) float64 { return want[i] })
		testgl.Same(t, holds(t, Fill[float32](dev, 1e20, 9000).Along().Variance(1)), []float32{0})
	})
}

func TestVarianceOfLargeIntegers(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		is(t, 1.25)(From(dev, []int32{1_700_000_001, 1_700_000_002, 1_700_000_003, 1_700_000_004}).Variance())
		is(t, 0.25)(From(dev, []uint32{math.MaxUint32, math.MaxUint32 - 1}).Variance())
	})
}

func TestStatistics(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const rows, columns = 301, 3
		x := testgl.Uniform[float32](1, rows*columns, -4, 9)
		for i := range rows {
			x[i*columns+2] = float32(nan)
			if i%7 == 0 {
				x[i*columns+1] = float32(nan)
			}
		}
		lines := slices.Collect(slices.Chunk(widen(transposed(x, matrix(rows, columns))), rows))
		quantile := func(q float64) func([]float64) float64 {
			return func(line []float64) float64 {
				sorted := slices.Sorted(slices.Values(line))
				whole, part := math.Modf(q * float64(len(line)-1))
				return sorted[int(whole)]*(1-part) + part*sorted[min(int(whole)+1, len(line)-1)]
			}
		}
		norm := func(p float64) func([]float64) float64 {
			return func(line []float64) float64 {
				return math.Pow(total(each(line, func(v float64) float64 { return math.Pow(math.Abs(v), p) })), 1/p)
			}
		}
		type axes = Axes[float32]
		for name, c := range map[string]struct {
			got   func(axes) Array[float32]
			want  func([]float64) float64
			empty float64
		}{
			"Sum": {axes.Sum, total[float64], 0}, "Min": {axes.Min, slices.Min[[]float64], nan}, "Median": {axes.Median, quantile(0.5), nan},
			"Mean":      {axes.Mean, func(line []float64) float64 { mean, _ := meanAndVariance(line); return mean }, nan},
			"Quantiles": {func(x axes) Array[float32] { return x.Quantiles(1, 0.33).Select(At(1)) }, quantile(0.33), nan},
			"Norm":      {func(x axes) Array[float32] { return x.Norm(3) }, norm(3), 0},
			"Std": {func(x axes) Array[float32] { return x.Std(1) }, func(line []float64) float64 {
				_, variance := meanAndVariance(line)
				return math.Sqrt(variance * float64(len(line)) / float64(len(line)-1))
			}, nan},
		} {
			t.Run(name, func(t *testing.T) {
				down := From(dev, x, rows, columns).Along(0)
				testgl.Close(t, holds(t, c.got(down), columns), []float64{c.want(lines[0]), nan, nan}, 1e-5)
				testgl.Close(t, holds(t, c.got(down.SkipNaN()), columns), []float64{c.want(lines[0]), c.want(slices.DeleteFunc(slices.Clone(lines[1]), math.IsNaN)), c.empty}, 1e-5)
			})
		}
		a := From(dev, []float32{2, float32(nan), -3, 5, float32(nan), float32(nan), float32(nan), float32(nan)}, 2, 4)
		testgl.Same(t, holds(t, a.Along(1).SkipNaN().ArgMin()), []int32{2, -1})
		testgl.Same(t, holds(t, a.Along(1).SkipNaN().CumProd()), []float32{2, 2, -6, -30, 1, 1, 1, 1})
		b := From(dev, []float32{1, 2, 3, 1, 5, 9}, 3, 2)
		testgl.Close(t, holds(t, Covariance(b, 1), 2, 2), []float64{4, 7, 7, 19}, 1e-6)
		testgl.Same(t, holds(t, Concat(0, b.Along(0).CumMin(), b.Along(0).CumMax(), b.Along(0).Diff())), []float32{1, 2, 1, 1, 1, 1, 1, 2, 3, 2, 5, 9, 2, -1, 2, 8})
		testgl.Same(t, holds(t, Stack(0, b.Along().Norm(1), b.Along().Norm(2), b.Along().Norm(inf), b.Along().Norm(0), b.Along().Prod()), 5), []float32{21, 11, 9, 6, 270})
	})
}

func TestEMAKeepsWhatIsLarge(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range []struct{ spike, rest, alpha float64 }{{inf, 1, 0.5}, {-inf, 1, 0.999}, {1e38, 0, 0.3}} {
			x := slices.Repeat([]float32{float32(c.rest)}, 5000)
			x[1], x[255] = float32(c.spike), float32(c.spike)
			y := c.rest
			want := each(widen(x), func(v float64) float64 { y = c.alpha*v + (1-c.alpha)*y; return y })
			relative(t, holds(t, From(dev, x).EMA(c.alpha)), 128, func(i int) float64 { return want[i] })
		}
	})
}

func TestRunningSumsOfOneSignNeverTurnBack(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		long := each(testgl.Uniform[float32](1, 300_001, -12, 8), func(v float32) float32 { return max(0, v*v*v) })
		clear(long[5000:9000])
		for _, x := range [][]float32{{0.9, 0, 7.3, 0, 1.3, 2.6, 0, 0, 1.9, 8.2, 5.1, 0, 0, 0, 0, 7, 0}, long} {
			both := holds(t, Stack(0, From(dev, x), From(dev, x).Neg()).CumSum())
			sum := 0.0
			testgl.Close(t, both[:len(x)], each(x, func(v float32) float64 { sum += float64(v); return sum }), 1e-6)
			for i := 1; i < len(x); i++ {
				if up, down := both[i]-both[i-1], both[len(x)+i-1]-both[len(x)+i]; up < 0 || down < 0 || x[i] == 0 && up+down != 0 {
					t.Fatalf("element %d of %d is %v, and the sums move by %v and -%v", i, len(x), x[i], up, down)
				}
			}
		}
		cancelling := Zeros[float32](dev, 3000).Set(From(dev, []float32{1e30, 1, -1e30}), Span(9, 12))
		testgl.Same(t, holds(t, cancelling.CumSum())[:9], make([]float32, 9))
	})
}

// A large transposed array is reduced in the order of its storage, and the result is a view of that.
func TestMasksOfTransposedArrays(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const n = 260
		first := Range[int32](dev, 0, 1, n*n).Reshape(n, n).Start().Transpose().LessScalar(10 * n) // the first 10 columns
		down := first.Along(0)
		for _, m := range []Array[uint8]{down.Any(), down.All(), down.Max(), down.Min(), down.Prod(), down.CumMax().Select(At(-1)), down.Sort().Transpose().Slice(1, 0, 1)} {
			is(t, n-10)(m.Not().Count())
		}
	})
}

func TestMasks(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a := Range[int32](dev, 0, 1, 1000)
		most, few := a.GreaterEqualScalar(100), a.LessScalar(100)
		is(t, 100)(most.Not().Count())
		is[uint8](t, 100)(few.Sum())
		for _, m := range []Array[uint8]{
			most.And(most).Or(few.Not()).Reshape(10, 100).Transpose().Start(), Concat(0, few.Slice(0, 0, 0), most), most.Sort(),
			Expr[uint8]("a >= 100", Vars{"a": a}), most.Gather(a), Where(few, most, most.XorScalar(0)),
			Zeros[uint8](dev, 1000).Start().Or(most), Fill[uint8](dev, 255).And(most), most.Set(Fill[uint8](dev, 1), At(-1)),
		} {
			is(t, 100)(m.Not().Count())
		}
		_, sum := most.Sum()
		_, dot := most.Dot(most)
		square := most.BroadcastTo(2, 1000)
		for _, err := range []error{
			sum, dot, square.SumAlong(1).Err(), most.CumSum().Err(), most.RollingSum(300).Err(), MatMul(square, square.Transpose()).Err(),
			most.Convolve(most, Same).Err(), Zeros[uint8](dev, 1).ScatterAdd(a.Filled(0), most).Err(),
		} {
			testgl.Refused(t, err, gpgpu.ErrBadArgument, "Count")
		}
		testgl.Same(t, holds(t, square.SumAlong(0).Slice(0, 99, 101)), []uint8{0, 2})
		testgl.Same(t, holds(t, Concat(0, most.Reshape(2, -1).Along(1).All(), few.Reshape(2, -1).Along(1).Any().Not())), []uint8{0, 1, 0, 1})
		plain := From(dev, slices.Repeat([]uint8{1}, 900))
		is[uint8](t, 132)(plain.Sum())
		is[uint8](t, 254)(plain.Not().Max())
	})
}
