package stream

import (
	"context"
	"fmt"
	"image"
	"iter"
	"time"

	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

// Chunks is a run over each of a sequence of separate arrays.
type Chunks struct {
	Options
	In, Out Port // the same image if it is inout
	// Source yields each chunk's cells, which need last only until the next.
	Source iter.Seq2[layout.View, error]
	// Sink takes each result in turn, in memory that lasts until it returns.
	Sink func(size image.Point, cells []layout.View) error
}

// Run streams the chunks. Job has the other arguments.
func (c Chunks) Run(ctx context.Context, job *kernel.Job) error {
	p := &pipeline{job: job, ports: []Port{c.Out}, first: c.First, steps: c.Steps, meter: new(meter)}
	if c.In.Image != c.Out.Image {
		p.ports = append(p.ports, c.In)
	}
	produce := func(ctx context.Context) error {
		n := 0
		for chunk, err := range c.Source {
			if err == nil {
				err = p.send(ctx, layout.Flat(chunk.Rect.Max), func(s *slot) error { return c.load(s, chunk) })
			}
			if err != nil {
				return fmt.Errorf("chunk %d: %w", n, err)
			}
			n++
		}
		return nil
	}
	return p.run(ctx, produce, func(s *slot) error {
		began := time.Now()
		if err := c.Sink(s.job.Region.Max, s.results[0]); err != nil {
			return err
		}
		measure(&p.meter.writing, began)
		p.meter.report(c.Report, 0)
		return nil
	})
}

func (c Chunks) load(s *slot, chunk layout.View) error {
	views, err := s.in.Add(s.job.Images[c.In.Image], chunk.Rect)
	if err != nil {
		return err
	}
	for _, v := range views {
		layout.Copy(v, chunk)
	}
	s.results[0], err = s.out.Add(s.job.Images[c.Out.Image], chunk.Rect)
	return err
}
