package op

import (
	"math"
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

const (
	radixTile     = 4096    // as TILE in radix_digit.glsl
	fewestByRadix = 1 << 16 // below this a merge sort has fewer passes
)

// sortsByRadix reports whether n has rows that would take four merges or more, and fits a texture at one key a texel.
func sortsByRadix(n *node) bool {
	side := n.Graph.Device.Caps.MaxSide
	return n.Graph.Tuned && n.Shape[1] > 8*sortTile && n.Kind != layout.Float64 && n.Size() >= fewestByRadix && n.Size() <= side*side
}

// radixSort sorts each row a byte at a time, from the lowest, into results: the keys, and perhaps
// their places. No group waits for another: a pass counts the digits, sums the counts, and moves the keys.
func radixSort(n *node, results []*node, descending bool) []*node {
	var flip uint32
	if n.Kind.Signed() {
		flip = 1 << (8*n.Kind.Bytes() - 1)
	}
	if descending {
		flip ^= math.MaxUint32
	}
	g, length, rows, width := n.Graph, n.Size(), n.Shape[0], n.Shape[1]
	shift, indices := (bits.Len(uint(length-1))+1)/2, graph.Flag("INDICES", len(results) > 1)
	sorted, groups := []*node{n}, graph.Blocks(width, 4*radixTile)
	for pass := range n.Kind.Bytes() {
		sorted = g.Only(sorted, func() (moved []*node) {
			counts := g.Blank(layout.Int32, 256*rows, 4*groups)
			c := graph.Call{
				File: "radix_count", Kind: n.Kind, Defines: graph.Flag("FIRST", pass == 0), Images: []*node{sorted[0], counts},
				Scalars: append(graph.Ints(shift, width, 8*pass), graph.ScalarOf(layout.Uint32, float64(flip))), Groups: rows * groups,
			}
			g.Run(c)
			ends := Add.monoid(counts, 0).scanRows([]*node{counts}, 4*groups, false)
			for _, kind := range []layout.Element{layout.Uint32, layout.Int32}[:len(results)] {
				moved = append(moved, g.Plain(kind, 8*graph.Blocks(length, 8<<shift), 1<<shift))
			}
			c.File, c.Defines, c.Groups = "radix_move", c.Defines+indices, rows*graph.Blocks(width, radixTile)
			c.Images = slices.Concat(sorted, ends, moved)
			g.Run(c)
			return moved
		})
	}
	g.Run(graph.Call{File: "radix_pack", Kind: n.Kind, Defines: indices, Images: slices.Concat(sorted, results), Scalars: graph.Ints(shift)})
	return results
}
