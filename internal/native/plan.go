package native

import (
	"image"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// ErrNoExtent is the error of a dispatch whose size is neither given nor plain.
var ErrNoExtent = fault.Argumentf("the arguments do not show how many invocations to run; give gpgpu.Invocations or gpgpu.Groups")

// Options are a run's options. The zero value is none.
type Options struct {
	Extent       *[3]int // of a dispatch
	InGroups     bool    // Extent counts work groups, and not invocations
	Linear, Wrap []string
}

// Given reports whether o is any option.
func (o *Options) Given() bool { return o.Extent != nil || len(o.Linear)+len(o.Wrap) > 0 }

// Plan checks the arguments together, once all are set, and works out what to launch. Region may be nil.
func (j *Job) Plan(o Options, region *image.Rectangle) error {
	for i, p := range j.kernel.Parameters {
		a := &j.args[i]
		if a.name == "" && !p.HasDefault {
			return fault.Argumentf("no argument for the %v %q", p.Kind, p.Name)
		}
		for n, q := range j.kernel.Parameters[:i] {
			b := &j.args[n]
			counted := p.Kind == Counter || q.Kind == Counter
			if p.Writes && q.Writes && a.image != nil && a.image == b.image || counted && a.buffer != nil && a.buffer == b.buffer {
				return fault.Argumentf("%q and %q have the same argument, and one would overwrite the other", b.name, a.name)
			}
		}
	}
	if err := j.setSampling(o); err != nil {
		return err
	}
	switch compute := j.kernel.Shader.Compute; {
	case compute && region != nil:
		return fault.Argumentf("a native compute shader takes no Region; it chooses the cells that it writes")
	case compute:
		return j.planDispatch(o)
	case o.Extent != nil:
		return fault.Argumentf("Groups and Invocations are for compute shaders; a fragment shader covers its outputs, or a Region")
	}
	sizes := j.sizes(Output)
	if len(sizes) > 1 {
		return fault.Argumentf("the outputs are %d×%d and %d×%d, but all outputs have one size", sizes[0][0], sizes[0][1], sizes[1][0], sizes[1][1])
	}
	j.bounds = image.Rect(0, 0, sizes[0][0], sizes[0][1])
	if j.region = j.bounds; region != nil {
		if j.region = *region; j.region != j.region.Canon() || !j.region.In(j.bounds) {
			return fault.Argumentf("the region %v does not lie in the outputs, which are %d×%d", j.region, j.bounds.Dx(), j.bounds.Dy())
		}
	}
	j.Empty = j.region.Empty()
	return nil
}

func (j *Job) setSampling(o Options) error {
	for n, name := range slices.Concat(o.Linear, o.Wrap) {
		i, err := j.kernel.Find(name)
		switch {
		case err != nil:
			return err
		case i < 0:
		case j.kernel.Parameters[i].Kind != Sampler:
			return fault.Argumentf("%q is not a sampler, so it has no filter or edges to set", name)
		case n >= len(o.Linear):
			j.args[i].wrap = true
		case j.kernel.Parameters[i].Type.Scalar != shader.Float:
			return fault.Argumentf("%q samples integers, which OpenGL does not filter", name)
		default:
			j.args[i].linear = true
		}
	}
	return nil
}

// sizes lists the different sizes of the written images of a kind, or of the blocks' open arrays.
func (j *Job) sizes(kind Kind) (sizes [][3]int) {
	for i, p := range j.kernel.Parameters {
		var size [3]int
		switch a := &j.args[i]; {
		case p.Kind != kind:
		case kind == StorageBlock:
			if length, open := p.block.Length(a.buffer.bytes()); open {
				size = [3]int{length, 1, 1}
			}
		case p.Writes:
			size = [3]int{a.image.Size.X, a.image.Size.Y, 1}
		}
		if size[0] > 0 && !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func (j *Job) planDispatch(o Options) error {
	k := j.kernel
	if o.Extent == nil {
		sizes := j.sizes(Image)
		if k.count(Image)+k.count(Sampler) == 0 {
			sizes = j.sizes(StorageBlock)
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
		j.groups[axis], j.Empty = uint32(n), j.Empty || n == 0
	}
	return nil
}
