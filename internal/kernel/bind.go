package kernel

import (
	"fmt"
	"image"
	"reflect"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel/uniform"
	"github.com/texel/texel/internal/layout"
)

// Options are a run's options. The zero value is none.
type Options struct {
	Region *image.Rectangle // the cells of the outputs that change
	Box    *layout.Block    // the same for volumes
	Shared bool             // the arguments may have names that the kernel lacks

	// The rest is for a native shader.
	Extent       *[3]int  // of a dispatch
	InGroups     bool     // Extent counts work groups, and not invocations
	Linear, Wrap []string // samplers
}

// Prepare returns a job for a user's run, with all its arguments checked. It keeps nothing of args
// but the images and buffers.
func (k *Kernel) Prepare(args map[string]any, o Options) (*Job, error) {
	if err := k.Usable(); err != nil {
		return nil, err
	}
	j := k.NewJob()
	err := j.Bind(args, nil, o.Shared)
	if err == nil {
		err = k.form.plan(j, o)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", k.Name, err)
	}
	return j, nil
}

// Bind checks each of args against its parameter, and stores it in a job that has none yet. It passes
// over the images that the caller will supply, which supplied marks unless it is nil. If shared is set,
// it also passes over the names that the kernel lacks.
func (j *Job) Bind(args map[string]any, supplied []bool, shared bool) error {
	found, err := j.give(args, supplied)
	if err == nil && found < len(args) && !shared {
		err = j.kernel.checkNames(args)
	}
	if err != nil {
		return err
	}
	return j.lacking(supplied)
}

// give stores the arguments for the parameters that have none, and counts those that it finds.
func (j *Job) give(args map[string]any, supplied []bool) (found int, err error) {
	if s, ok := j.kernel.form.(*sequence); ok {
		return 0, s.give(j, args, supplied)
	}
	for i, p := range j.kernel.Parameters {
		name := p.Name
		arg, given := args[name]
		if aliased, ok := args[p.alias]; p.alias != "" && ok {
			if given {
				return 0, fault.Argumentf("%q and %q are the same %v; give one", min(name, p.alias), max(name, p.alias), p.Kind)
			}
			name, arg, given = p.alias, aliased, true
		}
		if given {
			found++
		}
		if given && (i >= len(supplied) || !supplied[i]) {
			if err := j.set(i, name, arg); err != nil {
				return 0, err
			}
		}
	}
	if n := j.kernel.Native; n != nil && n.Push != nil {
		return found, j.push(n.Push, args)
	}
	return found, nil
}

// lacking returns an error for the first parameter that needs an argument and has none.
func (j *Job) lacking(supplied []bool) error {
	if s, ok := j.kernel.form.(*sequence); ok {
		return s.lacking(j, supplied)
	}
	for i, p := range j.kernel.Parameters {
		switch {
		case p.optional || j.args[i].name != "" || i < len(supplied) && supplied[i]:
		case p.Kind == Uniform && j.kernel.Portable != nil:
			return fault.Argumentf("no argument for the uniform %q, which has no initial value", p.Name)
		default:
			return fault.Argumentf("no argument for the %v %q", p.Kind, p.Name)
		}
	}
	return nil
}

// checkNames returns an error for the first name in sorted order that the kernel does not declare.
func (k *Kernel) checkNames(args map[string]any) (err error) {
	var first string
	for name := range args {
		if _, unknown := k.Find(name); unknown != nil && (err == nil || name < first) {
			first, err = name, unknown
		}
	}
	return err
}

// set gives parameter i the argument that came under name.
func (j *Job) set(i int, name string, arg any) (err error) {
	k, p, a := j.kernel, j.kernel.Parameters[i], &j.args[i]
	a.name = name
	switch p.Kind {
	case Uniform:
		if err = uniform.Encode(&p.Uniform, reflect.ValueOf(arg), j.words[p.Offset:]); err != nil && isArray(arg) {
			return fault.Argumentf("%q is a uniform, and an array.Array stays on the device; pass its Item, or declare an in image and read that with at(%[1]s, 0)", name)
		}
		return err
	case UniformBlock:
		a.bytes, err = p.blockArgument(name, arg)
		return err
	case StorageBlock, Counter:
		a.buffer, err = k.bufferArgument(p, name, arg)
		return err
	}
	m, err := k.imageArgument(p, name, arg)
	if err != nil {
		return err
	}
	if err = k.form.accept(j, i, m); err != nil && isArray(arg) {
		return fmt.Errorf("%w (the array is seen as a %v: its axes are the height, the width and any channels, after the depth of a volume, and array.Convert changes its type)", err, m)
	}
	return err
}

func isArray(arg any) bool {
	_, is := arg.(engine.HasSource)
	return is
}

// cover makes all the cells of outputs with the given sides the job's region, or else the part that o gives.
func (j *Job) cover(sides layout.Sides, o Options) error {
	j.Region = image.Rectangle{Max: sides.Rows()}
	switch r, b := o.Region, o.Box; {
	case r != nil && sides.Volume():
		return fault.Argumentf("the outputs are volumes of %v cells, and a Region has no depth; give a VolumeRegion", sides)
	case b != nil && !sides.Volume():
		return fault.Argumentf("the outputs are 2-D images of %v cells, and a VolumeRegion is for volumes; give a Region", sides)
	case r != nil && (*r != r.Canon() || !r.In(j.Region)):
		return fault.Argumentf("the region %v does not lie in the outputs, which are %v", *r, sides)
	case b != nil && !sides.Holds(*b):
		return fault.Argumentf("the box %v does not lie in the outputs, which are %v", *b, sides)
	case r != nil:
		j.Region = *r
	case b != nil:
		j.Region, j.inset = sides.Span(*b), [2]int32{int32(b.Min.Y), int32(sides.Y - b.Max.Y)}
	}
	j.empty = j.Region.Empty()
	return nil
}
