package array

import (
	"github.com/texel/texel/internal/graph/op"
)

// RollingSum returns the sum of each window of consecutive elements along the last axis.
//
// Element i of the result is for the window that starts at i, so the axis becomes window-1 shorter.
// The window is from 1 to the length of the axis. As with all rolling operations, the cost barely
// grows with the window, and a result depends on its own window alone: so a NaN spoils only the
// windows that hold it, and the error of floats is that of Sum over one window, at any length.
func (a Array[T]) RollingSum(window int) Array[T] { return a.Along(-1).RollingSum(window) }

// RollingMean is RollingSum divided by the window, for floats.
func (a Array[T]) RollingMean(window int) Array[T] { return a.Along(-1).RollingMean(window) }

// RollingStd is RollingSum for the standard deviation of floats, within 128ε however far the mean is
// from zero. It divides by the window, not by one less.
func (a Array[T]) RollingStd(window int) Array[T] { return a.Along(-1).RollingStd(window) }

// RollingMin is RollingSum for the least element.
func (a Array[T]) RollingMin(window int) Array[T] { return a.Along(-1).RollingMin(window) }

// RollingMax is RollingSum for the greatest element.
func (a Array[T]) RollingMax(window int) Array[T] { return a.Along(-1).RollingMax(window) }

// RollingSum is [Array.RollingSum] along the axis.
func (x Axes[T]) RollingSum(window int) Array[T] {
	return x.rolling("RollingSum", window, op.RollingSum)
}

// RollingMean is [Array.RollingMean] along the axis.
func (x Axes[T]) RollingMean(window int) Array[T] {
	return x.rolling("RollingMean", window, op.RollingMean)
}

// RollingStd is [Array.RollingStd] along the axis.
func (x Axes[T]) RollingStd(window int) Array[T] {
	return x.rolling("RollingStd", window, op.RollingStd)
}

// RollingMin is [Array.RollingMin] along the axis.
func (x Axes[T]) RollingMin(window int) Array[T] {
	return x.rolling("RollingMin", window, op.RollingMin)
}

// RollingMax is [Array.RollingMax] along the axis.
func (x Axes[T]) RollingMax(window int) Array[T] {
	return x.rolling("RollingMax", window, op.RollingMax)
}

func (x Axes[T]) rolling(operation string, window int, f func(n *node, window int) *node) Array[T] {
	return alongLine[T](x, operation, func(n *node, axis int, _ []*node) *node {
		needWindow(n, axis, window)
		return op.Lines(n, axis, func(n *node) []*node { return []*node{f(n, window)} })[0]
	})
}

// Windows returns a view with the elements of each window along a new last axis. The named axis is then as after RollingSum. Any
// reduction so becomes a rolling one, at the cost of the window for each result: x.Along(0).Windows(5).Along(-1).Median().
func (x Axes[T]) Windows(window int) Array[T] {
	return alongLine[T](x, "Windows", func(n *node, axis int, _ []*node) *node {
		needWindow(n, axis, window)
		return n.Windows(axis, window)
	})
}

func needWindow(n *node, axis, window int) {
	if length := n.Shape[axis]; window < 1 || window > length && length > 0 {
		n.Graph.Refusef("the window is %d, but must be from 1 to the length of axis %d of the shape %v", window, axis, n.Shape)
	}
}
