package conformance

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/format/bundle"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
	. "github.com/texel/texel/internal/test/testgl"
)

// The binary of a kernel that adds 1 is packed with source that adds 2, so the result shows which ran.
func TestBundledBinaries(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		sources := []string{
			"in float a; out float b; uniform float k = 10.0; void main() { b = k * a + %d.0; }",
			"#version 130\nuniform sampler2D a; uniform float k = 10.0; out float b; void main() { b = k * texelFetch(a, ivec2(gl_FragCoord.xy), 0).r + %d.0; }",
		}
		if dev.Path() == gpgpu.Compute {
			sources[1] = `#version 430
				layout(local_size_x = 4) in; uniform sampler2D a; uniform float k = 10.0; layout(r32f, binding = 2) uniform image2D b;
				void main() { ivec2 p = ivec2(gl_GlobalInvocationID.xy); imageStore(b, p, k * texelFetch(a, p, 0) + %d.0); }`
		}
		for _, source := range sources {
			testBinaries(t, dev, fmt.Sprintf(source, 1), fmt.Sprintf(source, 2))
		}
	})
}

func testBinaries(t *testing.T, dev *gpgpu.Device, addsOne, addsTwo string) {
	save := func(source string) driver.Binaries {
		k, b := Kernel(t, dev, source), driver.Binaries{}
		Must(t, kernel.Of(k).Save(b))
		return b
	}
	adds := func(binaries driver.Binaries, want float32) {
		t.Helper()
		content, err := (&bundle.Kernel{Name: "k.glsl", Files: shader.Files{"k.glsl": []byte(addsTwo)}, Binaries: binaries}).Pack(nil)
		Must(t, err)
		b := Image[float32](t, dev, 3, 1, 1, nil)
		Must(t, Kernel(t, dev, string(content)).Run(gpgpu.Args{"a": Image(t, dev, 3, 1, 1, []float32{1, 2, 3}), "b": b}))
		Same(t, Cells(t, b), []float32{10 + want, 20 + want, 30 + want})
	}
	others := save(addsOne)
	adds(others, 2)
	for key := range save(addsTwo) { // none if the driver saves no programs
		saved := slices.Collect(maps.Values(others))[0]
		adds(driver.Binaries{key: saved}, 1)
		adds(driver.Binaries{key: slices.Concat(saved[:4], make([]byte, len(saved)))}, 2)
		adds(driver.Binaries{key: slices.Concat([]byte{1, 2, 3, 4}, saved[4:])}, 2)
		adds(driver.Binaries{key: {}}, 2)
	}
}
