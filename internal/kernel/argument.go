package kernel

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel/block"
)

// Streamed is embedded in the public type of a stream's argument, so that a run which is given one can say so.
type Streamed struct{}

func (Streamed) streamed() {}

// imageArgument returns the image that arg is or computes, if the kernel can use it.
func (k *Kernel) imageArgument(p *Parameter, name string, arg any) (m *engine.Image, err error) {
	_, isTaped := arg.(taped)
	switch holder := arg.(type) {
	case engine.HasImage:
		m, err = engine.ImageOf(holder)
	case engine.HasSource:
		m, err = resolve(engine.SourceOf(holder), p.Writes, p.Axes == 3)
	default:
		return nil, k.notAnImage(p, name, arg)
	}
	switch {
	case err != nil:
	case m.Device != k.Device:
		err = fault.Argumentf("the %v belongs to another device", m)
	case m.Tape != nil && !isTaped:
		err = ErrTaped
	default:
		err = m.Usable()
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	return m, nil
}

func (k *Kernel) notAnImage(p *Parameter, name string, arg any) error {
	wanted := map[bool]string{false: "an *image2d.GpuImage2D", true: "an *image3d.GpuImage3D"}[p.Axes == 3]
	switch _, streamed := arg.(interface{ streamed() }); {
	case reflect.TypeOf(arg) == reflect.TypeFor[Renamed]():
		return fault.Argumentf("%q is given as an Arg, which only a Recorder takes", name)
	case k.Native != nil:
		return fault.Argumentf("the %v %q takes %s, not %T", p.Kind, name, wanted, arg)
	case streamed && reflect.TypeOf(arg).Kind() != reflect.Pointer:
		return fault.Argumentf("%q is a Streamed, which only Kernel.Stream takes", name)
	}
	return fault.Argumentf("%q is an image, but its argument is %T; give %s", name, arg, wanted)
}

func resolve(array engine.Source, written, volume bool) (*engine.Image, error) {
	switch {
	case array == nil:
		return nil, fault.Argumentf("the array is nil or the zero value")
	case written:
		return nil, fault.Argumentf("an array cannot change, so it cannot be an output; its %s method gives one that can", map[bool]string{false: "Image", true: "Volume"}[volume])
	}
	return array.Resolve(volume)
}

// bufferArgument returns the buffer that arg is, if it suits the storage block or counter p.
func (k *Kernel) bufferArgument(p *Parameter, name string, arg any) (*engine.Buffer, error) {
	holder, ok := arg.(engine.HasBuffer)
	if !ok {
		return nil, fault.Argumentf("the %v %q takes a *gpgpu.Buffer, not %T", p.Kind, name, arg)
	}
	b := engine.BufferOf(holder)
	err := b.Usable()
	switch {
	case err != nil:
	case b.Device != k.Device:
		err = fault.Argumentf("the %v belongs to another device", b)
	case p.Kind == StorageBlock:
		if err = p.match(b.Element, p.block.MatchElements); err == nil {
			err = p.block.Fits(b.Bytes())
		}
	case b.Element.Kind() != reflect.Uint32 || b.Length != p.Count():
		err = fault.Argumentf("the counter takes a buffer of %d uint32, not a %v", p.Count(), b)
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	return b, nil
}

// blockArgument returns a copy of arg's bytes, if it has the layout of the uniform block p.
func (p *Parameter) blockArgument(name string, arg any) ([]byte, error) {
	v := reflect.Indirect(reflect.ValueOf(arg))
	if v.Kind() != reflect.Struct {
		return nil, fault.Argumentf("%q is a uniform block; give a struct with its layout, or a pointer to one", name)
	}
	if err := p.match(v.Type(), func(t reflect.Type) error {
		if err := block.Storable(t); err != nil {
			return err
		}
		return p.block.Match(t)
	}); err != nil {
		return nil, fmt.Errorf("%q: %w", name, err)
	}
	held, copied := reflect.New(v.Type()), make([]byte, p.block.Bytes)
	held.Elem().Set(v)
	copy(copied, unsafe.Slice((*byte)(held.UnsafePointer()), v.Type().Size()))
	return copied, nil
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
