package image2d

import (
	"image"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// From returns a new image with a copy of cells, whose length must be width × height × channels.
func From[T Element](dev Device, cells []T, width, height, channels int, opts ...Option) (*GpuImage2D[T], error) {
	m, err := Alloc[T](dev, width, height, channels, opts...)
	if err != nil {
		return nil, err
	}
	if err := m.CopyFromCPU(cells); err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

// ToSlice reads all cells into a new slice.
func (m *GpuImage2D[T]) ToSlice() ([]T, error) {
	size := m.Size()
	cells := make([]T, size.X*size.Y*m.Channels())
	if err := m.CopyToCPU(cells); err != nil {
		return nil, err
	}
	return cells, nil
}

// CopyFromCPU sets all cells from src, whose length must be width × height × channels.
func (m *GpuImage2D[T]) CopyFromCPU(src []T) error { return m.CopyRectFromCPU(m.Bounds(), src) }

// CopyToCPU reads all cells into dst, whose length must be width × height × channels.
func (m *GpuImage2D[T]) CopyToCPU(dst []T) error { return m.CopyRectToCPU(m.Bounds(), dst) }

// CopyRectFromCPU sets the cells in r, which must lie in the image, from src, which holds those alone.
func (m *GpuImage2D[T]) CopyRectFromCPU(r image.Rectangle, src []T) error {
	inner, host, err := m.hostView(r, src)
	if err != nil {
		return err
	}
	return inner.Upload(r, func(staged layout.View) { layout.Copy(staged, host) })
}

// CopyRectToCPU reads the cells in r, which must lie in the image, into dst, which holds those alone.
func (m *GpuImage2D[T]) CopyRectToCPU(r image.Rectangle, dst []T) error {
	inner, host, err := m.hostView(r, dst)
	if err != nil {
		return err
	}
	return inner.Download(r, func(staged layout.View) error {
		layout.Copy(host, staged)
		return nil
	})
}

func (m *GpuImage2D[T]) hostView(r image.Rectangle, cells []T) (*engine.Image, layout.View, error) {
	inner, err := m.usable()
	if err != nil {
		return nil, layout.View{}, err
	}
	if r != r.Canon() || !r.In(inner.Bounds()) {
		return nil, layout.View{}, fault.Argumentf("the rectangle %v does not lie in the %v", r, inner)
	}
	if want := r.Dx() * r.Dy() * int(inner.Channels); len(cells) != want {
		return nil, layout.View{}, fault.Argumentf("the slice has %d elements, but %d×%d cells of %v take %d",
			len(cells), r.Dx(), r.Dy(), inner.Format, want)
	}
	return inner, inner.Host(r, layout.Bytes(cells)), nil
}

// CopyFrom sets m's cells to those of src, which must have m's device, size and channels.
// Later changes to either image do not affect the other.
func (m *GpuImage2D[T]) CopyFrom(src *GpuImage2D[T]) error {
	to, err := m.usable()
	if err != nil {
		return err
	}
	from, err := src.usable()
	switch {
	case err != nil:
		return err
	case from.Device != to.Device:
		return fault.Argumentf("cannot copy a %v that belongs to another device; copy it through a slice", from)
	case from.Sides != to.Sides || from.Channels != to.Channels:
		return fault.Argumentf("cannot copy a %v to a %v", from, to)
	case from.Layout == to.Layout:
		return to.Assign(from)
	}
	cells, err := src.ToSlice()
	if err != nil {
		return err
	}
	return m.CopyFromCPU(cells)
}

// Fill sets every cell to the given channels. A single value goes to all channels.
func (m *GpuImage2D[T]) Fill(channels ...T) error {
	inner, err := m.usable()
	if err != nil {
		return err
	}
	cell := make([]T, inner.Channels)
	if len(channels) != 1 && len(channels) != len(cell) {
		return fault.Argumentf("cannot fill a %v with %d values; give one, or one for each channel", inner, len(channels))
	}
	for i := range cell {
		cell[i] = channels[i%len(channels)]
	}
	return inner.Fill(layout.Bytes(cell))
}
