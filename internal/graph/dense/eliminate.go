package dense

import (
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// eliminate factors some columns of a, from their diagonal down, as L and U. It exchanges whole rows.
func eliminate(a block, from, to int) {
	rest := a.down(from, a.rows)
	t := teamFor(rest)
	// NVIDIA would round doubles that are indexed at run time, as a member's rows are once they are too many to unroll.
	switch teamed := tuned(a.node) && (t.rows <= mostUnrolled || a.Kind != layout.Float64); {
	case teamed && to-from <= t.width:
		t.eliminate(rest, from, to)
	case !teamed && to-from <= 16:
		eliminateByColumns(rest, from, to)
	default:
		middle := from + half(to-from)
		eliminate(a, from, middle)
		upper, below := a.down(from, middle).across(middle, to), a.down(middle, a.rows)
		triangle{block: a.square(from, middle), unit: true}.solve(upper)
		below.across(middle, to).subtract(product{a: below.across(from, middle), b: upper})
		eliminate(a, middle, to)
	}
}

func (t team) eliminate(rest block, from, to int) {
	g, width, batch := rest.Graph, to-from, rest.batch()
	pivots := g.Blank(layout.Int32, batch, width)
	defer g.Discard(pivots)
	rest.across(from, to).change(kernel{
		file: "eliminate_tuned", images: []*node{pivots}, groups: t.groups(batch),
		defines: t.defines() + unrolled("EACH_ROW", t.rows <= mostUnrolled),
	})
	teamBits := bitsFor(2 * width)
	rest.change(kernel{
		file: "exchange_tuned", images: []*node{pivots}, ints: []int{from / 4, width / 4, teamBits},
		groups: graph.Blocks(batch*(rest.columns-width)/4, 256>>teamBits),
	})
}

func eliminateByColumns(rest block, from, to int) {
	panel := rest.across(from, to).extract(rest.rows, to-from+4)
	for column := range to - from {
		old, found := panel, panel.fold(column, column, true)
		panel = old.blank(old.batch(), old.rows, old.columns).fill(kernel{file: "eliminate", reads: []block{old, found}, ints: []int{column}})
		old.free()
		found.free()
	}
	rest.change(kernel{file: "exchange", reads: []block{panel}, ints: []int{from / 4, (to - from) / 4}})
	panel.free()
}
