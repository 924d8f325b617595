package gpgpu

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/texel/texel/internal/kernel"
)

// RunOption changes one Run or Iterate.
type RunOption func(*runOptions)

type runOptions struct {
	job    kernel.Options
	report func(done int)
}

// Region makes a run change only the cells in r, which must lie in the outputs. The kernel's cell
// stays absolute, and it may read outside r. An empty r changes nothing.
func Region(r image.Rectangle) RunOption { return func(o *runOptions) { o.job.Region = &r } }

// OnSteps has Iterate call report with the steps done so far, every few milliseconds or after each
// slower step, on the goroutine that called it. Run does not call it.
func OnSteps(report func(done int)) RunOption { return func(o *runOptions) { o.report = report } }

// Run checks its arguments, queues one run of the kernel over all cells of its outputs, and
// returns. It waits only when the device's queue is full.
func (k *Kernel) Run(args Args, opts ...RunOption) error {
	job, _, err := k.prepare(args, opts)
	if err != nil {
		return err
	}
	return job.Submit()
}

// Iterate runs the kernel steps times, each step reading what the one before wrote to its inout
// images, and waits for the result. Work from other goroutines runs between steps.
//
// If ctx ends first, the error is a *StoppedError that wraps the context's and carries the steps
// done; the images hold exactly that many.
func (k *Kernel) Iterate(ctx context.Context, steps int, args Args, opts ...RunOption) error {
	job, report, err := k.prepare(args, opts)
	if err != nil {
		return err
	}
	done, err := job.Iterate(ctx, steps, report)
	if errors.Is(err, kernel.ErrStopped) {
		return &StoppedError{done, ctx.Err()}
	}
	return err
}

// prepare returns the job for a run, and the function of OnSteps.
func (k *Kernel) prepare(args Args, opts []RunOption) (job *kernel.Job, report func(done int), err error) {
	inner := k.inner()
	if len(opts) == 0 { // options escape to the heap, which a plain run need not pay for
		job, err = inner.Prepare(args, kernel.Options{})
		return job, nil, err
	}
	var o runOptions
	if err := applyOptions(&o, opts); err != nil {
		if unusable := inner.Usable(); unusable != nil {
			return nil, nil, unusable
		}
		return nil, nil, fmt.Errorf("%s: %w", inner.Name, err)
	}
	job, err = inner.Prepare(args, o.job)
	return job, o.report, err
}
