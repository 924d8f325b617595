package image2d

import (
	"context"
	"image"

	"github.com/x448/float16"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Element is the type of one channel of a cell.
type Element interface {
	float32 | float64 | float16.Float16 | int8 | int16 | int32 | uint8 | uint16 | uint32
}

// Device is where images live. A *gpgpu.Device is one.
type Device interface{ engine.HasDevice }

type handle = engine.ImageHandle

// GpuImage2D is a grid of cells in a device's memory. Make one with [Alloc], [From] or [FromPicture].
type GpuImage2D[T Element] struct{ handle }

// Option changes how an image is stored.
type Option func(*options)

type options struct{ plain bool }

// Plain stores one cell in each texel, at the cell's own position, as native shaders and renderers
// expect. Portable kernels accept such an image too, but run slower on one with few channels.
// Its sides may not exceed a texture's, and it has at most four channels, or two of float64.
func Plain() Option { return func(o *options) { o.plain = true } }

// Alloc returns a zero-filled image with 1 to 64 channels. A kernel declares more than 4 as an array.
func Alloc[T Element](dev Device, width, height, channels int, opts ...Option) (*GpuImage2D[T], error) {
	d, err := engine.DeviceOf(dev)
	if err != nil {
		return nil, err
	}
	var o options
	if err := fault.Apply(&o, opts); err != nil {
		return nil, err
	}
	m, err := d.NewImage(layout.ElementOf[T](), layout.Sides{X: width, Y: height}, channels, o.plain)
	if err != nil {
		return nil, err
	}
	if err := m.Allocate(); err != nil {
		return nil, err
	}
	return &GpuImage2D[T]{m.Handle()}, nil
}

// usable returns the image behind m, or why it cannot be used.
func (m *GpuImage2D[T]) usable() (*engine.Image, error) { return engine.UsableImage(m) }

// Size returns the width and height in cells. It is zero for a nil image.
func (m *GpuImage2D[T]) Size() image.Point {
	if inner, err := engine.ImageOf(m); err == nil {
		return inner.Size
	}
	return image.Point{}
}

// Bounds returns the rectangle of all cells, which starts at (0, 0).
func (m *GpuImage2D[T]) Bounds() image.Rectangle { return image.Rectangle{Max: m.Size()} }

// Channels returns the number of channels in a cell. It is zero for a nil image.
func (m *GpuImage2D[T]) Channels() int {
	if inner, err := engine.ImageOf(m); err == nil {
		return int(inner.Channels)
	}
	return 0
}

// Wait waits until the work queued so far has computed m, and returns the error that m holds, if
// any. If ctx ends first, Wait returns its error and the work goes on.
func (m *GpuImage2D[T]) Wait(ctx context.Context) error {
	inner, err := m.usable()
	if err != nil {
		return err
	}
	return inner.Wait(ctx)
}

// Free releases m's memory once the queued work is done with it. It is safe to call twice, on nil,
// and after the device is closed. An image that is dropped without it is reclaimed later.
func (m *GpuImage2D[T]) Free() {
	if inner, err := engine.ImageOf(m); err == nil {
		inner.Free()
	}
}
