package shader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/texel/texel/internal/layout"
)

// Gathered lists the cells, relative to an invocation's first, that it reads before it runs its lanes.
// Those of one offset follow each other in the order of the lanes. The lanes of a wide stencil have most
// of their cells in common, so a driver then has far fewer reads to compile.
func (b Binding) Gathered() (cells []layout.Point) {
	if !b.Gathers || b.Rolled || b.grid.Lanes() == 1 || b.Checked() || b.Seamed() {
		return nil
	}
	for _, d := range b.Fixed {
		for lane := range b.grid.Lanes() {
			cells = append(cells, layout.Point{X: d.X + lane, Y: d.Y, Z: d.Z})
		}
	}
	slices.SortFunc(cells, func(p, q layout.Point) int { return cmp.Or(p.Z-q.Z, p.Y-q.Y, p.X-q.X) })
	return slices.Compact(cells)
}

// Offset returns the arguments of near for d.
func (b Binding) Offset(d layout.Point) string { return strings.Trim(d.Text(b.Volume), "()") }
