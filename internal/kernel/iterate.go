package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
)

// ErrStopped says that an Iterate has ended because its context did.
var ErrStopped = errors.New("the context has ended")

// Course is what an Iterate has besides its job.
type Course struct {
	First, Steps int
	Report       func(done int) // is called after each batch, unless it is nil
	Until        *Until         // may be nil
}

// CheckSteps returns an error unless each run of the steps has a number that an int holds.
func (k *Kernel) CheckSteps(first, steps int) error {
	switch most := math.MaxInt32 / k.repeats(); {
	case first < 0 || first > most:
		return fault.Argumentf("the count of steps so far is %d; it must be from 0 to %d", first, most)
	case steps < 0 || steps > most-first:
		return fault.Argumentf("cannot iterate %d steps; give 0 to %d", steps, most-first)
	}
	return nil
}

// iteration is an Iterate under way.
type iteration struct {
	*Job
	Course
	watcher *watcher // nil without Until

	// The rest belongs to the GL thread.
	done   int
	ending error // it keeps a later batch from running
}

var errReached = errors.New("the bound is reached")

// batch runs the next steps. GL thread.
func (it *iteration) batch(count int) error {
	switch it.horizon = it.Course.Steps - it.done; {
	case it.ending != nil:
	case it.watcher != nil:
		count, it.ending = it.watcher.steps(it.Job, it.First+it.done, count)
		it.done += count
	default:
		if it.ending = it.Job.Steps(it.First+it.done, count); it.ending == nil {
			it.done += count
		}
	}
	return it.ending
}

// Iterate runs steps in batches, between which others can use the device, and waits for them. It returns
// how many the images hold, or with ErrStopped will hold, and 0 if one has failed.
func (j *Job) Iterate(ctx context.Context, c Course) (done int, err error) {
	if ctx == nil {
		return 0, engine.CheckContext(ctx)
	}
	if err := j.kernel.CheckSteps(c.First, c.Steps); err != nil {
		return 0, fmt.Errorf("%s: %w", j.kernel.Name, err)
	}
	it := &iteration{Job: j, Course: c}
	if j.deadline, _ = ctx.Deadline(); c.Until == nil {
		j.length = c.Steps
	}
	if c.Until != nil {
		if it.watcher, err = newWatcher(j, *c.Until); err != nil {
			return 0, fmt.Errorf("%s: %w", j.kernel.Name, err)
		}
		defer it.watcher.found.Free()
		defer it.watcher.last.Free()
	}
	switch {
	case c.Until != nil && (j.empty || c.Steps == 0):
		return c.Steps, fault.Errorf(fault.ErrNotReached, "%s: no step has computed the value given to Until, since there are no steps or no cells", j.kernel.Name)
	case j.empty:
		return c.Steps, nil
	}
	switch done, err = it.run(ctx); {
	case c.Until != nil:
	case err == nil || errors.Is(err, ErrStopped):
		return done, err
	default:
		return 0, err
	}
	// The batches that are queued may end early, and only the device knows.
	var last float32
	if failed := j.kernel.Device.Finish(context.WithoutCancel(ctx), func() (failed error) {
		if done, err = it.done, cmp.Or(it.ending, err); err == nil {
			last, failed = engine.First[float32](it.watcher.last)
		}
		return failed
	}); failed != nil {
		return 0, failed
	}
	switch {
	case err == nil:
		hint := map[bool]string{true: "; to stop at that value, give a greater bound"}[float64(last) == c.Until.Bound]
		return done, fault.Errorf(fault.ErrNotReached, "%s: after %d steps the value is %v, and not yet below %v%s", j.kernel.Name, done, last, c.Until.Bound, hint)
	case errors.Is(err, errReached):
		if c.Report != nil {
			c.Report(done)
		}
		return done, nil
	case errors.Is(err, ErrStopped) || it.watcher.diverged:
		return done, err
	}
	return 0, err
}

// run returns how many steps it has queued.
func (it *iteration) run(ctx context.Context) (queued int, err error) {
	var underWay []engine.Result // two, so that the device never idles
	var ends []int               // the steps done after each
	batch := it.firstBatch()
	for last := time.Now(); queued < it.Course.Steps || len(underWay) > 0; {
		if ctx.Err() != nil {
			return queued, ErrStopped
		}
		if queued < it.Course.Steps && len(underWay) < 2 {
			count := min(batch.Steps()*it.kernel.stride(), it.Course.Steps-queued)
			underWay = append(underWay, it.kernel.Device.Start(func() error { return it.batch(count) }))
			queued += count
			ends = append(ends, queued)
			continue
		}
		select {
		case err := <-underWay[0]:
			if err != nil {
				return queued, err
			}
			if it.Report != nil {
				it.Report(ends[0])
			}
			batch.Took(time.Since(last))
			underWay, ends, last = underWay[1:], ends[1:], time.Now()
		case <-ctx.Done():
		}
	}
	return queued, nil
}
