package gpgpu

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

// RunOption changes one Run or Iterate.
type RunOption func(*runOptions)

type runOptions struct {
	job    kernel.Options
	report func(done int)
	count  *int
	until  *kernel.Until
}

// Region makes a run change only the cells in r, which must lie in the outputs. The kernel's cell
// stays absolute, and it may read outside r. An empty r changes nothing.
func Region(r image.Rectangle) RunOption { return func(o *runOptions) { o.job.Region = &r } }

// VolumeRegion is [Region] for volumes.
func VolumeRegion(b image3d.Box) RunOption {
	return func(o *runOptions) { o.job.Box = &layout.Block{Min: layout.Point(b.Min), Max: layout.Point(b.Max)} }
}

// SharedArgs lets the arguments have names that the kernel lacks, so that one [Args] serves several
// kernels. A misspelt name then goes unnoticed if its uniform has an initial value; a step from
// [Device.Record] shares its arguments and still checks their names.
func SharedArgs() RunOption { return func(o *runOptions) { o.job.Shared = true } }

// StepCount makes the kernel's iteration start at *count and not at 0, and adds the steps done to
// *count, so that several calls give the bits of one. Run counts as one step. A failed step leaves
// *count as it was.
func StepCount(count *int) RunOption { return func(o *runOptions) { o.count = count } }

// Until ends an Iterate with the first step after which value is below bound. The image has one cell of
// one channel, which each step writes. The device looks at it after each step and the CPU waits once a
// batch, yet the result is exactly that of stopping there; [StepCount] tells where that is.
//
// If the steps run out first, the error is [ErrNotReached], and if the value becomes NaN it is
// [ErrNotFinite]. The images then hold the steps done. Each image that a step writes is kept once more.
func Until(value Image, bound float64) RunOption {
	return func(o *runOptions) { o.until = &kernel.Until{Value: value, Bound: bound} }
}

// OnSteps has Iterate call report with the steps done so far, every few milliseconds or after each
// slower step, on the goroutine that called it. Run does not call it.
func OnSteps(report func(done int)) RunOption { return func(o *runOptions) { o.report = report } }

// Run checks its arguments, queues one run of the kernel over all cells of its outputs, and
// returns. It waits only when the device's queue is full.
func (k *Kernel) Run(args Args, opts ...RunOption) error {
	job, o, err := k.prepare(args, opts)
	switch {
	case err != nil:
		return err
	case o.until != nil:
		return fault.Argumentf("%s: Until is for Iterate, and Run takes one step", k.inner().Name)
	}
	if err = job.SubmitAs(o.first()); err == nil {
		o.add(1)
	}
	return err
}

func (o *runOptions) first() int {
	if o.count == nil {
		return 0
	}
	return *o.count
}

func (o *runOptions) add(steps int) {
	if o.count != nil {
		*o.count += steps
	}
}

// Iterate runs the kernel steps times, each step reading what the one before wrote to its inout
// images, and waits for the result. Work from other goroutines runs between steps. Where the kernel's reach is
// known, a long run comes to take several steps in each pass over the images, with the same bits; see docs/steps.md.
//
// If ctx ends first, the error is a *StoppedError that wraps the context's and carries the steps
// done; the images hold exactly that many.
func (k *Kernel) Iterate(ctx context.Context, steps int, args Args, opts ...RunOption) error {
	job, o, err := k.prepare(args, opts)
	if err != nil {
		return err
	}
	done, err := job.Iterate(ctx, kernel.Course{First: o.first(), Steps: steps, Report: o.report, Until: o.until})
	if o.add(done); errors.Is(err, kernel.ErrStopped) {
		return &StoppedError{done, ctx.Err()}
	}
	return err
}

// prepare returns the job for a run, and its options.
func (k *Kernel) prepare(args Args, opts []RunOption) (*kernel.Job, runOptions, error) {
	inner := k.inner()
	if len(opts) == 0 { // options escape to the heap, which a plain run need not pay for
		job, err := inner.Prepare(args, kernel.Options{})
		return job, runOptions{}, err
	}
	var o runOptions
	if err := fault.Apply(&o, opts); err != nil {
		if unusable := inner.Usable(); unusable != nil {
			return nil, o, unusable
		}
		return nil, o, fmt.Errorf("%s: %w", inner.Name, err)
	}
	job, err := inner.Prepare(args, o.job)
	return job, o, err
}
