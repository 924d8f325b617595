package array

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

func TestMatMul(t *testing.T) {
	typed(t, tests{"float32": matMul[float32], "float64": matMul[float64], "int8": matMul[int8]})
}

// Small whole numbers make every sum exact, in any order.
func matMul[T Number](t *testing.T, dev *gpgpu.Device) {
	for _, d := range [][3]int{{1, 1, 1}, {5, 3, 7}, {33, 17, 35}, {130, 64, 129}, {2, 70003, 3}, {32, 8195, 32}, {250, 70, 13}, {7, 1003, 6}, {383, 1100, 510}} {
		m, k, n := d[0], d[1], d[2]
		x, y := testgl.Whole[T](1, m*k, 9), testgl.Whole[T](2, k*n, 9)
		// A division leaves NaN in the padding of floats.
		a, b := From(dev, x, m, k).Div(From(dev, slices.Repeat([]T{1}, m*k), m, k)), From(dev, y, k, n)
		want := tabulate(m*n, func(i int) (sum T) {
			for j := range k {
				sum += x[i/n*k+j] * y[j*n+i%n]
			}
			return sum
		})
		testgl.Same(t, holds(t, MatMul(a, b), m, n), want)
		if k == 17 {
			testgl.Same(t, holds(t, MatMul(From(dev, x[:k]), b), n), want[:n])
			testgl.Same(t, holds(t, MatMul(a, b.Slice(1, 0, 1).Reshape(-1)), m), transposed(want, matrix(m, n))[:m])
		}
	}
}

// Windows resets a device whose launch takes two seconds.
func TestLargeWorkIsCutIntoLaunches(t *testing.T) {
	for _, path := range testgl.Devices(t)[0].Info().Paths {
		dev := testgl.Open(t, gpgpu.WithPath(path))
		const m, k, n = 390, 70, 259
		x, y := testgl.Whole[float32](1, m*k, 9), testgl.Whole[float32](2, k*n, 9)
		graphOf(t, dev).LaunchWork = m * n / 2
		testgl.Same(t, holds(t, MatMul(From(dev, x, m, k), From(dev, y, k, n)).CumSum().Along(1).Max()), byRow(x, k, func(row []float32) []float32 {
			var sum float32
			for i, v := range y {
				sum += row[i/n] * v
			}
			return []float32{sum}
		}))
	}
}

func TestArranging(t *testing.T) {
	typed(t, tests{"float32": arranging[float32], "float64": arranging[float64]})
}

func arranging[T Float](t *testing.T, dev *gpgpu.Device) {
	for _, h := range append(slices.Clone(shapes[5:]), matrix(67, 193), matrix(1, 9)) {
		x := testgl.Bits[T](1, h.size())
		a := From(dev, x, h.dims()...)
		testgl.Same(t, holds(t, a.Transpose(), h.columns, h.rows), transposed(x, h))
		testgl.Same(t, holds(t, a.Reshape(-1).Reshape(h.columns, -1).Reshape(h.rows, h.columns)), x)
		testgl.Same(t, holds(t, a.Slice(1, 1, h.columns), h.rows, h.columns-1), byRow(x, h.columns, func(row []T) []T { return row[1:] }))
		testgl.Same(t, holds(t, Concat(0, a.Slice(0, 1, h.rows), a.Slice(0, 0, 0), a), 2*h.rows-1, h.columns), slices.Concat(x[h.columns:], x))
		testgl.Same(t, holds(t, Concat(-1, a, a.Slice(1, 0, 1))), byRow(x, h.columns, func(row []T) []T { return append(slices.Clone(row), row[0]) }))
	}
	testgl.Same(t, holds(t, Kron(From(dev, []T{1, 2, 3, 4}, 2, 2), From(dev, []T{1, 10, 100, 2, 20, 200}, 2, 3)), 4, 6),
		[]T{1, 10, 100, 2, 20, 200, 2, 20, 200, 4, 40, 400, 3, 30, 300, 4, 40, 400, 6, 60, 600, 8, 80, 800})
}

