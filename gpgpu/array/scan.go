package array

import (
	"github.com/texel/texel/internal/graph/op"
)

// CumSum returns the running sum along the last axis, each element included in its own. Integers wrap around, and floats have
// the error of Sum. The sums of numbers that are never negative never fall, and a zero among them repeats the sum before it.
func (a Array[T]) CumSum() Array[T] { return a.Along(-1).CumSum() }

// CumSum is [Array.CumSum] along the axis.
func (x Axes[T]) CumSum() Array[T] { return x.running("CumSum", 0, op.CumSum) }

// CumProd returns the running product along the axis, with the error and range of Prod.
func (x Axes[T]) CumProd() Array[T] { return x.running("CumProd", 1, op.CumProd) }

// running returns a scan that can skip NaN.
func (x Axes[T]) running(operation string, identity float64, f func(n *node, axis int) *node) Array[T] {
	skips := x.skipNaN
	x.skipNaN = false
	return x.scanned(operation, func(n *node, axis int) *node { return f(op.Over{Node: n, SkipNaN: skips}.Filled(identity), axis) })
}

func (x Axes[T]) scanned(operation string, f func(n *node, axis int) *node) Array[T] {
	return alongLine[T](x, operation, func(n *node, axis int, _ []*node) *node { return f(n, axis) })
}

// CumMin returns the least element so far along the axis. From a NaN on, that is NaN.
func (x Axes[T]) CumMin() Array[T] { return x.scanned("CumMin", op.CumMin) }

// CumMax is CumMin for the greatest element.
func (x Axes[T]) CumMax() Array[T] { return x.scanned("CumMax", op.CumMax) }

// Diff returns each element less the one before it along the axis, which becomes one shorter. For a mask it says whether the two differ.
func (x Axes[T]) Diff() Array[T] { return x.scanned("Diff", op.Diff) }

// EMA returns the exponential moving average of floats along the last axis: y[0] is a[0], and y[i] is
// alpha*a[i] + (1-alpha)*y[i-1]. Alpha is above 0 and at most 1; for a span of n it is 2/(n+1).
// The error is at most 128ε times the same average of the sizes, at any length and alpha. Every later
// element depends on a NaN, and so is NaN, unless alpha is 1.
func (a Array[T]) EMA(alpha float64) Array[T] { return a.Along(-1).EMA(alpha) }

// EMA is [Array.EMA] along the axis.
func (x Axes[T]) EMA(alpha float64) Array[T] {
	return lines[T](x, "EMA", func(n *node) *node { return op.EMA(n, alpha) })
}
