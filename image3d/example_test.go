package image3d_test

import (
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image3d"
)

// Heat spreads for one step from the middle of a cube.
func Example() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	cells := make([]float32, 3*3*3)
	cells[len(cells)/2] = 80
	cube := gpgpu.Must(image3d.From(dev, cells, 3, 3, 3, 1))
	heat := gpgpu.Must(dev.Compile("heat.glsl", `#include <difference.glsl>
		layout(volume) inout float u;
		void main() { u += 0.125 * laplace(u); }`))
	if err := heat.Run(gpgpu.Args{"u": cube}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(gpgpu.Must(cube.ToSlice())[9:18]) // the middle slice
	// Output: [0 10 0 10 20 10 0 10 0]
}
