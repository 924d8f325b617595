package gpgpu

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/launch"
	"github.com/texel/texel/internal/native"
	"github.com/texel/texel/internal/shader"
)

// Groups runs a native compute shader in x × y × z work groups. A count of 0 runs nothing.
//
// Without it or [Invocations], there is an invocation for each cell of the images that the shader
// writes, or, if it has no images, for each element of its buffers' arrays of open length. Where
// those differ in size or there are none, the run is refused.
func Groups(x, y, z int) RunOption {
	return func(o *runOptions) { o.native.Extent, o.native.InGroups = &[3]int{x, y, z}, true }
}

// Invocations runs a native compute shader in the fewest work groups that hold x × y × z
// invocations. The shader must ignore those that the last groups have in excess.
func Invocations(x, y, z int) RunOption {
	return func(o *runOptions) { o.native.Extent, o.native.InGroups = &[3]int{x, y, z}, false }
}

// LinearFilter makes a native shader's sampler blend the four nearest cells, and not take the nearest.
func LinearFilter(sampler string) RunOption {
	return func(o *runOptions) { o.native.Linear = append(o.native.Linear, sampler) }
}

// WrapEdges makes a native shader's sampler wrap around, and not stop at the image's edges.
func WrapEdges(sampler string) RunOption {
	return func(o *runOptions) { o.native.Wrap = append(o.native.Wrap, sampler) }
}

// onlyNative returns an error if o has an option that a portable kernel does not take.
func onlyNative(o *runOptions) error {
	if o.native.Given() {
		return fault.Argumentf("Groups, Invocations, LinearFilter and WrapEdges are for native shaders, and this is a portable kernel")
	}
	return nil
}

// streamable is usable for a stream.
func (k *Kernel) streamable() error {
	if err := k.usable(); err != nil || k.native == nil {
		return err
	}
	return fault.Unsupportedf("%s: a native shader cannot be streamed; call Run for each chunk", k.inner.Name)
}

func (d *Device) compileNative(inner *engine.Device, src shader.Source, binaries driver.Binaries) (*Kernel, error) {
	compiled, err := native.Compile(inner, d.backends[d.path], src, binaries, exportError)
	if err != nil {
		return nil, exportError(err)
	}
	// The portable half has only a name, a source and a device, and is never run.
	k := &Kernel{inner: launch.New(inner, nil, &shader.Kernel{Name: src.Name, Source: src}, exportError), native: compiled, path: Fragment}
	k.inner.Watch = compiled.Watch
	if k.kernelHandle, k.nativeHandle = k.inner.Handle(), compiled.Handle(); compiled.Shader.Compute {
		k.path = Compute
	}
	return k, nil
}

func (k *Kernel) runNative(args Args, opts []RunOption) error {
	job, err := k.prepareNative(args, opts)
	if err != nil || job.Empty {
		return err
	}
	return k.native.Device.Submit(job)
}

func (k *Kernel) iterateNative(ctx context.Context, steps int, args Args, opts []RunOption) error {
	job, err := k.prepareNative(args, opts)
	if err != nil {
		return err
	}
	return k.iterate(ctx, steps, job.Empty, job.Steps, opts)
}

func (k *Kernel) prepareNative(args Args, opts []RunOption) (job *native.Job, err error) {
	if err := k.usable(); err != nil {
		return nil, err
	}
	defer k.blame(&err)
	var o runOptions
	if err := applyOptions(&o, opts); err != nil {
		return nil, err
	}
	job = k.native.NewJob()
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if err := bindNative(k.native, job, args, name); err != nil {
			return nil, err
		}
	}
	return job, job.Plan(o.native, o.region)
}

func bindNative(k *native.Kernel, job *native.Job, args Args, name string) error {
	i, err := k.Find(name)
	if i < 0 {
		return err
	}
	p, arg := k.Parameters[i], args[name]
	switch p.Kind {
	case native.Uniform, native.UniformBlock:
		return job.SetValue(i, name, reflect.ValueOf(arg))
	case native.StorageBlock, native.Counter:
		b, ok := arg.(anyBuffer)
		if !ok {
			return fault.Argumentf("the %v %q takes a *gpgpu.Buffer, not %T", p.Kind, name, arg)
		}
		return job.SetBuffer(i, name, b.buffer())
	}
	var m *engine.Image
	switch holder := arg.(type) {
	case engine.HasImage:
		m, err = engine.ImageOf(holder)
	case engine.HasSource:
		m, err = resolve(engine.SourceOf(holder), map[bool]shader.Access{false: shader.In, true: shader.Out}[p.Writes])
	default:
		return fault.Argumentf("the %v %q takes an *image2d.GpuImage2D, not %T", p.Kind, name, arg)
	}
	switch {
	case err != nil:
	case m.Device != k.Device:
		err = fault.Argumentf("the %v belongs to another device", m)
	default:
		err = m.Usable()
	}
	if err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	return job.SetImage(i, name, m)
}
