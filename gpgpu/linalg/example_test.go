package linalg_test

import (
	"fmt"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/linalg"
)

func show(a array.Array[float32]) {
	values, err := a.ToSlice()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.3f\n", values)
}

func ExampleSolve() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	b := array.From(dev, []float32{5, 10})
	show(linalg.Solve(array.From(dev, []float32{2, 1, 1, 3}, 2, 2), b))
	show(linalg.Solve(array.From(dev, []float32{1, 2, 2, 4}, 2, 2), b))
	// Output:
	// [1.000 3.000]
	// linalg.Solve: the matrix is singular
}

// The line that is closest to four points, as its height at 0 and its slope.
func ExampleLeastSquares() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	x, y := array.From(dev, []float32{0, 1, 2, 3}), array.From(dev, []float32{1, 3, 4, 8})
	show(linalg.LeastSquares(array.Stack(1, x.Filled(1), x), y))
	// Output: [0.700 2.200]
}

func ExampleSymEigen() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	values, vectors := linalg.SymEigen(array.From(dev, []float32{2, 1, 1, 2}, 2, 2))
	show(values)
	show(vectors.Abs()) // each may have either sign
	// Output:
	// [1.000 3.000]
	// [0.707 0.707 0.707 0.707]
}

func ExampleNewCholesky() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	f := linalg.NewCholesky(array.From(dev, []float32{4, 2, 2, 10}, 2, 2))
	defer f.Free()
	show(f.L())
	show(f.Solve(array.From(dev, []float32{8, 22})))
	// Output:
	// [2.000 0.000 1.000 3.000]
	// [1.000 2.000]
}

// The second row is twice the first, so the matrix has rank 1.
func ExampleSVD() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	_, values, _ := linalg.SVD(array.From(dev, []float32{3, 4, 6, 8}, 2, 2))
	show(values)
	// Output: [11.180 0.000]
}
