//go:build glfw && linux

package window_test

import (
	"os"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

// The first context of a process loads the GL functions for all, and GLFW finds one only on a thread
// that has a context of GLFW's. So the test runs itself again, to make a window's context the first.
func TestOtherDevicesWorkAfterAWindow(t *testing.T) {
	const fresh = "TEXEL_TEST_FRESH_PROCESS"
	if os.Getenv(fresh) == "" {
		testgl.Again(t, append(os.Environ(), fresh+"=1"))
		return
	}
	// A copy of over 128 KiB goes through a pixel buffer, with functions that nothing else calls.
	const side = 300
	cells := testgl.Whole[int32](1, side*side, 1000)
	copies := func(t *testing.T, dev *gpgpu.Device) {
		testgl.Same(t, testgl.Cells(t, testgl.Image(t, dev, side, side, 1, cells)), cells)
	}
	w := open(t, 8, 8)
	testgl.EachPath(t, copies)
	copies(t, w.Device())
	testgl.Must(t, w.Close())
	copies(t, testgl.Open(t))
}
