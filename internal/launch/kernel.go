// Package launch runs parsed kernels on a path. It compiles a variant for the formats of a run's
// images, keeps reads apart from writes, and passes errors on from inputs to outputs.
package launch

import (
	"errors"
	"fmt"
	"sync"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Dialect returns the GLSL that both paths of a device compile.
func Dialect(c *driver.Caps) shader.Dialect {
	return shader.Dialect{Version: min(c.GLSL, 430), Doubles: c.Doubles, LoopLimit: c.LoopLimit, Shuffles: c.Shuffles}
}

// Kernel is a parsed kernel on one path of one device.
type Kernel struct {
	*shader.Kernel
	Device   *engine.Device
	Checker  *Checker          // nil unless the kernel is checked
	Watch    *engine.Stopwatch // nil unless it is timed
	Binaries driver.Binaries   // from a bundle; may be nil
	path     backend.Path
	export   func(error) error
	jobs     sync.Pool

	// Bind checks arguments as a user's Run does. It is nil unless the kernel is a user's portable one.
	Bind func(args map[string]any) (*Job, error)

	compiled *compiled // GL thread; nil until needed
}

// compiled is a kernel's programs.
type compiled struct {
	variants map[string][]*pass // by the key of their packings
	programs map[string]*pass   // by source, which packings often leave the same
	owner    *engine.Owner
}

// New returns a kernel that compiles when it is first run. Export turns a *shader.Error or a
// *Violation into the error that users see.
func New(d *engine.Device, path backend.Path, parsed *shader.Kernel, export func(error) error) *Kernel {
	return &Kernel{Kernel: parsed, Device: d, path: path, export: export}
}

func (k *Kernel) likeliestPackings() []layout.Packing {
	packings := make([]layout.Packing, len(k.Images))
	for i, m := range k.Images {
		packings[i].Format = m.DefaultFormat()
	}
	return packings
}

// Sources returns the GLSL of each pass that Compile compiles.
func (k *Kernel) Sources() (code []string) {
	for _, plan := range k.Passes(k.likeliestPackings(), false) {
		code = append(code, k.path.Source(plan).Code)
	}
	return code
}

// Compile compiles the variant for the likeliest formats now, so that errors come early.
func (k *Kernel) Compile() error {
	err := k.Device.Queue.Do(func() error {
		_, err := k.variant(shader.Banding{}, k.likeliestPackings(), false)
		return err
	})
	if err != nil {
		k.Free()
	}
	return err
}

// Save adds the programs of a kernel that is compiled and not freed to b.
func (k *Kernel) Save(b driver.Binaries) error {
	return k.Device.Queue.Do(func() error {
		for code, p := range k.compiled.programs {
			b.Save(&k.Device.Caps, code, p.program)
		}
		return k.Device.Queue.Check()
	})
}

// Free deletes the programs after the queued work.
func (k *Kernel) Free() {
	k.Device.Queue.Later(func() {
		if k.compiled != nil {
			k.Device.Disown(k.compiled.owner)
			k.compiled = nil
		}
	})
}

// variant returns the passes for images of the given packings. GL thread.
func (k *Kernel) variant(w shader.Banding, packings []layout.Packing, masked bool) ([]*pass, error) {
	if k.compiled == nil {
		c := &compiled{variants: map[string][]*pass{}, programs: map[string]*pass{}}
		c.owner = engine.Own(k.Device, k, func() {
			for _, p := range c.programs {
				p.program.Delete()
			}
		})
		k.compiled = c
	}
	key := appendKey(append(make([]byte, 0, 64), bit(masked)), w, packings)
	passes, ok := k.compiled.variants[string(key)]
	if ok {
		return passes, nil
	}
	for _, plan := range k.PassesIn(w, packings, masked) {
		p, err := k.compile(plan)
		if err != nil {
			return nil, err
		}
		passes = append(passes, p)
	}
	k.compiled.variants[string(key)] = passes
	return passes, nil
}

// appendKey appends bytes that tell a variant from the kernel's others.
func appendKey(key []byte, w shader.Banding, packings []layout.Packing) []byte {
	for _, s := range packings {
		key = append(key, byte(s.Element), s.Channels|bit(s.Plain)<<3|bit(s.Folded)<<4)
	}
	return w.AppendKey(key)
}

func (k *Kernel) compile(plan *shader.Pass) (*pass, error) {
	text := k.path.Source(plan)
	if p := k.compiled.programs[text.Code]; p != nil {
		return p, nil
	}
	if err := checkUnits(plan, &k.Device.Caps); err != nil {
		return nil, fmt.Errorf("%s: %w", k.Name, err)
	}
	var err error
	linked := k.Binaries.Restore(&k.Device.Caps, text.Code)
	if linked == nil {
		linked, err = k.path.Compile(plan, text.Code)
	}
	if glErr := k.Device.Queue.Check(); glErr != nil {
		if err == nil {
			linked.Delete()
		}
		return nil, fmt.Errorf("compiling %s: %w", k.Name, glErr)
	}
	if log, refused := errors.AsType[driver.Log](err); refused {
		return nil, k.export(text.Locate(string(log)))
	}
	if linked.NarrowsDoubles(&k.Device.Caps) {
		linked.Delete()
		return nil, k.export(text.Unsupported(driver.Narrowed))
	}
	k.Device.Textures.Use(linked)
	p := newPass(plan, linked)
	k.compiled.programs[text.Code] = p
	return p, nil
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}
