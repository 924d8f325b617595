package array

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/test/testgl"
)

func TestMaking(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		testgl.Same(t, holds(t, Eye[uint8](dev, 2, 3, 1).Not(), 2, 3), []uint8{255, 254, 255, 255, 255, 254})
		testgl.Same(t, holds(t, Concat(0, Linspace[float32](dev, 0.1, 1.1, 3), Linspace[float32](dev, 7, 9, 1))), []float32{0.1, 0.6, 1.1, 7})
		grids := Meshgrid(Range[int32](dev, 0, 10, 2), Range[int32](dev, 1, 1, 3))
		a := grids[0].Add(grids[1])
		testgl.Same(t, holds(t, Stack(0, a.Tril(0), a.Triu(1)), 2, 2, 3), []int32{1, 0, 0, 11, 12, 0, 0, 2, 3, 0, 0, 13})
		testgl.Same(t, holds(t, Concat(0, a.Diagonal(1), a.Diagonal(-1), a.Diagonal(9), a.Along(1).Unstack()[2])), []int32{2, 13, 11, 3, 13})
		testgl.Same(t, holds(t, a.NewAxis(-1).Along(2).MoveTo(0).Along().Squeeze(), 2, 3), []int32{1, 2, 3, 11, 12, 13})

		dice := holds(t, Integers(dev, 1, -1, 5, 60000).AddScalar(1).BinCount(0), 6)
		if slices.Min(dice) < 9600 || slices.Max(dice) > 10400 {
			t.Errorf("the faces of a die came %v times", dice)
		}
		order := holds(t, Permutation(dev, 1, 200))
		if testgl.Same(t, slices.Sorted(slices.Values(order)), tabulate(200, func(i int) int32 { return int32(i) })); slices.IsSorted(order[:10]) {
			t.Errorf("the permutation is %v", order)
		}
	})
}

func TestBroadcastTogether(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		both := Broadcast(From(dev, []int32{1, 2}, 2, 1), From(dev, []int32{7, 8, 9}))
		testgl.Same(t, holds(t, both[0], 2, 3), []int32{1, 1, 1, 2, 2, 2})
		testgl.Same(t, holds(t, both[1], 2, 3), []int32{7, 8, 9, 7, 8, 9})
	})
}

func TestIndexingAlongAxes(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a := From(dev, []int32{5, 0, 5, -2, 7, 0}, 2, 3)
		testgl.Same(t, holds(t, a.Along(0).Pick(a.Along(0).ArgSort())), holds(t, a.Along(0).Sort()))
		top, places := a.Along(0).TopK(1)
		testgl.Same(t, holds(t, Concat(0, top, places), 2, 3), []int32{5, 7, 5, 0, 1, 0})
		testgl.Same(t, holds(t, a.Along(0).RollingMax(2), 1, 3), []int32{5, 7, 5})
		testgl.Same(t, holds(t, a.Along(1).Filter(From(dev, []uint8{9, 0, 1})), 2, 2), []int32{5, 5, -2, 0})
		testgl.Same(t, holds(t, a.Along(0).RepeatEach(From(dev, []int32{0, 2})), 2, 3), []int32{-2, 7, 0, -2, 7, 0})
		testgl.Same(t, holds(t, a.SetWhere(a.EqualScalar(0), From(dev, []int32{8, 9}))), []int32{5, 8, 5, -2, 7, 9})
		lower := FromBools(dev, []bool{true, false}).Not()
		testgl.Same(t, holds(t, Concat(0, a.Filter(lower), a.SetWhere(lower, Fill[int32](dev, 1))), 3, 3), []int32{-2, 7, 0, 5, 0, 5, 1, 1, 1})
		testgl.Same(t, holds(t, a.Set(Fill[int32](dev, 9), At(0), At(1)).Select(Ellipsis(), At(1)), 2), []int32{9, 7})
		testgl.Same(t, holds(t, a.Nonzero(), 4, 2), []int32{0, 0, 0, 2, 1, 0, 1, 1})
		d := a.Unique()
		testgl.Same(t, holds(t, Stack(0, d.Values, d.Counts, d.First), 3, 4), []int32{-2, 0, 5, 7, 1, 2, 2, 1, 3, 1, 0, 4})
		testgl.Same(t, holds(t, d.Inverse, 2, 3), []int32{2, 1, 2, 0, 3, 1})
		testgl.Same(t, holds(t, Concat(0, d.Values.SearchSorted(a, Left), d.Values.SearchSorted(a, Right))), []int32{2, 1, 2, 0, 3, 1, 3, 2, 3, 1, 4, 2})
		testgl.Same(t, holds(t, a.In(From(dev, []int32{6, 0, -2})), 2, 3), []uint8{0, 1, 0, 1, 0, 1})
	})
}

