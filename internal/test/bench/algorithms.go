package main

import (
	"errors"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/texel/texel/gpgpu/array"
)

// runningSums returns the sum of the first i elements at each i, from 0 to len(x).
func runningSums(x []float32) []float64 {
	sums := make([]float64, len(x)+1)
	for i, v := range x {
		sums[i+1] = sums[i] + float64(v)
	}
	return sums
}

func total(b *bench) timing {
	x := random[float32](1, side*side, 0, 1)
	a := from(b, x)
	var got float32
	seconds := b.time(20, func() (err error) {
		got, err = a.Sum()
		return err
	})
	var want float64
	for _, v := range x {
		want += float64(v)
	}
	check([]float32{got}, 1e-6, func(int) float64 { return want })
	return timing{texel: seconds}
}

func prefix(b *bench) timing {
	x := random[float32](1, side*side, 0, 1)
	seconds, got := timeArray(b, 10, from(b, x).CumSum)
	sums := runningSums(x)
	check(got, 2e-6, func(i int) float64 { return sums[i+1] })
	return timing{texel: seconds}
}

func rolling(b *bench) timing {
	const window = 240
	x := random[float32](1, side*side, 0, 1)
	a, sums := from(b, x), runningSums(x)
	seconds, got := timeArray(b, 10, func() array.Array[float32] { return a.RollingMean(window) })
	check(got, 1e-6, func(i int) float64 { return (sums[i+window] - sums[i]) / window })
	return timing{texel: seconds}
}

func transpose(b *bench) timing {
	x := random[float32](1, side*side, 0, 1)
	seconds, got := timeArray(b, 10, from(b, x, side, side).Transpose)
	check(got, 0, func(i int) float64 { return float64(x[i%side*side+i/side]) })
	return timing{texel: seconds}
}

func matMul(n int, againstGo bool) func(*bench) timing {
	return func(b *bench) (t timing) {
		x, y := random[float32](1, n*n, 0, 1), random[float32](2, n*n, 0, 1)
		ax, ay := from(b, x, n, n), from(b, y, n, n)
		var got []float32
		t.texel, got = timeArray(b, 2, func() array.Array[float32] { return array.MatMul(ax, ay) })

		// Freivalds's check: the product and its factors must do the same to a random vector.
		times := func(m []float32, v []float64) []float64 {
			out := make([]float64, n)
			for i, e := range m {
				out[i/n] += float64(e) * v[i%n]
			}
			return out
		}
		v := random[float64](3, n, 0, 1)
		want := times(x, times(y, v))
		check(times(got, v), 2e-6, func(i int) float64 { return want[i] })
		if general := func(data []float32) blas32.General { return blas32.General{Rows: n, Cols: n, Stride: n, Data: data} }; againstGo {
			t.peer = median(func() { blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, general(x), general(y), 0, general(got)) })
		}
		return t
	}
}

func sortKeys(b *bench) timing {
	x := random[float32](1, 1<<26, 0, 1)
	seconds, got := timeArray(b, 3, from(b, x).Sort)
	fingerprint := func(keys []float32) (sum uint64) {
		for _, key := range keys {
			h := uint64(math.Float32bits(key)) * 0x9e3779b97f4a7c15
			sum += h * (h >> 29)
		}
		return sum
	}
	if !slices.IsSorted(got) || fingerprint(got) != fingerprint(x) {
		must(errors.New("the keys are not the input in order"))
	}
	return timing{texel: seconds}
}

func fft(b *bench) timing {
	const n = 4096
	x, y := random[float32](1, n*n, -1, 1), random[float32](2, n*n, -1, 1)
	ax, ay := from(b, x, n, n), from(b, y, n, n)
	var im array.Array[float32]
	seconds, gotRe := timeArray(b, 20, func() (re array.Array[float32]) {
		im.Free()
		re, im = array.FFT2(ax, ay)
		return re
	})
	defer im.Free()
	gotIm := value(im.ToSlice())

	z := make([]complex128, n*n)
	for i := range z {
		z[i] = complex(float64(x[i]), float64(y[i]))
	}
	for range 2 { // each pass transforms the rows, and transposes
		turned := make([]complex128, n*n)
		parallel(n, func(from, to int) {
			for row := from; row < to; row++ {
				for column, v := range fourier.CoefficientsRadix2(z[row*n:][:n]) {
					turned[column*n+row] = v
				}
			}
		})
		z = turned
	}
	misses := make([]float64, n*n)
	for i := range z {
		misses[i] = cmplx.Abs(z[i]-complex(float64(gotRe[i]), float64(gotIm[i]))) / n
	}
	check(misses, 1e-5, func(int) float64 { return 0 })
	return timing{texel: seconds}
}
