package gpgpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Heat spreads along a rod.
func Example() {
	dev, err := gpgpu.Open()
	check(err)
	defer func() { check(dev.Close()) }()

	temperatures := []float32{0, 0, 16, 0, 0}
	rod, err := image2d.Alloc[float32](dev, len(temperatures), 1, 1)
	check(err)
	check(rod.CopyFromCPU(temperatures))

	heat, err := dev.Compile("heat.glsl", `
		inout float u;
		uniform float rate;
		void main() { u += rate * (near(u, -1, 0) + near(u, 1, 0) - 2.0 * u); }`)
	check(err)
	check(heat.Iterate(context.Background(), 2, gpgpu.Args{"u": rod, "rate": 0.25}))

	check(rod.CopyToCPU(temperatures))
	fmt.Println(temperatures)
	// Output: [1 4 6 4 1]
}

func ExampleStreamChunks() {
	dev, err := gpgpu.Open()
	check(err)
	defer func() { check(dev.Close()) }()
	differences, err := dev.Compile("differences.glsl", "in int a; out int b; void main() { b = a - near(a, -1, 0); }")
	check(err)
	blocks := func(yield func(gpgpu.Chunk[int16], error) bool) {
		for _, block := range [][]int16{{1, 4, 9, 16}, {5, 3}} {
			if !yield(gpgpu.Chunk[int16]{Cells: block}, nil) {
				return
			}
		}
	}
	for result, err := range gpgpu.StreamChunks[int16, int32](context.Background(), differences, blocks, nil) {
		check(err)
		fmt.Println(result.Cells)
	}
	// Output:
	// [0 3 5 7]
	// [0 -2]
}
