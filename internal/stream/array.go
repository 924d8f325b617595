package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/stream/band"
)

// slabLimit is the most bytes that an image of a slab may take, however wide its halo or its rows.
const slabLimit = 1 << 30

// Array is a run over one large array, in bands.
type Array struct {
	Options
	Size       image.Point
	Depth      int    // of a volume, and otherwise 0
	Halo       int    // or band.Infer
	BandBytes  int    // of a slab's inputs, and of its outputs; 0 for the default
	ScratchDir string // for the arrays between passes; "" for the system's
}

// arrayRun is an Array under way.
type arrayRun struct {
	Array
	job   *kernel.Job
	plan  *band.Plan
	lines int // in a slab
	meter meter
}

// Run streams the array from the ports' sources to their sinks. Job has the other arguments.
func (a Array) Run(ctx context.Context, job *kernel.Job, ports []Port) error {
	k := job.Kernel()
	banded := make([]bool, len(k.Portable.Images))
	for _, p := range ports {
		banded[p.Image] = true
	}
	plan, err := band.NewPlan(k, "be streamed", banded, layout.Sides{X: a.Size.X, Y: a.Size.Y, Z: a.Depth}, a.Halo)
	if err != nil {
		return err
	}
	if err := checkOverlap(k, ports, plan); err != nil {
		return err
	}
	r := &arrayRun{Array: a, job: job, plan: plan}
	r.lines = max(1, r.bandBytes()/lineBytes(plan, ports))
	return r.passes(ctx, ports)
}

func (r *arrayRun) bandBytes() int {
	bytes := engine.TransferBytes
	if budget := r.job.Kernel().Device.Budget; budget > 0 {
		bytes = min(bytes, int(budget/(4*mostSlots)))
	}
	return min(cmp.Or(r.BandBytes, bytes), slabLimit)
}

// lineBytes is what a line takes in the inputs or in the outputs, whichever is more.
func lineBytes(plan *band.Plan, ports []Port) int {
	in, out := 0, 0
	for _, p := range ports {
		cells := plan.LineCells()
		if width := plan.Whole.X; plan.Axis != shader.Columns {
			cells = cells / width * ((width + p.Lanes() - 1) / p.Lanes() * p.Lanes())
		}
		if p.Source != nil {
			in += cells * p.StoredBytes()
		}
		if p.Sink != nil {
			out += cells * p.StoredBytes()
		}
	}
	return max(in, out)
}

// checkOverlap refuses a sink that would overwrite cells which are still to be read.
func checkOverlap(k *kernel.Kernel, ports []Port, plan *band.Plan) error {
	for _, to := range ports {
		sink := reflect.ValueOf(to.Sink)
		if to.Sink == nil || !sink.Comparable() {
			continue
		}
		for _, from := range ports {
			safe := plan.Halo == 0 && to.CellBytes() == from.CellBytes()
			if !safe && sink.Equal(reflect.ValueOf(from.Source)) {
				return fault.Argumentf("the writer of %q is the reader of %q, and would overwrite cells that later bands read; write elsewhere",
					k.Portable.Images[to.Image].Name, k.Portable.Images[from.Image].Name)
			}
		}
	}
	return nil
}

// passes runs the steps in as many passes over the array as it takes. Between two, each inout
// image lies in one of two scratch files.
func (r *arrayRun) passes(ctx context.Context, ports []Port) (err error) {
	scratch := map[[2]int]*os.File{}
	defer func() {
		for _, f := range scratch {
			err = errors.Join(err, f.Close(), os.Remove(f.Name()))
		}
	}()
	current, most := slices.Clone(ports), r.plan.Steps(r.lines)
	for n, first := 0, 0; r.Steps-first > most; n, first = n+1, first+most {
		for i, p := range ports {
			if current[i].Sink = nil; p.Source == nil || p.Sink == nil {
				continue
			}
			key := [2]int{i, n % 2}
			if scratch[key] == nil {
				f, err := os.CreateTemp(r.ScratchDir, ".texel-*.tmp")
				if err != nil {
					return fmt.Errorf("%d steps take several passes, which need a scratch file: %w", r.Steps, err)
				}
				scratch[key] = f
			}
			current[i].Sink = scratch[key]
		}
		if err := r.pass(ctx, current, first, most); err != nil {
			return err
		}
		for i, p := range ports {
			if current[i].Sink = p.Sink; p.Source != nil && p.Sink != nil {
				current[i].Source = scratch[[2]int{i, n % 2}]
			}
		}
	}
	first := max(r.Steps-1, 0) / most * most
	return r.pass(ctx, current, first, r.Steps-first)
}

// pass runs some steps over the whole array.
func (r *arrayRun) pass(ctx context.Context, ports []Port, first, steps int) error {
	p := &pipeline{job: r.job, ports: ports, first: r.First + first, steps: steps, meter: &r.meter}
	produce := func(ctx context.Context) error {
		for b := range r.plan.Bands(r.lines, steps) {
			size := b.Size()
			if i := slices.IndexFunc(ports, func(p Port) bool { return size.Exceeds(slabLimit / p.StoredBytes()) }); i >= 0 {
				return fault.Argumentf("a band of %q with its halo of %d has %v cells, and may take at most %d bytes",
					r.name(ports[i]), r.plan.Halo, size, slabLimit)
			}
			if err := p.send(ctx, size, func(s *slot) error { return r.read(s, b) }); err != nil {
				return err
			}
		}
		return nil
	}
	written := 0
	return p.run(ctx, produce, func(s *slot) error {
		if err := r.write(s); err != nil {
			return err
		}
		written += s.band.Lines()
		done := float64(written) / float64(r.plan.Lines())
		if steps > 0 {
			done = (float64(first) + done*float64(steps)) / float64(r.Steps)
		}
		r.meter.report(r.Report, done)
		return nil
	})
}

func (r *arrayRun) name(p Port) string { return r.job.Kernel().Portable.Images[p.Image].Name }

// read loads s with b's slab, and makes room for its results.
func (r *arrayRun) read(s *slot, b band.Band) (err error) {
	s.band = &b
	for i, p := range s.ports {
		m := s.job.Images[p.Image]
		if p.Sink != nil {
			if s.results[i], err = s.out.Add(m, b.Own()); err != nil {
				return err
			}
		}
		if p.Source == nil || !r.job.Kernel().Portable.Images[p.Image].Reads() {
			continue
		}
		var views []layout.View
		if views, err = s.in.Add(m, m.Bounds()); err != nil {
			return err
		}
		if err := p.read(views, b, r.plan.Whole.Cells()); err != nil {
			return fmt.Errorf("reading %q: %w", r.name(p), err)
		}
	}
	return nil
}

func (r *arrayRun) write(s *slot) error {
	defer measure(&r.meter.writing, time.Now())
	for i, p := range s.ports {
		if err := p.write(s.results[i], *s.band); err != nil {
			return fmt.Errorf("writing %q: %w", r.name(p), err)
		}
	}
	return nil
}
