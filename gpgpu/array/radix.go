package array

import (
	"math"
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

const (
	radixTile     = 4096    // as TILE in radix_digit.glsl
	shortestRadix = 1 << 16 // below this a merge sort has fewer passes
)

// sortsByRadix reports whether n is a long vector that fits a texture at one key a texel.
func (s *scope) sortsByRadix(n *node) bool {
	side := s.device.Caps.MaxSide
	return s.tuned && n.rows == 1 && n.kind != layout.Float64 && n.columns >= shortestRadix && n.columns <= side*side
}

// radixSort sorts a vector a byte at a time, from the lowest, into results: the keys, and perhaps
// their indices. No group waits for another: a pass counts the digits, sums the counts, and moves the keys.
func (s *scope) radixSort(n *node, results []*node, descending bool) {
	var flip uint32
	if n.kind.Signed() {
		flip = 1 << (8*n.kind.Bytes() - 1)
	}
	if descending {
		flip ^= math.MaxUint32
	}
	shift := (bits.Len(uint(n.columns-1)) + 1) / 2
	between, indices := matrix(8*blocks(n.columns, 8<<shift), 1<<shift), flag("INDICES", len(results) > 1)
	sorted, groups := []*node{n}, blocks(n.columns, 4*radixTile)
	for pass := range n.kind.Bytes() {
		counts := s.blank(layout.Int32, vector(256*4*groups))
		c := call{
			file: "radix_count", kind: n.kind, defines: flag("FIRST", pass == 0), images: []*node{sorted[0], counts},
			scalars: append(ints(shift, n.columns, 8*pass), scalar{shader.Uint, float64(flip)}), groups: groups,
		}
		s.run(c)
		ends := s.cumSum(counts)
		var moved []*node
		for _, kind := range []layout.Element{layout.Uint32, layout.Int32}[:len(results)] {
			moved = append(moved, s.blankAs(kind, between, true))
		}
		c.file, c.defines, c.groups = "radix_move", c.defines+indices, blocks(n.columns, radixTile)
		c.images = slices.Concat(sorted, []*node{ends}, moved)
		s.run(c)
		if s.discard(counts, ends); pass > 0 {
			s.discard(sorted...)
		}
		sorted = moved
	}
	s.run(call{file: "radix_pack", kind: n.kind, defines: indices, images: slices.Concat(sorted, results), scalars: ints(shift)})
}
