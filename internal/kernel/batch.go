package kernel

import (
	"time"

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
