//go:build mpi

package cluster

import (
	"cmp"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/stream/band"
)

// run is one rank's part of an Iterate.
//
// A round of steps first previews the rows that the neighbours need, and then computes the whole band while
// those travel. That computes a few rows twice. In return the band is one launch into one texture,
// which three launches could not share: in a folded texture, each would spoil the others' rows.
type run struct {
	world  *World
	device *engine.Device
	kernel *kernel.Kernel
	job    *kernel.Job

	size    layout.Sides // of the grids
	grids   []*share     // by the kernel's images; nil where there is none
	written []*share
	haloed  []*share // those read in other rows than the cell's
	moving  []*share // those both haloed and written

	plan      *band.Plan
	depth     int // the steps of a round, if halos travel after it
	placement kernel.Placement
	exchange  *exchange

	// GL thread:

	failure failure
	preview error // why a preview failed
}

// failure is a run's first error on the device, after which its commands do nothing.
type failure struct {
	err  error
	step int
}

// exchanges reports whether each round needs new halos.
func (r *run) exchanges() bool { return len(r.moving) > 0 }

// attempt runs f as a part of the given step, unless the run has failed. GL thread.
func (r *run) attempt(step int, f func() error) error {
	if r.failure.err == nil {
		r.failure = failure{f(), step}
	}
	return r.failure.err
}

// fillHalos gives the grids the halos of their present cells, and readies the exchange for the steps.
func (r *run) fillHalos() error {
	if len(r.haloed) == 0 {
		return nil
	}
	x := r.exchange
	err := x.load(r.haloed)
	if err == nil {
		err = <-r.device.Start(func() error {
			for _, l := range x.links {
				if err := l.download(); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if x.trade(); err == nil {
		err = <-r.device.Start(x.in.Patch)
	}
	return cmp.Or(err, x.load(r.moving))
}

// round queues count steps, and returns once the device has started on them. Left counts those that follow
// too. If any do and need halos, round also queues those.
func (r *run) round(step, count, left int) error {
	trades := count < left && r.exchanges()
	ready := r.device.Start(func() error {
		return r.attempt(step, func() error {
			if trades {
				return r.previewEdges(step, count)
			}
			return nil
		})
	})
	// A launch that holds up the GL thread would also hold back the news that the edges have arrived.
	blocks := r.device.Caps.Software || r.plan.Waits()
	var err error
	if blocks {
		err = <-ready
	}
	r.device.Queue.Later(func() {
		r.job.Expect(left)
		for n, done := step, 1; n < step+count; n += done {
			_ = r.attempt(n, func() (err error) { // the next round returns it
				if done, err = r.pass(r.placement, n, step+count); n+done < step+count {
					return err
				}
				return cmp.Or(err, r.preview)
			})
		}
	})
	if !blocks {
		err = <-ready
	}
	if trades {
		r.exchange.trade()
		r.device.Queue.Later(func() { _ = r.attempt(step+count-1, r.exchange.in.Patch) })
	}
	return err
}

// pass takes some of the steps from the given one to the end of its round, and returns how many. Around the cells that
// are wanted at that end, it computes those that they depend on. GL thread.
func (r *run) pass(pl kernel.Placement, step, end int) (done int, err error) {
	if r.exchanges() {
		s := r.moving[0]
		_, each := rowsOf(s.size)
		spare := image.Pt(0, (end-1-step)*r.plan.Halo*each)
		pl.Wanted = image.Rectangle{pl.Wanted.Min.Sub(spare), pl.Wanted.Max.Add(spare)}.Intersect(s.image.Bounds())
	}
	r.job.Placement = pl
	return r.job.Advance(step, end-step)
}

// previewEdges downloads what some steps will make of the band's edges, and leaves the grids as they
// were. A fault in the kernel waits for the steps themselves, which find the band's first. GL thread.
func (r *run) previewEdges(step, count int) error {
	kept := map[*engine.Image]*driver.Texture{}
	defer func() {
		for _, t := range kept {
			r.device.Textures.Release(t)
		}
	}()
	for i, s := range r.grids {
		if s != nil && r.kernel.Portable.Images[i].Reads() && kept[s.image] == nil {
			t, err := s.image.Texture()
			if err != nil {
				return err
			}
			kept[s.image] = t.Hold()
		}
	}
	for _, l := range r.exchange.links {
		var err error
		edge := r.placement
		edge.Wanted, edge.Own = r.moving[0].rect(l.edge, r.exchange.rows), image.Rectangle{}
		for n := step; n < step+count && err == nil; {
			var done int
			done, err = r.pass(edge, n, step+count)
			n += done
		}
		if err == nil {
			err = l.download()
		}
		r.preview = cmp.Or(r.preview, err)
		for m, t := range kept {
			m.Replace(t.Hold())
		}
	}
	return nil
}
