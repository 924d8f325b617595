package array_test

import (
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

func open() *gpgpu.Device {
	dev, err := gpgpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	return dev
}

func Example() {
	prices := array.From(open(), []float32{98, 103, 101, 96, 107})
	gains := prices.SubScalar(100).MaximumScalar(0)
	fmt.Println(gains.Sum()) // one kernel subtracts, compares and adds
	fmt.Println(prices.RollingMean(2).ToSlice())
	// Output:
	// 11 <nil>
	// [100.5 102 98.5 101.5] <nil>
}

func ExampleArray_Along() {
	pixels := array.Range[float32](open(), 0, 1, 12).Reshape(2, 2, 3) // height, width and channels
	fmt.Println(pixels.Along(0, 1).Mean())
	fmt.Println(pixels.Sub(pixels.Along(-1).Keep().Max()).Select(array.At(0)))
	// Output:
	// [4.5 5.5 6.5]
	// [[-2. -1.  0.]
	//  [-2. -1.  0.]]
}

func ExampleRealFFT() {
	spectrum := array.RealFFT(array.From(open(), []float32{1, 2, 3, 4}))
	fmt.Println(spectrum, spectrum.RealIFFT(4))
	// Output: [10.+0.j -2.+2.j -2.+0.j] [1. 2. 3. 4.]
}

func ExampleArray_Explain() {
	x := array.From(open(), []float32{1, 2, 3}).Named("x")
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
