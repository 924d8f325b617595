package op

import (
	"cmp"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
)

// Flatly stands for an axis along which the elements are counted row after row.
const Flatly = -1

// below notes that the elements of n are from 0 up to a length, and returns n.
func below(n *node, length int) *node {
	n.Bounds = graph.Bounds{High: length - 1, Known: true}
	return n
}

// measure finds the exact bounds of some int32, unless they are known. It waits for the device.
func measure(n *node) graph.Bounds {
	if !n.Bounds.Exact {
		both := slices.Concat(least.monoid(n, least.identity(n)), greatest.monoid(n, greatest.identity(n))).fold(n.Axes(nil), n, n)
		ends := graph.Read[int32](Concat(0, both[0].Flat(), both[1].Flat()))
		n.Bounds = graph.Bounds{Low: int(ends[0]), High: int(ends[1]), Known: true, Exact: true}
	}
	return n.Bounds
}

// Within fails unless each index is from 0 up to the length of an axis of n, which may be Flatly. It waits for the device, unless
// the indices' bounds are known. With fromEnd, an index may also count from the end, and is returned as counted from the start.
func Within(indices, n *node, axis int, fromEnd bool) *node {
	length, h := n.Size(), n.Shape
	if axis != Flatly {
		length = h[axis]
	}
	judge := func(index int32) error {
		switch {
		case int(index) < length && (index >= 0 || fromEnd && int(index) >= -length):
			return nil
		case axis == Flatly:
			return fault.Argumentf("the index %d is outside the %d elements of the shape %v", index, length, h)
		}
		return fault.Argumentf("the index %d is outside axis %d of the shape %v", index, axis, h)
	}
	switch b := indices.Bounds; {
	case indices.Size() == 0 || b.Known && b.Low >= 0 && b.High < length:
		return indices
	case indices.KeepComputed().Taped():
		graph.Check(All(indices).Min(), judge)
		graph.Check(All(indices).Max(), judge)
	default:
		b = measure(indices)
		if n.Graph.Must(cmp.Or(judge(int32(b.Low)), judge(int32(b.High)))); b.Low >= 0 {
			return indices
		}
	}
	return Where(Less.With(indices, 0), Add.With(indices, float64(length)), indices)
}
