package gpgpu

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/launch"
	"github.com/texel/texel/internal/native"
)

// RunOption changes one Run or Iterate.
type RunOption func(*runOptions)

type runOptions struct {
	region *image.Rectangle
	report func(done int)
	native native.Options
}

// Region makes a run change only the cells in r, which must lie in the outputs. The kernel's cell
// stays absolute, and it may read outside r. An empty r changes nothing.
func Region(r image.Rectangle) RunOption { return func(o *runOptions) { o.region = &r } }

// OnSteps has Iterate call report with the steps done so far, every few milliseconds or after each
// slower step, on the goroutine that called it. Run does not call it.
func OnSteps(report func(done int)) RunOption { return func(o *runOptions) { o.report = report } }

// Run checks its arguments, queues one run of the kernel over all cells of its outputs, and
// returns. It waits only when the device's queue is full.
func (k *Kernel) Run(args Args, opts ...RunOption) error {
	if k != nil && k.native != nil {
		return k.runNative(args, opts)
	}
	job, err := k.prepare(args, opts)
	if err != nil || job.Region.Empty() {
		return err
	}
	return job.Submit()
}

func (k *Kernel) prepare(args Args, opts []RunOption) (*launch.Job, error) {
	if err := k.usable(); err != nil {
		return nil, err
	}
	job := k.inner.NewJob()
	err := bind(k.inner, job, args, nil)
	if err == nil {
		err = checkSizes(k.inner.Kernel, job)
	}
	if err == nil && len(opts) > 0 {
		err = narrow(job, opts)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", k.inner.Name, err)
	}
	return job, nil
}

func narrow(job *launch.Job, opts []RunOption) error {
	var o runOptions
	if err := applyOptions(&o, opts); err != nil || o.region == nil || o.native.Given() {
		return cmp.Or(err, onlyNative(&o))
	}
	if r := *o.region; r != r.Canon() || !r.In(job.Region) {
		return fault.Argumentf("the region %v does not lie in the outputs, which are %d×%d", r, job.Region.Dx(), job.Region.Dy())
	}
	job.Region = *o.region
	return nil
}

// slice is about how long an Iterate keeps the device at a time, unless one step takes longer.
const slice = 4 * time.Millisecond

// Iterate runs the kernel steps times, each step reading what the one before wrote to its inout
// images, and waits for the result. Work from other goroutines runs between steps.
//
// If ctx ends first, the error is a *StoppedError that wraps the context's and carries the steps
// done; the images hold exactly that many.
func (k *Kernel) Iterate(ctx context.Context, steps int, args Args, opts ...RunOption) error {
	if k != nil && k.native != nil {
		return k.iterateNative(ctx, steps, args, opts)
	}
	job, err := k.prepare(args, opts)
	if err != nil {
		return err
	}
	return k.iterate(ctx, steps, job.Region.Empty(), job.Steps, opts)
}

func (k *Kernel) iterate(ctx context.Context, steps int, empty bool, run func(first, count int) error, opts []RunOption) error {
	switch {
	case ctx == nil:
		return engine.CheckContext(ctx)
	case steps < 0 || steps > math.MaxInt32:
		return fault.Argumentf("%s: cannot iterate %d steps; give 0 to %d", k.inner.Name, steps, math.MaxInt32)
	case empty:
		return nil
	}

	var o runOptions
	if err := applyOptions(&o, opts); err != nil {
		return err
	}

	// Steps go in batches sized by the clock. Two are under way, so that the device never idles.
	var underWay []engine.Result
	var ends []int   // the steps done after each
	var failed error // GL thread; it keeps a later batch from overwriting the failure
	queued, batch := 0, 1
	for last := time.Now(); queued < steps || len(underWay) > 0; {
		if err := ctx.Err(); err != nil {
			return &StoppedError{queued, err}
		}
		if queued < steps && len(underWay) < 2 {
			first, count := queued, min(batch, steps-queued)
			underWay = append(underWay, k.inner.Device.Start(func() error {
				if failed == nil {
					failed = run(first, count)
				}
				return failed
			}))
			queued += count
			ends = append(ends, queued)
			continue
		}
		select {
		case err := <-underWay[0]:
			if err != nil {
				return err
			}
			if o.report != nil {
				o.report(ends[0])
			}
			underWay, ends, batch, last = underWay[1:], ends[1:], resize(batch, time.Since(last)), time.Now()
		case <-ctx.Done():
		}
	}
	return nil
}

func resize(batch int, took time.Duration) int {
	switch {
	case took < slice/2:
		return min(2*batch, 1<<12)
	case took > 2*slice:
		return max(batch/2, 1)
	}
	return batch
}
