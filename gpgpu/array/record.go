package array

import (
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
)

// Read is [FromCells] within a recorded step: the array has the cells that m holds at
// this point of each step. The operations on it become part of the step. Their results go to [Write], or
// as inputs to the recorder's Run. They cannot be read in Go, so a reduction is one of [Axes], and
// Filter and the others whose size depends on the values are errors. Gather and ScatterAdd wait in each
// step to check their indices. [FromCells] would give the cells that m has while the step is recorded.
//
// The step is tied to m itself, whatever arguments its kernels get later.
func Read[T Number](r *gpgpu.Recorder, m Cells[T]) Array[T] {
	recording := recordingOf(r)
	if recording == nil {
		return failed[T](errNoRecorder)
	}
	if inner, err := engine.ImageOf(m); err == nil && inner.Device != recording.Device {
		return failed[T](fault.Argumentf("array.Read: the %v belongs to another device", inner))
	}
	return wrap[T](snapshot(m, "Read", recording, nil))
}

// Write has a recorded step give m the elements of a at this point. The array has the shape that [Read] would give, apart from
// axes of length 1, unless either of the two is a vector with as many elements. An error, also one that a carries, is that of Record.
func Write[T Number](r *gpgpu.Recorder, m Cells[T], a Array[T]) {
	recording := recordingOf(r)
	if recording == nil {
		panic(errNoRecorder) // there is nowhere to keep an error
	}
	recording.Fail(a.use("Write", func(n *node) {
		target, err := engine.ImageOf(m)
		n.Graph.Must(err)
		n.Store(recording, target)
	}))
}

var errNoRecorder = fault.Argumentf("the Recorder is nil or did not come from Device.Record")

func recordingOf(r *gpgpu.Recorder) *kernel.Recording {
	if r == nil {
		return nil
	}
	return kernel.RecordingOf(r)
}
