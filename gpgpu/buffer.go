package gpgpu

import (
	"reflect"
	"unsafe"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/kernel/block"
)

// Buffer is an array in a device's memory, for a native shader's storage block or atomic counter.
// Make one with [AllocBuffer].
//
// If the block is one array, T is its element, or the scalar of its vectors. Otherwise T is a struct
// for the whole block and the length is 1, or T is the block's only kind of scalar. A run compares
// T's layout with the block's, and refuses any difference; fields named _ are padding.
//
// Like an image, a buffer holds the error of a failed run that may have written it, until CopyFromCPU.
type Buffer[T comparable] struct{ bufferHandle }

type bufferHandle = engine.BufferHandle

// AllocBuffer returns a zero-filled buffer of at least one element. T is float32, float64, int32 or
// uint32, or is built of them by arrays and structs. It needs OpenGL 4.3.
func AllocBuffer[T comparable](dev *Device, length int) (*Buffer[T], error) {
	d, err := engine.DeviceOf(dev)
	if err != nil {
		return nil, err
	}
	if err := block.Storable(reflect.TypeFor[T]()); err != nil {
		return nil, err
	}
	inner, err := d.NewBuffer(reflect.TypeFor[T](), length)
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{inner.Handle()}, nil
}

// Len returns the number of elements. It is zero for a nil buffer.
func (b *Buffer[T]) Len() int {
	if inner := engine.BufferOf(b); inner != nil {
		return inner.Length
	}
	return 0
}

// CopyFromCPU replaces the elements with src, which has b's length, after the work queued so far.
func (b *Buffer[T]) CopyFromCPU(src []T) error { return b.transfer(src, (*engine.Buffer).Write) }

// CopyToCPU waits for the work queued so far, and copies the elements to dst, which has b's length.
func (b *Buffer[T]) CopyToCPU(dst []T) error { return b.transfer(dst, (*engine.Buffer).Read) }

func (b *Buffer[T]) transfer(elements []T, move func(*engine.Buffer, []byte) error) error {
	inner := engine.BufferOf(b)
	if err := inner.Usable(); err != nil {
		return err
	}
	if len(elements) != inner.Length {
		return fault.Argumentf("the slice has %d elements, but this is a %v", len(elements), inner)
	}
	return move(inner, unsafe.Slice((*byte)(unsafe.Pointer(&elements[0])), len(elements)*int(unsafe.Sizeof(elements[0]))))
}

// CopyFromImage queues a copy of m's elements to b, which never leaves the device. The buffer has them as
// a Go slice of m's cells does, or with a gap after each cell of three channels, as an array of vec3 has.
// T must be made of m's element type.
func (b *Buffer[T]) CopyFromImage(m Image) error {
	return kernel.CopyBuffer(engine.BufferOf(b), m, false)
}

// CopyToImage is the reverse of [Buffer.CopyFromImage].
func (b *Buffer[T]) CopyToImage(m Image) error { return kernel.CopyBuffer(engine.BufferOf(b), m, true) }

// Free releases b's memory once the queued work is done with it. It is safe to call twice, on nil,
// and after the device is closed. A buffer that is dropped without it is reclaimed later.
func (b *Buffer[T]) Free() { engine.BufferOf(b).Free() }
