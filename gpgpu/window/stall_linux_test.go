//go:build glfw

package window_test

import (
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

func TestShowSurvivesStalledThreadsOfTheDriver(t *testing.T) {
	if !testgl.Devices(t)[0].Info().Features.Fences {
		t.Skip("a window holds llvmpipe's fences with those of OpenGL 3.2")
	}
	if !testgl.Stalled(t) {
		return
	}
	const frames = 150
	w := open(t, 90, 50)
	count, m := testgl.Kernel(t, w.Device(), "inout float m; void main() { m++; }"), testgl.Image[float32](t, w.Device(), 1, 1, 1, nil)
	for range frames {
		testgl.Must(t, count.Run(gpgpu.Args{"m": m}))
		testgl.Must(t, w.Show(m))
	}
	testgl.Same(t, testgl.Cells(t, m), []float32{frames})
}
