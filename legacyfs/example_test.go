package legacyfs_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

// Every device has the fragment path.
func Example() {
	dev, err := gpgpu.Open(gpgpu.WithPath(gpgpu.Fragment))
	if err != nil {
		log.Fatal(err)
	}
	kernel, err := dev.Compile("squares.glsl", "out int square; void main() { square = cell.x * cell.x; }")
	if err != nil {
		log.Fatal(err)
	}
	m, err := image2d.Alloc[int32](dev, 5, 1, 1)
	if err != nil {
		log.Fatal(err)
	}
	squares := make([]int32, 5)
	err = errors.Join(kernel.Run(gpgpu.Args{"square": m}), m.CopyToCPU(squares), dev.Close())
	fmt.Println(kernel.Path(), squares, err)
	// Output: fragment [0 1 4 9 16] <nil>
}
