package queue

import (
	"runtime"
	"time"

	"github.com/texel/texel/internal/driver"
)

// patience is how long a wait stays awake. Waking a thread costs as much as a small kernel and its readback.
const patience = 500 * time.Microsecond

// Spin returns once ready does, or after a short while, for a caller who then blocks. It returns at
// once where the cores are needed: by a software renderer, or because they are few.
func Spin(c *driver.Caps, ready func() bool) {
	if c.Software || runtime.GOMAXPROCS(0) < 4 {
		return
	}
	for start := time.Now(); !ready() && time.Since(start) < patience; {
		continue
	}
}
