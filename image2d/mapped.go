package image2d

import (
	"image"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// WriteMapped sets all cells by calling write with memory that the device reads directly, which
// saves the copy that CopyFromCPU makes.
//
// The calls cover the image in row-major order, each with a rectangle r of whole rows or a part of
// one row. Write must set every element of cells, and must not keep the slice. If it returns an
// error, WriteMapped returns that error and the image stays as it was.
//
// Three channels are stored as four, and more than four each apart, so such an image does take one more copy.
func (m *GpuImage2D[T]) WriteMapped(write func(r image.Rectangle, cells []T) error) error {
	inner, err := m.mappable(write)
	if err != nil {
		return err
	}
	var spare []T
	return inner.Produce(func(staged layout.View) error {
		view := denseView(inner, staged, &spare)
		err := eachRun(view, write)
		if spare != nil {
			layout.Copy(staged, view)
		}
		return err
	})
}

// ReadMapped calls read with memory that the device has written directly, which saves the copy that
// CopyToCPU makes. The calls are as for [GpuImage2D.WriteMapped], and show the image as it was when
// ReadMapped began. If read returns an error, ReadMapped stops and returns it.
func (m *GpuImage2D[T]) ReadMapped(read func(r image.Rectangle, cells []T) error) error {
	inner, err := m.mappable(read)
	if err != nil {
		return err
	}
	var spare []T
	return inner.Download(inner.Bounds(), func(staged layout.View) error {
		view := denseView(inner, staged, &spare)
		if spare != nil {
			layout.Copy(view, staged)
		}
		return eachRun(view, read)
	})
}

func (m *GpuImage2D[T]) mappable(f func(image.Rectangle, []T) error) (*engine.Image, error) {
	if f == nil {
		return nil, fault.Argumentf("the callback is nil")
	}
	return m.usable()
}

// denseView returns staged if its cells are spaced as in a Go slice, or else a stand-in in *spare.
func denseView[T Element](m *engine.Image, staged layout.View, spare *[]T) layout.View {
	if m.CellBytes() == m.StoredBytes() && !m.Planar {
		return staged
	}
	if n := staged.Rect.Dx() * staged.Rect.Dy() * int(m.Channels); len(*spare) < n {
		*spare = make([]T, n)
	}
	return m.Host(staged.Rect, layout.Bytes(*spare))
}

func eachRun[T Element](v layout.View, f func(image.Rectangle, []T) error) error {
	for r, bytes := range v.Runs() {
		if err := f(r, layout.Values[T](bytes)); err != nil {
			return err
		}
	}
	return nil
}
