package image3d

import (
	"image"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// From returns a new volume with a copy of cells, whose length must be width × height × depth × channels.
func From[T image2d.Element](dev image2d.Device, cells []T, width, height, depth, channels int) (*GpuImage3D[T], error) {
	m, err := Alloc[T](dev, width, height, depth, channels)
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
func (m *GpuImage3D[T]) ToSlice() ([]T, error) { return m.rows().ToSlice() }

// CopyFromCPU sets all cells from src, whose length must be width × height × depth × channels.
func (m *GpuImage3D[T]) CopyFromCPU(src []T) error { return m.CopyBoxFromCPU(m.Bounds(), src) }

// CopyToCPU reads all cells into dst, whose length must be width × height × depth × channels.
func (m *GpuImage3D[T]) CopyToCPU(dst []T) error { return m.CopyBoxToCPU(m.Bounds(), dst) }

// CopyBoxFromCPU sets the cells in b, which must lie in the volume, from src, which holds those alone.
func (m *GpuImage3D[T]) CopyBoxFromCPU(b Box, src []T) error {
	h, err := m.host(b, src)
	if err != nil {
		return err
	}
	return h.UploadAll(h.rects, func(staged layout.View) { layout.Copy(staged, h.around(staged)) })
}

// CopyBoxToCPU reads the cells in b, which must lie in the volume, into dst, which holds those alone.
func (m *GpuImage3D[T]) CopyBoxToCPU(b Box, dst []T) error {
	h, err := m.host(b, dst)
	if err != nil {
		return err
	}
	return h.DownloadAll(h.rects, func(staged layout.View) error {
		layout.Copy(h.around(staged), staged)
		return nil
	})
}

// host is a box of a volume in a caller's slice.
type host struct {
	*engine.Image
	rects []image.Rectangle // one for each slice, or one for all if they have all their rows
	bytes []byte
}

func (m *GpuImage3D[T]) host(b Box, cells []T) (host, error) {
	inner, err := m.usable()
	if err != nil {
		return host{}, err
	}
	size := b.Size()
	if !inner.Sides.Holds(b.block()) {
		return host{}, fault.Argumentf("the box %v does not lie in the %v", b, inner)
	}
	if want := size.X * size.Y * size.Z * int(inner.Channels); len(cells) != want {
		return host{}, fault.Argumentf("the slice has %d elements, but %d×%d×%d cells of %v take %d", len(cells), size.X, size.Y, size.Z, inner.Format, want)
	}
	h, slices := host{Image: inner, bytes: layout.Bytes(cells)}, 1
	if size.Y == inner.Sides.Y {
		slices = size.Z
	}
	for part := b.block(); part.Min.Z < b.Max.Z && len(cells) > 0; part.Min.Z += slices {
		part.Max.Z = part.Min.Z + slices
		h.rects = append(h.rects, inner.Sides.Span(part))
	}
	return h, nil
}

// around returns the caller's memory for the rectangle that has the staged cells.
func (h host) around(staged layout.View) layout.View {
	n := min((staged.Rect.Min.Y-h.rects[0].Min.Y)/h.Sides.Y, len(h.rects)-1)
	return h.Host(h.rects[n], h.bytes[len(h.bytes)/len(h.rects)*n:])
}

// CopyFrom sets m's cells to those of src, which must have m's device, size and channels.
// Later changes to either volume do not affect the other.
func (m *GpuImage3D[T]) CopyFrom(src *GpuImage3D[T]) error { return m.rows().CopyFrom(src.rows()) }

// Slice returns a new 2-D image with a copy of the cells at depth z. For a cut along another axis, use
// array.FromCells(m).Select(array.All(), array.At(y)).Image().
func (m *GpuImage3D[T]) Slice(z int) (*image2d.GpuImage2D[T], error) {
	inner, err := m.withSlice(z)
	if err != nil {
		return nil, err
	}
	slice, err := image2d.Alloc[T](inner.Device.Handle(), inner.Sides.X, inner.Sides.Y, int(inner.Channels))
	if err != nil {
		return nil, err
	}
	if to, _ := engine.ImageOf(slice); to.Format == inner.Format {
		err = to.CopyRows(0, inner, z*inner.Sides.Y, inner.Sides.Y)
	} else {
		err = m.throughCPU(z, m.CopyBoxToCPU, func(_ Box, cells []T) error { return slice.CopyFromCPU(cells) })
	}
	if err != nil {
		slice.Free()
		return nil, err
	}
	return slice, nil
}

// SetSlice sets the cells at depth z to those of src, which must have m's device, width, height and channels.
func (m *GpuImage3D[T]) SetSlice(z int, src *image2d.GpuImage2D[T]) error {
	inner, err := m.withSlice(z)
	if err != nil {
		return err
	}
	from, err := engine.UsableImage(src)
	switch {
	case err != nil:
		return err
	case from.Device != inner.Device:
		return fault.Argumentf("cannot copy a %v that belongs to another device; copy it through a Go slice", from)
	case from.Size != image.Pt(inner.Sides.X, inner.Sides.Y) || from.Channels != inner.Channels:
		return fault.Argumentf("cannot copy a %v to a slice of a %v", from, inner)
	case from.Format == inner.Format:
		return inner.CopyRows(z*inner.Sides.Y, from, 0, inner.Sides.Y)
	}
	return m.throughCPU(z, func(_ Box, cells []T) error { return src.CopyToCPU(cells) }, m.CopyBoxFromCPU)
}

func (m *GpuImage3D[T]) withSlice(z int) (*engine.Image, error) {
	inner, err := m.usable()
	if err == nil && (z < 0 || z >= inner.Sides.Z) {
		err = fault.Argumentf("the %v has the slices 0 to %d, not %d", inner, inner.Sides.Z-1, z)
	}
	return inner, err
}

// throughCPU moves a slice between images that store their cells in different ways.
func (m *GpuImage3D[T]) throughCPU(z int, read, write func(Box, []T) error) error {
	size := m.Size()
	b, cells := Box{Pt(0, 0, z), Pt(size.X, size.Y, z+1)}, make([]T, size.X*size.Y*m.Channels())
	if err := read(b, cells); err != nil {
		return err
	}
	return write(b, cells)
}
