package main

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

func TestGrowsAsTheorySays(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		energy, _, err := simulate(t.Context(), dev, 4096)
		if testgl.Must(t, err); math.Abs(growthRate(energy)/theory-1) > 0.01 {
			t.Errorf("the growth rate is %v, want %v", growthRate(energy), theory)
		}
	})
}

func TestDrawsAVortex(t *testing.T) {
	out := filepath.Join(t.TempDir(), "plasma.png")
	testgl.Must(t, run(testgl.Devices(t)[0], 2048, out))
	grey, err := arrayio.Load[uint8](out, arrayio.Channels(1))
	testgl.Must(t, err)
	if slices.Max(grey.Cells[grey.Height/2*grey.Width:][:grey.Width]) < 100 {
		t.Error("no electron has been stopped, so the beams have not wound up")
	}
	testgl.Refused(t, run(testgl.Devices(t)[0], 7, out), nil, "-particles is 7")
}
