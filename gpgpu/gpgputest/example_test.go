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
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	rotate := gpgpu.Must(dev.Compile("rotate.glsl", "inout int u; void main() { u = near(u, 1, 0); }"))
	cells := []int32{1, 2, 3, 4, 5, 6}
	u := gpgpu.Must(image2d.From(dev, cells, 3, 2, 1))
	if err := rotate.Run(gpgpu.Args{"u": u}); err != nil {
		log.Fatal(err)
	}

	fmt.Println(gpgputest.Compare(u, 0, func(x, y, _ int) float64 { return float64(cells[3*y+(x+1)%3]) }))
	// Output: cell (2, 0) is 3, want 1 within 0; 2 of 6 cells differ
}
