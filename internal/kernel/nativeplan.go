package kernel

import (
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

func (k *native) plan(j *Job, o Options) error {
	for i, p := range k.Parameters {
		for n, q := range k.Parameters[:i] {
			a, b := &j.args[i], &j.args[n]
			counted := p.Kind == Counter || q.Kind == Counter
			if p.Writes && q.Writes && j.Images[i] != nil && j.Images[i] == j.Images[n] || counted && a.buffer != nil && a.buffer == b.buffer {
				return fault.Argumentf("%q and %q have the same argument, and one would overwrite the other", b.name, a.name)
			}
		}
	}
	if err := k.setSampling(j, o); err != nil {
		return err
	}
	switch compute := k.Native.Compute; {
	case compute && (o.Region != nil || o.Box != nil):
		return fault.Argumentf("a native compute shader takes no Region or VolumeRegion; it chooses the cells that it writes")
	case compute:
		return k.planDispatch(j, o)
	case o.Extent != nil:
		return fault.Argumentf("Groups and Invocations are for compute shaders; a fragment shader covers its outputs, or a Region")
	}
	sizes := k.sizes(j, Output)
	if len(sizes) > 1 {
		return fault.Argumentf("the outputs are %d×%d and %d×%d, but all outputs have one size", sizes[0][0], sizes[0][1], sizes[1][0], sizes[1][1])
	}
	return j.cover(layout.Sides{X: sizes[0][0], Y: sizes[0][1]}, o)
}

func (k *native) setSampling(j *Job, o Options) error {
	for n, name := range slices.Concat(o.Linear, o.Wrap) {
		i, err := k.Find(name)
		switch {
		case err != nil:
			return err
		case i < 0:
		case k.Parameters[i].Kind != Sampler:
			return fault.Argumentf("%q is not a sampler, so it has no filter or edges to set", name)
		case n >= len(o.Linear):
			j.args[i].view.wrap = true
		case k.Parameters[i].Type.Scalar != shader.Float:
			return fault.Argumentf("%q samples integers, which OpenGL does not filter", name)
		default:
			j.args[i].view.linear = true
		}
	}
	return nil
}

func (k *native) planDispatch(j *Job, o Options) error {
	if o.Extent == nil {
		extent, err := k.inferExtent(j)
		if err != nil {
			return err
		}
		o.Extent = &extent
	}
	for axis, n := range o.Extent {
		if n < 0 {
			return fault.Argumentf("cannot dispatch %d along %c", n, "xyz"[axis])
		}
		if !o.InGroups && n > 0 {
			n = (n-1)/k.groupSize[axis] + 1
		}
		if most := k.Device.Caps.MaxGroups[axis]; n > most {
			return fault.Unsupportedf("the run has %d work groups along %c, and this device allows %d", n, "xyz"[axis], most)
		}
		j.Groups[axis], j.empty = n, j.empty || n == 0
	}
	return nil
}
