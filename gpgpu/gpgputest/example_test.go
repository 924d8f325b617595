package gpgputest_test

import (
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/image2d"
)

// This kernel was meant to wrap around at the edge, and lacks layout(wrap).
func ExampleCompare() {
	dev, err := gpgpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = dev.Close() }()
	rotate, err := dev.Compile("rotate.glsl", "inout int u; void main() { u = near(u, 1, 0); }")
	if err != nil {
		log.Fatal(err)
	}
	u, err := image2d.Alloc[int32](dev, 3, 2, 1)
	if err != nil {
		log.Fatal(err)
	}
	cells := []int32{1, 2, 3, 4, 5, 6}
	if err := u.CopyFromCPU(cells); err != nil {
		log.Fatal(err)
	}
	if err := rotate.Run(gpgpu.Args{"u": u}); err != nil {
		log.Fatal(err)
	}

	fmt.Println(gpgputest.Compare(u, 0, func(x, y, _ int) float64 { return float64(cells[3*y+(x+1)%3]) }))
	// Output: cell (2, 0) is 3, want 1 within 0; 2 of 6 cells differ
}
