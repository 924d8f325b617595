package array

import "math"

const (
	scanBlock = 16  // elements in a block of the portable prefix sum and moving average
	scanChunk = 256 // quads in a chunk of the tuned prefix sum
)

// CumSum returns the running sum along the last axis, each element included in its own. Integers wrap
// around, and floats have the error of Sum.
func (a Array[T]) CumSum() Array[T] { return a.to("CumSum", (*scope).cumSum) }

// cumSum sums each block, takes the running sum of those, and then runs through each block.
func (s *scope) cumSum(n *node) *node {
	if n.size() == 0 {
		return n
	}
	c := call{file: "scan", kind: n.kind, fused: s.fusible(n)}
	switch {
	case s.tunes(n):
		c = s.inChunks(c, scanChunk)
		c.file, c.images = "scan_tuned", []*node{s.cumSum(s.reduceChunks(n, summing, scanChunk, false))}
	case n.columns > scanBlock:
		c.defines, c.images = flag("CARRIES", true), []*node{s.cumSum(s.reduceRows(n, summing, scanBlock))}
	}
	result := s.blank(n.kind, n.shape)
	c.images = append(c.images, result)
	s.run(c)
	return result
}

// EMA returns the exponential moving average of floats along the last axis: y[0] is a[0], and y[i] is
// alpha*a[i] + (1-alpha)*y[i-1]. Alpha is above 0 and at most 1; for a span of n it is 2/(n+1).
// The error is at most 128ε times the same average of the sizes, at any length and alpha. Every later
// element depends on a NaN, and so is NaN, unless alpha is 1.
func (a Array[T]) EMA(alpha float64) Array[T] {
	return a.to("EMA", func(s *scope, n *node) *node {
		if s.needFloats(n); !(alpha > 0 && alpha <= 1) {
			s.refusef("alpha is %v; it must be above 0 and at most 1", alpha)
		}
		if alpha == 1 || n.size() == 0 {
			return n
		}
		terms := s.elementwise(n.kind, formula{code: "x == 0 ? $0 : #0 * $0", scalars: []scalar{scalarOf(n.kind, alpha)}}, n)
		return s.decay(s.fusible(terms), math.Log1p(-alpha))
	})
}

// decay solves y[i] = n[i] + exp(rate)*y[i-1]. Each level gets its factor from the rate, so the
// rounding of a factor near 1 is never raised to a high power.
func (s *scope) decay(n *node, rate float64) *node {
	carries := n.columns > scanBlock
	c := call{file: "decay", kind: n.kind, fused: n, scalars: []scalar{scalarOf(n.kind, math.Exp(rate))}}
	if carries {
		totals := s.blank(n.kind, n.withColumns(n.columns/scanBlock))
		c.defines, c.images = flag("TOTALS", true), []*node{totals}
		s.run(c)
		c.images = []*node{s.decay(totals, rate*scanBlock)}
	}
	result := s.blank(n.kind, n.shape)
	c.defines, c.images = flag("CARRIES", carries), append(c.images, result)
	s.run(c)
	return result
}
