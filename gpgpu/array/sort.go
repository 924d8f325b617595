package array

import (
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph/op"
)

// Sort sorts along the last axis, in the order of slices.Sort: ascending, with NaN first.
func (a Array[T]) Sort() Array[T] { return a.Along(-1).Sort() }

// ArgSort returns the indices along the last axis that would sort it. Equal elements keep their order.
func (a Array[T]) ArgSort() Array[int32] { return a.Along(-1).ArgSort() }

// TopK returns the k greatest elements along the last axis, greatest first, and their indices along
// it. Of equal elements the earlier comes first, and NaN is least. For the k least floats, use Neg first.
func (a Array[T]) TopK(k int) (values Array[T], indices Array[int32]) { return a.Along(-1).TopK(k) }

// Sort is [Array.Sort] along the axis.
func (x Axes[T]) Sort() Array[T] {
	return lines[T](x, "Sort", func(n *node) *node { return op.Sort(n, false, false)[0] })
}

// ArgSort is [Array.ArgSort] along the axis.
func (x Axes[T]) ArgSort() Array[int32] {
	return lines[int32](x, "ArgSort", func(n *node) *node { return op.Sort(n, true, false)[1] })
}

// TopK is [Array.TopK] along the axis. With the length of the axis for k, it sorts in descending order.
func (x Axes[T]) TopK(k int) (Array[T], Array[int32]) {
	made := values("TopK", 2, []engine.HasSource{x.array}, func(in []*node) []*node {
		n, axis := x.line(in[0])
		if k < 0 || k > n.Shape[axis] {
			n.Graph.Refusef("k is %d, but must be from 0 to the length of axis %d of the shape %v", k, axis, n.Shape)
		}
		return op.Lines(n, axis, func(n *node) []*node { return op.TopK(n, k) })
	})
	return wrap[T](made[0]), wrap[int32](made[1])
}

// Side says where among its equals a value would go in a sorted vector.
type Side bool

// The sides.
const (
	Left  Side = false
	Right Side = true
)

// SearchSorted returns the place at which each target would go into a, a vector in the order of Sort. That it is sorted is not checked.
func (a Array[T]) SearchSorted(targets Array[T], side Side) Array[int32] {
	return build[int32]("SearchSorted", func(in []*node) *node {
		if n := in[0]; len(n.Shape) != 1 {
			n.Graph.Refusef("the sorted array must be a vector, and has the shape %v", n.Shape)
		}
		return op.Search(in[0], in[1], op.Flag(in[0].Graph, side == Right))
	}, a, targets)
}
