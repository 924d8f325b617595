package image3d

import (
	"image"

	"github.com/texel/texel/internal/layout"
)

// WriteMapped sets all cells by calling write with memory that the device reads directly, which
// saves the copy that CopyFromCPU makes.
//
// The calls cover the volume in order, each with a box b of whole rows of one slice, or a part of one
// row. Write must set every element of cells, and must not keep the slice. If it returns an error,
// WriteMapped returns that error and the volume stays as it was.
//
// Three channels, or more than four, are each stored apart, so such a volume does take one more copy.
func (m *GpuImage3D[T]) WriteMapped(write func(b Box, cells []T) error) error {
	return m.rows().WriteMapped(m.bySlice(write))
}

// ReadMapped calls read with memory that the device has written directly, which saves the copy that
// CopyToCPU makes. The calls are as for [GpuImage3D.WriteMapped], and show the volume as it was when
// ReadMapped began. If read returns an error, ReadMapped stops and returns it.
func (m *GpuImage3D[T]) ReadMapped(read func(b Box, cells []T) error) error {
	return m.rows().ReadMapped(m.bySlice(read))
}

// bySlice returns a callback that cuts its rows where one slice ends, or nil if f is.
func (m *GpuImage3D[T]) bySlice(f func(Box, []T) error) func(image.Rectangle, []T) error {
	if f == nil {
		return nil
	}
	return func(r image.Rectangle, cells []T) error {
		for sides, each := layout.Sides(m.Size()), len(cells)/r.Dy(); !r.Empty(); {
			first := Point(sides.Cell(r.Min))
			rows := min(r.Dy(), sides.Y-first.Y)
			if err := f(Box{first, Pt(r.Max.X, first.Y+rows, first.Z+1)}, cells[:rows*each:rows*each]); err != nil {
				return err
			}
			r.Min.Y, cells = r.Min.Y+rows, cells[rows*each:]
		}
		return nil
	}
}
