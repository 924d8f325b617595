package op

import (
	"math"
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

const (
	sortTile  = 2048 // keys that a group of the tuned merge sort holds
	shortSort = 320  // the longest row that is sorted by counting
)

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
		c := graph.Call{Kind: kinds[0], Defines: graph.Flag("INDICES", indices) + graph.Flag("DESCENDING", descending)}
		if g.Tuned && width <= shortSort && c.Kind != layout.Float64 {
			c.File, c.Fused, c.Columns, c.Images, c.Scalars = "sort_short", in, width, blank(), graph.Ints(width, rows)
			c.Groups = graph.Blocks(rows, 256/graph.Blocks(width, 4))
			g.Run(c)
			return c.Images
		}
		switch keys := in[0].Rows(width); {
		case sortsByRadix(keys):
			return radixSort(keys, blank(), descending)
		case tunes(g, width):
			return sortTiles(keys, c, blank)
		default:
			return sortQuads(keys, c, blank)
		}
	})
	if masked(sorted[0], n); indices {
		below(sorted[1], width)
	}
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
	h, width := n.Shape.With(len(n.Shape)-1, k), n.Shape.Last()
	top := n.Graph.Task(h, []layout.Element{n.Kind, layout.Int32}, []*node{n}, func(in []*node) []*node {
		return topOfRows(in[0].Reshape(h.Size()/k, width), k)
	})
	return []*node{masked(top[0], n), below(top[1], width)}
}

// topOfRows cuts long rows into runs. The k greatest elements lie in the k runs whose own greatest are, so only those are sorted.
func topOfRows(n *node, k int) []*node {
	g, rows, width := n.Graph, n.Shape[0], n.Shape[1]
	run := 4 * graph.Blocks(int(math.Sqrt(float64(width/k))), 4)
	if width < 32*k || width <= shortSort/2 {
		return each(Sort(n, true, true), func(n *node) *node { return n.Slice(1, 0, k) })
	}
	m := greatest.monoid(n, greatest.identity(n))
	if n.Floating() {
		m = monoid{{Function: simple("lastSorted"), Identity: math.NaN()}}
	}
	count := graph.Blocks(width, run)
	runs := Pad(n.KeepComputed(), 1, 0, count*run-width, m[0].Identity).Reshape(rows, count, run)
	chosen := Sort(topOfRows(m.fold([]int{2}, runs)[0].Reshape(rows, count), k)[1], false, false)[0]
	top := topOfRows(runs.Pick(1, chosen.Reshape(rows, k, 1)).Reshape(rows, k*run), k)
	length := g.Constant(layout.Int32, nil, float64(run))
	return []*node{top[0], Add.Of(Mul.Of(chosen.Pick(1, Div.Of(top[1], length)), length), Rem.Of(top[1], length))}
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
