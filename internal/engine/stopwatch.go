package engine

import (
	"context"
	"time"

	"github.com/texel/texel/internal/driver"
)

// Stopwatch adds up one kernel's steps and their time on the device. A nil one measures nothing.
type Stopwatch struct {
	device *Device
	lap    Lap // GL thread
}

// Lap is what a stopwatch shows.
type Lap struct {
	Steps int
	Busy  time.Duration

	// Of the latest call:
	Stride int   // the most steps that a pass took
	Why    error // that is 1
}

// Share is the part of a launch's time that counts for a stopwatch, which may be nil.
type Share struct {
	*Stopwatch
	Part float64
}

// EnableTiming makes NewStopwatch return one that works. It comes before the device is shared.
func (d *Device) EnableTiming() { d.timer = driver.NewTimer(&d.Caps) }

// NewStopwatch returns nil unless timing is enabled.
func (d *Device) NewStopwatch() *Stopwatch {
	if d.timer == nil {
		return nil
	}
	return &Stopwatch{device: d}
}

// Start comes before a launch, and Stop after it. The time also counts for the shares. GL thread.
func (s *Stopwatch) Start(shares ...Share) {
	if s == nil {
		return
	}
	all := append(append([]Share{{s, 1}}, s.device.enclosing...), shares...)
	s.device.timer.Start(func(took time.Duration) {
		for _, share := range all {
			if share.Stopwatch != nil {
				share.lap.Busy += time.Duration(share.Part * float64(took))
			}
		}
	})
}

// Stop ends what Start began. GL thread.
func (s *Stopwatch) Stop() {
	if s != nil {
		s.device.timer.Stop()
	}
}

// Enclose makes the launches of other stopwatches count for s too, until Leave. GL thread.
func (s *Stopwatch) Enclose() {
	if s != nil {
		s.device.enclosing = append(s.device.enclosing, Share{s, 1})
	}
}

// Leave ends what Enclose began. GL thread.
func (s *Stopwatch) Leave() {
	if s != nil {
		s.device.enclosing = s.device.enclosing[:len(s.device.enclosing)-1]
	}
}

// Count notes steps, each of which may take several launches. GL thread.
func (s *Stopwatch) Count(steps int) {
	if s != nil {
		s.lap.Steps += steps
	}
}

// NoteStride notes how many steps a pass has taken, and if that is one, why. The first pass of a call is fresh. GL thread.
func (s *Stopwatch) NoteStride(fresh bool, steps int, why error) {
	if s != nil && (fresh || steps > s.lap.Stride || s.lap.Stride == 1) {
		s.lap.Stride, s.lap.Why = steps, why
	}
}

// Read waits for the work queued so far, and returns the totals.
func (s *Stopwatch) Read(ctx context.Context) (lap Lap, err error) {
	d := s.device
	var intervals int
	var finished Lap
	if err := d.Finish(ctx, func() error {
		intervals, finished = d.timer.Intervals(), s.lap
		return nil
	}); err != nil {
		return lap, err
	}
	if err := d.Queue.Do(func() error {
		d.timer.Settle(intervals)
		finished.Busy = s.lap.Busy
		return d.Queue.Check()
	}); err != nil {
		return lap, err
	}
	return finished, nil
}
