package image2d_test

import (
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

func Example() {
	dev, err := gpgpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	m, err := image2d.Alloc[uint8](dev, 3, 2, 1)
	if err != nil {
		log.Fatal(err)
	}
	cells := make([]uint8, 3*2)
	err = errors.Join(m.Fill(7), m.CopyRectFromCPU(image.Rect(1, 1, 3, 2), []uint8{1, 2}), m.CopyToCPU(cells), dev.Close())
	fmt.Printf("%d %v\n", cells, err)
	// Output: [7 7 7 7 1 2] <nil>
}
