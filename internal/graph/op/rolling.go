package op

import (
	"slices"

	"github.com/texel/texel/internal/graph"
)

// RollingSum returns the sum of each window along the last axis.
func RollingSum(n *node, window int) *node {
	return counted(window, func(in []*node) *node { return rolling(in[0], window, graph.Define("COMBINE(a, b)", "a + b"), 1) }, n)
}

// RollingMean is RollingSum for the mean of floats.
func RollingMean(n *node, window int) *node {
	needFloats(n)
	return rolling(n, window, graph.Flag("MEAN", true)+graph.Functions("divide", n.Kind), 2)
}

// RollingStd is RollingSum for the standard deviation of floats.
func RollingStd(n *node, window int) *node {
	if needFloats(n); n.Emulated() { // the summaries' code would take minutes to compile
		each := Over{Node: n.Windows(len(n.Shape)-1, window), Axes: []int{len(n.Shape)}}
		return each.Drop(each.Std(0))
	}
	return rolling(n, window, graph.Flag("MOMENTS", true)+graph.Functions("hypot", n.Kind), 3)
}

// RollingMin is RollingSum for the least element.
func RollingMin(n *node, window int) *node {
	return masked(rolling(n, window, graph.Define("COMBINE(a, b)", "least(a, b)"), 1), n)
}

// RollingMax is RollingSum for the greatest element.
func RollingMax(n *node, window int) *node {
	return masked(rolling(n, window, graph.Define("COMBINE(a, b)", "greatest(a, b)"), 1), n)
}

// rolling returns the outcome of each window, whose summary takes the given number of arrays; see window.glsl.
func rolling(n *node, window int, defines string, parts int) *node {
	width := n.Shape.Last()
	return n.Then(n.Shape.With(len(n.Shape)-1, max(0, width-window+1)), func(n *node) *node {
		return roller{defines, slices.Repeat([]*node{n}, parts)}.slide([]*node{n.Rows(width)}, window, 1)[0]
	})
}

type roller struct {
	defines string
	like    []*node // one for each array of a summary
}

// slide summarises each window of items, which stand for weight elements each. The middle of a long
// window is a window of a quarter as many summaries of four items, so the work sums to 4/3 of one level.
func (r roller) slide(items []*node, window, weight int) []*node {
	n, inner := items[0], max(0, window-4)/4
	g, rows, width := n.Graph, n.Shape[0], n.Shape[1]
	c := graph.Call{Kind: n.Kind, Defines: r.defines + graph.Flag("ELEMENTS", weight == 1), Scalars: []graph.Scalar{graph.ScalarOf(n.Kind, float64(weight))}}
	like := r.like[:1]
	if weight > 1 {
		like, c.Scalars = r.like, append(c.Scalars, graph.Ints(graph.Blocks(width, 4)-1)...)
	}
	var middle []*node
	if inner > 0 {
		quads := blanks(r.like, rows, width/4)
		c.File, c.Images = "window_quads", slices.Concat(items, quads)
		g.Run(c)
		middle = r.slide(quads, inner, 4*weight)
		g.Discard(quads...)
	}
	result := blanks(like, rows, width-window+1)
	c.File, c.Images = "window_slide", slices.Concat(items, middle, result)
	c.Defines, c.Scalars = c.Defines+graph.Flag("MIDDLE", inner > 0), append(c.Scalars, graph.Ints(window, inner)...)
	g.Run(c)
	g.Discard(middle...)
	return result
}
