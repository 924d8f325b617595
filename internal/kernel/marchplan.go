package kernel

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/march"
)

// A kernel gets a march ready once the steps to come would save as much time as that takes. Beyond those of the
// present call, it expects twice as many as it has taken.
const (
	// The part of their time that the first march is expected to save at most, and that each further one is.
	mostGain, furtherGain = 0.7, 0.1

	// What a driver takes for each unit of a march's size, and what planning and checking one take.
	compileOnCard, compileOnCPU = 400 * time.Microsecond, 700 * time.Microsecond
	readyOnCard, readyOnCPU     = 4 * time.Millisecond, 100 * time.Millisecond

	mostTrials = 3
)

var errTooLarge = errors.New("several steps of it would be too large for one shader, or would gain little on a grid of this shape")

// prepare takes the marches that have become worth it a stage further: it plans, compiles and checks them. GL thread.
func (p *pace) prepare(j *Job, c *chain, first, ahead int) {
	caps, now := &j.kernel.Device.Caps, float64(p.single.least)
	if g := p.fastest(math.MaxInt); g != nil {
		now = g.perStep()
	}
	pays := func(g *gait) bool {
		gain, left := mostGain, float64(ahead)*now
		if len(p.gaits) > 0 {
			gain = furtherGain
		} else if g != nil {
			gain = min(gain, g.Gain)
		}
		if !j.deadline.IsZero() {
			left = min(left, float64(time.Until(j.deadline)))
		}
		return p.Force != nil || (2*float64(p.steps)*now+left)*gain >= float64(p.cost(caps, g))
	}
	if p.outgrown() && pays(nil) {
		p.plan(caps, c)
	}
	if p.planning != nil && (p.Force != nil || len(p.planning) > 0) {
		p.adopt(<-p.planning)
	}
	if len(p.waiting) > 0 && pays(p.waiting[0]) && (p.Force != nil || p.settled()) {
		g := p.waiting[0]
		p.waiting, g.stride = p.waiting[1:], p.compile(g, leap{chain: c, March: g.march, first: first})
		if g.stride.mismatch != nil {
			p.refusal, p.waiting = g.stride.mismatch, nil // the others would most likely fare no better
		} else {
			p.gaits, p.reviewed = append(p.gaits, g), p.steps/2
		}
	}
}

// cost returns for how long getting g ready would hold up the steps. For nil it returns the least that any would.
func (p *pace) cost(caps *driver.Caps, g *gait) time.Duration {
	ready, compile := readyOnCard, compileOnCard
	if caps.Software {
		ready, compile = readyOnCPU, compileOnCPU
	}
	if g == nil || p.kernel.own().strides[g.source] != nil {
		return ready
	}
	return time.Duration(g.Size) * compile
}

// outgrown reports whether there is no plan yet, or one for calls that were too short for the best marches.
func (p *pace) outgrown() bool {
	return p.refusal == nil && p.planning == nil && p.longest > max(1, 2*p.planned) && p.planned < march.MostStages && (p.Force == nil || p.planned == 0)
}

// settled reports whether no trial is under way.
func (p *pace) settled() bool {
	return !slices.ContainsFunc(p.gaits, func(g *gait) bool { return g.next != nil })
}

// plan has another goroutine choose the marches to try, and write their code.
func (p *pace) plan(caps *driver.Caps, c *chain) {
	described, path, force, length := p.described, c.path, p.Force, p.longest
	planning, images := make(chan []*gait, 1), "//" // a stride is bound to the places of its images too
	for _, l := range c.links {
		images += fmt.Sprint(" ", l.Images)
	}
	p.planned, p.planning = length, planning
	fits := len(c.images) <= caps.MaxInputs
	machine, outputs := path.Machine(caps), min(path.MarchOutputs(caps), shader.MaxOutputs)
	go func() {
		var chosen []march.Estimate
		if force != nil {
			chosen = force(&described.Step, machine)
		} else {
			chosen = shortlist(described.Choose(machine, length))
		}
		var gaits []*gait
		for _, e := range chosen {
			if m := (&shader.March{Plan: e.Plan, Chain: described}); fits && len(m.Written()) <= outputs {
				gaits = append(gaits, &gait{Estimate: e, march: m, source: path.MarchSource(m) + images + "\n", next: []int{e.Rows}})
			}
		}
		planning <- gaits
	}()
}

// shortlist returns the best few, with a short one among them for the steps that the others leave over.
func shortlist(ranked []march.Estimate) []march.Estimate {
	if short := slices.IndexFunc(ranked, func(e march.Estimate) bool { return 2*e.Steps <= ranked[0].Steps }); short >= mostTrials {
		ranked[mostTrials-1] = ranked[short]
	}
	return ranked[:min(len(ranked), mostTrials)]
}

// adopt takes what plan has found.
func (p *pace) adopt(planned []*gait) {
	if p.planning = nil; planned == nil {
		p.refusal = errTooLarge
	}
	p.waiting = slices.DeleteFunc(planned, func(g *gait) bool {
		return slices.ContainsFunc(p.gaits, func(had *gait) bool { return had.Shape == g.Shape })
	})
}

// compile returns the stride of g, which the kernel may have from another size.
func (p *pace) compile(g *gait, l leap) *stride {
	strides := p.kernel.own().strides
	if s := strides[g.source]; s != nil {
		return s
	}
	s := &stride{}
	linked, err := p.kernel.link(shader.Text{Code: g.source}, func() (*driver.Program, error) { return l.path.CompileMarch(g.source) })
	if err != nil {
		s.mismatch = fmt.Errorf("the driver cannot compile several steps of it: %w", err)
	} else {
		s = newStride(g.march, linked)
		s.mismatch = s.verify(l)
	}
	strides[g.source] = s
	return s
}
