package image2d_test

import (
	"fmt"
	"image"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

// A part of an image is overwritten.
func Example() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	m := gpgpu.Must(image2d.From(dev, []int32{1, 2, 3, 4, 5, 6}, 3, 2, 1)) // 3 wide, 2 high, 1 channel
	if err := m.CopyRectFromCPU(image.Rect(1, 1, 3, 2), []int32{50, 60}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(gpgpu.Must(m.ToSlice()))
	// Output: [1 2 3 4 50 60]
}

func ExampleFromPicture() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	picture := &image.Gray{Pix: []uint8{0, 51, 255}, Stride: 3, Rect: image.Rect(0, 0, 3, 1)}
	m := gpgpu.Must(image2d.FromPicture[float32](dev, picture, 1))
	fmt.Println(gpgpu.Must(m.ToSlice()))
	// Output: [0 0.2 1]
}
