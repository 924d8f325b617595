package op

import (
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

const (
	convolveTaps = 1 << 12 // the weights that one pass takes, which keeps it within llvmpipe's loop turns
	convolveTile = 4096    // the cells that a group of the tuned kernel computes
)

// Convolve returns a part of the full convolution of n with a vector along its last axis, or with a matrix along its last two.
// Keep gives the start and the length of that part along an axis of so many elements and weights.
func Convolve(n, weights *node, keep func(elements, weights int) (start, length int)) *node {
	g, rank, w := n.Graph, len(weights.Shape), ranked(weights.Shape, max(2, len(weights.Shape)))
	if weights.Size() == 0 || rank < 1 || rank > min(2, len(n.Shape)) {
		g.Refusef("an array of shape %v cannot take weights of shape %v; they are a vector or a matrix, and Along says which axes they run along", n.Shape, weights.Shape)
	}
	batch := n.Shape[:len(n.Shape)-rank]
	matrix := ranked(n.Shape[len(batch):], 2)
	top, rows := keep(matrix[0], w[0])
	left, columns := keep(matrix[1], w[1])
	h := append(append(shape{}, batch...), shape{rows, columns}[2-rank:]...)
	return counted(weights.Size(), func(in []*node) *node {
		return g.Task(h, []layout.Element{in[0].Kind}, in, func(in []*node) []*node {
			n, weights, wide := in[0].Rows(matrix[1]), in[1].Rows(w[1]), min(w[1], convolveTaps)
			high, across := convolveTaps/wide, graph.Blocks(w[1], wide)
			return []*node{sumOfParts(g, across*graph.Blocks(w[0], high), func(i int) *node {
				x, y, part := i%across*wide, i/across*high, g.Blank(n.Kind, h.Size()/columns, columns)
				c := graph.Call{
					File: "convolve", Kind: n.Kind, Images: []*node{n, weights, part}, Work: h.Size() * min(w.Size(), convolveTaps),
					Scalars: graph.Ints(left, top, x, min(x+wide, w[1]), y, min(y+high, w[0]), matrix[0], rows),
				}
				if g.Tuned && wide >= 24 && columns >= convolveTile/4 && n.Kind != layout.Float64 {
					c.File, c.Groups = "convolve_tuned", part.Shape[0]*graph.Blocks(columns, convolveTile)
				}
				g.Run(c)
				return part
			})}
		})[0]
	}, n, weights)
}
