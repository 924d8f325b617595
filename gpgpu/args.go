package gpgpu

import (
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/launch"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/uniform"
)

// Args gives a kernel's images and uniforms by name.
//
// An image is an *image2d.GpuImage2D whose type and channels match its declaration. One image may be
// both an input and an output, and the kernel then reads its old cells; it may not be two outputs.
// An input may also be an array.Array, which is a one-channel image with the array's rows and columns.
// [Kernel.Stream] also takes a [Streamed].
//
// A uniform takes a number, a bool, an image.Point, a mathgl vector or matrix, or an array or slice
// of those. A float64 is rounded to a float; any other conversion that changes the value is an
// error. A uniform with an initial value may be left out, and so may an input or a uniform that the
// kernel never mentions again.
//
// A native shader also takes a *[Buffer] for a storage block or an atomic counter, and a struct for
// a uniform block.
type Args map[string]any

// bind checks args against k's declarations and stores them in job. It passes over the images
// that a stream supplies, which streamed marks unless it is nil.
func bind(k *launch.Kernel, job *launch.Job, args Args, streamed []bool) error {
	found, missing := 0, ""
	for i, m := range k.Images {
		arg, given := args[m.Name]
		supplied := streamed != nil && streamed[i]
		if given {
			found++
		}
		if !given || supplied {
			if !supplied && m.Needed() && missing == "" {
				missing = fmt.Sprintf("the image %q", m.Name)
			}
			continue
		}
		inner, err := imageArgument(k.Device, m, arg)
		if err != nil {
			return err
		}
		if m.Needed() {
			job.Images[i] = inner
		}
	}
	for i, u := range k.Uniforms {
		arg, given := args[u.Name]
		if job.Given[i] = given; given {
			found++
			if err := uniform.Encode(u, reflect.ValueOf(arg), job.Words[u.Offset:]); err != nil {
				return err
			}
		} else if u.Used && !u.HasDefault && missing == "" {
			missing = fmt.Sprintf("the uniform %q, which has no initial value", u.Name)
		}
	}
	switch {
	case found < len(args):
		return unknownArgument(k.Kernel, args)
	case missing != "":
		return fault.Argumentf("no argument for %s", missing)
	}
	return nil
}

func imageArgument(d *engine.Device, m *shader.Image, arg any) (*engine.Image, error) {
	var inner *engine.Image
	var err error
	switch holder := arg.(type) {
	case engine.HasImage:
		inner, err = engine.ImageOf(holder)
	case engine.HasSource:
		inner, err = resolve(engine.SourceOf(holder), m.Access)
	case Streamed:
		return nil, fault.Argumentf("%q is a Streamed, which only Kernel.Stream takes", m.Name)
	default:
		return nil, fault.Argumentf("%q is an image, but its argument is %T; give an *image2d.GpuImage2D", m.Name, arg)
	}
	switch {
	case err != nil:
	case inner.Device != d:
		err = fault.Argumentf("the %v belongs to another device", inner)
	default:
		err = inner.Usable()
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", m.Name, err)
	}
	return inner, m.Accepts(inner.Format)
}

func resolve(array engine.Source, access shader.Access) (*engine.Image, error) {
	switch {
	case array == nil:
		return nil, fault.Argumentf("the array is nil or the zero value")
	case access != shader.In:
		return nil, fault.Argumentf("an array cannot change, so it cannot be an output; its Image method gives one that can")
	}
	return array.Resolve()
}

func unknownArgument(k *shader.Kernel, args Args) error {
	var known []string
	for _, m := range k.Images {
		known = append(known, m.Name)
	}
	for _, u := range k.Uniforms {
		known = append(known, u.Name)
	}
	names := slices.Sorted(maps.Keys(args))
	name := names[slices.IndexFunc(names, func(name string) bool { return !slices.Contains(known, name) })]
	return fault.Argumentf("unknown argument %q (the kernel has %s)%s", name, strings.Join(known, ", "), fault.Suggest(name, known))
}

// checkSizes compares the images with the first output, and makes its cells the job's region.
func checkSizes(k *shader.Kernel, job *launch.Job) error {
	first := slices.IndexFunc(k.Images, func(m *shader.Image) bool { return m.Access&shader.Out != 0 })
	size := job.Images[first].Size
	job.Region = image.Rectangle{Max: size}
	for i, m := range k.Images {
		arg, writes := job.Images[i], m.Access&shader.Out != 0
		if (writes || m.Local()) && arg.Size != size {
			rule := "an image read by its bare name or by near has the outputs' size; at reads any size"
			if writes {
				rule = "all outputs have one size"
			}
			return fault.Argumentf("%q is %d×%d and %q is %d×%d, but %s", m.Name, arg.Size.X, arg.Size.Y, k.Images[first].Name, size.X, size.Y, rule)
		}
		for j, earlier := range k.Images[:i] {
			if writes && earlier.Access&shader.Out != 0 && job.Images[j] == arg {
				return fault.Argumentf("one image is given for two outputs, %q and %q", earlier.Name, m.Name)
			}
		}
	}
	return nil
}
