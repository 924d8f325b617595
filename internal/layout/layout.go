package layout

import (
	"image"
	"math"
	"math/bits"

	"github.com/texel/texel/internal/fault"
)

// MaxCells is the most cells an image may have, so that a GLSL int can index them.
const MaxCells = math.MaxInt32

// unfolded is the Shift of a texture whose rows are the image's: no row is that long.
const unfolded = 30

// Packing is the part of a Layout that generated code depends on. The rest is uniforms.
type Packing struct {
	Format
	// Folded is set where several rows exceed the longest side of a texture. Finding a
	// texel's row then takes a division, which other images should not pay for.
	Folded bool
}

// Layout places an image's cells in a texture.
//
// Each row of cells becomes RowTexels texels, the last perhaps part empty. Those rows form the
// texel grid. The grid is the texture, unless it is a single row or does not fit: then its
// texels, in reading order, fill texture rows of 1<<Shift.
type Layout struct {
	Packing
	Size      image.Point // in cells
	RowTexels int
	Shift     int
	Texture   image.Point // in texels
}

// New lays out an image for a device whose textures have at most maxSide texels a side.
func New(element Element, width, height, channels int, plain bool, maxSide int) (Layout, error) {
	if channels < 1 || channels > 4 {
		return Layout{}, fault.Argumentf("an image has 1 to 4 channels, not %d", channels)
	}
	if width < 1 || height < 1 {
		return Layout{}, fault.Argumentf("an image of %d×%d cells: each side must be at least 1", width, height)
	}
	if width > MaxCells/height {
		return Layout{}, fault.Argumentf("an image of %d×%d cells is too large: the limit is %d cells", width, height, MaxCells)
	}
	l := Layout{Size: image.Pt(width, height), Shift: unfolded}
	l.Format = Format{element, uint8(channels), plain}
	l.RowTexels = ceilDiv(width, l.Lanes()) * l.Span()
	l.Texture = image.Pt(l.RowTexels, height)
	fits := l.RowTexels <= maxSide && height <= maxSide

	switch {
	case plain && l.Span() > 1:
		return Layout{}, fault.Argumentf("a %v cell does not fit one texel, so the image cannot be plain", l.Format)
	case plain && !fits:
		return Layout{}, fault.Argumentf("a plain image of %d×%d cells is too large: this device allows %d a side", width, height, maxSide)
	case plain || fits && height > 1:
		return l, nil
	}

	// A vector is folded at any length: a texture one texel high would leave most of each
	// work group, and of each block of fragments, idle.
	texels := l.RowTexels * height
	l.Folded = height > 1
	l.Shift = min(max(4, (bits.Len(uint(texels-1))+1)/2), bits.Len(uint(maxSide))-1)
	l.Texture = image.Pt(min(texels, 1<<l.Shift), ceilDiv(texels, 1<<l.Shift))
	if l.Texture.Y > maxSide {
		return Layout{}, fault.Argumentf("an image of %d×%d %v cells is too large: it needs %d texels, and a texture on this device holds %d",
			width, height, l.Format, texels, maxSide<<l.Shift)
	}
	return l, nil
}

// Bounds is the rectangle of all cells.
func (l *Layout) Bounds() image.Rectangle { return image.Rectangle{Max: l.Size} }

// Dims is the value of the uniform that tells generated code about the layout.
func (l *Layout) Dims() [4]int32 {
	return [4]int32{int32(l.Size.X), int32(l.Size.Y), int32(l.RowTexels), int32(l.Shift)}
}

// Cover returns a rectangle of the texture that holds all the given cells.
func (l *Layout) Cover(cells image.Rectangle) image.Rectangle {
	grid := l.gridRect(cells)
	if l.Shift == unfolded {
		return grid
	}
	first, last := grid.Min.Y*l.RowTexels+grid.Min.X, (grid.Max.Y-1)*l.RowTexels+grid.Max.X-1
	return image.Rect(0, first>>l.Shift, l.Texture.X, last>>l.Shift+1)
}

// gridRect returns the part of the texel grid that holds the cells.
func (l *Layout) gridRect(cells image.Rectangle) image.Rectangle {
	cells.Min.X = cells.Min.X / l.Lanes() * l.Span()
	cells.Max.X = ceilDiv(cells.Max.X, l.Lanes()) * l.Span()
	return cells
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
