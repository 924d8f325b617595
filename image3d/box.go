package image3d

import "github.com/texel/texel/internal/layout"

// Point is a cell of a volume, or a volume's size. A kernel takes one as an ivec3.
type Point struct{ X, Y, Z int }

// Pt is shorthand for Point{x, y, z}.
func Pt(x, y, z int) Point { return Point{x, y, z} }

// String returns "(x, y, z)".
func (p Point) String() string { return layout.Point(p).Text(true) }

// Box is the cells from Min up to but not including Max.
type Box struct{ Min, Max Point }

// Size returns b's width, height and depth.
func (b Box) Size() Point { return Point{b.Max.X - b.Min.X, b.Max.Y - b.Min.Y, b.Max.Z - b.Min.Z} }

// String returns "(x, y, z)-(x, y, z)".
func (b Box) String() string { return b.block().String() }

func (b Box) block() layout.Block {
	return layout.Block{Min: layout.Point(b.Min), Max: layout.Point(b.Max)}
}
