// Package pieces keeps a sparse matrix on a device so that each invocation has as much to do, however uneven the rows are.
//
// Each row has room for the same few entries, a number that is chosen for the matrix. What a longer row has left is cut into short
// pieces, which are multiplied first, as rows of their own, and which the row adds to its own product. A row that would have many has one,
// whose rest is cut into long pieces in turn. Stages that add runs of those bring them down to a few, and cost the other rows nothing.
// The order of each sum is fixed, so a product has the same bits on each run.
package pieces

import (
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

type node = graph.Node

const (
	pieceLength = 4
	longPiece   = 16
	mostWidth   = 64 // of the room in each row
	mostRun     = 8
)

// stage is one run of entries.glsl. Its nodes are the columns and the values, if it has a width, and then the starts, if it has runs.
type stage struct {
	rows, width, shift int
	runs               bool
}

// Plan is the stages of a product. It goes with the nodes that Upload has returned.
type Plan []stage

// width returns the room in each row that has a product move the least memory.
func width[T Float](m CSR[T]) (best int) {
	var rows [mostWidth + pieceLength + 1]int // by length; the longest count as those whose last piece is as full
	for row := range m.Height() {
		length := m.length(row)
		rows[min(length, mostWidth+1+(length+pieceLength-1)%pieceLength)]++
	}
	const latency, launch = 1 << 12, 1 << 17 // what a turn and a stage cost on a card, as a number of entries
	least := 0
	for w := 0; w <= min(mostWidth, layout.MaxCells/2/max(1, m.Height())); w++ {
		pieces := 0
		for length := w + 1; length < len(rows); length++ {
			pieces += rows[length] * graph.Blocks(length-w, pieceLength)
		}
		cost := w*(m.Height()+latency) + pieces*(pieceLength+2) + min(pieces, 1)*(m.Height()/2+min(launch, len(m.Values)))
		if w == 0 || cost < least {
			best, least = w, cost
		}
	}
	return best
}

// span is the entries of a row or of a piece.
type span struct{ from, to int32 }

// upload is a matrix on its way to a device.
type upload[T Float] struct {
	CSR[T]
	graph *graph.Graph
	plan  Plan
	nodes []*node
}

// Upload puts m on a device.
func Upload[T Float](g *graph.Graph, m CSR[T]) (p Plan, nodes []*node) {
	u, rows := &upload[T]{CSR: m, graph: g}, make([]span, m.Height())
	for i := range rows {
		rows[i] = span{m.Starts[i], m.Starts[i+1]}
	}
	u.add(rows, width(m), pieceLength, longPiece)
	return u.plan, u.nodes
}

// add adds the stages for some rows with room for width entries. The lengths are those of their pieces, and of the pieces of those.
func (u *upload[T]) add(rows []span, width int, lengths ...int) {
	var pieces []span
	starts := make([]int32, len(rows)+1)
	for i, row := range rows {
		from, to := int(row.from)+width, int(row.to)
		if len(lengths) > 1 && to-from > mostRun*lengths[0] {
			pieces, from = append(pieces, span{int32(from), row.to}), to
		}
		for ; from < to; from += lengths[0] {
			pieces = append(pieces, span{int32(from), int32(min(from+lengths[0], to))})
		}
		starts[i+1] = int32(len(pieces))
	}
	if pieces != nil {
		u.add(pieces, lengths[0], lengths[1:]...)
	}
	for runs := shorten(starts); runs != nil; runs = shorten(starts) {
		u.plan, u.nodes = append(u.plan, stage{rows: len(runs) - 1, runs: true}), append(u.nodes, writeStarts(u.graph, runs))
	}
	s := stage{rows: len(rows), width: width, runs: starts[len(rows)] > 0}
	s.shift = max(4, (bits.Len(uint(max(1, s.rows)-1)/4)+1)/2) // as a vector is folded
	if u.plan = append(u.plan, s); width > 0 {
		u.writePlanes(s, rows)
	}
	if s.runs {
		u.nodes = append(u.nodes, writeStarts(u.graph, starts))
	}
}

// writePlanes adds the columns and the values of a stage.
func (u *upload[T]) writePlanes(s stage, rows []span) {
	h := u.graph.Checked(graph.Shape{s.width * s.planeRows(), 4 << s.shift})
	columns, values, plane := slices.Repeat([]int32{-1}, h.Size()), make([]T, h.Size()), h.Size()/s.width
	for i, row := range rows {
		for k := range min(int(row.to-row.from), s.width) {
			columns[k*plane+i], values[k*plane+i] = u.Columns[int(row.from)+k], u.Values[int(row.from)+k]
		}
	}
	u.nodes = append(u.nodes, graph.Write(u.graph, columns, h...), graph.Write(u.graph, values, h...))
}

// shorten cuts the runs between some starts into short ones, unless they all are, and returns the starts of those. It makes the given ones count those.
func shorten(starts []int32) (runs []int32) {
	longest := int32(0)
	for i, end := range starts[1:] {
		longest = max(longest, end-starts[i])
	}
	if longest <= mostRun {
		return nil
	}
	from := int32(0)
	for i, end := range starts[1:] {
		for ; from < end; from += 4 * mostRun {
			runs = append(runs, from)
		}
		from, starts[i+1] = end, int32(len(runs))
	}
	return append(runs, from)
}

// writeStarts pads them with empty runs, up to a whole quad.
func writeStarts(g *graph.Graph, starts []int32) *node {
	last := starts[len(starts)-1]
	starts = append(starts, last, last, last)
	return graph.Write(g, starts, len(starts))
}

func (s stage) planeRows() int { return graph.Blocks(s.rows, 4<<s.shift) }

// Mul returns the product with a vector or a matrix that has as many rows as the sparse one has columns.
func (p Plan) Mul(nodes []*node, x *node) *node {
	g, h, columns := x.Graph, x.Shape.With(0, p[len(p)-1].rows), x.Shape[1:].Size()
	if len(nodes) == 0 || x.Size() == 0 {
		return g.Constant(x.Kind, h, 0)
	}
	return g.Task(h, []layout.Element{x.Kind}, append([]*node{x}, nodes...), func(in []*node) (made []*node) {
		x, nodes := in[0].Rows(map[bool]int{false: in[0].Size(), true: columns}[columns > 1]), in[1:]
		for _, s := range p {
			c := graph.Call{
				File: "sparse/entries", Kind: x.Kind, Scalars: graph.Ints(s.width, s.planeRows(), s.shift), Work: s.rows * s.width * columns,
				Defines: graph.Flag("DENSE", columns > 1) + graph.Flag("ENTRIES", s.width > 0) + graph.Flag("RUNS", s.runs),
			}
			if s.width > 0 {
				c.Images, nodes = []*node{nodes[0], nodes[1], x}, nodes[2:]
			}
			if s.runs {
				c.Images, nodes = append(c.Images, nodes[0], made[0]), nodes[1:]
			}
			made = g.Only(made, func() []*node {
				sides := map[bool]graph.Shape{false: {1, s.rows}, true: {s.rows, columns}}[columns > 1]
				c.Images = append(c.Images, g.Blank(x.Kind, sides[0], sides[1]))
				g.Run(c)
				return c.Images[len(c.Images)-1:]
			})
		}
		return made
	})[0]
}
