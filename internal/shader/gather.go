package shader

import (
	"cmp"
	"image"
	"slices"
)

// Gathered lists the cells, relative to an invocation's first, that it reads before it runs its lanes.
// Those of one offset follow each other in the order of the lanes. The lanes of a wide stencil have most
// of their cells in common, so a driver then has far fewer reads to compile.
func (b Binding) Gathered() (cells []image.Point) {
	if !b.Gathers || b.Rolled || b.grid.Lanes() == 1 || b.Checked() || b.Seamed() {
		return nil
	}
	for _, d := range b.Fixed {
		for lane := range b.grid.Lanes() {
			cells = append(cells, d.Add(image.Pt(lane, 0)))
		}
	}
	slices.SortFunc(cells, func(p, q image.Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) })
	return slices.Compact(cells)
}
