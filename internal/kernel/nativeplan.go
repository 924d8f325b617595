package kernel

import (
	"image"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// ErrNoExtent is the error of a dispatch whose size is neither given nor plain.
var ErrNoExtent = fault.Argumentf("the arguments do not show how many invocations to run; give gpgpu.Invocations or gpgpu.Groups")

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
	case compute && o.Region != nil:
		return fault.Argumentf("a native compute shader takes no Region; it chooses the cells that it writes")
	case compute:
		return k.planDispatch(j, o)
	case o.Extent != nil:
		return fault.Argumentf("Groups and Invocations are for compute shaders; a fragment shader covers its outputs, or a Region")
	}
	sizes := k.sizes(j, Output)
	if len(sizes) > 1 {
		return fault.Argumentf("the outputs are %d×%d and %d×%d, but all outputs have one size", sizes[0][0], sizes[0][1], sizes[1][0], sizes[1][1])
	}
	return j.cover(image.Rect(0, 0, sizes[0][0], sizes[0][1]), o.Region)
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

// sizes lists the different sizes of the written images of a kind, or of the blocks' open arrays.
func (k *native) sizes(j *Job, kind Kind) (sizes [][3]int) {
	for i, p := range k.Parameters {
		var size [3]int
		switch {
		case p.Kind != kind:
		case kind == StorageBlock:
			if length, open := p.block.Length(j.args[i].buffer.Bytes()); open {
				size = [3]int{length, 1, 1}
			}
		case p.Writes:
			size = [3]int{j.Images[i].Size.X, j.Images[i].Size.Y, 1}
		}
		if size[0] > 0 && !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func (k *native) planDispatch(j *Job, o Options) error {
	if o.Extent == nil {
		sizes := k.sizes(j, Image)
		if k.count(Image)+k.count(Sampler) == 0 {
			sizes = k.sizes(j, StorageBlock)
		}
		if len(sizes) != 1 {
			return ErrNoExtent
		}
		o.Extent = &sizes[0]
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
