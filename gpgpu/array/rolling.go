package array

import "slices"

// RollingSum returns the sum of each window of consecutive elements along the last axis.
//
// Element i of the result is for the window that starts at i, so the axis becomes window-1 shorter.
// The window is from 1 to the length of the axis. As with all rolling operations, the cost barely
// grows with the window, and a result depends on its own window alone: so a NaN spoils only the
// windows that hold it, and the error of floats is that of Sum over one window, at any length.
func (a Array[T]) RollingSum(window int) Array[T] {
	return a.to("RollingSum", func(s *scope, n *node) *node { return s.rolling(n, window, summing.defines, 1)[0] })
}

// RollingMean is RollingSum divided by the window, for floats.
func (a Array[T]) RollingMean(window int) Array[T] {
	return a.to("RollingMean", func(s *scope, n *node) *node {
		s.needFloats(n)
		return s.rolling(n, window, summing.defines+flag("MEAN", true)+functions("divide", n.kind), 1)[0]
	})
}

// RollingStd is RollingSum for the standard deviation of floats, within 128ε however far the mean is
// from zero. It divides by the window, not by one less.
func (a Array[T]) RollingStd(window int) Array[T] {
	return a.to("RollingStd", func(s *scope, n *node) *node {
		s.needFloats(n)
		moments := s.rolling(n, window, flag("MOMENTS", true), 3)
		// A window whose mean is not finite has no deviation, though its squares may not show that.
		code := "isnan($0 + $1) || isinf($0 + $1) ? " + glslType(n.kind) + "(NOT_A_NUMBER) : $2"
		squares := s.elementwise(n.kind, formula{code: code}, moments...)
		return s.apply(squareRoot, s.over(squares, window))
	})
}

// RollingMin is RollingSum for the least element.
func (a Array[T]) RollingMin(window int) Array[T] {
	return a.to("RollingMin", func(s *scope, n *node) *node { return s.rolling(n, window, least(n.kind).defines, 1)[0] })
}

// RollingMax is RollingSum for the greatest element.
func (a Array[T]) RollingMax(window int) Array[T] {
	return a.to("RollingMax", func(s *scope, n *node) *node { return s.rolling(n, window, greatest(n.kind).defines, 1)[0] })
}

// rolling returns the summary of each window, which takes the given number of arrays.
func (s *scope) rolling(n *node, window int, defines string, parts int) []*node {
	if window < 1 || window > n.columns && n.columns > 0 {
		s.refusef("the window is %d, but must be from 1 to the last axis of the shape %v", window, n.shape)
	}
	r := roller{s, defines, parts}
	if n.size() == 0 {
		return r.blank(n, max(0, n.columns-window+1))
	}
	return r.slide([]*node{s.evaluate(n)}, window, 1)
}

type roller struct {
	*scope
	defines string
	parts   int
}

func (r roller) blank(like *node, columns int) []*node {
	nodes := make([]*node, r.parts)
	for i := range nodes {
		nodes[i] = r.scope.blank(like.kind, like.withColumns(columns))
	}
	return nodes
}

// slide summarises each window of items, which stand for weight elements each. The middle of a long
// crop is a window of a quarter as many summaries of four items, so the work sums to 4/3 of one level.
func (r roller) slide(items []*node, window, weight int) []*node {
	n, inner := items[0], max(0, window-4)/4
	c := call{kind: n.kind, defines: r.defines + flag("ELEMENTS", weight == 1), scalars: []scalar{scalarOf(n.kind, float64(weight))}}
	if weight > 1 {
		c.scalars = append(c.scalars, ints(blocks(n.columns, 4)-1)...)
	}
	var middle []*node
	if inner > 0 {
		quads := r.blank(n, n.columns/4)
		c.file, c.images = "window_quads", slices.Concat(items, quads)
		r.run(c)
		middle = r.slide(quads, inner, 4*weight)
		r.discard(quads...)
	}
	result := r.blank(n, n.columns-window+1)
	c.file, c.images = "window_slide", slices.Concat(items, middle, result)
	c.defines, c.scalars = c.defines+flag("MIDDLE", inner > 0), append(c.scalars, ints(window, inner)...)
	r.run(c)
	r.discard(middle...)
	return result
}
