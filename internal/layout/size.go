package layout

import (
	"fmt"
	"image"

	"github.com/texel/texel/internal/fault"
)

// Point is a cell or an offset. In a 2-D image its Z is 0.
type Point struct{ X, Y, Z int }

// Along returns p's component on an axis from 0 to 2.
func (p Point) Along(axis int) int { return [...]int{p.X, p.Y, p.Z}[axis] }

// Text returns "(x, y)", or "(x, y, z)" for a point of a volume.
func (p Point) Text(volume bool) string {
	if volume {
		return fmt.Sprintf("(%d, %d, %d)", p.X, p.Y, p.Z)
	}
	return fmt.Sprintf("(%d, %d)", p.X, p.Y)
}

// Sides is the size of a volume or, if Z is 0, of a 2-D image.
//
// A volume is stored and moved as the rows of its slices, one slice after another. A rectangle of its
// cells therefore counts rows from the first slice's first.
type Sides struct{ X, Y, Z int }

// Flat returns the sides of a 2-D image.
func Flat(size image.Point) Sides { return Sides{size.X, size.Y, 0} }

// Solid returns the sides of a volume.
func Solid(width, height, depth int) (Sides, error) {
	if min(width, height, depth) < 1 {
		return Sides{}, fault.Argumentf("a volume of %d×%d×%d cells: each side must be at least 1", width, height, depth)
	}
	return Sides{width, height, depth}, nil
}

// Volume reports whether s has three axes.
func (s Sides) Volume() bool { return s.Z != 0 }

// Noun is "volume" or "image".
func (s Sides) Noun() string {
	if s.Volume() {
		return "volume"
	}
	return "image"
}

// Slices is the depth, which for a 2-D image is 1.
func (s Sides) Slices() int { return max(1, s.Z) }

// Rows returns the width, and the rows of all slices together.
func (s Sides) Rows() image.Point { return image.Pt(s.X, s.Y*s.Slices()) }

// Cells is the count of cells.
func (s Sides) Cells() int { return s.X * s.Y * s.Slices() }

// Exceeds reports whether s, whose sides are positive, has more than limit cells.
func (s Sides) Exceeds(limit int) bool { return s.X > limit/s.Y/s.Slices() }

// Cell returns the cell at a column and a row.
func (s Sides) Cell(p image.Point) Point { return Point{p.X, p.Y % s.Y, p.Y / s.Y} }

// Has reports whether p is one of the cells.
func (s Sides) Has(p Point) bool {
	return min(p.X, p.Y, p.Z) >= 0 && p.X < s.X && p.Y < s.Y && p.Z < s.Slices()
}

func (s Sides) String() string {
	if s.Volume() {
		return fmt.Sprintf("%d×%d×%d", s.X, s.Y, s.Z)
	}
	return fmt.Sprintf("%d×%d", s.X, s.Y)
}

// Block is the cells from Min up to but not including Max.
type Block struct{ Min, Max Point }

// Holds reports whether b is well formed and lies in s.
func (s Sides) Holds(b Block) bool {
	within := func(from, to, side int) bool { return 0 <= from && from <= to && to <= side }
	return within(b.Min.X, b.Max.X, s.X) && within(b.Min.Y, b.Max.Y, s.Y) && within(b.Min.Z, b.Max.Z, s.Slices())
}

// Span returns the rectangle that has b's columns, and the rows from b's first to its last.
func (s Sides) Span(b Block) image.Rectangle {
	if b.Min.X == b.Max.X || b.Min.Y == b.Max.Y || b.Min.Z == b.Max.Z {
		return image.Rectangle{}
	}
	return image.Rect(b.Min.X, b.Min.Z*s.Y+b.Min.Y, b.Max.X, (b.Max.Z-1)*s.Y+b.Max.Y)
}

func (b Block) String() string { return b.Min.Text(true) + "-" + b.Max.Text(true) }
