package kernel

import (
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// maxStages is the most runs of kernels in a step that is cut into bands.
const maxStages = 1 << 12

// Stage is one run of a portable kernel within a step.
type Stage struct {
	*shader.Kernel
	Slots []int // by image: its place among those of the step's Portable, or -1 if it was recorded with the run
}

// Stages lists the runs in one step of k, which for a kernel that is no recorded step is itself. It
// returns an error if the step cannot be computed a band at a time. The verb says how that would be.
func (k *Kernel) Stages(verb string) (stages []Stage, err error) {
	s, recorded := k.form.(*sequence)
	switch {
	case k.Native != nil:
		return nil, fault.Unsupportedf("%s: a native shader cannot %s; only a portable kernel can", k.Name, verb)
	case !recorded && k.Portable.Scatters():
		return nil, fault.Unsupportedf("%s: a kernel that scatters cannot %s, since any cell may write to any other; run it on each part, with an inout image", k.Name, verb)
	case !recorded:
		slots := make([]int, k.images)
		for i := range slots {
			slots[i] = i
		}
		return []Stage{{k.Portable, slots}}, nil
	case s.runs() > maxStages:
		return nil, fault.Unsupportedf("%s: a step of more than %d runs cannot %s", k.Name, maxStages, verb)
	}
	for _, p := range s.parts {
		if p.job == nil {
			return nil, fault.Unsupportedf("%s: a step with array operations cannot %s, since they need all the cells at once; write them as a kernel", k.Name, verb)
		}
		own, err := s.stagesOf(p, verb)
		if err != nil {
			return nil, err
		}
		stages = append(stages, slices.Repeat(own, p.times)...)
	}
	return stages, nil
}

func (s *sequence) stagesOf(p *part, verb string) ([]Stage, error) {
	k := p.job.kernel
	stages, err := k.Stages(verb)
	if err != nil {
		return nil, err
	}
	if p.options.Region != nil || p.options.Box != nil {
		return nil, fault.Unsupportedf("%s: a kernel that is recorded with a Region or a VolumeRegion cannot %s; test cell in the kernel", k.Name, verb)
	}
	for i, m := range k.Portable.Images {
		switch slot := p.slots[i]; {
		case slot < 0 && (m.Access&shader.Out != 0 || m.Local()):
			return nil, fault.Argumentf("%s: %q was recorded with its image, so the step cannot %s; leave it to the step's own arguments", k.Name, m.Name, verb)
		case slot < 0 || !m.Needed():
		case m.Type != s.Portable.Images[slot].Type || m.Volume != s.Portable.Images[slot].Volume || m.Unorm != s.Portable.Images[slot].Unorm:
			return nil, fault.Argumentf("%s: %q is declared in another way at %v, so the step cannot %s", m.Position, m.Name, s.Portable.Images[slot].Position, verb)
		}
	}
	for n, stage := range stages {
		stages[n].Slots = slices.Clone(stage.Slots)
		for i, slot := range stage.Slots {
			if slot >= 0 {
				stages[n].Slots[i] = p.slots[slot]
			}
		}
	}
	return stages, nil
}
