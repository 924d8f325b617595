package kernel

import (
	"errors"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
)

// objects are a kernel's GL objects, which outlive it to be deleted.
type objects struct {
	programs map[string]*driver.Program // by source
	buffers  []*driver.Buffer
	owner    *engine.Owner

	paces   map[string]*pace   // by the key of their chain
	strides map[string]*stride // by source
}

// own returns k's objects, and has them deleted if k is dropped. GL thread.
func (k *Kernel) own() *objects {
	if k.objects == nil {
		o, store := &objects{
			programs: map[string]*driver.Program{}, paces: map[string]*pace{}, strides: map[string]*stride{},
		}, k.Device.Textures
		o.owner = engine.Own(k.Device, k, func() {
			for _, p := range o.programs {
				p.Delete()
			}
			for _, b := range o.buffers {
				store.DeleteBuffer(b)
			}
		})
		k.objects = o
	}
	return k.objects
}

// link returns the program for text, from the kernel's binaries or else from compile, and makes it
// current. The program lives as long as k. GL thread.
func (k *Kernel) link(text shader.Text, compile func() (*driver.Program, error)) (linked *driver.Program, err error) {
	d, o := k.Device, k.own()
	if linked = k.binaries.Restore(&d.Caps, text.Code); linked == nil {
		linked, err = compile()
	}
	if log, refused := errors.AsType[driver.Log](err); refused {
		err = text.Locate(string(log))
	} else if err == nil && linked.NarrowsDoubles(&d.Caps, text.Code) {
		err = text.Unsupported(driver.Narrowed)
	}
	if err = k.compileError(err); err != nil {
		if linked != nil {
			linked.Delete()
		}
		return nil, err
	}
	o.programs[text.Code] = linked
	d.Textures.Use(linked)
	linked.Uniform("txl_turns", shader.Int.Vector(1), 1).SetInts(2) // the bound of the loop that finds a cut
	return linked, nil
}

// Save adds the programs of a kernel that came from Compile and is not freed to b.
func (k *Kernel) Save(b driver.Binaries) error {
	return k.Device.Queue.Do(func() error {
		for code, p := range k.objects.programs {
			b.Save(&k.Device.Caps, code, p)
		}
		return k.Device.Queue.Check()
	})
}
