package stream

import (
	"sync/atomic"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/stream/band"
)

// slot is the images and staging memory for one chunk or band. It belongs to one stage at a time.
type slot struct {
	job     *kernel.Job
	ports   []Port
	in, out *engine.Transfer
	size    layout.Sides // of the images

	band    *band.Band      // nil for a chunk
	results [][]layout.View // by port
	arrival *tick           // which downloads the results
	err     error           // set on the GL thread
	failed  atomic.Bool     // a step has failed, so no more need be queued
}

func newSlot(job *kernel.Job, ports []Port) (*slot, error) {
	d := job.Kernel().Device
	in, err := d.NewTransfer()
	if err != nil {
		return nil, err
	}
	out, err := d.NewTransfer()
	if err != nil {
		in.Free()
		return nil, err
	}
	return &slot{job: job.Clone(), ports: ports, in: in, out: out, results: make([][]layout.View, len(ports))}, nil
}

// prepare empties s and gives its images a size.
func (s *slot) prepare(size layout.Sides) error {
	s.in.Clear()
	s.out.Clear()
	if s.size == size {
		return nil
	}
	s.freeImages()
	for _, p := range s.ports {
		m, err := s.job.Kernel().Device.NewImage(p.Element, size, int(p.Channels), false)
		if err != nil {
			return err
		}
		s.job.Images[p.Image] = m
	}
	s.size, s.job.Region.Max = size, size.Rows()
	return nil
}

// attempt runs one stage of s, unless an earlier one has failed. GL thread.
func (s *slot) attempt(stage func() error) {
	if s.err == nil {
		s.err = stage()
	}
}

// compute runs the steps in [from, to) of a pass whose first is the kernel's iteration base. GL thread.
func (s *slot) compute(base, from, to int) {
	for step, done := from, 0; step < to && s.err == nil; step += done {
		if s.band != nil {
			s.job.Placement = s.band.Placement(step)
		}
		done, s.err = s.job.Advance(base+step, to-step)
	}
	s.failed.Store(s.err != nil)
}

func (s *slot) freeImages() {
	for _, p := range s.ports {
		if m := s.job.Images[p.Image]; m != nil {
			m.Free()
		}
	}
}

func (s *slot) free() {
	s.freeImages()
	s.in.Free()
	s.out.Free()
}