func TestBatchedProducts(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range []struct{ left, right, m, k, n int }{{3, 3, 9, 6, 10}, {1, 2, 130, 19, 33}, {3, 1, 5, 4, 9}, {400, 400, 3, 3, 3}} {
			x, y, batch := testgl.Whole[float32](1, c.left*c.m*c.k, 9), testgl.Whole[float32](2, c.right*c.k*c.n, 9), max(c.left, c.right)
			got := MatMul(From(dev, x, c.left, c.m, c.k), From(dev, y, 1, c.right, c.k, c.n))
			alike(t, holds(t, got.AddScalar(0), 1, batch, c.m, c.n), tabulate(batch*c.m*c.n, func(i int) (sum float32) {
				for j, b := 0, i/c.n/c.m; j < c.k; j++ {
					sum += x[(b%c.left*c.m+i/c.n%c.m)*c.k+j] * y[(b%c.right*c.k+j)*c.n+i%c.n]
				}
				return sum
			}))
		}
		a := Range[float32](dev, 0, 1, 12).Reshape(2, 3, 2)
		testgl.Same(t, holds(t, TensorDot(a.Along(2, 0), a.Along(0, 2)), 3, 3), []float32{61, 89, 117, 89, 133, 177, 117, 177, 237})
		testgl.Same(t, holds(t, a.Convolve(From(dev, []float32{1, 10}, 2, 1), Valid), 2, 2, 2), []float32{2, 13, 24, 35, 68, 79, 90, 101})
	})
}

// slowFourier transforms data, which has a shape, along one axis.
func slowFourier(data []complex128, shape []int, axis int) []complex128 {
	n, inner, made := shape[axis], graph.Shape(shape[axis+1:]).Size(), make([]complex128, len(data))
	for i := range made {
		k := i / inner % n
		for j := range n {
			made[i] += data[i+(j-k)*inner] * cmplx.Rect(1, -2*math.Pi*float64(j*k%n)/float64(n))
		}
	}
	return made
}

func TestFFTOfAnyLength(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range []struct{ shape, axes []int }{{[]int{930}, []int{-1}}, {[]int{2, 37, 3}, []int{-2}}, {[]int{15, 3, 14}, []int{-1, -3}}, {[]int{2100}, []int{-1}}, {[]int{2100, 3}, []int{-2}}, {[]int{3000}, []int{-1}}} {
			x := testgl.Uniform[float32](1, graph.Shape(c.shape).Size(), -1, 1)
			a, want := From(dev, x, c.shape...), make([]complex128, len(x))
			for i, v := range x {
				want[i] = complex(float64(v), -float64(v))
			}
			for _, axis := range c.axes {
				want = slowFourier(want, c.shape, len(c.shape)+axis)
			}
			// A large batch takes other kernels than one transform.
			spectrum, batch := Complex[float32]{a, a.Neg()}.FFT(c.axes...), a.Tile(append([]int{1 + 1<<15/len(x)}, slices.Repeat([]int{1}, len(c.shape))...)...)
			for _, z := range []Complex[float32]{spectrum, Complex[float32]{batch, batch.Neg()}.FFT(c.axes...)} {
				got, err := z.ToSlice()
				testgl.Must(t, err)
				var miss, size float64
				for i, w := range want {
					miss, size = math.Hypot(miss, cmplx.Abs(got[len(got)-len(want)+i]-w)), math.Hypot(size, cmplx.Abs(w))
				}
				if !(miss <= 3*math.Log2(37)*0x1p-23*size) {
					t.Errorf("%v in %d elements: the error is %.1fε", c, len(got), miss/size/0x1p-23)
				}
			}
			testgl.Close(t, holds(t, spectrum.IFFT(c.axes...).Re, c.shape...), x, 2e-6)
			testgl.Close(t, holds(t, RealFFT(a, c.axes...).RealIFFT(c.shape[len(c.shape)+c.axes[len(c.axes)-1]], c.axes...), c.shape...), x, 2e-6)
		}
		if got, err := RealFFT(From(dev, []float32{1, 2, 3, 4})).ToSlice(); err != nil || !slices.Equal(got, []complex128{10, -2 + 2i, -2}) {
			t.Errorf("the transform is %v, %v", got, err)
		}
		testgl.Same(t, holds(t, Frequencies[float32](dev, 4, 0.5)), []float32{0, 0.5, -1, -0.5})
	})
}

