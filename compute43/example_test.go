package compute43_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

// A program asks for the compute path, and falls back on a device below OpenGL 4.3.
func Example() {
	dev, err := gpgpu.Open(gpgpu.WithPath(gpgpu.Compute))
	if errors.Is(err, gpgpu.ErrUnsupported) {
		dev, err = gpgpu.Open(gpgpu.WithPath(gpgpu.Fragment))
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = dev.Close() }()

	fmt.Println(array.Range[int32](dev, 1, 1, 100).Sum())
	// Output: 5050 <nil>
}
