//go:build mpi

package cluster

import (
	"fmt"
	"image"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Grid is an image whose rows are spread over the ranks in bands, in rank order. Make one with
// [Alloc], [Load] or [Restart].
type Grid[T image2d.Element] struct{ inner *share }

// anyGrid is a *Grid of any element type.
type anyGrid interface{ share() *share }

func (g *Grid[T]) share() *share {
	if g == nil {
		return nil
	}
	return g.inner
}

// Alloc returns a zero-filled grid with 1 to 4 channels. It has at least two rows and one for each
// rank, and a row takes at most 1 GiB. Each band must fit an image on its device. It is collective.
func Alloc[T image2d.Element](w *World, width, height, channels int) (*Grid[T], error) {
	if err := w.usable(); err != nil {
		return nil, err
	}
	element := layout.ElementOf[T]()
	s, err := newShare(w, element, image.Pt(width, height), channels)
	if err := w.agree(fmt.Sprintf("Alloc[%v](%d, %d, %d)", element, width, height, channels), err); err != nil {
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
		return s.size
	}
	return image.Point{}
}

// Channels returns the number of channels in a cell. It is zero for a nil grid.
func (g *Grid[T]) Channels() int {
	if s := g.share(); s != nil {
		return int(s.image.Channels)
	}
	return 0
}

// Band returns the cells that this rank holds: whole rows, in the grid's coordinates. It is empty
// for a nil grid.
func (g *Grid[T]) Band() image.Rectangle {
	if s := g.share(); s != nil {
		return image.Rect(0, s.from, s.size.X, s.to)
	}
	return image.Rectangle{}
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
	if b := g.Band(); len(cells) != b.Dx()*b.Dy()*g.Channels() {
		return fault.Argumentf("the slice has %d elements, but this rank's band of %d×%d cells of %v takes %d",
			len(cells), b.Dx(), b.Dy(), g.inner.image.Format, b.Dx()*b.Dy()*g.Channels())
	}
	return nil
}

// Free releases this rank's band. It is safe to call twice, on nil, and after the job has ended.
func (g *Grid[T]) Free() { g.share().free() }
