package arrayio

import (
	"image"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
)

// Shape is the size of an array. A vector is one cell high.
type Shape struct {
	Width, Height int // at least 1
	Channels      int // 1 to 64

	// Axes tells the .npy shapes (W), (1, W) and (1, W, 1) apart. A file is written with at least
	// this many axes, from 0 to 3, and with more if its height or channels need them.
	Axes int
}

// Bounds returns the rectangle of all cells, which starts at (0, 0).
func (s Shape) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(s.Width, s.Height)} }

// header describes an array of this shape as it lies in memory.
func (s Shape) header(t scalar.Type) npy.Header {
	return npy.Header{Type: t, BigEndian: scalar.BigEndian, Width: s.Width, Height: s.Height, Channels: s.Channels, Axes: s.Axes}
}

func shapeOf(h npy.Header) Shape { return Shape{h.Width, h.Height, h.Channels, min(3, len(h.Shape()))} }

// Grid is an array in the CPU's memory.
type Grid[T image2d.Element] struct {
	Shape
	// Cells has Width × Height × Channels elements: row-major, top row first, channels interleaved.
	Cells []T
}

func (g Grid[T]) check() error {
	if err := g.header(scalar.Of[T]()).Check(); err != nil {
		return err
	}
	if want := int64(g.Width) * int64(g.Height) * int64(g.Channels); int64(len(g.Cells)) != want {
		return fault.Argumentf("a grid of %d×%d cells with %d channels has %d elements, not %d", g.Width, g.Height, g.Channels, want, len(g.Cells))
	}
	return nil
}
