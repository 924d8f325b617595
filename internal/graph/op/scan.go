package op

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph"
)

const (
	scanBlock = 16  // elements in a block of the portable scan and moving average
	scanPiece = 32  // rows in a piece of a scan down columns
	scanChunk = 256 // quads in a chunk of the tuned scan
)

// Lines returns f of n along an axis, where f works along the last.
func Lines(n *node, axis int, f func(n *node) []*node) []*node {
	last := len(n.Shape) - 1
	return each(f(n.Move(axis, last)), func(n *node) *node { return n.Move(last, axis) })
}

// CumSum returns the running sums along an axis.
func CumSum(n *node, axis int) *node {
	return counted(n.Shape[axis], func(in []*node) *node { return Add.monoid(in[0], 0).scan(axis, n.Floating(), in[0])[0] }, n)
}

// CumProd returns the running products along an axis.
func CumProd(n *node, axis int) *node {
	if !n.Floating() {
		return masked(Mul.monoid(n, 1).scan(axis, false, n)[0], n)
	}
	running := products.scan(axis, false, parted(n)...)
	return scaled(running[0], running[1])
}

// CumMin returns the least element so far along an axis.
func CumMin(n *node, axis int) *node { return least.running(n, axis) }

// CumMax is CumMin for the greatest.
func CumMax(n *node, axis int) *node { return greatest.running(n, axis) }

func (e extreme) running(n *node, axis int) *node {
	return masked(e.monoid(n, e.identity(n)).scan(axis, false, n)[0], n)
}

// scan combines each state with those before it along an axis. Settles is for sums of floats; see running.glsl.
func (m monoid) scan(axis int, settles bool, states ...*node) []*node {
	g, h, last := states[0].Graph, states[0].Shape, len(states[0].Shape)-1
	switch around := h.Around(axis); {
	case around[2] == 1:
		return g.Task(h, graph.KindsOf(states), states, func(in []*node) []*node { return m.scanRows(in, around[1], settles) })
	case g.Tuned && around[2] >= 3:
		return g.Task(h, graph.KindsOf(states), states, func(in []*node) []*node { return m.scanDown(in, around, settles) })
	}
	moved := m.scan(last, settles, each(states, func(n *node) *node { return n.Move(axis, last) })...)
	return each(moved, func(n *node) *node { return n.Move(last, axis) })
}

// scanDown is scanRows along the middle one of three axes.
func (m monoid) scanDown(states []*node, h shape, settles bool) []*node {
	g, c, rows := states[0].Graph, m.call("scan_down", states, h[2]), h[1]
	if rows > 2*scanPiece {
		rows = scanPiece
	}
	pieces := shape{h[0], graph.Blocks(h[1], rows), h[2]}
	row, items := states[0].RowQuads(), pieces[:2].Size()*graph.Blocks(h[2], 4)
	paired := h[2] < 16*row && h[2] >= 64 // longer rows are folded, and taken in squares
	c.Scalars, c.Groups = append(g.Squares(h[2]/4, row), graph.Ints(h[1], rows)...), graph.Blocks(items, 256)
	if pieces[1] > 1 {
		first := c
		first.Defines, first.Images = graph.Flag("TOTALS", true)+graph.Flag("PAIRED", false), blanks(states, pieces[:2].Size(), h[2])
		if g.Run(first); settles {
			c.Images = first.Images
		}
		c.Images = slices.Concat(m.scanDown(first.Images, pieces, settles), c.Images)
	}
	made := blanks(states, h[:2].Size(), h[2])
	c.Defines, c.Images = graph.Flag("CARRIES", pieces[1] > 1)+graph.Flag("SETTLES", settles)+graph.Flag("PAIRED", paired), append(c.Images, made...)
	if paired {
		c.Groups = graph.Blocks(items, 128)
	}
	g.Run(c)
	return made
}

// scanRows totals each block, scans those, and then runs through each block.
func (m monoid) scanRows(states []*node, width int, settles bool) []*node {
	g, rows, c := states[0].Graph, states[0].Size()/width, m.call("scan", states, width)
	var totals []*node
	switch {
	case tunes(g, width) || g.Tuned && width > scanBlock && rows <= 1<<10:
		c = inChunks(c, scanChunk)
		if c.File, settles = "scan_tuned", settles && width > 4*scanChunk; width > 4*scanChunk {
			totals = m.foldChunks(states, width, scanChunk, false)
		}
	case width > scanBlock:
		first := c
		totals = blanks(states, rows, graph.Blocks(width, scanBlock))
		first.Defines, first.Images = c.Defines+graph.Flag("TOTALS", true), totals
		g.Run(first)
	}
	if totals != nil {
		c.Images = m.scanRows(totals, totals[0].Shape.Last(), settles)
	}
	made := blanks(states, rows, width)
	c.Defines, c.Images = c.Defines+graph.Flag("CARRIES", totals != nil)+graph.Flag("SETTLES", settles), slices.Concat(c.Images, made)
	g.Run(c)
	return made
}

// EMA returns the exponential moving average of floats along the last axis.
func EMA(n *node, alpha float64) *node {
	if needFloats(n); !(alpha > 0 && alpha <= 1) {
		n.Graph.Refusef("alpha is %v; it must be above 0 and at most 1", alpha)
	}
	if alpha == 1 {
		return n
	}
	width := n.Shape.Last()
	terms := Where(Equal.With(n.Graph.Counting(width), 0), n, Mul.With(n, alpha))
	return terms.Then(n.Shape, func(n *node) *node { return decay(n, width, math.Log1p(-alpha)) })
}

// decay solves y[i] = n[i] + exp(rate)*y[i-1]. Each level gets its factor from the rate, so the
// rounding of a factor near 1 is never raised to a high power.
func decay(n *node, width int, rate float64) *node {
	g, rows, carries := n.Graph, n.Size()/width, width > scanBlock
	factor, further := math.Exp(rate), 1.0
	if low, _ := safeRange(n); factor < low*low {
		factor, further = math.Exp(rate/2), math.Exp(rate/2)
	}
	c := graph.Call{File: "decay", Kind: n.Kind, Fused: []*node{n}, Columns: width, Scalars: []graph.Scalar{graph.ScalarOf(n.Kind, factor), graph.ScalarOf(n.Kind, further)}}
	if carries {
		totals := g.Blank(n.Kind, rows, width/scanBlock)
		c.Defines, c.Images = graph.Flag("TOTALS", true), []*node{totals}
		g.Run(c)
		c.Images = []*node{decay(totals, width/scanBlock, rate*scanBlock)}
	}
	result := g.Blank(n.Kind, rows, width)
	c.Defines, c.Images = graph.Flag("CARRIES", carries), append(c.Images, result)
	g.Run(c)
	return result
}

// Diff returns each element of an axis less the one before it. For a mask it says whether the two differ.
func Diff(n *node, axis int) *node {
	length := n.Shape[axis]
	return map[bool]Operator{false: Sub, true: NotEqual}[n.Mask].Of(n.Slice(axis, min(1, length), length), n.Slice(axis, 0, max(0, length-1)))
}
