// Package native runs shaders that have a #version line. It finds their parameters by the driver's
// reflection, converts images to one cell a texel and back, and holds storage buffers.
package native

import (
	"errors"
	"fmt"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
)

// Kernel is a compiled native shader.
type Kernel struct {
	Name       string
	Device     *engine.Device
	Shader     *shader.Native
	Code       string // as the driver got it
	Parameters []*Parameter
	Watch      *engine.Stopwatch // nil unless it is timed
	groupSize  [3]int
	converter  *Converter

	// The rest belongs to the GL thread.
	*objects
	owner    *engine.Owner
	watched  bool // it reports a loop that the driver cut short
	counter  *driver.FragmentCounter
	report   *driver.Buffer         // through this, if it is a compute shader
	reportAt int                    // the binding of that
	counters map[int]*driver.Buffer // by binding; counters are copied in for a launch, and out again
}

// Handle leads to a Kernel from the public type that embeds it, as the handles of package engine do.
type Handle struct{ k *Kernel }

// HasKernel is any type that embeds a Handle.
type HasKernel interface{ nativeKernel() *Kernel }

func (h Handle) nativeKernel() *Kernel { return h.k }

// Handle returns a handle on k.
func (k *Kernel) Handle() Handle { return Handle{k} }

// KernelOf returns the shader behind h, or nil if that is a portable kernel.
func KernelOf(h HasKernel) *Kernel { return h.nativeKernel() }

// objects are a kernel's GL objects, which outlive it to be released.
type objects struct {
	program *driver.Program
	buffers []*driver.Buffer
}

// Compile compiles src, for which shader.IsNative holds, unless binaries has it. A fault in it is a *shader.Error.
// Export is as for launch.New.
func Compile(d *engine.Device, path backend.Path, src shader.Source, binaries driver.Binaries, export func(error) error) (*Kernel, error) {
	var extensions []string
	if err := d.Queue.Do(func() error { extensions = driver.Extensions(); return nil }); err != nil {
		return nil, err
	}
	compiled, err := shader.ParseNative(src, extensions)
	if err == nil {
		err = checkDevice(compiled, &d.Caps)
	}
	if err != nil {
		return nil, err
	}
	k := &Kernel{
		Name: src.Name, Device: d, Shader: compiled, Watch: d.NewStopwatch(), converter: NewConverter(src.Name, path, export),
		objects: &objects{}, counters: map[int]*driver.Buffer{},
	}
	if err := d.Queue.Do(func() error { return k.link(binaries) }); err != nil {
		k.Free()
		return nil, err
	}
	return k, nil
}

func (k *Kernel) link(binaries driver.Binaries) error {
	d, o, wrapper := k.Device, k.objects, watcher(k.Shader, &k.Device.Caps)
	text := k.Shader.Text(wrapper)
	k.Code = text.Code
	var err error
	if o.program = binaries.Restore(&d.Caps, k.Code); o.program == nil {
		o.program, err = link(k.Shader, k.Code)
	}
	if log, refused := errors.AsType[driver.Log](err); refused {
		return k.unlessDriverFailed(text.Locate(string(log)))
	}
	if err != nil {
		return err
	}
	k.owner, k.watched = engine.Own(d, k, func() { o.delete(d.Textures) }), wrapper != ""
	if o.program.NarrowsDoubles(&d.Caps) {
		return text.Unsupported(driver.Narrowed)
	}
	d.Textures.Use(o.program)
	o.program.Uniform("txl_turns", shader.Int.Vector(1), 1).SetInts(2)
	if k.Shader.Compute {
		k.groupSize = o.program.GroupSize()
	}
	return k.unlessDriverFailed(k.reflect())
}

// unlessDriverFailed returns err, or else the GL error that may be its cause.
func (k *Kernel) unlessDriverFailed(err error) error {
	if glErr := k.Device.Queue.Check(); glErr != nil {
		return fmt.Errorf("compiling %s: %w", k.Name, glErr)
	}
	return err
}

// Save adds the program of a kernel that is not freed to b.
func (k *Kernel) Save(b driver.Binaries) error {
	return k.Device.Queue.Do(func() error {
		b.Save(&k.Device.Caps, k.Code, k.program)
		return k.Device.Queue.Check()
	})
}

func (o *objects) delete(textures *driver.Store) {
	o.program.Delete()
	for _, b := range o.buffers {
		textures.DeleteBuffer(b)
	}
}

// newScratch returns a buffer that lives as long as k.
func (k *Kernel) newScratch(bytes int) (*driver.Buffer, error) {
	b, err := engine.Insist(k.Device, k.Device.Textures.NewBuffer, bytes)
	if err == nil {
		k.buffers = append(k.buffers, b)
	}
	return b, err
}

// Free releases k, which may be nil, after the queued work.
func (k *Kernel) Free() {
	if k == nil {
		return
	}
	k.Device.Queue.Later(func() {
		k.Device.Disown(k.owner)
		k.owner = nil
		k.converter.free()
	})
}
