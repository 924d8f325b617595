package queue

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/fault"
)

// pollInterval is the longest that a wait for the device keeps new commands waiting.
const pollInterval = 100 * time.Microsecond

type fence struct {
	sync uintptr
	done func(error)
}

// After calls done, on the GL thread, once the device has finished what was issued so far. Other
// commands run meanwhile, if the driver has fences. It must be called on the GL thread.
func (q *Queue) After(done func(error)) {
	if !q.caps.Fences {
		gl.Finish()
		done(q.Alive())
		return
	}
	q.fences = append(q.fences, fence{gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), done})
	gl.Flush()
}

// retire completes the fences that have passed, waiting up to timeout for the first.
func (q *Queue) retire(timeout time.Duration) {
	for len(q.fences) > 0 {
		f := q.fences[0]
		if q.Err() == nil {
			switch gl.ClientWaitSync(f.sync, 0, uint64(timeout)) {
			case gl.TIMEOUT_EXPIRED:
				return
			case gl.WAIT_FAILED:
				q.Lose("a wait for it failed")
			}
		}
		gl.DeleteSync(f.sync)
		q.fences = slices.Delete(q.fences, 0, 1)
		f.done(q.Alive())
		timeout = 0
	}
}

// Alive returns an error if results cannot be trusted: after a reset, fences pass and a readback
// leaves its buffer as it was. It must be called on the GL thread.
func (q *Queue) Alive() error {
	if q.caps.ReportsReset && gl.GetGraphicsResetStatus() != gl.NO_ERROR {
		q.Lose("its driver reset it, perhaps because a kernel ran too long")
	}
	return q.Err()
}

// Lose stops the queue because the device is gone.
func (q *Queue) Lose(why string) {
	err := fault.Errorf(fault.ErrDeviceLost, "the device is lost: %s; close it and open it again", why)
	q.stopped.CompareAndSwap(nil, &err)
}

// Check returns the error that the GL calls since the last Check raised, if any. It must be called
// on the GL thread.
func (q *Queue) Check() error {
	code := gl.GetError()
	if code == gl.NO_ERROR {
		return nil
	}
	for more := code; more != gl.NO_ERROR && more != gl.CONTEXT_LOST; {
		more = gl.GetError()
	}
	switch code {
	case gl.OUT_OF_MEMORY:
		return fault.ErrOutOfMemory
	case gl.CONTEXT_LOST:
		q.Lose("its driver reset it")
		return q.Err()
	}
	return fmt.Errorf("the driver raised OpenGL error %#x", code)
}
