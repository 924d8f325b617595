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
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/march"
)

const (
	// batchTime is about how long a batch of steps keeps the device, unless one step takes longer.
	batchTime = 4 * time.Millisecond
	// mostDoublings limits a batch to 4096 passes.
	mostDoublings = 12
)

// Batch sizes batches of passes by the clock. The zero value starts with one.
type Batch struct{ doublings int }

// Steps is how many the next batch may have.
func (b *Batch) Steps() int { return 1 << b.doublings }

// Took adjusts the size after a batch has taken the given time.
func (b *Batch) Took(t time.Duration) {
	switch {
	case t < batchTime/2:
		b.doublings = min(b.doublings+1, mostDoublings)
	case t > 2*batchTime:
		b.doublings = max(b.doublings-1, 0)
	}
}

// habit is what a kernel's latest passes suggest for its next batches.
type habit struct {
	stride int         // the steps of a pass
	first  Batch       // that a call may start with
	sides  march.Point // for which that holds
}

// noteHabit replaces k's. GL thread.
func (k *Kernel) noteHabit(h habit) {
	if old := k.habit.Load(); old == nil || *old != h {
		k.habit.Store(new(h))
	}
}

// firstBatch returns the batch that an Iterate of j starts with.
func (j *Job) firstBatch() Batch {
	if h := j.kernel.habit.Load(); h != nil && h.stride > 1 {
		if c, _ := j.chain(); c != nil && shader.MarchSides(c.grid().Sides) == h.sides {
			return h.first
		}
	}
	return Batch{}
}

// stride returns the steps that a batch should be a multiple of.
func (k *Kernel) stride() int {
	if h := k.habit.Load(); h != nil {
		return h.stride
	}
	return 1
}

// ErrStopped says that an Iterate has ended because its context did.
var ErrStopped = errors.New("the context has ended")

// Course is what an Iterate has besides its job.
type Course struct {
	First, Steps int
	Report       func(done int) // is called after each batch, unless it is nil
	Until        *Until         // may be nil
}

// checkSteps returns an error unless each of the steps has a number that an int holds.
func (j *Job) checkSteps(first, steps int) error {
	k, most := j.kernel, math.MaxInt32
	if s, ok := k.form.(*sequence); ok {
		most /= s.repeats
	}
	switch {
	case first < 0 || first > most:
		return fault.Argumentf("%s: the count of steps so far is %d; it must be from 0 to %d", k.Name, first, most)
	case steps < 0 || steps > most-first:
		return fault.Argumentf("%s: cannot iterate %d steps; give 0 to %d", k.Name, steps, most-first)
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
	if err := j.checkSteps(c.First, c.Steps); err != nil {
		return 0, err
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
	if j.empty {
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
		return done, fault.Errorf(fault.ErrNotReached, "%s: after %d steps the value is %v, and not yet below %v", j.kernel.Name, done, last, c.Until.Bound)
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
