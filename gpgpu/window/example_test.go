//go:build glfw || windows || darwin

package window_test

import (
	"fmt"
	"log"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/window"
	"github.com/texel/texel/image2d"
)

// A glow follows the mouse, for thirty frames or until the window is closed.
func Example() {
	w, err := window.Open("Glow", 640, 480)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = w.Close() }()
	light, err := image2d.Alloc[float32](w.Device(), 160, 120, 1)
	if err != nil {
		log.Fatal(err)
	}
	glow, err := w.Device().Compile("glow.glsl", `
		inout float light;
		uniform vec2 mouse;
		void main() { light = max(0.95 * light, 1.0 - distance(vec2(cell), mouse) / 20.0); }`)
	if err != nil {
		log.Fatal(err)
	}

	frames := 0
	for ; frames < 30 && !w.ShouldClose(); frames++ {
		if err := glow.Run(gpgpu.Args{"light": light, "mouse": w.Mouse().Position}); err != nil {
			log.Fatal(err)
		}
		if err := w.Show(light, window.ColorMap("inferno")); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(frames, "frames")
	// Output: 30 frames
}
