package op

import (
	"math"

	"github.com/texel/texel/internal/graph"
)

// fftPass is a run of fft_tuned.glsl along the middle one of three axes. It joins transforms of length done.
type fftPass struct {
	around       shape
	done, points int
	scale        float64
	chirp        []*node // the tables of a chirped one
}

// inGroups transforms the middle one of three axes with work groups, in as few passes as their room allows.
func (z Complex) inGroups(around shape, divides bool) Complex {
	limit := fftRoom(z.Re)
	if around[2] > 1 || around[1] > limit {
		limit /= 4 // a group then needs the four transforms in a quad of columns
	}
	p := fftPass{around: around, done: 1}
	for _, points := range factors(around[1], limit) {
		p.points, p.scale = points, map[bool]float64{false: 1, true: 1 / float64(points)}[divides]
		z = p.task(z, z.Re.Shape)
		p.done *= points
	}
	return z
}

func (p fftPass) task(z Complex, h shape) Complex {
	in := append([]*node{z.Re, z.Im}, p.chirp...)
	made := z.Re.Graph.Task(h, kindsOf(in[:2]), in, func(in []*node) []*node { return p.run(in[:2], in[2:], h.Size()) })
	return Complex{made[0], made[1]}
}

func (p fftPass) run(z, tables []*node, size int) []*node {
	g, kind, inner := z[0].Graph, z[0].Kind, p.around[2]
	from, to := p.around[1]/p.points*inner, p.done*inner // the elements from one point to the next
	columns := to
	switch {
	case to == 1:
		columns = from
	case inner >= 32: // the array keeps its rows
		columns = inner
	}
	code := fftTile{kind, p.points, fftRoom(z[0]), from == 1, to == 1, p.done > 1, len(tables) > 0}.code()
	lines, quads, paired := p.around.Size()/p.points/columns, graph.Blocks(columns, 4), map[bool]int{true: 1}[from > columns]
	c := graph.Call{
		File: "fft_tuned", Kind: kind, Defines: code.defines, Fused: z, Columns: columns, Work: 4 * size,
		Groups: graph.Blocks(graph.Blocks(lines, 1+paired)*(1+paired)*quads*4, code.batch),
	}
	if from == 1 {
		c.Columns, c.Groups = p.points, graph.Blocks(lines, code.batch)
	}
	c.Scalars = []graph.Scalar{graph.ScalarOf(kind, p.scale), graph.ScalarOf(kind, math.Pi/2/float64(p.done*p.points))}
	c.Scalars = append(append(c.Scalars, graph.Ints(p.done*p.points, lines, columns, paired)...), g.Divisor(quads)...)
	for _, apart := range []int{from / columns, max(1, to/columns)} {
		c.Scalars = append(append(c.Scalars, graph.Ints(apart)...), g.Divisor(apart)...)
	}
	c.Scalars = append(c.Scalars, g.Divisor(inner)...)
	if to == 1 {
		columns = size / (lines * columns)
	}
	made := blanks(z, size/columns, columns)
	c.Images = append(each(tables, func(n *node) *node { return n.Rows(n.Size()) }), made...)
	g.Run(c)
	return made
}
