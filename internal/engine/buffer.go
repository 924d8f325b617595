package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
)

// Buffer is an array of Go values in a device's memory.
type Buffer struct {
	Element reflect.Type
	Length  int
	Device  *Device
	freed   atomic.Bool

	// The rest belongs to the GL thread.
	memory *driver.Buffer // nil once freed
	owner  *Owner
	err    error // why the elements are not what the caller asked for
}

// NewBuffer returns a zero-filled buffer. The element has a size, and holds no pointer.
func (d *Device) NewBuffer(element reflect.Type, length int) (*Buffer, error) {
	if length < 1 {
		return nil, fault.Argumentf("a buffer has at least 1 element, not %d", length)
	}
	if !d.Caps.Compute {
		return nil, fault.Unsupportedf("a buffer needs OpenGL 4.3, and %s has %s", d.Caps.Renderer, d.Caps.Version)
	}
	b := &Buffer{Element: element, Length: length, Device: d}
	if err := d.Queue.Do(b.allocate); err != nil {
		return nil, fmt.Errorf("allocating a %v: %w", b, err)
	}
	return b, nil
}

func (b *Buffer) allocate() error {
	d := b.Device
	if largest := d.Caps.StorageBytes; int64(b.Length) > largest/int64(b.Element.Size()) {
		return fault.Unsupportedf("a buffer on this device holds at most %d bytes", largest)
	}
	// Drivers round a block's size up to that of its widest member.
	memory, err := Insist(d, d.Textures.NewBuffer, (b.Bytes()+31)&^31)
	if err != nil {
		return err
	}
	d.Textures.ZeroBuffer(memory)
	if err := d.Queue.Check(); err != nil {
		d.Textures.DeleteBuffer(memory)
		return err
	}
	b.memory, b.owner = memory, Own(d, b, func() { d.Textures.DeleteBuffer(memory) })
	return nil
}

// Bytes is the size of the elements together.
func (b *Buffer) Bytes() int { return b.Length * int(b.Element.Size()) }

func (b *Buffer) String() string { return fmt.Sprintf("buffer of %d %v", b.Length, b.Element) }

// Usable returns an error if b is nil or freed, or its device has stopped.
func (b *Buffer) Usable() error {
	if b == nil {
		return fault.Argumentf("the buffer is nil or did not come from gpgpu.AllocBuffer")
	}
	if err := b.Device.Queue.Err(); err != nil || !b.freed.Load() {
		return err
	}
	return b.errFreed()
}

func (b *Buffer) errFreed() error { return fault.Argumentf("the %v was freed", b) }

// Memory returns the GL buffer, which may be larger than Bytes. It is nil once b is freed, and Err
// then says so. GL thread.
func (b *Buffer) Memory() *driver.Buffer { return b.memory }

// Err returns the error that b holds in place of elements. GL thread.
func (b *Buffer) Err() error { return b.err }

// Fail makes reads of b return err until it is written. GL thread.
func (b *Buffer) Fail(err error) { b.err = err }

// Write replaces all of b after the queued work.
func (b *Buffer) Write(from []byte) error {
	return b.Device.Queue.Do(func() error {
		if b.memory != nil {
			b.Device.Textures.WriteBuffer(b.memory, from)
			b.Device.Textures.Moved.Up += int64(len(from))
			b.err = b.Device.Queue.Check()
		}
		return b.err
	})
}

// Read copies all of b after the queued work.
func (b *Buffer) Read(to []byte) error {
	d := b.Device
	// The read itself would stall the device's thread until that work is done.
	if err := d.Finish(context.Background(), func() error { return b.err }); err != nil {
		return err
	}
	return d.Queue.Do(func() error {
		if b.err != nil {
			return b.err
		}
		d.Textures.ReadBuffer(b.memory, to)
		d.Textures.Moved.Down += int64(len(to))
		return errors.Join(d.Queue.Check(), d.Queue.Alive())
	})
}

// Free releases b after the queued work.
func (b *Buffer) Free() {
	if b != nil && !b.freed.Swap(true) {
		b.Device.Queue.Later(func() {
			b.Device.Disown(b.owner)
			b.memory, b.err = nil, b.errFreed()
		})
	}
}
