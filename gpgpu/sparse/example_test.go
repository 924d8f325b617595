package sparse_test

import (
	"context"
	"fmt"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/sparse"
)

func ExampleCG() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	m := gpgpu.Must(sparse.FromTriplets(dev, 3, 3, []int{0, 1, 2, 0, 2}, []int{0, 1, 2, 2, 0}, []float32{4, 2, 4, -1, -1}))
	s := gpgpu.Must(sparse.CG(context.Background(), m.MatMul, array.From(dev, []float32{1, 4, 11}), nil))
	fmt.Printf("%.3f\n", gpgpu.Must(s.X.ToSlice()))
	// Output: [1.000 2.000 3.000]
}

// A plate that is heated evenly and held at 0 on its left and right.
func ExamplePoisson() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	s := gpgpu.Must(sparse.Poisson(context.Background(), array.Fill[float32](dev, -2, 64, 5), nil, array.Clamp, array.Zero))
	fmt.Printf("%.2f\n", gpgpu.Must(s.X.Slice(0, 0, 1).ToSlice()))
	// Output: [5.00 8.00 9.00 8.00 5.00]
}

// One implicit step of heat along a rod finds the u for which u - laplace(u) is the old temperature.
func ExampleStencil() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	k := gpgpu.Must(dev.Compile("implicit.glsl", `#include <difference.glsl>
		layout(clamp) in float u;
		out float old;
		void main() { old = u - laplace(u); }`))
	s := gpgpu.Must(sparse.CG(context.Background(), sparse.Stencil[float32](k, "u", "old", nil), array.From(dev, []float32{0, 8, 0}), nil))
	fmt.Printf("%.2f\n", s.X)
	// Output: [2.00 4.00 2.00]
}
