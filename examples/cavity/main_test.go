package main

import (
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

func TestMatchesTheTable(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		velocity, _, err := settle(t.Context(), dev, 40)
		testgl.Must(t, err)
		largest, err := departure(velocity)
		if testgl.Must(t, err); largest > 0.01 {
			t.Errorf("the flow is %v from the table", largest)
		}
	})
}

func TestDrawsAFastLidOverAStillFloor(t *testing.T) {
	out := filepath.Join(t.TempDir(), "cavity.png")
	testgl.Must(t, run(testgl.Devices(t)[0], 20, out))
	grey, err := arrayio.Load[uint8](out, arrayio.Channels(1))
	testgl.Must(t, err)
	if top, bottom := grey.Cells[grey.Width/2], grey.Cells[len(grey.Cells)-1]; top < 140 || bottom > 70 {
		t.Errorf("the lid has the brightness %d and the far corner %d", top, bottom)
	}
	testgl.Refused(t, run(testgl.Devices(t)[0], 3, out), nil, "-side is 3")
}