func TestConvolve(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range [][2]shape{
			{vector(9), vector(4)}, {vector(3), vector(7)}, {matrix(4, 21), vector(3)}, {matrix(13, 10), matrix(3, 4)},
			{vector(5), vector(70001)}, {matrix(71, 70), matrix(70, 69)}, {vector(4999), vector(531)}, {matrix(3, 1100), matrix(2, 25)},
		} {
			h, g := c[0], c[1]
			x, w := testgl.Whole[float32](1, h.size(), 9), testgl.Whole[float32](2, g.size(), 9)
			full, fullShape := make([]float32, (h.rows+g.rows-1)*(h.columns+g.columns-1)), h.withColumns(h.columns+g.columns-1)
			for i := range x {
				for j := range w {
					full[(i/h.columns+j/g.columns)*fullShape.columns+i%h.columns+j%g.columns] += x[i] * w[j]
				}
			}
			for mode, r := range map[ConvolveMode][4]int{
				Full:  {0, 0, h.rows + g.rows - 1, fullShape.columns},
				Same:  {(g.rows - 1) / 2, (g.columns - 1) / 2, h.rows, h.columns},
				Valid: {g.rows - 1, g.columns - 1, h.rows - g.rows + 1, max(0, h.columns-g.columns+1)},
			} {
				got := From(dev, x, h.dims()...).Convolve(From(dev, w, g.dims()...), mode)
				alike(t, holds(t, got, shape{r[2], r[3], h.matrix}.dims()...), tabulate(r[2]*r[3], func(i int) float32 {
					return full[(r[0]+i/r[3])*fullShape.columns+r[1]+i%r[3]]
				}))
			}
		}
	})
}

func TestConvolveAlongAxes(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const height, width, channels = 7, 9, 3
		x, w := testgl.Whole[float32](1, height*width*channels, 9), testgl.Whole[float32](2, 2*3, 9)
		photo, weights := From(dev, x, height, width, channels), From(dev, w, 2, 3)
		want := tabulate((height-1)*(width-2)*channels, func(i int) (sum float32) {
			row, column := i/channels/(width-2), i/channels%(width-2)
			for j, weight := range w {
				sum += weight * x[((row+1-j/3)*width+column+2-j%3)*channels+i%channels]
			}
			return sum
		})
		alike(t, holds(t, photo.Along(0, 1).Convolve(weights, Valid), height-1, width-2, channels), want)
		alike(t, holds(t, photo.Along(-2, 0).Convolve(weights.Transpose(), Valid), height-1, width-2, channels), want)
		alike(t, holds(t, photo.Along(0).Convolve(From(dev, []float32{1, -1}), Valid), height-1, width, channels),
			tabulate((height-1)*width*channels, func(i int) float32 { return x[i+width*channels] - x[i] }))
		testgl.Refused(t, photo.Along(0).Convolve(weights, Same).Err(), gpgpu.ErrBadArgument, "(2, 3)", "each of the 1")
	})
}

func TestConvolveMeetsNoPadding(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const length, taps = 1100, 41
		weights := Zeros[float32](dev, taps).Set(Fill(dev, float32(inf)), At(20))
		testgl.Same(t, holds(t, Fill[float32](dev, 1, length).Convolve(weights, Full)), tabulate(length+taps-1, func(i int) float32 {
			return map[bool]float32{true: float32(inf)}[i >= 20 && i < 20+length]
		}))
	})
}

func fourier(x []complex128) []complex128 {
	n := len(x)
	if n == 1 {
		return x
	}
	var halves [2][]complex128
	for i, v := range x {
		halves[i%2] = append(halves[i%2], v)
	}
	even, odd, out := fourier(halves[0]), fourier(halves[1]), make([]complex128, n)
	for k := range n / 2 {
		w := cmplx.Rect(1, -2*math.Pi*float64(k)/float64(n)) * odd[k]
		out[k], out[k+n/2] = even[k]+w, even[k]-w
	}
	return out
}

func TestFFT(t *testing.T) { typed(t, tests{"float32": ffts[float32], "float64": ffts[float64]}) }

