package queue

import (
	"errors"
	"slices"
	"time"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
)

// pollInterval is the longest that a wait for the device keeps new commands waiting.
const pollInterval = 100 * time.Microsecond

type fence struct {
	driver.Fence
	done func(error)
}

// After calls done, on the GL thread, once the device has finished what was issued so far. Other
// commands run meanwhile, if the driver has fences. It must be called on the GL thread.
func (q *Queue) After(done func(error)) {
	if !q.caps.Fences {
		driver.Finish()
		done(q.Alive())
		return
	}
	f, _ := driver.NewFence() // the wait for one that was not made fails
	q.fences = append(q.fences, fence{f, done})
}

// retire completes the fences that have passed, waiting up to timeout for the first.
func (q *Queue) retire(timeout time.Duration) {
	for len(q.fences) > 0 {
		f := q.fences[0]
		if q.Err() == nil {
			switch f.Wait(timeout) {
			case driver.FencePending:
				return
			case driver.FenceFailed:
				q.lose("a wait for it failed")
			}
		}
		f.Delete()
		q.fences = slices.Delete(q.fences, 0, 1)
		f.done(q.Alive())
		timeout = 0
	}
}

// Alive returns an error if results cannot be trusted: after a reset, fences pass and a readback
// leaves its buffer as it was. It must be called on the GL thread.
func (q *Queue) Alive() error {
	if q.caps.WasReset() || q.Pulse != nil && q.Err() == nil && !q.Pulse.Beats() {
		q.lose("its driver reset it, perhaps because a kernel ran too long")
	}
	return q.Err()
}

// lose stops the queue because the device is gone.
func (q *Queue) lose(why string) {
	err := fault.Errorf(fault.ErrDeviceLost, "the device is lost: %s; close it and open it again", why)
	q.stopped.CompareAndSwap(nil, &err)
}

// Check returns the error that the GL calls since the last Check raised, if any. It must be called
// on the GL thread.
func (q *Queue) Check() error {
	err := driver.TakeError()
	if err != nil && errors.Is(err, fault.ErrDeviceLost) {
		q.lose("its driver reset it")
		return q.Err()
	}
	return err
}
