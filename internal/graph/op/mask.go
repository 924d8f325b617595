package op

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

func isMask(n *node) bool { return n.Mask }

// allMasks reports whether some of the nodes are masks, and any others are constants that could be.
func allMasks(nodes ...*node) bool {
	return slices.ContainsFunc(nodes, isMask) && !slices.ContainsFunc(nodes, func(n *node) bool { return !n.Mask && !n.Binary })
}

// counted returns f of some operands, where f adds up at most so many of their products. If all are masks, the sums
// are counts, and one that a uint8 cannot hold is an error.
func counted(most int, f func(in []*node) *node, operands ...*node) *node {
	if !allMasks(operands...) {
		return f(operands)
	}
	wide := make([]*node, len(operands))
	for i, n := range operands {
		wide[i] = Convert(n, layout.Int32)
	}
	counts := f(wide)
	if most > math.MaxUint8 && counts.Size() > 0 {
		graph.Check(All(counts.Keep()).Max(), func(count int32) error {
			if count > math.MaxUint8 {
				return fault.Argumentf("a sum of a mask is %d, which a uint8 cannot hold; use Count, or Convert the mask to int32 first", count)
			}
			return nil
		})
	}
	return Convert(counts, layout.Uint8)
}

// masked marks a node that only rearranges or picks from n's elements as a mask, if n is one.
func masked(made, n *node) *node {
	if n.Mask {
		return made.AsMask()
	}
	return made
}

// Flag returns a mask with no axes.
func Flag(g *graph.Graph, set bool) *node {
	n := g.Constant(layout.Uint8, nil, map[bool]float64{true: 1}[set])
	n.Mask = true
	return n
}