func TestImagesAndVolumesHaveAxes(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		cells := testgl.Bits[uint8](1, 5*2*3*6)
		picture := FromCells(testgl.Image(t, dev, 30, 2, 3, cells))
		testgl.Same(t, holds(t, picture, 2, 30, 3), cells)
		m, err := picture.Along(2).Flip().Image()
		testgl.Must(t, err)
		testgl.Same(t, testgl.Cells(t, m), tabulate(len(cells), func(i int) uint8 { return cells[i+2-2*(i%3)] }))
		for _, channels := range []int{1, 6} {
			a := FromCells(testgl.Volume(t, dev, image3d.Point{X: 5, Y: 2, Z: 18 / channels}, channels, cells))
			testgl.Same(t, holds(t, a, []int{18 / channels, 2, 5, channels}[:min(4, 2+channels)]...), cells)
			volume, err := a.Not().Not().Volume()
			testgl.Must(t, err)
			testgl.Same(t, testgl.Voxels(t, volume), cells)
		}
		k := testgl.Kernel(t, dev, "in uvec3 picture; layout(volume) in uint block; out uint sum; void main() { sum = picture.b + at(block, 2, cell.x, cell.y); }")
		sums := testgl.Image(t, dev, 30, 2, 1, make([]uint8, 60))
		testgl.Must(t, k.Run(gpgpu.Args{"picture": picture, "block": picture, "sum": sums}))
		testgl.Same(t, testgl.Cells(t, sums), tabulate(60, func(i int) uint8 { return 2 * cells[3*i+2] }))
	})
}

func TestEmptyArraysOfAnyRank(t *testing.T) {
	dev := testgl.Devices(t)[0]
	a, none := Zeros[float32](dev, 2, 0, 3), From[int32](dev, nil)
	for _, b := range []Array[float32]{
		a.Along(1).Flip(), a.Along(1).Roll(3), a.Along(1).Take(none), a.Along(2).Sort(), a.Along(1).Diff(), a.Along(2).Keep().Std(1), a.Tile(2, 2, 2),
		a.Along(0).Median(), a.Along(1).Put(none, Fill[float32](dev, 1)), a.Unique().Values, MatMul(a, Zeros[float32](dev, 3, 4)), RealFFT(a, 0, 1, 2).Re, a.Along(2).CumProd(),
		a.Select(At(1), Span(3, 9)), a.Along(1).Windows(2), a.Along(0).RepeatEach(From(dev, []int32{1, 2})), Linspace[float32](dev, 0, 1, 0),
	} {
		testgl.Same(t, holds(t, b), nil)
	}
	alike(t, holds(t, Stack(0, a.Along().Prod(), a.Along().Median(), a.Along().Variance(0), a.Along().Norm(2))), []float32{1, float32(nan), float32(nan), 0})
	testgl.Same(t, holds(t, a.Along(1).Pad(1, 0, 4), 2, 1, 3), []float32{4, 4, 4, 4, 4, 4})
	testgl.Same(t, holds(t, none.BinCount(2)), []int32{0, 0})
}