func ffts[T Float](t *testing.T, dev *gpgpu.Device) {
	sizes := []shape{vector(1), vector(8), vector(4096), vector(1 << 18), matrix(3, 32), matrix(32, 512), matrix(2048, 32), matrix(4, 2)}
	if epsilon[T]() == epsilon[float32]() { // more lengths of columns, in one pass and in two
		sizes = append(sizes, matrix(128, 32), matrix(64, 512), matrix(4096, 32))
	}
	for _, h := range sizes {
		x, y := testgl.Uniform[T](1, h.size(), -1, 1), testgl.Uniform[T](2, h.size(), -1, 1)
		want := make([]complex128, h.size())
		for i := range want {
			want[i] = complex(float64(x[i]), float64(y[i]))
		}
		original, forward, inverse := slices.Clone(want), FFT[T], IFFT[T]
		for row := range slices.Chunk(want, h.columns) {
			copy(row, fourier(row))
		}
		if h.matrix && h.rows != 3 {
			forward, inverse = FFT2[T], IFFT2[T]
			for c := range h.columns {
				column := make([]complex128, h.rows)
				for r := range column {
					column[r] = want[r*h.columns+c]
				}
				for r, v := range fourier(column) {
					want[r*h.columns+c] = v
				}
			}
		}
		re, im := From(dev, x, h.dims()...), From(dev, y, h.dims()...)
		for i, step := range []func(re, im Array[T]) (Array[T], Array[T]){forward, inverse} {
			re, im = step(re, im)
			gotRe, gotIm := holds(t, re, h.dims()...), holds(t, im)
			var miss, size float64
			for j, w := range [][]complex128{want, original}[i] {
				miss, size = math.Hypot(miss, cmplx.Abs(w-complex(float64(gotRe[j]), float64(gotIm[j])))), math.Hypot(size, cmplx.Abs(w))
			}
			if !(miss <= float64(i+1)*math.Log2(float64(h.size()))*epsilon[T]()*size) {
				t.Fatalf("shape %v, step %d: the error is %.1fε", h, i, miss/size/epsilon[T]())
			}
		}
	}
}

// A device with work groups would never run the portable kernels on arrays as large as these.
func TestTunedAndPortableKernelsMatchPlainGo(t *testing.T) {
	const rows, inner, columns = 35, 5003, 33
	x, y := testgl.Bits[int32](1, rows*inner), testgl.Bits[int32](2, inner*columns)
	running := byRow(x, inner, func(row []int32) []int32 {
		var sum int32
		return each(row, func(v int32) int32 { sum += v; return sum })
	})
	order := byRow(x[:3*inner], inner, func(row []int32) []int32 {
		indices := tabulate(inner, func(i int) int32 { return int32(i) })
		slices.SortStableFunc(indices, func(i, j int32) int { return cmp.Compare(row[i], row[j]) })
		return indices
	})
	product := tabulate(rows*columns, func(i int) (sum int32) {
		for j := range inner {
			sum += x[i/columns*inner+j] * y[j*columns+i%columns]
		}
		return sum
	})
	for name, tuned := range map[string]bool{"portable": false, "tuned": true} {
		t.Run(name, func(t *testing.T) {
			dev := testgl.Open(t)
			if all := testgl.Devices(t); tuned && !graphOf(t, all[len(all)-1]).Tuned {
				t.Skip("the device has no work groups that tuned kernels could use")
			}
			graphOf(t, dev).Tuned = tuned
			a, b := From(dev, x, rows, inner), From(dev, y, inner, columns)
			testgl.Same(t, holds(t, a.MaxAlong(1)), byRow(x, inner, func(row []int32) []int32 { return []int32{slices.Max(row)} }))
			testgl.Same(t, holds(t, a.CumSum()), running)
			testgl.Same(t, holds(t, a.Slice(0, 0, 3).ArgSort()), order)
			testgl.Same(t, holds(t, a.Reshape(rows*inner).Sort()), slices.Sorted(slices.Values(x)))
			testgl.Same(t, holds(t, a.Transpose()), transposed(x, matrix(rows, inner)))
			testgl.Same(t, holds(t, MatMul(a, b)), product)
		})
	}
}
