package gpgpu

import (
	"fmt"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
)

type recordingHandle = kernel.RecordingHandle

// Recorder gathers the parts of a step for [Device.Record]. Its methods keep their first error, which
// Record returns. Package array adds its operations with array.Read and array.Write.
type Recorder struct{ recordingHandle }

// Record returns a kernel whose one step is all that record adds, in that order. It runs, iterates and
// streams as any other kernel, and can be cancelled only between whole steps. Nothing runs while it
// is recorded.
//
// The step's kernels share the [Args] of its run: each takes those that it declares, and a name that none
// declares is an error. Free releases the step's own memory, and leaves its kernels as they are.
func (d *Device) Record(record func(r *Recorder)) (*Kernel, error) {
	inner, err := engine.DeviceOf(d)
	if err != nil {
		return nil, err
	}
	if record == nil {
		return nil, fault.Argumentf("the function given to Record is nil")
	}
	if err := inner.Queue.Err(); err != nil {
		return nil, err
	}
	recording := &kernel.Recording{Device: inner}
	record(&Recorder{recording.Handle()})
	step, err := recording.End()
	if err != nil {
		return nil, err
	}
	return &Kernel{step.Handle(), d.path}, nil
}

// Arg returns an argument for a [Recorder] that stands for the step's argument of the given name.
// With it one kernel can work on several of a step's images.
func Arg(name string) any { return kernel.Renamed(name) }

// Run adds a run of k, which may be a native shader or another step. Args may be nil. It holds the
// arguments that are the same in every run of the step, and the others come from that run, by name.
// The options are those that say where k runs: [Region], [VolumeRegion], and those of native shaders.
func (r *Recorder) Run(k *Kernel, args Args, opts ...RunOption) { r.Iterate(k, 1, args, opts...) }

// Iterate is [Recorder.Run] for several runs in a row. The kernel's iteration counts them all: in step s
// of the whole, it goes from s × times.
func (r *Recorder) Iterate(k *Kernel, times int, args Args, opts ...RunOption) {
	if r == nil || kernel.RecordingOf(r) == nil {
		panic("gpgpu: the Recorder did not come from Device.Record") // there is nowhere to keep an error
	}
	var o runOptions
	recording, err := kernel.RecordingOf(r), fault.Apply(&o, opts)
	if o.report != nil || o.count != nil || o.until != nil {
		err = fault.Argumentf("OnSteps, StepCount and Until are for the Iterate of the whole step")
	}
	if err == nil {
		err = recording.Run(k.inner(), times, args, o.job)
	}
	if err != nil {
		recording.Fail(fmt.Errorf("recording a step: %w", err))
	}
}
