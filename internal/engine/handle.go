package engine

import (
	"github.com/texel/texel/internal/fault"
)

// A public type embeds a handle under an unexported name. The handle's only method is unexported
// too, so Texel's packages can reach what is behind it and users cannot.

// DeviceHandle leads to a Device.
type DeviceHandle struct{ d *Device }

// HasDevice is any type that embeds a DeviceHandle.
type HasDevice interface{ device() *Device }

func (h DeviceHandle) device() *Device { return h.d }

// Handle returns a handle on d.
func (d *Device) Handle() DeviceHandle { return DeviceHandle{d} }

// DeviceOf returns the device behind h.
func DeviceOf(h HasDevice) (*Device, error) {
	if fault.IsNil(h) || h.device() == nil {
		return nil, fault.Argumentf("the device is nil or did not come from gpgpu.Open")
	}
	return h.device(), nil
}

// ImageHandle leads to an Image.
type ImageHandle struct{ m *Image }

// HasImage is any type that embeds an ImageHandle.
type HasImage interface{ image() *Image }

func (h ImageHandle) image() *Image { return h.m }

// Handle returns a handle on m.
func (m *Image) Handle() ImageHandle { return ImageHandle{m} }

// ImageOf returns the image behind h, usable or not.
func ImageOf(h HasImage) (*Image, error) {
	if fault.IsNil(h) || h.image() == nil {
		return nil, fault.Argumentf("the image is nil or did not come from image2d.Alloc or image3d.Alloc")
	}
	return h.image(), nil
}

// BufferHandle leads to a Buffer.
type BufferHandle struct{ b *Buffer }

// HasBuffer is any type that embeds a BufferHandle.
type HasBuffer interface{ buffer() *Buffer }

func (h BufferHandle) buffer() *Buffer { return h.b }

// Handle returns a handle on b.
func (b *Buffer) Handle() BufferHandle { return BufferHandle{b} }

// BufferOf returns the buffer behind h, or nil.
func BufferOf(h HasBuffer) *Buffer {
	if fault.IsNil(h) {
		return nil
	}
	return h.buffer()
}

// Source is a value that kernels can read but not write, and that is computed when needed.
type Source interface {
	// Resolve returns the value as a volume, or else as a 2-D image.
	Resolve(volume bool) (*Image, error)
}

// SourceHandle leads to a Source. It is one pointer, so that an interface holds it without allocating.
type SourceHandle struct{ s *Source }

// HasSource is any type that embeds a SourceHandle.
type HasSource interface{ source() Source }

func (h SourceHandle) source() Source {
	if h.s == nil {
		return nil
	}
	return *h.s
}

// NewSourceHandle returns a handle on s.
func NewSourceHandle(s *Source) SourceHandle { return SourceHandle{s} }

// SourceSlot is a pointer to any type that embeds a SourceHandle.
type SourceSlot interface{ setSource(SourceHandle) }

func (h *SourceHandle) setSource(to SourceHandle) { *h = to }

// Install makes h the handle in a slot.
func (h SourceHandle) Install(slot SourceSlot) { slot.setSource(h) }

// SourceOf returns the source behind h, or nil.
func SourceOf(h HasSource) Source {
	if fault.IsNil(h) {
		return nil
	}
	return h.source()
}

// ImageSlot is a pointer to any type that embeds an ImageHandle.
type ImageSlot interface{ setImage(*Image) }

func (h *ImageHandle) setImage(m *Image) { h.m = m }

// Install puts m behind a public value that is still zero.
func (m *Image) Install(slot ImageSlot) { slot.setImage(m) }

// UsableImage is ImageOf for an image that must not be freed, nor its device closed.
func UsableImage(h HasImage) (*Image, error) {
	m, err := ImageOf(h)
	if err != nil {
		return nil, err
	}
	return m, m.Usable()
}
