package op

import (
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

const (
	portableRun = 64   // elements that a portable pass makes into one
	downRun     = 512  // rows that a tuned pass makes into one
	reduceChunk = 1024 // quads that a tuned pass makes into one
	shortFold   = 16   // values that a formula combines, where a kernel of its own would gain nothing
)

// monoid has the reductions and scans of a graph.Monoid.
type monoid graph.Monoid

func (o Operator) monoid(n *node, identity float64) monoid {
	return monoid{{Function: o.function(n), Identity: identity}}
}

// call returns a run of a kernel that includes combine.glsl, over states in rows of the given width.
func (m monoid) call(file string, states []*node, width int) graph.Call {
	return graph.Call{File: file, Kind: states[0].Kind, Fused: states, Columns: width, Monoid: graph.Monoid(m)}
}

func each(nodes []*node, f func(n *node) *node) []*node {
	made := make([]*node, len(nodes))
	for i, n := range nodes {
		made[i] = f(n)
	}
	return made
}

// blanks returns a matrix of each node's kind.
func blanks(like []*node, rows, columns int) []*node {
	return each(like, func(n *node) *node { return n.Graph.Blank(n.Kind, rows, columns) })
}

// fold combines the states along some axes, which become 1 long. The operator must be commutative too.
func (m monoid) fold(axes []int, states ...*node) []*node {
	g, from := states[0].Graph, states[0].Shape
	to := Over{Node: states[0], Axes: axes}.Left()
	switch count := from.Size() / max(1, to.Size()); {
	case count == 0:
		made := make([]*node, len(m))
		for i, p := range m {
			made[i] = g.Constant(states[i].Kind, to, p.Identity)
		}
		return made
	case count == 1:
		return each(states, func(n *node) *node { return graph.Apply(unchanged, n.Kind, n) })
	case (count <= 4 || count*len(m) <= shortFold && !g.Tuned) && to.Size() >= 1<<10:
		return m.foldSlices(axes, states)
	}
	if grain, last := states[0].Grain(), len(from)-1; grain != last {
		order := append(slices.Delete(graph.Upto(len(from)), grain, grain+1), grain)
		moved := make([]int, len(axes))
		for i, axis := range axes {
			moved[i] = slices.Index(order, axis)
		}
		states = m.foldRuns(moved, each(states, func(n *node) *node { return n.Permute(order...) }))
		return each(states, func(n *node) *node { return n.Move(last, grain) })
	}
	return m.foldRuns(axes, states)
}

// foldRuns is fold by kernels, in the order of the elements.
func (m monoid) foldRuns(axes []int, states []*node) []*node {
	g, to := states[0].Graph, Over{Node: states[0], Axes: axes}.Left()
	h, folded := runs(states[0].Shape, axes)
	for len(folded) > 0 {
		axis := slices.MaxFunc(folded, func(a, b int) int { return urgency(g, h, a) - urgency(g, h, b) })
		around, shorter := h.Around(axis), to
		if h[axis] = 1; !g.SuitsFold(around) {
			h[axis] = m.passLength(states[0], around)
		}
		if folded = slices.DeleteFunc(folded, func(axis int) bool { return h[axis] == 1 }); len(folded) > 0 {
			shorter = slices.Clone(h)
		}
		switch length := h[axis]; {
		case g.SuitsFold(around):
			states = g.Fold(graph.Monoid(m), around, shorter, states)
		case g.Tuned && around[2] > 1:
			states = m.foldDown(around, length, shorter, states)
		default:
			states = g.Task(shorter, graph.KindsOf(states), states, func(in []*node) []*node { return m.pass(around, length, in) })
		}
	}
	return states
}

func (m monoid) foldSlices(axes []int, states []*node) []*node {
	for _, axis := range axes {
		slice := func(i int) []*node { return each(states, func(n *node) *node { return n.Slice(axis, i, i+1) }) }
		all := slice(0)
		for i := 1; i < states[0].Shape[axis]; i++ {
			all = graph.Monoid(m).Combine(all, slice(i))
		}
		states = all
	}
	return states
}

// runs merges neighbouring axes that are both folded or both not, and lists the folded ones. In a large array the
// rows of the image stay apart, since a pass across them would have to divide.
func runs(from shape, axes []int) (h shape, folded []int) {
	before := false
	for axis, length := range from {
		own := slices.Contains(axes, axis)
		switch {
		case length == 1:
			continue
		case h != nil && own == before && (from.Size() < 1<<16 || !own || from[axis:].Size() != from.Columns()):
			h[len(h)-1] *= length
		case own:
			h, folded = append(h, length), append(folded, len(h))
		default:
			h = append(h, length)
		}
		before = own
	}
	return h, folded
}

// urgency ranks the folded axes. The one that leaves least goes first.
func urgency(g *graph.Graph, h shape, axis int) int {
	if around := h.Around(axis); around[2] == 1 && tunes(g, around[1]) {
		return layout.MaxCells
	}
	return h[axis]
}

// tunes reports whether rows are long enough for the kernels that work on chunks.
func tunes(g *graph.Graph, columns int) bool { return g.Tuned && columns >= 256 }

// vectorChunk returns a quarter of the quads that a group takes of a vector. Longer groups leave a card idle as the last
// ones end, but take fewer steps among their invocations, which are costly for a large state.
func (m monoid) vectorChunk(length int) int {
	if len(m) > 2 && length >= 1<<23 {
		return 2048
	}
	return 256
}

// passLength returns what a pass over n leaves of the middle one of three axes.
func (m monoid) passLength(n *node, h shape) int {
	outer, count, inner := h[0], h[1], h[2]
	switch length := graph.Blocks(count, portableRun); {
	case inner == 1 && tunes(n.Graph, count) && outer == 1:
		return 4 * inChunks(graph.Call{Fused: []*node{n}, Columns: count}, m.vectorChunk(count)).Groups
	case inner == 1 && tunes(n.Graph, count):
		return 4 * graph.Blocks(count, 4*reduceChunk)
	case inner > 1 && n.Graph.Tuned && n.Shape.Columns() > inner && inner%4 != 0:
		return 4 * graph.Blocks(count, 4*downRun)
	case inner > 1 && n.Graph.Tuned:
		return graph.Blocks(count, downRun)
	case inner%4 != 0 && (length > 1 || inner == 1 && count >= 16 && outer >= 1<<10): // whole quads save fetches
		return 4 * graph.Blocks(length, 4)
	default:
		return length
	}
}

// padded returns the states as a matrix, with the identity after the middle one of three axes up to the given length.
func (m monoid) padded(h shape, length int, states []*node) []*node {
	made := make([]*node, len(states))
	for i, n := range states {
		made[i] = Pad(n.Reshape(h[0], h[1]*h[2]), 1, 0, (length-h[1])*h[2], m[i].Identity)
	}
	return made
}

// foldDown is pass with work groups, where the last axis is longer than 1. The results have the shape to.
func (m monoid) foldDown(h shape, length int, to shape, states []*node) []*node {
	depth := graph.Blocks(h[1], length)
	around := shape{h[0] * length, depth, h[2]}
	if states[0].Shape.Columns() > h[2] { // narrow rows lie end to end, and are read so
		around = shape{h[0], depth, length * h[2]}
	}
	return states[0].Graph.Fold(graph.Monoid(m), around, to, m.padded(h, depth*length, states))
}

// pass shortens the middle one of three axes to its passLength.
func (m monoid) pass(h shape, length int, states []*node) []*node {
	g, outer, count, inner := states[0].Graph, h[0], h[1], h[2]
	if inner == 1 && tunes(g, count) {
		return m.foldChunks(states, count, map[bool]int{false: reduceChunk, true: m.vectorChunk(count)}[outer == 1], outer == 1)
	}
	// The axis is cut into pieces, which lie whole in memory, and those are combined.
	depth := graph.Blocks(count, length)
	pieces := each(m.padded(h, depth*length, states), func(n *node) *node { return n.Reshape(outer, depth, length*inner).Permute(1, 0, 2) })
	columns := shape{outer, length, inner}.Columns()
	c := m.call("reduce", pieces, columns)
	c.Depth, c.Scalars, c.Images = depth, append(c.Scalars, graph.Ints(depth)...), blanks(states, outer*length*inner/columns, columns)
	g.Run(c)
	return c.Images
}

// inChunks returns c as a run over the chunks of its rows, of so many quads each; see chunks.glsl.
func inChunks(c graph.Call, quads int) graph.Call {
	n, across := c.Fused[0], graph.Blocks(c.Columns, 4*quads)
	rows, apart := n.Size()/c.Columns, across
	if rows == 1 && across <= 4 {
		apart = 1
	} else if rows == 1 {
		l, err := layout.New(n.Kind, layout.Sides{X: c.Columns, Y: 1}, 1, false, n.Graph.Device.Caps.MaxSide)
		n.Graph.Must(err)
		apart = max(1, l.Texture.X*l.Lanes()/(4*quads))
	}
	c.Defines, c.Scalars = c.Defines+graph.Define("CHUNK", quads), append(c.Scalars, graph.Ints(across, apart)...)
	c.Groups = graph.Blocks(rows*across, 4*apart) * apart
	return c
}

// foldChunks makes each chunk of the rows into a quad, or with merged the four chunks of each group in a vector.
func (m monoid) foldChunks(states []*node, width, quads int, merged bool) []*node {
	c, columns := inChunks(m.call("reduce_tuned", states, width), quads), 4*graph.Blocks(width, 4*quads)
	if merged {
		columns = 4 * c.Groups
	}
	c.Defines, c.Images = c.Defines+graph.Flag("MERGED", merged), blanks(states, states[0].Size()/width, columns)
	states[0].Graph.Run(c)
	return c.Images
}
