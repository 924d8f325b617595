package gpgpu

import (
	"reflect"
	"unsafe"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/native"
)

// Buffer is an array in a device's memory, for a native shader's storage block or atomic counter.
// Make one with [AllocBuffer].
//
// If the block is one array, T is its element, or the scalar of its vectors. Otherwise T is a struct
// for the whole block and the length is 1, or T is the block's only kind of scalar. A run compares
// T's layout with the block's, and refuses any difference; fields named _ are padding.
//
// Like an image, a buffer holds the error of a failed run that may have written it, until CopyFromCPU.
type Buffer[T comparable] struct{ inner *native.Buffer }

// AllocBuffer returns a zero-filled buffer of at least one element. T is float32, float64, int32 or
// uint32, or is built of them by arrays and structs. It needs OpenGL 4.3.
func AllocBuffer[T comparable](dev *Device, length int) (*Buffer[T], error) {
	d, err := engine.DeviceOf(dev)
	if err != nil {
		return nil, err
	}
	inner, err := native.NewBuffer(d, reflect.TypeFor[T](), length)
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{inner}, nil
}

// anyBuffer is a *Buffer of any element.
type anyBuffer interface{ buffer() *native.Buffer }

func (b *Buffer[T]) buffer() *native.Buffer {
	if b == nil {
		return nil
	}
	return b.inner
}

// Len returns the number of elements. It is zero for a nil buffer.
func (b *Buffer[T]) Len() int {
	if b.buffer() == nil {
		return 0
	}
	return b.inner.Length
}

// CopyFromCPU replaces the elements with src, which has b's length, after the work queued so far.
func (b *Buffer[T]) CopyFromCPU(src []T) error { return b.transfer(src, (*native.Buffer).Write) }

// CopyToCPU waits for the work queued so far, and copies the elements to dst, which has b's length.
func (b *Buffer[T]) CopyToCPU(dst []T) error { return b.transfer(dst, (*native.Buffer).Read) }

func (b *Buffer[T]) transfer(elements []T, move func(*native.Buffer, []byte) error) error {
	if err := b.buffer().Usable(); err != nil {
		return err
	}
	if len(elements) != b.Len() {
		return fault.Argumentf("the slice has %d elements, but this is a %v", len(elements), b.inner)
	}
	return move(b.inner, unsafe.Slice((*byte)(unsafe.Pointer(&elements[0])), len(elements)*int(unsafe.Sizeof(elements[0]))))
}

// Free releases b's memory once the queued work is done with it. It is safe to call twice, on nil,
// and after the device is closed. A buffer that is dropped without it is reclaimed later.
func (b *Buffer[T]) Free() { b.buffer().Free() }
