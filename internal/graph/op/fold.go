package op

import (
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

const (
	portableRun = 64   // elements that a portable pass makes into one
	reduceChunk = 1024 // quads that a tuned pass makes into one
	vectorChunk = 256  // a quarter of those of a vector; longer groups leave a card idle as the last ones end
	shortFold   = 16   // values that a formula combines, where a kernel of its own would gain nothing
)

// part is one value of a monoid's state.
type part struct {
	*graph.Function       // which combines two states' values
	reads           []int // the parts that it takes, each of the first state and then of the second; nil for its own
	identity        float64
}

// monoid is an associative operator on states of a few values. Each value has a node of its own.
type monoid []part

func (o Operator) monoid(n *node, identity float64) monoid {
	return monoid{{o.function(n), nil, identity}}
}

func (m monoid) readsOf(i int) []int {
	if m[i].reads == nil {
		return []int{i}
	}
	return m[i].reads
}

// combine is the operator as formulas.
func (m monoid) combine(a, b []*node) []*node {
	made := make([]*node, len(m))
	for i, p := range m {
		var operands []*node
		for _, read := range m.readsOf(i) {
			operands = append(operands, a[read], b[read])
		}
		made[i] = graph.Apply(p.Function, a[i].Kind, operands...)
	}
	return made
}

// call returns a run of a kernel that includes combine.glsl, over states in rows of the given width.
func (m monoid) call(file string, states []*node, width int) graph.Call {
	c := graph.Call{File: file, Kind: states[0].Kind, Fused: states, Columns: width}
	c.Defines, c.Scalars = m.definition(states), make([]graph.Scalar, len(m), len(m)+4)
	for i, p := range m {
		c.Scalars[i] = graph.ScalarOf(states[i].Kind, p.identity)
	}
	c.Scalars = append(c.Scalars, graph.Ints(width, states[0].Size()/width)...)
	return c
}

// definition returns the GLSL of COMBINE, with the functions that it calls.
func (m monoid) definition(states []*node) string {
	var functions, values string
	for i, p := range m {
		operands := ""
		for _, read := range m.readsOf(i) {
			operands += ", a.p" + strconv.Itoa(read) + ", b.p" + strconv.Itoa(read)
		}
		values += ", " + graph.Wrapped(states[i].Kind, p.Name+"("+operands[2:]+")")
		if definition := p.Definition(states[m.readsOf(i)[0]].Kind); !strings.Contains(functions, definition) {
			functions += definition
		}
	}
	return functions + "#define COMBINE(a, b) S(" + values[2:] + ")\n"
}

func each(nodes []*node, f func(n *node) *node) []*node {
	made := make([]*node, len(nodes))
	for i, n := range nodes {
		made[i] = f(n)
	}
	return made
}

func kindsOf(nodes []*node) []layout.Element {
	kinds := make([]layout.Element, len(nodes))
	for i, n := range nodes {
		kinds[i] = n.Kind
	}
	return kinds
}

// blanks returns a matrix of each node's kind.
func blanks(like []*node, rows, columns int) []*node {
	return each(like, func(n *node) *node { return n.Graph.Blank(n.Kind, rows, columns) })
}

// fold combines the states along some axes, which become 1 long. The operator must be commutative too.
func (m monoid) fold(axes []int, states ...*node) []*node {
	g, from := states[0].Graph, states[0].Shape
	to := slices.Clone(from)
	for _, axis := range axes {
		to[axis] = 1
	}
	switch count := from.Size() / max(1, to.Size()); {
	case count == 0:
		made := make([]*node, len(m))
		for i, p := range m {
			made[i] = g.Constant(states[i].Kind, to, p.identity)
		}
		return made
	case count == 1:
		return each(states, func(n *node) *node { return graph.Apply(unchanged, n.Kind, n) })
	case count*len(m) <= shortFold && to.Size() >= 1<<10:
		return m.foldSlices(axes, states)
	}
	return g.Task(to, kindsOf(states), states, func(states []*node) []*node {
		h, folded := runs(from, axes)
		for replaced := []*node(nil); len(folded) > 0; replaced = states {
			axis := slices.MaxFunc(folded, func(a, b int) int { return urgency(g, h, a) - urgency(g, h, b) })
			states = g.Only(replaced, func() (made []*node) {
				made, h[axis] = m.pass(h.Around(axis), states)
				return made
			})
			folded = slices.DeleteFunc(folded, func(axis int) bool { return h[axis] == 1 })
		}
		return states
	})
}

func (m monoid) foldSlices(axes []int, states []*node) []*node {
	for _, axis := range axes {
		slice := func(i int) []*node { return each(states, func(n *node) *node { return n.Slice(axis, i, i+1) }) }
		all := slice(0)
		for i := 1; i < states[0].Shape[axis]; i++ {
			all = m.combine(all, slice(i))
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

// pass shortens the middle one of three axes, and returns the states with its new length.
func (m monoid) pass(h shape, states []*node) (made []*node, length int) {
	g, outer, count, inner := states[0].Graph, h[0], h[1], h[2]
	switch {
	case inner == 1 && tunes(g, count) && outer == 1:
		made = m.foldVector(states)
		return made, made[0].Size()
	case inner == 1 && tunes(g, count):
		made = m.foldChunks(states, count, reduceChunk, count <= 4*reduceChunk)
		return made, made[0].Size() / outer
	}
	// The axis is cut into pieces, which lie whole in memory, and those are combined. Each is a number of quads where that saves fetches.
	if length = graph.Blocks(count, portableRun); inner%4 != 0 && (length > 1 || inner == 1 && count >= 16 && outer >= 1<<10) {
		length = 4 * graph.Blocks(length, 4)
	}
	depth, pieces := graph.Blocks(count, length), make([]*node, len(states))
	for i, n := range states {
		n = n.Reshape(outer, count*inner)
		pieces[i] = Pad(n, 1, 0, (depth*length-count)*inner, m[i].identity).Reshape(outer, depth, length*inner).Permute(1, 0, 2)
	}
	columns := shape{outer, length, inner}.Columns()
	c := m.call("reduce", pieces, columns)
	c.Depth, c.Scalars, c.Images = depth, append(c.Scalars, graph.Ints(depth)...), blanks(states, outer*length*inner/columns, columns)
	g.Run(c)
	return c.Images, length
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

// foldChunks makes each chunk of the rows into a quad, or with whole a row of one chunk into an element.
func (m monoid) foldChunks(states []*node, width, quads int, whole bool) []*node {
	columns := 4 * graph.Blocks(width, 4*quads)
	if whole {
		columns = 1
	}
	c := inChunks(m.call("reduce_tuned", states, width), quads)
	c.Defines, c.Images = c.Defines+graph.Flag("MERGED", false), blanks(states, states[0].Size()/width, columns)
	states[0].Graph.Run(c)
	return c.Images
}

// foldVector makes the chunks of each group into a quad, or those of the only group into an element.
func (m monoid) foldVector(states []*node) []*node {
	c := inChunks(m.call("reduce_tuned", states, states[0].Size()), vectorChunk)
	columns := 4 * c.Groups
	if c.Groups == 1 {
		columns = 1
	}
	c.Defines, c.Images = c.Defines+graph.Flag("MERGED", true), blanks(states, 1, columns)
	states[0].Graph.Run(c)
	return c.Images
}
