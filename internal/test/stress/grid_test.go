package stress

import (
	"image"
	"slices"
)

// grid is the model of an image.
type grid struct {
	format
	size  image.Point
	cells []int32
}

func newGrid(f format, size image.Point) *grid {
	return &grid{f, size, make([]int32, size.X*size.Y*f.channels)}
}

func (g *grid) bounds() image.Rectangle { return image.Rectangle{Max: g.size} }

func (g *grid) clone() *grid { return &grid{g.format, g.size, slices.Clone(g.cells)} }

// row returns the codes of r in row y.
func (g *grid) row(r image.Rectangle, y int) []int32 {
	return g.cells[(y*g.size.X+r.Min.X)*g.channels : (y*g.size.X+r.Max.X)*g.channels]
}

func (g *grid) read(r image.Rectangle) (codes []int32) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		codes = append(codes, g.row(r, y)...)
	}
	return codes
}

func (g *grid) write(r image.Rectangle, codes []int32) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		codes = codes[copy(g.row(r, y), codes):]
	}
}

// border is a layout qualifier. The empty one is the default.
type border string

var borders = []border{"", "clamp", "wrap", "mirror", "zero"}

// place returns the index that a read of i among n cells gets, or -1 if it gets zero.
func (b border) place(i, n int) int {
	switch {
	case i >= 0 && i < n:
		return i
	case b == "zero":
		return -1
	case b == "wrap":
		return (i%n + n) % n
	case b == "mirror":
		i = border("wrap").place(i, 2*n)
		return min(i, 2*n-1-i)
	}
	return min(max(i, 0), n-1)
}

func (g *grid) at(b border, x, y, channel int) int32 {
	if x, y = b.place(x, g.size.X), b.place(y, g.size.Y); x < 0 || y < 0 {
		return 0
	}
	return g.cells[(y*g.size.X+x)*g.channels+channel]
}

func (g *grid) atIndex(b border, i, channel int) int32 {
	if i = b.place(i, g.size.X*g.size.Y); i < 0 {
		return 0
	}
	return g.cells[i*g.channels+channel]
}

// lerp returns the bilinear value, rounded down, at a position that is given in quarters of a cell.
func (g *grid) lerp(b border, x, y, channel int) int32 {
	sum := 0
	for dy, wy := range [2]int{4 - y&3, y & 3} {
		for dx, wx := range [2]int{4 - x&3, x & 3} {
			sum += wx * wy * int(g.at(b, x>>2+dx, y>>2+dy, channel))
		}
	}
	return int32(sum >> 4)
}