func TestRefusalsOfAnyRank(t *testing.T) {
	dev := testgl.Devices(t)[0]
	a, far := Zeros[float32](dev, 2, 3, 4), From(dev, []int32{0, -4})
	_, item := a.Item()
	_, image := a.NewAxis(0).Image()
	for mentions, err := range map[string]error{
		"(2, 3, 4)|(3, 1, 1)": a.Add(Zeros[float32](dev, 3, 1, 1)).Err(), "(2, 3, 4)|(5, 4, 2)": MatMul(a, Zeros[float32](dev, 5, 4, 2)).Err(),
		"axis -4": a.Along(-4).Sum().Err(), "twice": a.Along(1, -2).Sum().Err(), "one axis": a.Along(0, 1).Sort().Err(), "SkipNaN": a.Along(0).SkipNaN().Sort().Err(),
		"[1 0]": a.Permute(1, 0).Err(), "index 3|axis 1": a.Select(All(), At(3)).Err(), "step": a.Select(All().Step(0)).Err(), "4 indices": a.Select(make([]Index, 4)...).Err(),
		"index -4|axis 1": a.Along(1).Take(far).Err(), "(2, 3, 4)|(3, 4)": a.Set(a, At(0)).Err(), "(2)|axis 1": a.Along(1).Filter(far.LessScalar(0)).Err(),
		"negative": a.Along(0).RepeatEach(far).Err(), "-4": far.BinCount(0).Err(), "24 elements": item, "(1, 2, 3, 4)": image, "1.5": a.Along().Quantiles(1.5).Err(),
		"9 axes": a.Reshape(1, 1, 1, 1, 1, 2, 3, 4).NewAxis(0).Err(), "picks 0|(3)": a.SetWhere(a.LessScalar(0), Zeros[float32](dev, 3)).Err(),
		"(2, 3, 4)|(3, 2, 4)": Stack(0, a, a.Permute(1, 0, 2)).Err(), "4 or 5, not 9": RealFFT(a, -1).RealIFFT(9, -1).Err(), "several axes": RealFFT(a).Err(), "name those": Complex[float32]{a, a}.IFFT().Err(),
		"too large": a.Tile(1<<15, 1<<15).Err(),
		"backward":  a.Select(Span(1, 0).Step(-1)).Err(), "only one": a.Reshape(-1, -1).Err(), "Keep": a.Along(1).Pick(a.Along(1).ArgMax()).Err(),
		"not 1 long": a.Along(0).Squeeze().Err(), "from 3 up to 3": Integers(dev, 1, 3, 3, 1).Err(), "vector": a.SearchSorted(a, Left).Err(),
	} {
		testgl.Refused(t, err, gpgpu.ErrBadArgument, strings.Split(mentions, "|")...)
	}
}

func TestPrinting(t *testing.T) {
	dev := testgl.Devices(t)[0]
	a := From(dev, []float32{1, -2.5, 30, float32(nan)}, 2, 2)
	for got, want := range map[fmt.Stringer]string{
		a: "[[ 1.  -2.5]\n [30.   nan]]", a.GreaterScalar(0): "[[ True False]\n [ True False]]", a.Along().SkipNaN().Sum(): "28.5",
		Range[int32](dev, 0, 1, 2000): "[   0    1    2 ... 1997 1998 1999]", FromComplex[float32](dev, []complex64{1 + 2i, -0.5i}): "[1.+2.j  0.-0.5j]",
		a.Reshape(3): "<array.Reshape: the shape (2, 2) has 4 elements, which do not fill (3)>", ToHalf(a.Select(At(0))): "[ 1.  -2.5]",
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got\n%v\nwant\n%s", got, want)
		}
	}
	if got := fmt.Sprintf("%.2f", a.Select(At(0))); got != "[ 1.00 -2.50]" {
		t.Errorf("with two digits it is %s", got)
	}
}
