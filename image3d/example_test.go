package image3d_test

import (
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image3d"
)

// Heat spreads for one step from the middle of a cube.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	dev, err := gpgpu.Open()
	check(err)
	defer func() { _ = dev.Close() }()
	cube, err := image3d.Alloc[float32](dev, 3, 3, 3, 1)
	check(err)
	check(cube.CopyBoxFromCPU(image3d.Box{Min: image3d.Pt(1, 1, 1), Max: image3d.Pt(2, 2, 2)}, []float32{80}))

	heat, err := dev.Compile("heat.glsl", `#include <difference.glsl>
		layout(volume) inout float u;
		void main() { u += 0.125 * laplace(u); }`)
	check(err)
	check(heat.Run(gpgpu.Args{"u": cube}))

	cells := make([]float32, 27)
	check(cube.CopyToCPU(cells))
	fmt.Println(cells[9:18]) // the middle slice
	// Output: [0 10 0 10 20 10 0 10 0]
}
