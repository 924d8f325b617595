//go:build mpi

package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/stream/band"
)

const verb = "run over a grid"

// newRun checks the arguments of an Iterate, and makes room for its halos. It sends no message.
func newRun(w *World, k *gpgpu.Kernel, args gpgpu.Args, o options, steps int) (*run, error) {
	if k == nil || kernel.Of(k) == nil {
		return nil, kernel.ErrNil
	}
	inner := kernel.Of(k)
	if _, err := inner.Stages(verb); err != nil {
		return nil, err
	}
	r := &run{world: w, kernel: inner, device: inner.Device}
	err := cmp.Or(inner.CheckSteps(o.first, steps), r.findGrids(args))
	if err == nil {
		err = r.place(o.halo, steps)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inner.Name, err)
	}
	bound := maps.Clone(args)
	for _, m := range inner.Portable.Images {
		if g, ok := args[m.Name].(anyGrid); ok {
			bound[m.Name] = g.share().image.Handle()
		}
	}
	if r.job, err = inner.Prepare(bound, kernel.Options{}); err != nil {
		return nil, err
	}
	r.exchange, err = newExchange(w, r.device, r.plan, r.depth*r.plan.Halo)
	return r, err
}

// findGrids notes which of the kernel's images are grids. What is missing is left to Prepare.
func (r *run) findGrids(args gpgpu.Args) error {
	r.grids = make([]*share, len(r.kernel.Portable.Images))
	first := -1
	for i, m := range r.kernel.Portable.Images {
		arg, given := args[m.Name]
		g, ok := arg.(anyGrid)
		if writes := m.Access&shader.Out != 0; !ok {
			if writes || given && m.Local() {
				return fault.Argumentf("%q needs a *cluster.Grid, and its argument is %T; an ordinary image can only be read, with at or lerpAt", m.Name, arg)
			}
			continue
		}
		s := g.share()
		if err := s.usable(); err != nil {
			return fmt.Errorf("%q: %w", m.Name, err)
		}
		if !m.Needed() {
			continue
		}
		if err := m.AcceptsSides(s.size); err != nil {
			return err
		}
		if r.grids[i] = s; first < 0 {
			first, r.size = i, s.size
		}
		if s.size != r.size {
			return fault.Argumentf("%q is %v and %q is %v, but all grids of a run have one size", m.Name, s.size, r.kernel.Portable.Images[first].Name, r.size)
		}
		if m.Access&shader.Out != 0 {
			r.written = append(r.written, s)
		}
	}
	return nil
}

// place plans the run, and gives all its grids the same slab.
func (r *run) place(halo, steps int) (err error) {
	banded := make([]bool, len(r.grids))
	for i, s := range r.grids {
		banded[i] = s != nil
	}
	if r.plan, err = band.NewPlan(r.kernel, verb, banded, r.size, halo); err != nil {
		return err
	}
	for i, s := range r.grids {
		if s != nil && r.plan.Reaches(i) && !slices.Contains(r.haloed, s) {
			r.haloed = append(r.haloed, s)
		}
	}
	if ranks := r.world.Ranks(); ranks == 1 && !r.plan.Cyclic {
		r.haloed = nil
	} else if thinnest := r.plan.Lines() / ranks; len(r.haloed) > 0 && thinnest < r.plan.Halo {
		return fault.Argumentf("a band is thinner than the halo: %d %s on %d ranks leave %d, and the halo is %d; use fewer ranks or more %[2]s",
			r.plan.Lines(), unitOf(r.size), ranks, thinnest, r.plan.Halo)
	}
	for _, s := range r.haloed {
		if err := s.checkHalo(r.plan.Halo); err != nil {
			return err
		}
	}
	r.deepen(steps)
	r.moving = slices.DeleteFunc(slices.Clone(r.haloed), func(s *share) bool { return !slices.Contains(r.written, s) })

	// A slab only grows, so kernels that take turns on a grid do not move it back and forth.
	room := *r.plan
	room.Halo *= r.depth
	for _, s := range r.grids {
		if s != nil {
			room.Halo, room.Cyclic = min(max(room.Halo, s.margin), r.plan.Lines()), room.Cyclic || s.cyclic
		}
	}
	from, to := r.world.rows(r.plan.Lines())
	b := room.Band(from, to, 1)
	r.placement = b.Placement(0)
	r.placement.Halo = r.plan.Halo
	for _, s := range r.grids {
		if s != nil {
			if err := s.fit(&room, b); err != nil {
				return err
			}
		}
	}
	return nil
}

// depths are the steps that an exchange may serve. The larger are multiples of most that a pass can take.
var depths = []int{24, 12, 8, 4, 2}

// halosABand is the least that a band's rows may be, in deep halos. What is computed twice is then under a tenth of it.
var halosABand = 64

// deepen chooses how many steps go between two exchanges. The rows of a deep halo are computed too, so each grid
// that is read needs one.
func (r *run) deepen(steps int) {
	var read []*share
	room, rowBytes := math.MaxInt, 1
	for i, s := range r.grids {
		if m := r.kernel.Portable.Images[i]; s != nil && m.Access&shader.In != 0 && m.Reads() && !slices.Contains(read, s) {
			read, room, rowBytes = append(read, s), min(room, s.margin), max(rowBytes, s.rowBytes())
		}
	}
	moves := slices.ContainsFunc(r.haloed, func(s *share) bool { return slices.Contains(r.written, s) })
	most := min(r.plan.Lines()/r.world.Ranks()/halosABand, maxMessageBytes/rowBytes)
	// Making room moves the band through the host, which a few steps do not win back.
	i := slices.IndexFunc(depths, func(n int) bool {
		return n*r.plan.Halo <= most && (2*n <= steps || n <= steps && n*r.plan.Halo <= room)
	})
	if r.depth = 1; i >= 0 && moves && !r.plan.Waits() {
		r.depth, r.haloed = depths[i], read
	}
}

// String describes all that the ranks must have in common for their messages to match.
func (r *run) String() string {
	if r == nil {
		return "no kernel"
	}
	text := r.kernel.Name
	for i, s := range r.grids {
		if s != nil {
			text += fmt.Sprintf(", %s = %v", r.kernel.Portable.Images[i].Name, s)
		}
	}
	return fmt.Sprintf("%s and a halo of %d for %v (written: %v, wrap: %t)", text, r.plan.Halo, r.haloed, r.written, r.plan.Cyclic)
}
