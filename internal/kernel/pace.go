package kernel

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/march"
)

// A kernel starts with one step a pass. It times each march that it has got ready on passes that it had to
// take anyway, and keeps to the fastest.
const (
	fewestSteps = 8    // for which anything is timed
	samples     = 3    // of which the least counts
	firstReview = 2000 // steps; see review
	mostPaces   = 32   // that a kernel remembers
	worthwhile  = 0.95 // the part of the time of single steps that a march must stay under
)

// Pacing is a device's. Tests may set it before a kernel runs.
type Pacing struct {
	// Force, unless it is nil, returns the plans to use at once and whatever they cost, in the order of preference.
	Force func(s *march.Step, m march.Machine) []march.Estimate

	timers []*driver.Timer // those not in use; a step's pass may hold a pass of one of its kernels. GL thread.
}

// clock is the least time that some pass has taken.
type clock struct {
	least time.Duration
	count int
}

func (c *clock) add(took time.Duration) {
	if c.count++; c.count == 1 || took < c.least {
		c.least = took
	}
}

// gait is a march with what its trial has shown.
type gait struct {
	march.Estimate
	march  *shader.March
	source string
	stride *stride

	best   clock // of Rows
	trying clock // of the first of next
	next   []int // the rows a strip that are still to be tried
}

func (g *gait) perStep() float64 { return float64(g.best.least) / float64(g.Steps) }

// pace is what a kernel knows about one of its chains. GL thread.
type pace struct {
	*Pacing
	kernel    *Kernel
	described *shader.Chain
	refusal   error // why it takes one step a pass, if that is settled

	steps    int // so far
	reviewed int // at so many
	longest  int // the most that a call has taken
	single   clock
	planned  int          // for calls of so many steps, or 0
	planning chan []*gait // nil unless a plan is under way
	waiting  []*gait      // to be compiled
	gaits    []*gait
}

// paceFor returns k's pace for a chain. GL thread.
func (k *Kernel) paceFor(c *chain, pl *Placement) *pace {
	key, o := c.key(pl), k.own()
	if o.paces[key] == nil {
		if len(o.paces) == mostPaces {
			clear(o.paces)
		}
		p := &pace{Pacing: engine.Attached[Pacing](k.Device)}
		p.described, p.refusal = c.describe(pl.Cyclic)
		o.paces[key] = p
	}
	return o.paces[key]
}

// The reasons for a single step that may yet change.
var (
	errShort    = errors.New("so few steps would not win back the time that it takes to compile for more")
	errPlanning = errors.New("more are still being planned")
	errLeftOver = errors.New("fewer steps were left than a longer pass takes")
	errNoFaster = errors.New("a trial has shown that more are no faster")
)

// advance takes from 1 to most steps of j in one pass, and returns how many. If that is one, why says so.
func (p *pace) advance(j *Job, c *chain, first, most int) (done int, why, err error) {
	p.kernel = j.kernel
	defer func() { p.kernel, p.steps = nil, p.steps+done }() // or a dropped kernel would stay alive
	ahead := max(j.horizon, most)
	p.longest = max(p.longest, j.length)
	if p.Force == nil && p.single.count < samples {
		if why = p.why(); p.steps+ahead < fewestSteps || p.refusal != nil {
			return 1, why, j.single(first)
		}
		return 1, why, p.timed(j, &p.single, func() error { return j.single(first) })
	}
	p.prepare(j, c, first, ahead)
	p.review()
	if g, trial := p.choose(most); g != nil {
		if err := p.march(j, leap{c, g.march, &j.Placement, first, g.Rows}, g, trial); err == nil {
			return g.Steps, nil, nil
		}
		// An image holds an error, or memory is short. A single step reports that, or needs less.
	}
	return 1, p.why(), j.single(first)
}

// review repeats the trials each time that the steps have doubled. A program's speed may change with the cells, with the
// device's clocks, or as its driver optimises it further.
func (p *pace) review() {
	if p.Force != nil || p.gaits == nil || p.steps-p.reviewed < max(firstReview, p.reviewed) || !p.settled() {
		return
	}
	p.reviewed, p.single = p.steps, clock{}
	for _, g := range p.gaits {
		g.best, g.next = clock{}, []int{g.Rows}
	}
}

// why explains a single step.
func (p *pace) why() error {
	switch {
	case p.refusal != nil:
		return p.refusal
	case len(p.gaits) > 0 && p.Force == nil && p.fastest(math.MaxInt) == nil && p.settled():
		return errNoFaster
	case len(p.gaits) > 0:
		return errLeftOver
	case p.planning != nil:
		return errPlanning
	}
	return errShort
}

// timed adds the time of a pass to c.
func (p *pace) timed(j *Job, c *clock, pass func() error) error {
	if len(p.timers) == 0 {
		p.timers = append(p.timers, driver.NewTimer(&j.kernel.Device.Caps))
	}
	timer := p.timers[len(p.timers)-1]
	p.timers = p.timers[:len(p.timers)-1]
	timer.Start(c.add)
	err := pass()
	timer.Stop()
	timer.Settle(timer.Intervals())
	p.timers = append(p.timers, timer)
	return err
}

// march takes a leap, and if it is a trial, learns from it.
func (p *pace) march(j *Job, l leap, g *gait, trial bool) error {
	if !trial {
		return j.leap(g.stride, l)
	}
	l.rows = g.next[0]
	if err := p.timed(j, &g.trying, func() error { return j.leap(g.stride, l) }); err != nil {
		return err
	}
	// One sample settles a strip that is far behind.
	if g.trying.count < samples && (g.best.count == 0 || 2*g.trying.least < 3*g.best.least) {
		return nil
	}
	further := func(rows int) []int {
		return slices.DeleteFunc([]int{min(rows, g.MostRows)}, func(rows int) bool { return rows < 1 || rows == l.rows })
	}
	switch g.next = g.next[1:]; {
	case g.best.count == 0:
		g.best, g.next = g.trying, append(further(l.rows*2), further(l.rows/2)...)
	case g.trying.least < g.best.least:
		g.best, g.Rows, g.next = g.trying, l.rows, further(l.rows*l.rows/g.Rows)
	}
	if g.trying = (clock{}); len(g.next) == 0 {
		g.next = nil
	}
	return nil
}

// choose returns the gait for the next pass, or nil for a single step, and whether that is a trial.
func (p *pace) choose(most int) (g *gait, trial bool) {
	for _, g := range p.gaits {
		if g.Steps <= most && (g.next != nil || p.Force != nil) {
			return g, p.Force == nil
		}
	}
	return p.fastest(most), false
}

// fastest returns the best gait of at most the given steps, or nil if none beats single steps.
func (p *pace) fastest(most int) (best *gait) {
	least := worthwhile * float64(p.single.least)
	for _, g := range p.gaits {
		if g.best.count > 0 && g.Steps <= most && g.perStep() < least {
			best, least = g, g.perStep()
		}
	}
	return best
}

// habit returns how batches should be cut for the next passes.
func (p *pace) habit() habit {
	h, took := habit{stride: 1}, time.Duration(0)
	if p.described != nil {
		h.sides = p.described.Sides
	}
	if g, _ := p.choose(math.MaxInt); g != nil {
		h.stride, took = g.Steps, g.best.least
	}
	for ; took > 0 && 4*took < batchTime && h.first.doublings < mostDoublings; took *= 2 {
		h.first.doublings++
	}
	return h
}
