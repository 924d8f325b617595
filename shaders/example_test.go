package shaders_test

import (
	"fmt"
	"io/fs"

	"github.com/texel/texel/shaders"
)

// These are the files that a kernel can include in angle brackets.
func Example() {
	fmt.Println(fs.Glob(shaders.FS, "lib/*.glsl"))
	// Output: [lib/color.glsl lib/complex.glsl lib/difference.glsl lib/integer.glsl lib/noise.glsl lib/random.glsl] <nil>
}
