package kernel

import (
	"fmt"
	"image"
	"reflect"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel/uniform"
)

// Options are a run's options. The zero value is none.
type Options struct {
	Region *image.Rectangle // the cells of the outputs that change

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
	err := j.Bind(args, nil)
	if err == nil {
		err = k.form.plan(j, o)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", k.Name, err)
	}
	return j, nil
}

// Bind checks each of args against its parameter, and stores it in a job that has none yet. It passes
// over the images that the caller will supply, which supplied marks unless it is nil.
func (j *Job) Bind(args map[string]any, supplied []bool) error {
	k, found := j.kernel, 0
	var missing *Parameter
	for i, p := range k.Parameters {
		name := p.Name
		arg, given := args[name]
		if p.alias != "" {
			if aliased, ok := args[p.alias]; ok && given {
				return fault.Argumentf("%q and %q are the same %v; give one", min(name, p.alias), max(name, p.alias), p.Kind)
			} else if ok {
				name, arg, given = p.alias, aliased, true
			}
		}
		if given {
			found++
		}
		switch {
		case i < len(supplied) && supplied[i]:
		case given:
			if err := j.set(i, name, arg); err != nil {
				return err
			}
		case !p.optional && missing == nil:
			missing = p
		}
	}
	if found < len(args) {
		if err := k.checkNames(args); err != nil {
			return err
		}
	}
	switch {
	case missing == nil:
		return nil
	case missing.Kind == Uniform && k.Portable != nil:
		return fault.Argumentf("no argument for the uniform %q, which has no initial value", missing.Name)
	}
	return fault.Argumentf("no argument for the %v %q", missing.Kind, missing.Name)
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
		return uniform.Encode(&p.Uniform, reflect.ValueOf(arg), j.words[p.Offset:])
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
	return k.form.accept(j, i, m)
}

// cover makes bounds, which are those of the outputs, the job's region, or else the given part of them.
func (j *Job) cover(bounds image.Rectangle, part *image.Rectangle) error {
	if j.Region = bounds; part != nil {
		if *part != part.Canon() || !part.In(bounds) {
			return fault.Argumentf("the region %v does not lie in the outputs, which are %d×%d", *part, bounds.Dx(), bounds.Dy())
		}
		j.Region = *part
	}
	j.empty = j.Region.Empty()
	return nil
}
