// Package kernel runs kernels. Portable kernels, tuned built-ins, native shaders and recorded steps differ in how they
// become programs and in what one step launches. They share the rest: a [Kernel] lists its parameters,
// [Job.Bind] checks named arguments against them, and [Job.Steps] runs the job on the device's thread
// and leaves any error with what it writes.
//
// Methods may be called from any goroutine, except those marked "GL thread", which belong inside a
// queued command.
package kernel

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Kernel is a kernel of one device.
type Kernel struct {
	Name       string
	Source     shader.Source
	Device     *engine.Device
	Parameters []*Parameter // a portable kernel's images and then its uniforms, each in their own order

	// Portable is nil for a native shader. For a recorded step it has only the images and uniforms
	// that its portable kernels leave to the run.
	Portable *shader.Kernel
	Native   *shader.Native // nil for a portable kernel

	Checker *Checker          // nil unless the kernel is checked
	Watch   *engine.Stopwatch // nil unless it is timed

	form          form
	images, words int             // the lengths of a job's Images and of its uniforms' values
	binaries      driver.Binaries // from a bundle; may be nil
	jobs          sync.Pool
	freed         atomic.Bool
	habit         atomic.Pointer[habit]

	objects *objects // GL thread; nil until a program is linked, and once freed
}

// form is how a portable kernel, a native shader or a recorded step takes its arguments and runs.
// Only a step has parts, so the code that walks those asks for a *sequence.
type form interface {
	// declared returns a noun for the kernel, and the names that its source declares for arguments.
	declared() (noun string, names []string)
	// accept gives parameter i of j a usable image of the device, unless its format or size is wrong.
	accept(j *Job, i int, m *engine.Image) error
	// plan checks the arguments of j together, once all are bound, and works out its extent.
	plan(j *Job, o Options) error
	// sources returns the GLSL that is compiled before the first run.
	sources() []string
	// step runs j once. The caller releases the textures that j then holds. GL thread.
	step(j *Job) error
	// forget drops what refers to the kernel's GL objects, which have been deleted. GL thread.
	forget()
}

// Settings are what a user's kernel has besides its source.
type Settings struct {
	Path     engine.Path     // for a portable kernel; a native shader has that of its kind
	Scatter  engine.Path     // likewise, for its images that scatter
	Checker  *Checker        // likewise; may be nil
	Binaries driver.Binaries // may be nil
}

// Compile returns a user's kernel, portable or native, with its first programs linked.
func Compile(d *engine.Device, src shader.Source, s Settings) (k *Kernel, err error) {
	var link func() error
	var parsed *shader.Kernel
	native := shader.IsNative(src.Text)
	if !native {
		parsed, err = shader.Parse(src, d.Caps.Dialect())
		if native = err != nil && shader.IsToy(src); err != nil && !native {
			return nil, fault.Public(err)
		}
	}
	if native {
		n, err := parseNative(d, src)
		if err != nil {
			return nil, fault.Public(err)
		}
		k, link = n.Kernel, n.linkProgram
	} else {
		p := newPortable(d, s.Path, parsed)
		k, link, p.Checker, p.scatterPath = p.Kernel, p.linkLikeliest, s.Checker, s.Scatter
	}
	k.binaries, k.Watch = s.Binaries, d.NewStopwatch()
	if err := d.Queue.Do(link); err != nil {
		k.Free()
		return nil, err
	}
	return k, nil
}

// New returns a portable kernel that compiles when it is first run, and is neither checked nor timed.
func New(d *engine.Device, path engine.Passes, parsed *shader.Kernel) *Kernel {
	return newPortable(d, path, parsed).Kernel
}

// Try returns the error that the driver finds in a portable kernel, if any, and keeps no program.
func Try(d *engine.Device, path engine.Path, parsed *shader.Kernel) error {
	p := newPortable(d, path, parsed)
	defer p.Free()
	return d.Queue.Do(p.linkLikeliest)
}

// Sources returns the GLSL of each program that Compile links.
func (k *Kernel) Sources() []string { return k.form.sources() }

// ErrNil is the error of a public kernel that has no Kernel behind it.
var ErrNil = fault.Argumentf("the kernel is nil or did not come from Load or Compile")

// Usable returns an error if k is nil or freed, or its device has stopped.
func (k *Kernel) Usable() error {
	if k == nil {
		return ErrNil
	}
	if err := k.Device.Queue.Err(); err != nil || !k.freed.Load() {
		return err
	}
	return fmt.Errorf("%s: %w", k.Name, errFreed)
}

var errFreed = fault.Argumentf("the kernel was freed")

// Free deletes the GL objects of k, which may be nil, after the queued work.
func (k *Kernel) Free() {
	if k == nil || k.freed.Swap(true) {
		return
	}
	k.Device.Queue.Later(func() {
		if k.objects != nil {
			k.Device.Disown(k.objects.owner)
			k.objects = nil
		}
		k.form.forget()
	})
}
