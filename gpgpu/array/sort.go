package array

import (
	"slices"

	"github.com/texel/texel/internal/layout"
)

// sortTile is how many keys a group of the tuned sort holds.
const sortTile = 2048

// Sort sorts along the last axis, in the order of slices.Sort: ascending, with NaN first.
func (a Array[T]) Sort() Array[T] {
	return a.to("Sort", func(s *scope, n *node) *node { return s.sort(n, false, false)[0] })
}

// ArgSort returns the indices along the last axis that would sort it. Equal elements keep their order.
func (a Array[T]) ArgSort() Array[int32] {
	return convertWith[int32](a, "ArgSort", func(s *scope, n *node) *node { return s.sort(n, true, false)[1] })
}

// TopK returns the k greatest elements along the last axis, greatest first, and their indices along
// it. Of equal elements the earlier comes first, and NaN is least. For the k least floats, use Neg first.
func (a Array[T]) TopK(k int) (values Array[T], indices Array[int32]) {
	return buildPair[T, int32]("TopK", func(s *scope, in []*node) (values, indices *node) {
		n := in[0]
		if k < 0 || k > n.columns {
			s.refusef("k is %d, but must be from 0 to the last axis of the shape %v", k, n.shape)
		}
		sorted := s.sort(n, true, true)
		return s.evaluate(s.crop(sorted[0], 0, 0, n.withColumns(k))), s.evaluate(s.crop(sorted[1], 0, 0, n.withColumns(k)))
	}, a.value())
}

// sort is a stable sort of each row. It returns the keys, and their indices if asked.
func (s *scope) sort(n *node, indices, descending bool) []*node {
	blank := func() []*node {
		if indices {
			return []*node{s.blank(n.kind, n.shape), s.blank(layout.Int32, n.shape)}
		}
		return []*node{s.blank(n.kind, n.shape)}
	}
	if n.size() == 0 {
		return blank()
	}
	if s.sortsByRadix(n) {
		sorted := blank()
		s.radixSort(s.evaluate(n), sorted, descending)
		return sorted
	}
	c := call{file: "sort_quads", kind: n.kind, defines: flag("INDICES", indices) + flag("DESCENDING", descending)}
	if s.tunes(n) {
		return s.sortTiles(s.evaluate(n), c, blank)
	}
	sorted := blank()
	c.images = append([]*node{s.evaluate(n)}, sorted...)
	s.run(c)
	for run := 4; run < n.columns; run *= 2 {
		merged := blank()
		c.file, c.images, c.scalars = "sort_merge", slices.Concat(sorted, merged), ints(run)
		s.run(c)
		s.discard(sorted...)
		sorted = merged
	}
	return sorted
}

// sortTiles is the tuned merge sort.
func (s *scope) sortTiles(n *node, c call, blank func() []*node) []*node {
	tiles, order := blocks(n.columns, sortTile), c.defines+define("TILE", sortTile)
	c.file, c.groups = "sort_tuned", n.rows*tiles
	sorted := []*node{n}
	for run := sortTile / 2; run < n.columns || run < sortTile; run *= 2 {
		inputs := sorted
		if c.scalars = ints(run, n.columns); run >= sortTile {
			splits := s.blank(layout.Int32, n.withColumns(tiles))
			s.run(call{file: "sort_splits", kind: n.kind, defines: order, images: []*node{sorted[0], splits}, scalars: c.scalars})
			inputs = append(inputs, splits)
		}
		sorted = blank()
		c.defines, c.images = order+flag("MERGE", run >= sortTile), slices.Concat(inputs, sorted)
		if s.run(c); run >= sortTile {
			s.discard(inputs...)
		}
	}
	return sorted
}

// search counts the keys, a sorted vector, that come before each target. From the target with index
// inclusiveFrom, equal keys count too.
func (s *scope) search(keys, targets *node, inclusiveFrom int) *node {
	counts := s.blank(layout.Int32, targets.shape)
	if counts.size() > 0 {
		s.run(call{file: "search", kind: keys.kind, fused: targets, images: []*node{s.evaluate(keys), counts}, scalars: ints(inclusiveFrom)})
	}
	return counts
}
