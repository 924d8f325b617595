package main

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/test/testgl"
)

func TestFindsTheLowestResonance(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const steps = 1024
		box := image3d.Pt(19, 14, 9)
		_, spectrum, err := ring(t.Context(), dev, box, steps)
		testgl.Must(t, err)
		if got := lowestPeak(spectrum) / (steps * dt); math.Abs(got/exact(box)-1) > 0.002 {
			t.Errorf("the frequency is %v, want %v", got, exact(box))
		}
	})
}

func TestDrawsAGlowingBox(t *testing.T) {
	out := filepath.Join(t.TempDir(), "fdtd.png")
	testgl.Must(t, run(testgl.Devices(t)[0], image3d.Pt(12, 9, 7), 256, out))
	grey, err := arrayio.Load[uint8](out, arrayio.Channels(1))
	if testgl.Must(t, err); grey.Cells[0] != 0 || slices.Max(grey.Cells) < 100 {
		t.Errorf("the corner has the brightness %d, and the brightest pixel %d", grey.Cells[0], slices.Max(grey.Cells))
	}
}
