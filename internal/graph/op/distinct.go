package op

import (
	"github.com/texel/texel/internal/graph"
)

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

// In returns the mask of the elements that equal one in a set.
func In(n, set *node) *node {
	if set.Size() == 0 {
		return Flag(n.Graph, false).Broadcast(n.Shape)
	}
	keys := Sort(set.Flat(), false, false)[0]
	return Equal.Of(n, Take(keys, 0, Minimum.With(Search(keys, n, Flag(n.Graph, false)), float64(set.Size()-1))))
}
