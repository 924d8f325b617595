package engine

import (
	"context"
	"time"

	"github.com/texel/texel/internal/driver"
)

// Stopwatch adds up one kernel's steps and their time on the device. A nil one measures nothing.
type Stopwatch struct {
	device *Device
	steps  int           // GL thread
	total  time.Duration // GL thread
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

// Start comes before a launch, and Stop after it. GL thread.
func (s *Stopwatch) Start() {
	if s != nil {
		s.device.timer.Start(&s.total)
	}
}

// Stop ends what Start began. GL thread.
func (s *Stopwatch) Stop() {
	if s != nil {
		s.device.timer.Stop()
	}
}

// CountStep notes a step, which may take several launches. GL thread.
func (s *Stopwatch) CountStep() {
	if s != nil {
		s.steps++
	}
}

// Read waits for the work queued so far, and returns the totals.
func (s *Stopwatch) Read(ctx context.Context) (int, time.Duration, error) {
	d := s.device
	var intervals, steps int
	var total time.Duration
	if err := d.Finish(ctx, func() error {
		intervals, steps = d.timer.Intervals(), s.steps
		return nil
	}); err != nil {
		return 0, 0, err
	}
	if err := d.Queue.Do(func() error {
		d.timer.Settle(intervals)
		total = s.total
		return d.Queue.Check()
	}); err != nil {
		return 0, 0, err
	}
	return steps, total, nil
}
