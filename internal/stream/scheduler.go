package stream

import (
	"cmp"
	"context"
	"time"

	"github.com/texel/texel/internal/engine/queue"
)

// stepsAtOnce is how many steps one command runs. Others use the device between commands, and
// a stream can stop there.
const stepsAtOnce = 12

// tick is a command of the scheduler's.
type tick struct {
	done chan struct{} // closed once the device has finished it
	err  error         // why the device has stopped
}

func (t *tick) wait(ctx context.Context) error {
	select {
	case <-t.done:
		return cmp.Or(ctx.Err(), t.err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// scheduler feeds the device in rounds. Each uploads one slot, computes the one before, and
// downloads the one before that. The three share no texture, so nothing orders them but one
// barrier before the round and one fence after it.
type scheduler struct {
	*pipeline
	previous, last *tick
	finished       time.Time // when the device last finished a tick; GL thread
}

// run returns when the device has finished with all slots.
func (sc *scheduler) run(ctx context.Context) {
	sc.last = &tick{done: make(chan struct{})}
	close(sc.last.done)
	sc.previous = sc.last
	defer func() { <-sc.previous.done; <-sc.last.done }()

	var uploaded, computed *slot
	for ctx.Err() == nil {
		next, open := sc.next(ctx, uploaded != nil || computed != nil)
		if !open && uploaded == nil && computed == nil {
			return
		}
		sc.round(ctx, next, uploaded, computed)
		uploaded, computed = next, uploaded
	}
}

// next waits for a filled slot. While others are under way it waits only as long as the device is
// busy, so that a slow source does not hold back their results.
func (sc *scheduler) next(ctx context.Context, underWay bool) (s *slot, open bool) {
	var deviceIdle <-chan struct{}
	if underWay && len(sc.filled) == 0 {
		deviceIdle = sc.last.done
	}
	select {
	case s, open = <-sc.filled:
		return s, open
	case <-deviceIdle:
		return nil, true
	case <-ctx.Done():
		return nil, false
	}
}

// round takes each slot that is not nil through its next stage.
func (sc *scheduler) round(ctx context.Context, up, work, down *slot) {
	steps, textures := 0, sc.job.Kernel().Device.Textures
	if work != nil {
		steps = sc.steps
	}
	head := sc.issue(func() {
		textures.Settle()
		if up != nil {
			up.attempt(up.in.Upload)
		}
		if down != nil {
			down.attempt(down.out.Download)
			defer down.out.Publish()
		}
		if work != nil { // last, since it fills the card
			work.compute(sc.first, 0, min(stepsAtOnce, steps))
		}
	})
	if down != nil {
		down.arrival = head
		sc.done <- down
	}
	for step := stepsAtOnce; step < steps && sc.previous.wait(ctx) == nil && !work.failed.Load(); step += stepsAtOnce {
		sc.issue(func() { work.compute(sc.first, step, min(step+stepsAtOnce, steps)) })
	}
}

// issue queues f once at most one other tick is under way, which keeps the device from idling.
func (sc *scheduler) issue(f func()) *tick {
	<-sc.previous.done
	d, t := sc.job.Kernel().Device, &tick{done: make(chan struct{})}
	sc.previous, sc.last = sc.last, t
	end := func(err error) {
		t.err = err
		close(t.done)
	}
	if err := d.Submit(queue.Func(func(stopped error) {
		if stopped != nil {
			end(stopped)
			return
		}
		began := time.Now()
		f()
		d.Queue.After(func(err error) {
			if sc.finished.After(began) {
				began = sc.finished
			}
			sc.finished = time.Now()
			sc.meter.computing.Add(int64(sc.finished.Sub(began)))
			end(err)
		})
	})); err != nil {
		end(err)
	}
	return t
}
