package array

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/test/testgl"
)

func TestSort(t *testing.T) {
	typed(t, tests{"float32": sorting[float32], "float64": sorting[float64], "int16": sorting[int16]})
}

func sorting[T Float | int16](t *testing.T, dev *gpgpu.Device) {
	for _, h := range []shape{vector(1), vector(6), vector(300), vector(4096), vector(70011), matrix(3, 23337), matrix(9, 21), matrix(2, 4100)} {
		x := each(testgl.Whole[T](1, h.size(), 3000), func(v T) T { return v - 1500 }) // with many ties
		if odd := []float64{nan, inf, -inf, nan}; T(1)/2 != 0 && len(x) > 5 {
			copy(x[len(x)/2-1:], each(odd, func(v float64) T { return T(v) }))
		}
		order := func(sign int) func(row []T) []int32 {
			return func(row []T) []int32 {
				places := tabulate(len(row), func(i int) int32 { return int32(i) })
				slices.SortStableFunc(places, func(i, j int32) int { return sign * cmp.Compare(row[i], row[j]) })
				return places
			}
		}
		a, k := From(dev, x, h.dims()...), min(5, h.columns)
		alike(t, holds(t, a.Sort(), h.dims()...), byRow(x, h.columns, func(row []T) []T { return slices.Sorted(slices.Values(row)) }))
		testgl.Same(t, holds(t, a.ArgSort()), byRow(x, h.columns, order(1)))
		values, indices := a.TopK(k)
		testgl.Same(t, holds(t, indices), byRow(x, h.columns, func(row []T) []int32 { return order(-1)(row)[:k] }))
		alike(t, holds(t, values), byRow(x, h.columns, func(row []T) []T { return each(order(-1)(row)[:k], func(i int32) T { return row[i] }) }))
	}
}

// Keys of any bits reach every digit of the radix sort, and NaNs of both signs.
func TestSortOfAnyBits(t *testing.T) {
	typed(t, tests{"float32": sortingBits[float32], "int32": sortingBits[int32], "uint32": sortingBits[uint32], "int8": sortingBits[int8]})
}

func sortingBits[T Number](t *testing.T, dev *gpgpu.Device) {
	x := testgl.Bits[T](1, 1<<16+1<<14+1)
	for i := range x {
		if size := math.Abs(float64(x[i])); i%1000 == 0 || size < 0x1p-126 { // denormals may flush
			x[i] = T(math.Copysign(0, float64(i%3-1)))
		}
	}
	want := tabulate(len(x), func(i int) int32 { return int32(i) })
	slices.SortStableFunc(want, func(i, j int32) int { return cmp.Compare(x[j], x[i]) })
	values, indices := From(dev, x).TopK(len(x))
	testgl.Same(t, holds(t, indices), want)
	alike(t, holds(t, values), each(want, func(i int32) T { return x[i] }))
}

func TestIndexing(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, h := range []shape{vector(1), vector(4099), matrix(33, 7)} {
			x, places, values := testgl.Bits[int32](1, h.size()), testgl.Whole[int32](2, 3*1001, min(h.size(), 500)), testgl.Bits[int32](3, 3*1001)
			a, indices := From(dev, x, h.dims()...), From(dev, places, 3, 1001)
			testgl.Same(t, holds(t, a.Gather(indices), 3, 1001), each(places, func(i int32) int32 { return x[i] }))
			testgl.Same(t, holds(t, a.Filter(a.GreaterScalar(0))), slices.DeleteFunc(slices.Clone(x), func(v int32) bool { return v <= 0 }))
			testgl.Same(t, holds(t, a.Filter(a.NotEqual(a)), 0), nil)
			sums, counts := slices.Clone(x), slices.Clone(x)
			for i, p := range places {
				sums[p] += values[i]
				counts[p]++
			}
			testgl.Same(t, holds(t, a.ScatterAdd(indices, From(dev, values, 3, 1001)), h.dims()...), sums)
			testgl.Same(t, holds(t, a.ScatterAdd(indices, Fill[int32](dev, 1))), counts)
			testgl.Refused(t, a.Gather(From(dev, []int32{0, -2})).Err(), gpgpu.ErrBadArgument, "-2", graph.Shape(h.dims()).String())
			testgl.Refused(t, a.ScatterAdd(From(dev, []int32{int32(h.size())}), Fill[int32](dev, 1)).Err(), gpgpu.ErrBadArgument, "outside")
		}
		// One element's values do not disturb another's.
		sums := Zeros[float32](dev, 3).ScatterAdd(From(dev, []int32{0, 2, 1, 2}), From(dev, []float32{1e30, 1, float32(nan), 2}))
		alike(t, holds(t, sums), []float32{1e30, float32(nan), 3})
	})
}

// The places are found in words of 32 bits, many of which are empty or full.
func TestNonzeroAtAnyDensity(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		x := testgl.Whole[int32](1, 70001, 5000)
		for _, below := range []int32{1, 100, 4900, 5000} {
			want := slices.DeleteFunc(tabulate(len(x), func(i int) int32 { return int32(i) }), func(i int32) bool { return x[i] >= below })
			testgl.Same(t, holds(t, From(dev, x).LessScalar(below).Nonzero()), want)
		}
	})
}

func TestHistogram(t *testing.T) {
	typed(t, tests{"float32": histogram[float32], "uint8": histogram[uint8]})
}

func histogram[T Number](t *testing.T, dev *gpgpu.Device) {
	x := append(testgl.Whole[T](1, 5000, 256), each([]float64{0.1, 0.3, 0.7, 255}, func(v float64) T { return T(v) })...)
	if T(1)/2 != 0 {
		x[0], x[1] = T(nan), T(inf)
	}
	for _, c := range []struct {
		bins      int
		low, high float64
	}{{256, 0, 256}, {10, 0, 1}, {7, 10.5, 200}, {9, -300, 900}, {3, -9, -1}, {2, 300, 400}, {4, 0.2, 0.8}} {
		want := make([]int32, c.bins)
		for _, v := range widen(x) {
			for i := c.bins - 1; i >= 0 && v <= c.high; i-- {
				if v >= c.low+(c.high-c.low)*float64(i)/float64(c.bins) {
					want[i]++
					break
				}
			}
		}
		testgl.Same(t, holds(t, From(dev, x).Histogram(c.bins, c.low, c.high)), want)
	}
}

// Long rows are cut into runs, and a run of NaN must lose to one that has a number.
func TestTopKOfLongRows(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const width, k = 1003, 5
		x := slices.Concat(testgl.Whole[float32](1, width, 30), slices.Repeat([]float32{float32(nan)}, width))
		x[2*width-1], x[width+500] = float32(-inf), float32(-inf)
		want := byRow(x, width, func(row []float32) []int32 {
			places := tabulate(width, func(i int) int32 { return int32(i) })
			slices.SortStableFunc(places, func(i, j int32) int { return cmp.Compare(row[j], row[i]) })
			return places[:k]
		})
		values, places := From(dev, x, 2, width).TopK(k)
		testgl.Same(t, holds(t, places, 2, k), want)
		alike(t, holds(t, values), tabulate(2*k, func(i int) float32 { return x[i/k*width+int(want[i])] }))
	})
}
