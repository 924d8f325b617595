//go:build mpi

package cluster

import (
	"fmt"
	"image"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Grid is an image whose rows are spread over the ranks in bands, in rank order, or a volume whose
// slices are. Make one with [Alloc], [Load] or [Restart], or with their forms for volumes.
type Grid[T image2d.Element] struct{ inner *share }

// anyGrid is a *Grid of any element type.
type anyGrid interface{ share() *share }

func (g *Grid[T]) share() *share {
	if g == nil {
		return nil
	}
	return g.inner
}

// Alloc returns a zero-filled grid with 1 to 64 channels. It has at least two rows and one for each
// rank, and a row takes at most 1 GiB. Each band must fit an image on its device. It is collective.
func Alloc[T image2d.Element](w *World, width, height, channels int) (*Grid[T], error) {
	return alloc[T](w, layout.Sides{X: width, Y: height}, channels, nil)
}

// AllocVolume is Alloc for a volume, with slices in place of rows.
func AllocVolume[T image2d.Element](w *World, width, height, depth, channels int) (*Grid[T], error) {
	sides, err := layout.Solid(width, height, depth)
	return alloc[T](w, sides, channels, err)
}

// alloc fails on every rank if one has an objection.
func alloc[T image2d.Element](w *World, size layout.Sides, channels int, objection error) (*Grid[T], error) {
	if err := w.usable(); err != nil {
		return nil, err
	}
	var s *share
	element := layout.ElementOf[T]()
	if objection == nil {
		s, objection = newShare(w, element, size, channels)
	}
	if err := w.agree(fmt.Sprintf("Alloc of %v cells of %d %v", size, channels, element), objection); err != nil {
		s.free()
		return nil, err
	}
	w.grids++
	s.number = w.grids
	return &Grid[T]{s}, nil
}

// Size returns the width and height of the whole grid. It is zero for a nil grid.
func (g *Grid[T]) Size() image.Point {
	if s := g.share(); s != nil {
		return image.Pt(s.size.X, s.size.Y)
	}
	return image.Point{}
}

// Depth returns the slices of the whole volume. It is zero for a 2-D grid or a nil one.
func (g *Grid[T]) Depth() int {
	if s := g.share(); s != nil {
		return s.size.Z
	}
	return 0
}

// Channels returns the number of channels in a cell. It is zero for a nil grid.
func (g *Grid[T]) Channels() int {
	if s := g.share(); s != nil {
		return int(s.image.Channels)
	}
	return 0
}

// Band returns the cells that this rank holds: whole rows, in the grid's coordinates. Of a volume that
// is all of each slice in its [Grid.Box]. It is empty for a nil grid.
func (g *Grid[T]) Band() image.Rectangle {
	b := g.Box()
	return image.Rect(b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
}

// Box is Band with a depth, which in a 2-D grid is 1.
func (g *Grid[T]) Box() image3d.Box {
	switch s := g.share(); {
	case s == nil:
		return image3d.Box{}
	case s.size.Volume():
		return image3d.Box{Min: image3d.Pt(0, 0, s.from), Max: image3d.Pt(s.size.X, s.size.Y, s.to)}
	default:
		return image3d.Box{Min: image3d.Pt(0, s.from, 0), Max: image3d.Pt(s.size.X, s.to, 1)}
	}
}

// CopyFromCPU sets this rank's band from src: row-major, with channels interleaved.
func (g *Grid[T]) CopyFromCPU(src []T) error {
	if err := g.checkSlice(src); err != nil {
		return err
	}
	if err := g.inner.reset(); err != nil {
		return err
	}
	return g.inner.upload(g.inner.from, layout.Bytes(src))
}

// CopyToCPU reads this rank's band into dst, in the order of CopyFromCPU.
func (g *Grid[T]) CopyToCPU(dst []T) error {
	if err := g.checkSlice(dst); err != nil {
		return err
	}
	return g.inner.download(g.inner.from, layout.Bytes(dst))
}

func (g *Grid[T]) checkSlice(cells []T) error {
	if err := g.share().usable(); err != nil {
		return err
	}
	if band := g.inner.withRows(g.inner.to - g.inner.from); len(cells) != band.Cells()*g.Channels() {
		return fault.Argumentf("the slice has %d elements, but this rank's band of %v cells of %v takes %d",
			len(cells), band, g.inner.image.Format, band.Cells()*g.Channels())
	}
	return nil
}

// Free releases this rank's band. It is safe to call twice, on nil, and after the job has ended.
func (g *Grid[T]) Free() { g.share().free() }
