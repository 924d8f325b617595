package dense

import (
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// product is that of two blocks, whose depth is a multiple of 4.
type product struct {
	a, b       block
	transposed bool // a is
	upper      bool // only the upper triangle is needed
}

func (p product) rows() int {
	if p.transposed {
		return p.a.columns
	}
	return p.a.rows
}

// deep returns the part of p over some of its depth.
func (p product) deep(from, to int) product {
	if p.b = p.b.down(from, to); p.transposed {
		p.a = p.a.down(from, to)
	} else {
		p.a = p.a.across(from, to)
	}
	return p
}

// tiles returns the side of a group's tile, or 0 if p is too thin for tiles, and about how many groups that makes.
func (p product) tiles() (side, groups int) {
	rows, columns, batch := p.rows(), p.b.columns, p.b.batch()
	count := func(side int) int { return batch * graph.Blocks(rows, side) * graph.Blocks(columns, side) }
	switch {
	case !tuned(p.b.node) || p.b.rows <= 8 || min(rows, 64)*min(columns, 64) <= 256:
		return 0, graph.Blocks(batch*rows*columns, 1024)
	case min(rows, columns, p.b.rows) > 64 && count(128) >= op.BusyGroups/2:
		return 128, count(128)
	}
	return 64, count(64)
}

// partDepth returns the depth of the parts that p is best cut into. They fill a card, and keep a long sum accurate.
func (p product) partDepth() int {
	depth := min(p.b.rows, op.MatMulDepth)
	if min(p.rows(), p.b.columns) <= 64 { // the parts then take little memory
		depth = min(depth, 512)
	}
	if _, groups := p.tiles(); groups < op.BusyGroups/2 && depth > 128 && !p.b.Graph.Device.Caps.Software {
		depth = min(depth, max(64, 16*graph.Blocks(p.b.rows, 16*(op.BusyGroups/groups))))
	}
	return depth
}

func (p product) kernel(partDepth int) kernel {
	depth, batch := p.b.rows, p.b.batch()
	k := kernel{
		file: "product", defines: graph.Flag("TRANSPOSED", p.transposed), reads: []block{p.a, p.b}, ints: []int{depth, partDepth, batch},
		work: batch * p.rows() * p.b.columns * graph.Blocks(depth, 32),
	}
	parts := graph.Blocks(depth, partDepth)
	if side, groups := p.tiles(); side > 0 {
		k.file, k.defines, k.ints = "product_tuned", k.defines+graph.Define("TILE", side), append(k.ints, number(p.upper))
		k.groups = groups * parts
	} else if tuned(p.b.node) && depth >= 16 {
		teams := parts * batch * graph.Blocks(p.rows(), 4) * p.b.columns / 4
		teamBits := max(2, min(6, bitsFor(partDepth/4), bitsFor(graph.Blocks(4*256*op.BusyGroups, teams))))
		k.file, k.ints, k.groups = "product_thin_tuned", append(k.ints, teamBits), graph.Blocks(teams, 256>>teamBits)
	}
	return k
}

// computed returns p in a new block.
func (p product) computed() block {
	depth := p.partDepth()
	parts, batch := graph.Blocks(p.b.rows, depth), p.b.batch()
	all := p.b.blank(parts*batch, p.rows(), p.b.columns).fill(p.kernel(depth))
	if parts == 1 {
		return all
	}
	defer all.free()
	return only(all.Graph, func() block {
		return viewOf(along(all.Reshape(parts, batch*all.rows, all.columns), 0).Sum().Reshape(batch, all.rows, all.columns))
	})
}

// subtract takes p from b.
func (b block) subtract(p product) {
	for from := 0; from < p.b.rows; from += op.MatMulDepth {
		part := p.deep(from, min(from+op.MatMulDepth, p.b.rows))
		if k := part.kernel(part.b.rows); k.groups > 0 {
			b.change(k)
		} else {
			b.changeEach(k)
		}
	}
}
