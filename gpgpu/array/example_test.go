package array_test

import (
	"context"
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/image2d"
)

func Example() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	prices := array.From(dev, []float32{98, 103, 101, 96, 107})
	gains := prices.SubScalar(100).MaximumScalar(0)
	fmt.Println(gains.Sum()) // one kernel subtracts, compares and adds
	fmt.Println(prices.RollingMean(2).ToSlice())
	// Output:
	// 11 <nil>
	// [100.5 102 98.5 101.5] <nil>
}

func ExampleArray_Along() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	pixels := array.Range[float32](dev, 0, 1, 12).Reshape(2, 2, 3) // height, width and channels
	fmt.Println(pixels.Along(0, 1).Mean())
	fmt.Println(pixels.Sub(pixels.Along(-1).Keep().Max()).Select(array.At(0)))
	// Output:
	// [4.5 5.5 6.5]
	// [[-2. -1.  0.]
	//  [-2. -1.  0.]]
}

func ExampleRealFFT() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	spectrum := array.RealFFT(array.From(dev, []float32{1, 2, 3, 4}))
	fmt.Println(spectrum, spectrum.RealIFFT(4))
	// Output: [10.+0.j -2.+2.j -2.+0.j] [1. 2. 3. 4.]
}

func ExampleArray_Explain() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	x := array.From(dev, []float32{1, 2, 3}).Named("x")
	diagram, err := x.MulScalar(2).Add(x).Explain()
	fmt.Print(diagram, err)
	// Output:
	// flowchart LR
	//     n0[("x<br>float32 (3)")]
	//     n1(["2"])
	//     subgraph fused["one kernel: float32 (3)"]
	//         n2["Mul"]
	//         n3["Add"]
	//     end
	//     n0 --> n2
	//     n1 --> n2
	//     n2 --> n3
	//     n0 --> n3
	// <nil>
}

func ExampleMatMul() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	a := array.From(dev, []int32{1, 2, 3, 4}, 2, 2)
	fmt.Println(array.MatMul(a, a))
	fmt.Println(array.MatMul(a, array.From(dev, []int32{1, 2, 3})).Err() != nil) // an error travels with the result
	// Output:
	// [[ 7 10]
	//  [15 22]]
	// true
}

func ExampleArray_Filter() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	x := array.From(dev, []int32{5, -2, 9, 0, -7, 3})
	fmt.Println(x.Filter(x.GreaterScalar(0)).Sort())
	// Output: [3 5 9]
}

func ExampleExpr() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	x, y := array.From(dev, []float32{3, 5}), array.From(dev, []float32{4, 12})
	fmt.Printf("%.1f\n", array.Expr[float32]("length(vec2(x, y))", array.Vars{"x": x, "y": y}))
	// Output: [ 5.0 13.0]
}

// Each step replaces the cells by their running sums.
func ExampleRead() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	m := gpgpu.Must(image2d.From(dev, []int32{1, 1, 1, 1}, 4, 1, 1))
	step := gpgpu.Must(dev.Record(func(r *gpgpu.Recorder) { array.Write(r, m, array.Read(r, m).CumSum()) }))
	if err := step.Iterate(context.Background(), 2, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(gpgpu.Must(m.ToSlice()))
	// Output: [1 3 6 10]
}
