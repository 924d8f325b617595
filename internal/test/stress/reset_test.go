package stress

import (
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/test/glfault"
	. "github.com/texel/texel/internal/test/testgl"
)

// After a reset, a driver need raise no error. Under gl30.env an extension reports it.
func TestResetsWithoutErrors(t *testing.T) {
	for name, setUp := range map[string]func(*engine.Device){
		"reported": func(d *engine.Device) {
			if glfault.Report(); !d.Caps.ReportsReset {
				d.Queue.Pulse = driver.NewPulse(d.Textures)
			}
		},
		"to a shared context that has not asked": func(d *engine.Device) { d.Queue.Pulse = driver.NewPulse(d.Textures) },
	} {
		t.Run(name, func(t *testing.T) {
			dev := Open(t)
			m := Image(t, dev, 1, 1, 1, []int32{7})
			inner, _ := engine.DeviceOf(dev)
			Must(t, inner.Queue.Do(func() error {
				if !driver.NewPulse(inner.Textures).Beats() {
					t.Error("a working device has no pulse")
				}
				return nil
			}))
			Same(t, Cells(t, m), []int32{7})
			_ = inner.Queue.Do(func() error { // the copy reports the loss
				setUp(inner)
				glfault.Arm(glfault.Silence, 0, 0)
				return nil
			})
			Refused(t, m.CopyToCPU(make([]int32, 1)), gpgpu.ErrDeviceLost, "reset")
		})
	}
}
