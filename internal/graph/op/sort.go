package op

import (
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// sortTile is how many keys a group of the tuned sort holds.
const sortTile = 2048

// Sort is a stable sort along the last axis. It returns the keys, and their places if asked.
func Sort(n *node, indices, descending bool) []*node {
	g, kinds := n.Graph, []layout.Element{n.Kind, layout.Int32}
	if !indices {
		kinds = kinds[:1]
	}
	rows, width := n.Size()/max(1, n.Shape.Last()), n.Shape.Last()
	blank := func() (made []*node) {
		for _, kind := range kinds {
			made = append(made, g.Blank(kind, rows, width))
		}
		return made
	}
	sorted := g.Task(n.Shape, kinds, []*node{n}, func(in []*node) []*node {
		keys := in[0].Rows(width)
		c := graph.Call{Kind: keys.Kind, Defines: graph.Flag("INDICES", indices) + graph.Flag("DESCENDING", descending)}
		switch {
		case sortsByRadix(keys):
			return radixSort(keys, blank(), descending)
		case tunes(g, width):
			return sortTiles(keys, c, blank)
		}
		return sortQuads(keys, c, blank)
	})
	masked(sorted[0], n)
	return sorted
}

// sortQuads is the portable merge sort.
func sortQuads(n *node, c graph.Call, blank func() []*node) []*node {
	g, sorted := n.Graph, blank()
	c.File, c.Images = "sort_quads", append([]*node{n}, sorted...)
	g.Run(c)
	for run := 4; run < n.Shape[1]; run *= 2 {
		merged := blank()
		c.File, c.Images, c.Scalars = "sort_merge", slices.Concat(sorted, merged), graph.Ints(run)
		g.Run(c)
		g.Discard(sorted...)
		sorted = merged
	}
	return sorted
}

// sortTiles is the tuned merge sort.
func sortTiles(n *node, c graph.Call, blank func() []*node) []*node {
	g, rows, width := n.Graph, n.Shape[0], n.Shape[1]
	tiles, order := graph.Blocks(width, sortTile), c.Defines+graph.Define("TILE", sortTile)
	c.File, c.Groups = "sort_tuned", rows*tiles
	sorted := []*node{n}
	for run := sortTile / 2; run < width || run < sortTile; run *= 2 {
		inputs := sorted
		if c.Scalars = graph.Ints(run, width); run >= sortTile {
			splits := g.Blank(layout.Int32, rows, tiles)
			g.Run(graph.Call{File: "sort_splits", Kind: n.Kind, Defines: order, Images: []*node{sorted[0], splits}, Scalars: c.Scalars})
			inputs = append(inputs, splits)
		}
		sorted = blank()
		c.Defines, c.Images = order+graph.Flag("MERGE", run >= sortTile), slices.Concat(inputs, sorted)
		g.Run(c)
		g.Discard(inputs...)
	}
	return sorted
}

// TopK returns the k greatest elements along the last axis, and their places.
func TopK(n *node, k int) []*node {
	last := len(n.Shape) - 1
	top := n.Graph.Task(n.Shape.With(last, k), []layout.Element{n.Kind, layout.Int32}, []*node{n}, func(in []*node) []*node {
		return each(Sort(in[0], true, true), func(n *node) *node { return n.Slice(last, 0, k) })
	})
	masked(top[0], n)
	return top
}

// Search counts the keys, a sorted vector, that come before each target. Where inclusive is set, equal keys count too.
func Search(keys, targets, inclusive *node) *node {
	g, h := keys.Graph, targets.Shape
	if keys.Size() == 0 {
		return g.Constant(layout.Int32, h, 0)
	}
	return g.Task(h, []layout.Element{layout.Int32}, []*node{keys, targets, inclusive.Broadcast(h)}, func(in []*node) []*node {
		keys, counts := in[0].Rows(in[0].Size()), g.Blank(layout.Int32, h.Size()/h.Columns(), h.Columns())
		g.Run(graph.Call{
			File: "search", Kind: keys.Kind, Fused: in[1:], Columns: h.Columns(), Images: []*node{keys, counts},
			Scalars: graph.Ints(1 << (bits.Len(uint(keys.Size())) - 1)),
		})
		return []*node{counts}
	})[0]
}

// Flag returns a mask with no axes.
func Flag(g *graph.Graph, set bool) *node {
	n := g.Constant(layout.Uint8, nil, map[bool]float64{true: 1}[set])
	n.Mask = true
	return n
}
