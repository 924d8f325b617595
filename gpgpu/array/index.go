package array

import (
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// Gather returns, in the shape of indices, the elements of a at those indices, counted row after row.
// An index outside a is an error. Gather waits for the device to check that, the first time that an array serves as indices.
func (a Array[T]) Gather(indices Array[int32]) Array[T] {
	return build[T]("Gather", func(in []*node) *node {
		return op.Take(in[0].Flat(), 0, op.Within(in[1], in[0], op.Flatly, false))
	}, a, indices)
}

// Take returns the given places of the axis, which the axes of indices replace. An index may count from the end. They
// are checked as by [Array.Gather].
func (x Axes[T]) Take(indices Array[int32]) Array[T] {
	return alongLine[T](x, "Take", func(n *node, axis int, in []*node) *node { return op.Take(n, axis, op.Within(in[0], n, axis, true)) }, indices)
}

// Pick is Take with other places for each line, such as those from ArgSort. Indices has as many axes as the array, and the
// two broadcast along all but the named one.
func (x Axes[T]) Pick(indices Array[int32]) Array[T] {
	return alongLine[T](x, "Pick", func(n *node, axis int, in []*node) *node { return n.Pick(axis, op.Within(in[0], n, axis, true)) }, indices)
}

// Put returns the array with other values at the places that Take would read. They broadcast to its shape. Of several for one
// place, the last stays. The array keeps its shape also if no axis is named.
func (x Axes[T]) Put(indices Array[int32], values Array[T]) Array[T] {
	return build[T]("Put", func(in []*node) *node {
		n, axis := x.line(in[0])
		return op.Put(n, axis, op.Within(in[1], n, axis, true), in[2]).Reshape(in[0].Shape...)
	}, x.array, indices, values)
}

// Filter returns a vector of the elements, row after row, where mask is not 0. The mask may also have only the first axes of a,
// and the others then remain: one of (height, width) picks whole pixels. It waits for the device to count them.
func (a Array[T]) Filter(mask Array[uint8]) Array[T] {
	return build[T]("Filter", func(in []*node) *node { return op.Take(underMask(in[0], in[1]), 0, op.Nonzero(in[1])) }, a, mask)
}

// underMask returns n with the axes that a mask has as one.
func underMask(n, mask *node) *node {
	rank := min(len(mask.Shape), len(n.Shape))
	if !slices.Equal(n.Shape[:rank], mask.Shape) {
		n.Graph.Refusef("the shapes %v and %v differ", n.Shape, mask.Shape)
	}
	return n.Reshape(append([]int{mask.Size()}, n.Shape[rank:]...)...)
}

// Filter keeps the places of the axis where mask, a vector of its length, is not 0. It waits for the device to count them.
func (x Axes[T]) Filter(mask Array[uint8]) Array[T] {
	return alongLine[T](x, "Filter", func(n *node, axis int, in []*node) *node {
		needOneEach(in[0], n, axis)
		return op.Take(n, axis, op.Nonzero(in[0]))
	}, mask)
}

// RepeatEach is Repeat with a vector that has a count for each place of the axis. It waits for the device to add those up.
func (x Axes[T]) RepeatEach(counts Array[int32]) Array[T] {
	return alongLine[T](x, "RepeatEach", func(n *node, axis int, in []*node) *node {
		needOneEach(in[0], n, axis)
		return op.Take(n, axis, op.Repeated(in[0]))
	}, counts)
}

func needOneEach(vector, n *node, axis int) {
	if !slices.Equal(vector.Shape, n.Shape[axis:axis+1]) {
		n.Graph.Refusef("axis %d of the shape %v takes a vector of %d, not the shape %v", axis, n.Shape, n.Shape[axis], vector.Shape)
	}
}

// SetWhere returns a with other values at the places that Filter would read. They broadcast to its shape. Unless they are
// the same for each place, it waits for the device to count those. For values of a's own shape, use [Where].
func (a Array[T]) SetWhere(mask Array[uint8], values Array[T]) Array[T] {
	return build[T]("SetWhere", func(in []*node) *node { return op.Place(underMask(in[0], in[1]), in[1], in[2]).Reshape(in[0].Shape...) }, a, mask, values)
}

// Nonzero returns a matrix with a row for each element that is not zero, which holds its place along each axis. It waits for
// the device to count them.
func (a Array[T]) Nonzero() Array[int32] {
	return derive[int32]("Nonzero", a, func(n *node) *node { return op.Unravel(op.Nonzero(n), n.Shape) })
}

// ScatterAdd returns a with each of values added to the element that its index names, counted row after
// row. Values has the shape of indices, or spreads over it. Indices are checked as by Gather. Floats
// have the error of Sum, and the same bits on every run.
func (a Array[T]) ScatterAdd(indices Array[int32], values Array[T]) Array[T] {
	return build[T]("ScatterAdd", func(in []*node) *node {
		n, indices, values := in[0].Flat(), in[1], in[2]
		h := graph.Common(indices, values)
		if h.Size() != indices.Size() {
			n.Graph.Refusef("values of shape %v do not spread over indices of shape %v", values.Shape, indices.Shape)
		}
		return op.ScatterAdd(n, op.Within(indices, in[0], op.Flatly, false), values.Broadcast(h)).Reshape(in[0].Shape...)
	}, a, indices, values)
}
