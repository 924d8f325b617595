package op

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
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

// Take returns the given places of an axis, which lie within it. Their axes replace that one.
func Take(n *node, axis int, places *node) *node {
	return n.Pick(axis, Across(places, n.Shape, axis)).Reshape(n.Graph.Checked(n.Shape.With(axis, places.Shape...))...)
}

// ends returns the running sums of a vector of counts, and the last. It waits for the device.
func ends(counts *node) (running *node, total int) {
	if running = CumSum(Convert(counts, layout.Int32), 0); counts.Size() == 0 {
		return running, 0
	}
	return running, int(graph.Read[int32](running.Slice(0, counts.Size()-1, counts.Size()))[0])
}

// upTo counts the keys, a sorted vector, that are at most each number below a length.
func upTo(keys *node, length int) *node {
	return Search(keys, keys.Graph.Counting(length), Flag(keys.Graph, true))
}

// Nonzero returns the places, row after row, of the elements that are not zero. It waits for the device.
func Nonzero(n *node) *node {
	g, count := n.Graph, graph.Blocks(n.Size(), 32)
	set := Convert(Pad(Truth(n).Flat(), 0, 0, 32*count-n.Size(), 0), layout.Uint32).Reshape(count, 32)
	packed := Over{Node: set, Axes: []int{1}}.sums(graph.Apply(function("shiftLeft", "integer", 3), set.Kind, set, g.Counting(32)), set)
	running, total := ends(packed[1].Flat())
	return below(g.Task(shape{total}, []layout.Element{layout.Int32}, []*node{packed[0], running}, func(in []*node) []*node {
		places := g.Blank(layout.Int32, 1, total)
		g.Run(graph.Call{File: "nonzero", Kind: layout.Int32, Images: []*node{in[0].Rows(count), in[1].Rows(count), places}, Scalars: graph.Ints(1 << (bits.Len(uint(count)) - 1))})
		return []*node{places}
	})[0], n.Size())
}

// Repeated returns each place of a vector of counts that many times. It waits for the device.
func Repeated(counts *node) *node {
	running, total := ends(counts)
	if counts.Size() > 0 && graph.Read[int32](All(Minimum.Of(counts, running)).Min())[0] < 0 {
		counts.Graph.Refusef("a count is negative, or they add up to more than %d", layout.MaxCells)
	}
	return upTo(running, total)
}

// Place returns n with other values at the places of its first axis where a mask is set. They broadcast to those.
// Unless they are the same for all, it waits for the device.
func Place(n, mask, values *node) *node {
	mask = Across(mask, n.Shape, 0)
	if rest := n.Shape[1:]; values.Shape[:max(0, len(values.Shape)-len(rest))].Size() == 1 {
		return Where(mask, Assigned(values, rest), n)
	}
	running, total := ends(Truth(mask).Flat())
	if both, ok := graph.Fit(values.Shape, n.Shape.With(0, total)); !ok || len(both) > len(n.Shape) || both[0] != total {
		n.Graph.Refusef("the mask picks %d places, and the values have the shape %v; for values of the array's own shape, use Where", total, values.Shape)
	}
	if total == 0 {
		return n
	}
	return Where(mask, Take(values.Broadcast(n.Shape.With(0, total)), 0, Maximum.With(Sub.With(running, 1), 0)), n)
}

// lastOf finds the last of some sorted keys that equals each number below a length. The mask says whether there is one.
func lastOf(keys *node, length int) (places, found *node) {
	places = Maximum.With(Sub.With(upTo(keys, length), 1), 0)
	return places, Equal.Of(Take(keys, 0, places), keys.Graph.Counting(length))
}

// Put returns n with other values at the given places of an axis. They have the shape that Take would give. Of several for one place, the last stays.
func Put(n *node, axis int, places, values *node) *node {
	values = Assigned(values, n.Shape.With(axis, places.Shape...)).Reshape(n.Shape.With(axis, places.Size())...)
	if values.Size() == 0 {
		return n
	}
	sorted := Sort(places.Flat(), true, false)
	last, found := lastOf(sorted[0], n.Shape[axis])
	return Where(Across(found, n.Shape, axis), Take(values, axis, Take(sorted[1], 0, last)), n)
}

// Distinct is the different elements of a node, in order. Counts and First have a value for each, and Inverse is the
// place among them of each element.
type Distinct struct{ Values, Counts, First, Inverse *graph.Node }

// Unique finds them. It waits for the device.
func Unique(n *node) Distinct {
	sorted := Sort(n.Flat(), true, false)
	keys, order, length := sorted[0], sorted[1], n.Size()
	leads := Or.Of(Equal.With(n.Graph.Counting(length), 0), NotEqual.Of(keys, keys.Extend(0, 1, length, graph.Clamp)))
	running, count := ends(leads)
	bounds := upTo(running, count+1)
	starts := bounds.Slice(0, 0, count)
	inverse := Sub.With(Take(running, 0, Sort(order, true, false)[1]), 1)
	return Distinct{Take(keys, 0, starts), Diff(bounds, 0), Take(order, 0, starts), inverse.Reshape(n.Shape...)}
}

// Diff returns each element of an axis less the one before it. For a mask it says whether the two differ.
func Diff(n *node, axis int) *node {
	length := n.Shape[axis]
	return map[bool]Operator{false: Sub, true: NotEqual}[n.Mask].Of(n.Slice(axis, min(1, length), length), n.Slice(axis, 0, max(0, length-1)))
}

// In returns the mask of the elements that equal one in a set.
func In(n, set *node) *node {
	if set.Size() == 0 {
		return Flag(n.Graph, false).Broadcast(n.Shape)
	}
	keys := Sort(set.Flat(), false, false)[0]
	return Equal.Of(n, Take(keys, 0, Minimum.With(Search(keys, n, Flag(n.Graph, false)), float64(set.Size()-1))))
}

// Unravel returns a row for each of some places, counted row after row, with its coordinates in h.
func Unravel(places *node, h shape) *node {
	strides, lengths := make([]int32, len(h)), make([]int32, len(h))
	for axis, length := range h {
		strides[axis], lengths[axis] = int32(h[axis+1:].Size()), int32(length)
	}
	if places = places.Reshape(places.Size(), 1); len(h) == 1 {
		return places
	}
	return Rem.Of(Div.Of(places, graph.Write(places.Graph, strides, len(h))), graph.Write(places.Graph, lengths, len(h)))
}
