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

// prepare compiles and checks the marches that have become worth it, given the steps ahead. GL thread.
func (p *pace) prepare(j *Job, c *chain, first, ahead int) {
	caps, saved := &j.kernel.Device.Caps, firstGain*float64(p.single.least)
	if g := p.fastest(math.MaxInt); g != nil {
		saved = furtherGain * g.perStep()
	} else if len(p.gaits) > 0 {
		saved = furtherGain * float64(p.single.least)
	}
	pays := func(cost time.Duration) bool { return p.Force != nil || float64(p.steps+ahead)*saved >= float64(cost) }
	if p.outgrown() && pays(checkOnCard) {
		p.plan(j, c)
	}
	for len(p.waiting) > 0 && pays(p.cost(caps)) && (p.Force != nil || caps.LinksAside || p.settled()) {
		p.start(c)
	}
	p.gaits = slices.DeleteFunc(p.gaits, func(g *gait) bool {
		if g.stride != nil || g.linking != nil && p.kernel.own().linking[g.source] != nil && p.Force == nil && caps.LinksAside && !g.linking.Ready() {
			return false
		}
		err := p.finish(g, leap{chain: c, March: g.march, first: first})
		if p.log("%v: ready, with the fault %v", g.Shape, err); err != nil {
			// The others would most likely fare no better.
			p.refusal, p.waiting = err, nil
		}
		return err != nil
	})
}

// outgrown reports whether there is no plan yet, or one for calls that were too short for the best marches.
func (p *pace) outgrown() bool {
	return p.refusal == nil && p.longest > max(1, 2*p.planned) && p.planned < march.MostStages && (p.Force == nil || p.planned == 0)
}

// settled reports whether no trial is under way.
func (p *pace) settled() bool {
	return !slices.ContainsFunc(p.gaits, func(g *gait) bool { return g.next != nil })
}

// plan picks the marches to try: the best few, with a short one among them for the steps that the others leave over.
func (p *pace) plan(j *Job, c *chain) {
	if p.planned, _ = p.longest, p.why(j, c); p.refusal != nil {
		return
	}
	step, machine := &p.described.Step, c.path.Machine(&j.kernel.Device.Caps)
	if p.Force != nil {
		p.waiting = p.Force(step, machine)
	} else if ranked := step.Choose(machine, p.longest); ranked != nil {
		if short := slices.IndexFunc(ranked, func(e march.Estimate) bool { return 2*e.Steps <= ranked[0].Steps }); short >= mostTrials {
			ranked[mostTrials-1] = ranked[short]
		}
		p.waiting = slices.DeleteFunc(ranked[:min(len(ranked), mostTrials)], func(e march.Estimate) bool {
			return slices.ContainsFunc(p.gaits, func(g *gait) bool { return g.Shape == e.Shape })
		})
		if len(p.waiting) == 0 {
			return
		}
	}
	written := 0
	for field := 0; p.waiting != nil && field < len(step.Fields); field++ {
		written += int(bit(p.waiting[0].Writes(field)))
	}
	if caps := &j.kernel.Device.Caps; p.waiting == nil || written > min(caps.MaxOutputs, shader.MaxOutputs) || len(c.images) > caps.MaxInputs {
		p.waiting, p.refusal = nil, errors.New("several steps of it would be too large for one shader")
	}
}

// cost returns for how long the first waiting march would hold up the steps.
func (p *pace) cost(caps *driver.Caps) time.Duration {
	switch size := time.Duration(p.waiting[0].Size); {
	case caps.LinksAside || p.kernel.own().shapes[p.waiting[0].Shape]: // the code is likely the same as before
		return checkOnCard
	case caps.Software:
		return size * compileOnCPU
	default:
		return size * compileOnCard
	}
}

// start begins to compile the first waiting march, unless the kernel has its code from another size.
func (p *pace) start(c *chain) {
	g, o := &gait{Estimate: p.waiting[0], next: []int{p.waiting[0].Rows}}, p.kernel.own()
	g.march = &shader.March{Plan: g.Plan, Chain: p.described}
	if g.source = c.path.MarchSource(g.march); o.strides[g.source] == nil {
		if o.linking[g.source] == nil {
			if p.kernel.Device.Caps.LinksAside {
				driver.AllowLinkingAside()
			}
			o.linking[g.source] = c.path.StartMarch(g.source)
		}
		g.linking = o.linking[g.source]
	}
	p.log("%v: compiling %d operations", g.Shape, g.Size)
	o.shapes[g.Shape], p.waiting, p.gaits = true, p.waiting[1:], append(p.gaits, g)
}

// finish gives g its stride, which has passed its check.
func (p *pace) finish(g *gait, l leap) error {
	k, o := p.kernel, p.kernel.own()
	if o.strides[g.source] == nil {
		delete(o.linking, g.source)
		linked, err := k.link(shader.Text{Code: g.source}, g.linking.Finish)
		if err != nil {
			o.strides[g.source] = &stride{mismatch: fmt.Errorf("the driver cannot compile several steps of it: %w", err)}
		} else {
			s := newStride(g.march, linked)
			o.strides[g.source], s.mismatch = s, s.verify(l)
		}
	}
	g.stride, g.linking = o.strides[g.source], nil
	return g.stride.mismatch
}
