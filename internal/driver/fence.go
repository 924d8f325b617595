package driver

import (
	"time"

	"github.com/go-gl/gl/all-core/gl"
)

// Flush sends the commands issued so far to the device.
func Flush() { gl.Flush() }

// Finish waits until the device has done the commands issued so far.
func Finish() { gl.Finish() }

// Fence marks a place among a context's commands. It needs Caps.Fences.
type Fence struct{ sync uintptr }

// NewFence marks the commands issued so far and sends them to the device, without which a wait might
// never end. It reports whether the driver made the fence.
func NewFence() (f Fence, made bool) {
	f.sync = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	return f, f.sync != 0
}

// FenceState is the outcome of a wait.
type FenceState uint8

// The states of a fence.
const (
	FencePassed FenceState = iota
	FencePending
	FenceFailed
)

// Wait blocks the calling thread until the device has passed f, or for timeout.
func (f Fence) Wait(timeout time.Duration) FenceState {
	switch gl.ClientWaitSync(f.sync, 0, uint64(timeout)) {
	case gl.TIMEOUT_EXPIRED:
		return FencePending
	case gl.WAIT_FAILED:
		return FenceFailed
	}
	return FencePassed
}

// Precede makes the current context's later commands wait for f, which another context may have made.
// The calling thread goes on.
func (f Fence) Precede() { gl.WaitSync(f.sync, 0, gl.TIMEOUT_IGNORED) }

// Delete frees f.
func (f Fence) Delete() { gl.DeleteSync(f.sync) }
