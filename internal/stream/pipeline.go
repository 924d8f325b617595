// Package stream runs a kernel over more data than the device holds, a part at a time. While one
// part computes, the next is read and uploaded and the last is downloaded and written.
package stream

import (
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

const (
	// mostSlots has one for each of reading, waiting, uploading, computing, downloading and writing.
	mostSlots = 6
	// Larger parts get fewer slots, down to fewestSlots, so as to keep their cells within slotsBytes.
	fewestSlots = 3
	slotsBytes  = 512 << 20
)

// Port is one of a kernel's images that a stream supplies.
type Port struct {
	Image int // index into the kernel's images
	layout.Format
	Source io.ReaderAt // of an array's input
	Sink   io.WriterAt // of an array's output
}

// Progress is how far a stream is, and how long each of its stages has been busy.
type Progress struct {
	Done                        float64
	Reading, Computing, Writing time.Duration
}

// Options are what arrays and chunks have in common.
type Options struct {
	First, Steps int
	Report       func(Progress) // may be nil
}

// meter adds up the nanoseconds that the stages are busy.
type meter struct{ reading, computing, writing atomic.Int64 }

func (m *meter) report(to func(Progress), done float64) {
	if to != nil {
		to(Progress{done, time.Duration(m.reading.Load()), time.Duration(m.computing.Load()), time.Duration(m.writing.Load())})
	}
}

func measure(total *atomic.Int64, since time.Time) { total.Add(int64(time.Since(since))) }

// pipeline passes slots from a producer through the device to a consumer, and back.
type pipeline struct {
	job          *kernel.Job // has the uniforms and the resident images
	ports        []Port
	first, steps int
	meter        *meter

	slots              []*slot // the producer's
	idle, filled, done chan *slot
}

// run calls produce on a new goroutine, to send slots, and consume on this one with each in turn.
// The slots before a failure are still consumed. Nothing is left running when it returns.
func (p *pipeline) run(ctx context.Context, produce func(context.Context) error, consume func(*slot) error) error {
	p.idle, p.filled, p.done = make(chan *slot, mostSlots), make(chan *slot, mostSlots), make(chan *slot, mostSlots)
	ctx, cancel := context.WithCancel(ctx)
	var stages sync.WaitGroup
	defer func() {
		cancel()
		stages.Wait()
		for _, s := range p.slots {
			s.free()
		}
	}()
	var produced error
	stages.Go(func() {
		defer close(p.filled)
		produced = produce(ctx)
	})
	stages.Go(func() {
		defer close(p.done)
		(&scheduler{pipeline: p}).run(ctx)
	})
	for s := range p.done {
		if err := s.arrival.wait(ctx); err != nil {
			return err
		}
		if s.err != nil {
			return s.err
		}
		if err := consume(s); err != nil {
			return err
		}
		p.idle <- s
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return produced
}

// send waits for a slot, sizes its images, has fill load it, and passes it to the device.
func (p *pipeline) send(ctx context.Context, size layout.Sides, fill func(*slot) error) error {
	s, err := p.take(ctx, size)
	if err != nil {
		return err
	}
	if err := s.prepare(size); err != nil {
		return err
	}
	defer measure(&p.meter.reading, time.Now())
	if err := fill(s); err != nil {
		return err
	}
	p.filled <- s
	return nil
}

func (p *pipeline) take(ctx context.Context, size layout.Sides) (*slot, error) {
	cellBytes := 0
	for _, port := range p.ports {
		cellBytes += port.StoredBytes()
	}
	allowed := min(max(slotsBytes/cellBytes/size.Cells(), fewestSlots), mostSlots)
	for ctx.Err() == nil {
		if len(p.slots) < allowed {
			s, err := newSlot(p.job, p.ports)
			if err == nil {
				p.slots = append(p.slots, s)
			}
			return s, err
		}
		select {
		case s := <-p.idle:
			if len(p.slots) == allowed {
				return s, nil
			}
			p.slots = slices.DeleteFunc(p.slots, func(other *slot) bool { return other == s })
			s.free()
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}
