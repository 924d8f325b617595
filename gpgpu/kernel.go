package gpgpu

import (
	"fmt"
	"io/fs"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/bundle"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
)

type kernelHandle = kernel.Handle

// Kernel is a compiled kernel of one device.
type Kernel struct {
	kernelHandle
	path Path
}

// inner returns nil for a kernel that is nil or the zero value.
func (k *Kernel) inner() *kernel.Kernel {
	if k == nil {
		return nil
	}
	return kernel.Of(k)
}

// KernelOption changes how a kernel is compiled.
type KernelOption func(*kernelOptions)

type kernelOptions struct {
	defines []shader.Define
	path    Path
	err     error
}

// KernelPath runs one kernel on the given path, whatever the device's is.
func KernelPath(p Path) KernelOption { return func(o *kernelOptions) { o.path = p } }

// Load compiles the kernel in the named file. Its #include "file" lines are read from fsys too,
// relative to the file that has them. A fault in the source is a *CompileError.
//
// A file that starts with #version is a native shader, which runs as the compute or fragment shader
// that it is, whatever the path. So is a Shadertoy shader, with mainImage in place of main. See docs/native.md.
//
// The file may also be a bundle from texel bundle, which has its own includes and macros. Its
// binaries are used where they suit the driver, and its source otherwise. The driver runs a binary
// unchecked, so load only bundles that you trust.
func (d *Device) Load(fsys fs.FS, name string, opts ...KernelOption) (*Kernel, error) {
	if fsys == nil {
		return nil, fault.Argumentf("cannot load %s: the file system is nil", name)
	}
	text, err := shader.ReadUpTo(fsys, name, bundle.MaxBytes+1)
	if err != nil {
		return nil, fmt.Errorf("%w: cannot load the kernel: %w", ErrBadArgument, err)
	}
	return d.compile(shader.Source{Name: name, Text: text, Files: fsys}, opts)
}

// Compile is Load for a kernel given as text, which can include only from the library.
// The name is for messages.
func (d *Device) Compile(name, source string, opts ...KernelOption) (*Kernel, error) {
	return d.compile(shader.Source{Name: name, Text: []byte(source)}, opts)
}

func (d *Device) compile(src shader.Source, opts []KernelOption) (*Kernel, error) {
	inner, err := engine.DeviceOf(d)
	if err != nil {
		return nil, err
	}
	if err := inner.Queue.Err(); err != nil {
		return nil, err
	}
	o := kernelOptions{path: d.chosen}
	if err := fault.Apply(&o, opts); err != nil {
		return nil, err
	}
	if o.err != nil {
		return nil, fmt.Errorf("%s: %w", src.Name, o.err)
	}
	path, err := o.path.resolve(&inner.Caps)
	if err != nil {
		return nil, err
	}
	settings := kernel.Settings{Path: path.on(inner), Scatter: path.on(inner)}
	if o.path == Auto && inner.Caps.Compute { // atomics beat lists, even where drawing beats dispatching
		settings.Scatter = inner.Compute
	}
	if bundle.Is(src.Text) {
		packed, err := bundle.Open(src.Text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", src.Name, err)
		}
		src, settings.Binaries = packed.Source(), packed.Binaries
	}
	src.Defines = append(src.Defines, o.defines...)
	if d.check != CheckOff {
		settings.Checker = &kernel.Checker{Finite: d.check == CheckFinite}
	}
	compiled, err := kernel.Compile(inner, src, settings)
	switch {
	case err != nil:
		return nil, err
	case compiled.Native != nil && compiled.Native.Compute:
		path = Compute
	case compiled.Native != nil:
		path = Fragment
	}
	return &Kernel{compiled.Handle(), path}, nil
}

// Path returns the path that k runs on: Fragment or Compute.
func (k *Kernel) Path() Path {
	if k == nil {
		return Auto
	}
	return k.path
}

// Free releases k once its queued runs are done. It is safe to call twice, on nil, and after the
// device is closed. A kernel that is dropped without it is reclaimed later.
func (k *Kernel) Free() { k.inner().Free() }
