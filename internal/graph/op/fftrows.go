package op

import (
	"math"
	"math/bits"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

const (
	binaryRoom = 4096 // the numbers that a group of fft_rows.glsl holds
	mixedBytes = 8192 // of the real parts that one of fft_mixed.glsl does
	splitRoom  = 1024 // the longest part of a longer row, so that a group has four
)

// rowsInGroups transforms the rows of a matrix in shared memory. The factors of their length are at most 7.
func (z Complex) rowsInGroups(divides bool) Complex {
	g, kind, h := z.Re.Graph, z.Re.Kind, z.Re.Shape
	rows, length, room := h[0], h[1], mixedBytes/kind.Bytes()
	binary := kind == layout.Float32 && length >= 16 && length&(length-1) == 0
	if binary {
		room = binaryRoom
	}
	if length > room {
		return z.split(divides)
	}
	made := g.Task(h, []layout.Element{kind, kind}, []*node{z.Re, z.Im}, func(in []*node) []*node {
		made, batch, step := blanks(in, rows, length), room/(4*graph.Blocks(length, 4)), bits.TrailingZeros(uint(length))
		c := graph.Call{Kind: kind, Fused: in, Columns: length, Images: []*node{roots(g, kind, length), made[0], made[1]}, Defines: graph.Define("FINE", fineRoots)}
		if binary {
			c.File, c.Defines, c.Scalars = "fft_rows", c.Defines+graph.Define("STEP", step), graph.Ints(step, rows)
		} else {
			passes := 0
			for i, radix := range radices(length) {
				passes |= radix << (3 * i)
			}
			c.File, c.Defines, c.Scalars = "fft_mixed", c.Defines+graph.Define("ROOM", room), graph.Ints(length, rows, batch, passes)
		}
		c.Groups, c.Scalars = graph.Blocks(rows, batch), append(c.Scalars, graph.ScalarOf(kind, map[bool]float64{false: 1, true: 1 / float64(length)}[divides]))
		g.Run(c)
		return made
	})
	return Complex{made[0], made[1]}
}

// split transforms each long row as a matrix: down its columns, then times roots of unity, and then along its rows.
// The result is that matrix transposed.
func (z Complex) split(divides bool) Complex {
	g, kind, rows, length := z.Re.Graph, z.Re.Kind, z.Re.Shape[0], z.Re.Shape[1]
	levels := math.Ceil(math.Log2(float64(length)) / math.Log2(splitRoom))
	first := min(splitRoom, int(1.3*math.Pow(float64(length), 1/levels)))
	for length%first != 0 {
		first--
	}
	rest := length / first
	turned := func(z Complex, a, b int) Complex {
		return z.Map(func(n *node) *node { return Transpose(n.Reshape(rows, a, b)) })
	}
	along := func(z Complex) Complex {
		return z.Map(func(n *node) *node { return n.Reshape(n.Size()/n.Shape.Last(), n.Shape.Last()) }).rowsInGroups(divides)
	}
	z = turned(along(turned(z, first, rest)), rest, first)
	h := z.Re.Shape
	powers := Mul.Of(coordinates(g, h, 1).Broadcast(h), coordinates(g, h, 2))
	root := func(quarters int) *node {
		return graph.Apply(function("sineOfTurns", "turns", 20), kind, z.Re.Like(1/float64(length)), powers, integer(powers, length), integer(powers, quarters))
	}
	return turned(along(z.Mul(Complex{root(1), root(2)})), first, rest)
}
