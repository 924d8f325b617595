package image3d

import (
	"context"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
)

type handle = engine.ImageHandle

// GpuImage3D is a block of cells in a device's memory. Make one with [Alloc] or [From].
type GpuImage3D[T image2d.Element] struct{ handle }

// Alloc returns a zero-filled volume with 1 to 64 channels. A kernel declares more than 4 as an array.
func Alloc[T image2d.Element](dev image2d.Device, width, height, depth, channels int) (*GpuImage3D[T], error) {
	d, err := engine.DeviceOf(dev)
	if err != nil {
		return nil, err
	}
	sides, err := layout.Solid(width, height, depth)
	if err != nil {
		return nil, err
	}
	m, err := d.NewImage(layout.ElementOf[T](), sides, channels, false)
	if err == nil {
		err = m.Allocate()
	}
	if err != nil {
		return nil, err
	}
	return &GpuImage3D[T]{m.Handle()}, nil
}

// usable returns the image behind m, or why it cannot be used.
func (m *GpuImage3D[T]) usable() (*engine.Image, error) { return engine.UsableImage(m) }

// rows returns m as the rows of all its slices, one slice after another. That is nil for a nil volume.
func (m *GpuImage3D[T]) rows() (flat *image2d.GpuImage2D[T]) {
	if inner, err := engine.ImageOf(m); err == nil {
		flat = new(image2d.GpuImage2D[T])
		inner.Install(flat)
	}
	return flat
}

// Size returns the width, height and depth in cells. It is zero for a nil volume.
func (m *GpuImage3D[T]) Size() Point {
	if inner, err := engine.ImageOf(m); err == nil {
		return Point(inner.Sides)
	}
	return Point{}
}

// Bounds returns the box of all cells, which starts at (0, 0, 0).
func (m *GpuImage3D[T]) Bounds() Box { return Box{Max: m.Size()} }

// Channels returns the number of channels in a cell. It is zero for a nil volume.
func (m *GpuImage3D[T]) Channels() int { return m.rows().Channels() }

// Fill sets every cell to the given channels. A single value goes to all channels.
func (m *GpuImage3D[T]) Fill(channels ...T) error { return m.rows().Fill(channels...) }

// Wait waits until the work queued so far has computed m, and returns the error that m holds, if
// any. If ctx ends first, Wait returns its error and the work goes on.
func (m *GpuImage3D[T]) Wait(ctx context.Context) error { return m.rows().Wait(ctx) }

// Free releases m's memory once the queued work is done with it. It is safe to call twice, on nil,
// and after the device is closed. A volume that is dropped without it is reclaimed later.
func (m *GpuImage3D[T]) Free() { m.rows().Free() }
