package gpgpu

import (
	"errors"
	"fmt"
	"image"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
)

// The kinds of error from all of Texel's packages, for errors.Is.
var (
	// ErrBadArgument is a value that the call cannot take, such as a slice of the wrong length, a
	// freed image or an unknown name. The call has changed nothing.
	ErrBadArgument = fault.ErrBadArgument
	// ErrUnsupported is something that this device cannot do. It is errors.ErrUnsupported.
	ErrUnsupported = fault.ErrUnsupported
	// ErrOutOfMemory is a lack of device memory. The device works again once some is freed.
	ErrOutOfMemory = fault.ErrOutOfMemory
	// ErrLoopLimit is a cell whose loops ran longer than llvmpipe allows: 65535 turns in all.
	ErrLoopLimit = fault.ErrLoopLimit
	// ErrHalo is a read of a streamed image, or of a cluster's grid, that lies farther from its cell than the halo.
	ErrHalo = fault.ErrHalo
	// ErrNotReached is an Iterate that has run all its steps, and whose [Until] has not come true.
	ErrNotReached = fault.ErrNotReached
	// ErrDeviceLost is a device that its driver has reset. All its images are gone; close it.
	ErrDeviceLost = fault.ErrDeviceLost
	// ErrClosed is a call on a closed device, or on one of its images or kernels.
	ErrClosed = fault.ErrClosed
	// ErrNoDevice is a failure of Open or Devices to find a device. Its message lists what was tried.
	ErrNoDevice = fault.ErrNoDevice
)

// Must returns v, and panics with err unless that is nil. It keeps a small program or a test short:
//
//	dev := gpgpu.Must(gpgpu.Open())
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func init() { fault.Public = exportError }

// exportError returns err with an internal error type replaced by the public one.
func exportError(err error) error {
	if v, ok := errors.AsType[*kernel.Violation](err); ok {
		return &CheckError{v.Fault.File, v.Fault.Line, image.Pt(v.Cell.X, v.Cell.Y), v.Cell.Z, v.Step, v.Fault.Message, v.Fault.Kind, v.Volume}
	}
	if e, ok := errors.AsType[*shader.Error](err); ok {
		return newCompileError(e)
	}
	return err
}

// StoppedError says that an iteration ended early because its context did.
type StoppedError struct {
	Steps int   // how many were done; the images hold exactly that many
	Err   error // the context's error
}

// Error returns the steps done and the cause.
func (e *StoppedError) Error() string {
	return fmt.Sprintf("stopped after %d steps: %v", e.Steps, e.Err)
}

// Unwrap returns the context's error.
func (e *StoppedError) Unwrap() error { return e.Err }
