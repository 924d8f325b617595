package kernel

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
)

const (
	// batchTime is about how long a batch of steps keeps the device, unless one step takes longer.
	batchTime = 4 * time.Millisecond
	// mostDoublings limits a batch to 4096 steps.
	mostDoublings = 12
)

// Batch sizes batches of steps by the clock. The zero value starts with one step.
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

// ErrStopped says that an Iterate has ended because its context did.
var ErrStopped = errors.New("the context has ended")

// Iterate runs the given steps in batches, between which others can use the device, and waits for them.
// After each it calls report, unless that is nil, with the steps done. With ErrStopped it returns how
// many steps the images will hold.
func (j *Job) Iterate(ctx context.Context, steps int, report func(done int)) (queued int, err error) {
	k := j.kernel
	switch {
	case ctx == nil:
		return 0, engine.CheckContext(ctx)
	case steps < 0 || steps > math.MaxInt32:
		return 0, fault.Argumentf("%s: cannot iterate %d steps; give 0 to %d", k.Name, steps, math.MaxInt32)
	case j.empty:
		return 0, nil
	}

	var underWay []engine.Result // two, so that the device never idles
	var ends []int               // the steps done after each
	var failed error             // GL thread; it keeps a later batch from overwriting the failure
	var batch Batch
	for last := time.Now(); queued < steps || len(underWay) > 0; {
		if ctx.Err() != nil {
			return queued, ErrStopped
		}
		if queued < steps && len(underWay) < 2 {
			first, count := queued, min(batch.Steps(), steps-queued)
			underWay = append(underWay, k.Device.Start(func() error {
				if failed == nil {
					failed = j.Steps(first, count)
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
				return queued, err
			}
			if report != nil {
				report(ends[0])
			}
			batch.Took(time.Since(last))
			underWay, ends, last = underWay[1:], ends[1:], time.Now()
		case <-ctx.Done():
		}
	}
	return queued, nil
}
