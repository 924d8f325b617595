package op

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph"
)

// fftPass is a run of fft_tuned.glsl along the middle one of three axes. It joins transforms of length done.
type fftPass struct {
	around       shape
	done, points int
	scale        float64
}

// inGroups transforms the middle one of three axes with work groups, in as few passes as their room allows.
func (z Complex) inGroups(around shape, divides bool) Complex {
	limit := fftRoom(z.Re)
	if around[2] > 1 || around[1] > limit {
		limit /= 4 // a group then needs the four transforms in a quad of columns
	}
	return z.then(z.Re.Shape, nil, func(z, _ []*node) []*node {
		p := fftPass{around: around, done: 1}
		for _, points := range factors(around[1], limit) {
			p.points, p.scale = points, map[bool]float64{false: 1, true: 1 / float64(points)}[divides]
			next := p.run(z, nil, around.Size())
			z[0].Graph.Discard(z...)
			z, p.done = next, p.done*points
		}
		return z
	})
}

// then is a task on both parts and some more nodes.
func (z Complex) then(h shape, more []*node, run func(z, more []*node) []*node) Complex {
	in := append([]*node{z.Re, z.Im}, more...)
	made := z.Re.Graph.Task(h, graph.KindsOf(in[:2]), in, func(in []*node) []*node { return run(in[:2], in[2:]) })
	return Complex{made[0], made[1]}
}

// run returns the two parts, with so many elements each. The tables are those of a chirped transform, or none.
func (p fftPass) run(z, tables []*node, size int) []*node {
	g, kind, inner := z[0].Graph, z[0].Kind, p.around[2]
	from, to := p.around[1]/p.points*inner, p.done*inner // the elements from one point to the next
	columns := to
	switch {
	case to == 1:
		columns = from
	case inner >= 32: // the array keeps its rows
		columns = inner
	case p.done > 1:
		if width := z[0].Image().Size.X; width >= 32 && width%4 == 0 {
			columns = width
		}
	}
	flat := from == 1 && len(tables) == 0 && p.points < 64 && p.points%4 != 0
	code := fftTile{kind, p.points, fftRoom(z[0]), from == 1, to == 1, p.done > 1, len(tables) > 0, flat}.code()
	lines, quads := p.around.Size()/p.points/columns, graph.Blocks(columns, 4)
	c := graph.Call{
		File: "fft_tuned", Kind: kind, Defines: code.defines, Fused: each(z, (*node).KeepLong), Columns: columns, Work: 4 * size,
		Groups: graph.Blocks(lines*quads*4, code.batch),
	}
	if from == 1 {
		c.Columns, c.Groups = size/lines, graph.Blocks(lines, code.batch)
	}
	row := z[0].RowQuads()
	c.Scalars = slices.Concat(
		g.Squares(map[bool]int{true: lines * quads}[from/columns*quads >= 4*row], row), // or else a transform's own points are neighbours
		[]graph.Scalar{graph.ScalarOf(kind, p.scale), graph.ScalarOf(kind, math.Pi/2/float64(p.done*p.points))},
		graph.Ints(p.done*p.points, lines, columns), g.Divisor(quads))
	for _, apart := range []int{from / columns, max(1, to/columns)} {
		c.Scalars = append(append(c.Scalars, graph.Ints(apart)...), g.Divisor(apart)...)
	}
	c.Scalars = append(c.Scalars, g.Divisor(inner)...)
	if to == 1 {
		columns = size / (lines * columns)
	}
	if flat {
		c.Columns, columns = size, size
	}
	made := blanks(z, size/columns, columns)
	c.Images = append(each(tables, func(n *node) *node { return n.Rows(n.Size()) }), made...)
	g.Run(c)
	return made
}
