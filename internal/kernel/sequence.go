package kernel

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// sequence is the form of a recorded step. Its job has one for each of its kernels, and hands each the
// arguments that it declares.
type sequence struct {
	*Kernel
	parts   []*part
	kept    []*engine.Image
	repeats int // the most runs of one kernel in a step
}

// part is some runs of a kernel, or else work that has all its arguments.
type part struct {
	job     *Job // with the arguments that never change
	times   int
	options Options
	names   map[string]string // the step's name for each of the others
	slots   []int             // by image of a portable kernel: its place among the step's, or -1

	work   func() error // GL thread
	writes []*engine.Image
}

func newSequence(d *engine.Device, name string, parts []*part, kept []*engine.Image) *sequence {
	s := &sequence{parts: parts, kept: kept, repeats: 1}
	s.Kernel = &Kernel{Name: name, Device: d, form: s, Watch: d.NewStopwatch(), Portable: &shader.Kernel{Name: name, Extent: -1}}
	// A kernel that never runs comes last, so that no other seems to read what it has written.
	for _, runs := range []bool{true, false} {
		for _, p := range parts {
			if p.job == nil || runs != (p.times > 0) {
				continue
			}
			if s.repeats = max(s.repeats, p.times*p.job.kernel.repeats()); p.job.kernel.Portable != nil {
				p.slots = s.Portable.Merge(p.job.kernel.Portable, p.names)
			}
		}
	}
	s.images = len(s.Portable.Images)
	return s
}

// Recorded reports whether k is a recorded step.
func (k *Kernel) Recorded() bool {
	_, ok := k.form.(*sequence)
	return ok
}

func (k *Kernel) repeats() int {
	if s, ok := k.form.(*sequence); ok {
		return s.repeats
	}
	return 1
}

// checked reports whether k, or any kernel of a step, is in checked mode.
func (k *Kernel) checked() bool {
	if s, ok := k.form.(*sequence); ok {
		return slices.ContainsFunc(s.parts, func(p *part) bool { return p.job != nil && p.job.kernel.checked() })
	}
	return k.Checker != nil
}

func (s *sequence) declared() (noun string, names []string) {
	for _, p := range s.parts {
		names = slices.AppendSeq(names, maps.Values(p.names))
	}
	slices.Sort(names)
	return "step", slices.Compact(names)
}

// fixes reports whether one of the kernels has a parameter of a name that the step lacks.
func (s *sequence) fixes(name string) bool {
	return slices.ContainsFunc(s.parts, func(p *part) bool { return p.job != nil && p.job.kernel.index(name) >= 0 })
}

// eachKernel calls f with each part that is a kernel and with its job in j, until that fails.
func (s *sequence) eachKernel(j *Job, f func(*part, *Job) error) error {
	if j.parts == nil {
		for _, p := range s.parts {
			if j.parts = append(j.parts, nil); p.job != nil {
				j.parts[len(j.parts)-1] = p.job.Clone()
			}
		}
	}
	for i, p := range s.parts {
		if p.job == nil {
			continue
		}
		if err := f(p, j.parts[i]); err != nil {
			return fmt.Errorf("%s: %w", p.job.kernel.Name, err)
		}
	}
	return nil
}

// supplied returns which of p's images are among those of the step that are marked.
func (p *part) supplied(marked []bool) (own []bool) {
	for _, slot := range p.slots {
		own = append(own, slot >= 0 && slot < len(marked) && marked[slot])
	}
	return own
}

func (s *sequence) give(j *Job, args map[string]any, supplied []bool) error {
	return s.eachKernel(j, func(p *part, job *Job) error {
		own := map[string]any{}
		for name, from := range p.names {
			if arg, ok := args[from]; ok {
				own[name] = arg
			}
		}
		if job.kernel.freed.Load() {
			return errFreed
		}
		_, err := job.give(own, p.supplied(supplied))
		return err
	})
}

func (s *sequence) lacking(j *Job, supplied []bool) error {
	return s.eachKernel(j, func(p *part, job *Job) error { return job.lacking(p.supplied(supplied)) })
}

func (s *sequence) accept(*Job, int, *engine.Image) error { return nil } // it has no parameters of its own
func (s *sequence) sources() []string                     { return nil }

func (s *sequence) plan(j *Job, o Options) error {
	if o.Region != nil || o.Box != nil || o.Extent != nil || len(o.Linear)+len(o.Wrap) > 0 {
		return fault.Argumentf("a step's kernels may differ in their cells and samplers; give such options to each as it is recorded")
	}
	return s.eachKernel(j, func(p *part, job *Job) error { return job.kernel.form.plan(job, p.options) })
}

// step runs the parts in turn. A kernel that is repeated counts its own runs as its steps.
func (s *sequence) step(j *Job) (err error) {
	stages := j.Placement.Stages
	j.watch().Enclose()
	defer j.watch().Leave()
	if j.counts() {
		j.watch().Count(1)
	}
	for i := 0; i < len(s.parts) && err == nil; i++ {
		switch p, job := s.parts[i], j.parts[i]; {
		case job == nil:
			err = p.work()
		case job.empty:
		case j.Placement.Axis == "":
			p.supply(job, j)
			job.horizon, job.deadline = j.horizon*p.times, j.deadline
			err = job.Steps(j.step*p.times, p.times)
		default:
			p.supply(job, j)
			for n := 0; n < p.times && err == nil; n++ {
				stages = job.place(j.Placement, stages)
				err = job.Steps(j.step*p.times+n, 1)
			}
		}
	}
	return err
}

// supply gives job the images that a stream has put in the step's.
func (p *part) supply(job, step *Job) {
	for i, slot := range p.slots {
		if slot >= 0 && step.Images[slot] != nil && job.kernel.Portable.Images[i].Needed() {
			job.Images[i], job.Region = step.Images[slot], step.Region
		}
	}
}

// place gives j the step's placement for the first of stages, and returns those that j leaves.
func (j *Job) place(step Placement, stages []Banded) (rest []Banded) {
	if s, ok := j.kernel.form.(*sequence); ok {
		j.Placement, j.Placement.Stages = step, stages
		return stages[s.runs():]
	}
	j.Placement = step.stage(stages[0], j.grid().Sides)
	return stages[1:]
}

// runs is how many runs of kernels a step has.
func (s *sequence) runs() (n int) {
	for _, p := range s.parts {
		if p.job == nil {
			continue
		}
		each := 1
		if inner, ok := p.job.kernel.form.(*sequence); ok {
			each = inner.runs()
		}
		n = min(n+p.times*each, math.MaxInt32)
	}
	return n
}

func (s *sequence) written(j *Job, image func(*engine.Image), buffer func(*engine.Buffer)) {
	for i, p := range s.parts {
		if p.job != nil && p.times > 0 && !j.parts[i].empty {
			p.supply(j.parts[i], j)
			j.parts[i].written(image, buffer)
		}
		for _, m := range p.writes {
			image(m)
		}
	}
}

func (s *sequence) forget() {
	for _, m := range s.kept {
		m.Drop()
	}
}
