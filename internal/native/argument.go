package native

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/texel/texel/internal/block"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/uniform"
)

// argument is what a job holds for one parameter.
type argument struct {
	name   string // as given; "" if it was not
	words  []uint32
	bytes  []byte // of a uniform block
	buffer *Buffer

	image        *engine.Image
	seen         layout.Format // how the shader sees it
	internal     *driver.ImageFormat
	linear, wrap bool
}

// Find returns the index of the parameter with the given name, or -1 if the shader declares the
// name and the driver found it unused.
func (k *Kernel) Find(name string) (int, error) {
	named := func(name string) int {
		if i := slices.IndexFunc(k.Parameters, func(p *Parameter) bool { return p.Name == name }); i >= 0 {
			return i
		}
		return slices.IndexFunc(k.Parameters, func(p *Parameter) bool { return slices.Contains(p.Aliases, name) })
	}
	if i := named(name); i >= 0 {
		return i, nil
	}
	var known []string
	for _, v := range k.Shader.Globals {
		if v.Storage != "in" {
			known = append(append(known, v.Name), v.Aliases...)
		}
	}
	if slices.Contains(known, root(name)) && named(root(name)) < 0 {
		return -1, nil
	}
	return -1, fault.Argumentf("unknown argument %q (the shader has %s)%s", name, strings.Join(known, ", "), fault.Suggest(name, known))
}

// claim returns the argument for parameter i, which is given under name.
func (j *Job) claim(i int, name string) (*Parameter, *argument, error) {
	p, a := j.kernel.Parameters[i], &j.args[i]
	if a.name != "" {
		return nil, nil, fault.Argumentf("%q and %q are the same %v; give one", min(a.name, name), max(a.name, name), p.Kind)
	}
	a.name = name
	return p, a, nil
}

// SetImage gives parameter i, which takes an image, a usable one of the kernel's device.
func (j *Job) SetImage(i int, name string, m *engine.Image) error {
	p, a, err := j.claim(i, name)
	if err != nil {
		return err
	}
	a.image = m
	if a.seen, a.internal, err = p.view(m.Format); err != nil {
		return err
	}
	if side := j.kernel.Device.Caps.MaxSide; max(m.Size.X, m.Size.Y) > side {
		return fault.Argumentf("%q is a %v, but a native shader's images have at most %d cells a side on this device", name, m, side)
	}
	return nil
}

// SetBuffer gives parameter i, a storage block or a counter, its buffer.
func (j *Job) SetBuffer(i int, name string, b *Buffer) error {
	p, a, err := j.claim(i, name)
	if err != nil {
		return err
	}
	a.buffer = b
	if err := j.checkBuffer(p, b); err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	return nil
}

func (j *Job) checkBuffer(p *Parameter, b *Buffer) error {
	switch err := b.Usable(); {
	case err != nil:
		return err
	case b.device != j.kernel.Device:
		return fault.Argumentf("the %v belongs to another device", b)
	case p.Kind == Counter && (b.Element.Kind() != reflect.Uint32 || b.Length != p.Count()):
		return fault.Argumentf("the counter takes a buffer of %d uint32, not a %v", p.Count(), b)
	case p.Kind == Counter:
		return nil
	}
	if err := p.match(b.Element, p.block.MatchElements); err != nil {
		return err
	}
	return p.block.Fits(b.bytes())
}

// match remembers what compare says about t.
func (p *Parameter) match(t reflect.Type, compare func(reflect.Type) error) error {
	known, ok := p.matches.Load(t)
	if !ok {
		known, _ = p.matches.LoadOrStore(t, compare(t))
	}
	err, _ := known.(error)
	return err
}

// SetValue gives parameter i, a uniform or a uniform block, a copy of v.
func (j *Job) SetValue(i int, name string, v reflect.Value) error {
	p, a, err := j.claim(i, name)
	if err != nil {
		return err
	}
	if p.Kind == Uniform {
		a.words = make([]uint32, p.Words())
		return uniform.Encode(&p.Uniform, v, a.words)
	}
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return fault.Argumentf("%q is a uniform block; give a struct with its layout, or a pointer to one", name)
	}
	err = p.match(v.Type(), func(t reflect.Type) error {
		if err := block.Storable(t); err != nil {
			return err
		}
		return p.block.Match(t)
	})
	if err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	held := reflect.New(v.Type())
	held.Elem().Set(v)
	a.bytes = make([]byte, p.block.Bytes)
	copy(a.bytes, unsafe.Slice((*byte)(held.UnsafePointer()), v.Type().Size()))
	return nil
}
