package op

import (
	"math/bits"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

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
