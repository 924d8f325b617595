package gpgpu

import (
	"context"
	"time"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
)

// WithTiming makes the device measure the time that it spends in each kernel, for [Kernel.Timing].
// A card with timer queries does so without waiting. Any other device waits for each launch.
func WithTiming() Option { return func(o *deviceOptions) { o.timing = true } }

// Timing is the work that a kernel has done since it was compiled.
type Timing struct {
	Steps int // one for each Run, each step of Iterate, and each step of a stream's band or chunk
	// Busy is the time of those steps on the device, without copies, queueing or checks. A driver
	// may finish compiling in a kernel's first step, which then counts.
	Busy time.Duration

	// StepsAPass is the most steps that one pass over the images took in the kernel's latest call. If that
	// is 1, WhyOneStep says why, in words that may change. See docs/steps.md.
	StepsAPass int
	WhyOneStep string
}

// Timing waits for the work queued so far, and returns the kernel's totals. The device must have
// been opened [WithTiming]. A recorded step's time also counts for its kernels, in equal shares where they
// run in one pass.
func (k *Kernel) Timing(ctx context.Context) (Timing, error) {
	if err := k.inner().Usable(); err != nil {
		return Timing{}, err
	}
	if k.inner().Watch == nil {
		return Timing{}, fault.Argumentf("%s: the kernel is not timed; open the device WithTiming", k.inner().Name)
	}
	lap, err := k.inner().Watch.Read(ctx)
	t := Timing{Steps: lap.Steps, Busy: lap.Busy, StepsAPass: lap.Stride}
	if lap.Why != nil {
		t.WhyOneStep = lap.Why.Error()
	}
	return t, err
}

// Stats counts a device's bytes, for images, buffers, arrays and streams together. They are bytes as the
// device stores them: rows are padded to whole texels, and three channels take the room of four.
type Stats struct {
	Uploaded, Downloaded int64 // copied to and from the device since it was opened
	InUse                int64 // held by images and buffers now, those dropped but not yet reclaimed included
	Pooled               int64 // freed, and kept for reuse
	Peak                 int64 // the most that InUse has been
}

// Stats waits for the work queued so far, and returns the device's counts. It needs no option.
func (d *Device) Stats(ctx context.Context) (Stats, error) {
	inner, err := engine.DeviceOf(d)
	if err != nil {
		return Stats{}, err
	}
	var s Stats
	if err := inner.Finish(ctx, func() error {
		usage, moved := inner.Textures.Usage(), inner.Textures.Moved
		s = Stats{moved.Up, moved.Down, usage.InUse, usage.Idle, usage.Peak}
		return nil
	}); err != nil {
		return Stats{}, err
	}
	return s, nil
}
