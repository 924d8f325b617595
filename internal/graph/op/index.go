package op

import (
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// Flatly stands for an axis along which the elements are counted row after row.
const Flatly = -1

// Within fails unless each index is from 0 up to the length of an axis of n, which may be Flatly. It waits for the device. With fromEnd, an
// index may also count from the end, and is returned as counted from the start.
func Within(indices, n *node, axis int, fromEnd bool) *node {
	length, h := n.Size(), n.Shape
	if axis != Flatly {
		length = h[axis]
	}
	if indices.Size() == 0 {
		return indices
	}
	indices.Keep()
	// Each index gets a rank by how far out it lies. As an unsigned number, a negative one is the greatest.
	ranks := Convert(indices, layout.Uint32)
	if fromEnd {
		ranks = Xor.Of(Shift(ranks, 1, true), Convert(Shift(indices, 31, false), layout.Uint32))
	}
	graph.Check(All(ranks).Max(), func(rank uint32) error {
		worst := int(int32(rank))
		if fromEnd {
			worst = int(rank>>1) ^ -int(rank&1)
		}
		switch {
		case worst < length && (worst >= 0 || fromEnd && worst >= -length):
			return nil
		case axis == Flatly:
			return fault.Argumentf("the index %d is outside the %d elements of the shape %v", worst, length, h)
		}
		return fault.Argumentf("the index %d is outside axis %d of the shape %v", worst, axis, h)
	})
	if !fromEnd {
		return indices
	}
	return Where(Less.With(indices, 0), Add.With(indices, float64(length)), indices)
}

// Take returns the given places of an axis, which lie within it. Their axes replace that one.
func Take(n *node, axis int, places *node) *node {
	return n.Pick(axis, Across(places, n.Shape, axis)).Reshape(n.Graph.Checked(n.Shape.With(axis, places.Shape...))...)
}

// ends returns the running sums of a vector of counts, and the last. It waits for the device.
func ends(counts *node) (running *node, total int) {
	if running = CumSum(Convert(counts, layout.Int32)); counts.Size() == 0 {
		return running, 0
	}
	return running, int(graph.Read[int32](running.Slice(0, counts.Size()-1, counts.Size()))[0])
}

// upTo counts the keys, a sorted vector, that are at most each number below a length.
func upTo(keys *node, length int) *node {
	return Search(keys, keys.Graph.Counting(length), Flag(keys.Graph, true))
}

// Nonzero returns the places, row after row, of the elements that are not zero. It waits for the device.
func Nonzero(n *node) *node { return upTo(ends(Truth(n).Flat())) }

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

// ScatterAdd returns a vector with each value added at its place. Sorting brings each place's values together, to be summed by doubling.
func ScatterAdd(n, places, values *node) *node {
	if places.Size() == 0 {
		return n
	}
	sorted := Sort(places.Flat(), true, false)
	keys, length := sorted[0], places.Size()
	last, found := lastOf(keys, n.Size())
	totals := counted(length, func(in []*node) *node {
		sums := Take(in[0].Flat(), 0, sorted[1])
		for reach := 1; reach < length; reach *= 2 {
			earlier := func(n *node) *node { return n.Extend(0, reach, length, graph.Edge) }
			joins := And.Of(GreaterEqual.With(n.Graph.Counting(length), float64(reach)), Equal.Of(earlier(keys), keys))
			sums = Where(joins, Add.Of(sums, earlier(sums)), sums).Keep()
		}
		return Take(sums, 0, last)
	}, values)
	return Where(found, Add.Of(n, totals), n)
}

// Distinct is the different elements of a node, in order. Counts and First have a value for each, and Inverse is the
// place among them of each element.
type Distinct struct{ Values, Counts, First, Inverse *graph.Node }

// Unique finds them. It waits for the device.
func Unique(n *node) Distinct {
	sorted := Sort(n.Flat(), true, false)
	keys, order, length := sorted[0], sorted[1], n.Size()
	leads := Or.Of(Equal.With(n.Graph.Counting(length), 0), NotEqual.Of(keys, keys.Extend(0, 1, length, graph.Edge)))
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

// Bins counts the elements from each edge of a vector up to the next. An edge is passed by equal elements too, where inclusive is set.
func Bins(n, edges, inclusive *node) *node {
	return Diff(Search(Sort(n.Flat(), false, false)[0], edges, inclusive), 0)
}

// BinCount counts each number from 0 among some integers, up to the greatest or to a least length. It waits for the device.
func BinCount(n *node, length int) *node {
	g := n.Graph
	if And.function(n); length < 0 || length >= layout.MaxCells {
		g.Refusef("the least length is %d", length)
	}
	if n = Convert(n, layout.Int32); n.Size() > 0 {
		greatest := graph.Read[uint32](All(Convert(n, layout.Uint32)).Max())[0]
		if length = max(length, int(greatest)+1); length >= layout.MaxCells {
			g.Refusef("an element is negative, or too great to have a bin: as an int32 it is %d", int32(greatest))
		}
	}
	return Bins(n, g.Counting(length+1), Flag(g, false))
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
