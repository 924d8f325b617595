package array

import (
	"fmt"
	"math"
	"sort"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Distinct is the different elements of an array. Only those of its parts that are used are computed.
type Distinct[T Number] struct {
	Values  Array[T]     // in the order of Sort; no NaN equals another
	Counts  Array[int32] // how often each comes
	First   Array[int32] // where each comes first, row after row
	Inverse Array[int32] // in the array's shape, the place of each element among Values
}

// Unique returns the different elements of a. It waits for the device to count them.
func (a Array[T]) Unique() Distinct[T] {
	made := values("Unique", 4, []engine.HasSource{a}, func(in []*node) []*node {
		d := op.Unique(in[0])
		return []*node{d.Values, d.Counts, d.First, d.Inverse}
	})
	return Distinct[T]{wrap[T](made[0]), wrap[int32](made[1]), wrap[int32](made[2]), wrap[int32](made[3])}
}

// In returns the mask of the elements of a that equal any element of set.
func (a Array[T]) In(set Array[T]) Array[uint8] {
	return build[uint8]("In", func(in []*node) *node { return op.In(in[0], in[1]) }, a, set)
}

// BinCount returns how often each number from 0 up to the greatest comes in a, as a vector of at least the given length. The
// elements are integers, and none is negative. It waits for the device to find the greatest. For weights, use ScatterAdd.
func (a Array[T]) BinCount(minLength int) Array[int32] {
	return derive[int32]("BinCount", a, func(n *node) *node { return op.BinCount(n, minLength) })
}

// maxBins keeps a histogram's edges, which Go computes, small.
const maxBins = 1 << 24

// Histogram counts the elements in each of up to 2²⁴ equal bins from low to high. A bin holds its lower
// edge, and the last also its upper one. NaN and what lies outside are not counted. Edge i is
// low + (high-low)*i/bins in float64, and elements are compared with it exactly.
func (a Array[T]) Histogram(bins int, low, high float64) Array[int32] {
	return derive[int32]("Histogram", a, func(n *node) *node {
		if bins < 1 || bins > maxBins || !(low < high) || math.IsInf((high-low)*float64(bins), 0) {
			n.Graph.Refusef("%d bins from %v to %v: there must be 1 to %d, over a finite range that is not empty", bins, low, high, maxBins)
		}
		least, most := op.Limits(n.Kind)
		if n.Size() == 0 || high < least {
			return n.Graph.Constant(layout.Int32, graph.Shape{bins}, 0)
		}
		// An edge above every T counts all keys, as the greatest T does when it is inclusive.
		edge := func(i int) float64 { return low + (high-low)*float64(i)/float64(bins) }
		edges := n.Graph.Table(fmt.Sprint("edges ", n.Kind, bins, low, high), func() []*node {
			edges := make([]T, bins+1)
			for i := range bins {
				edges[i] = toward[T](edge(i), 1)
			}
			edges[bins] = toward[T](high, -1)
			return []*node{graph.Write(n.Graph, edges, bins+1)}
		})
		return op.Histogram(n, edges[0], sort.Search(bins, func(i int) bool { return edge(i) > most }), low, high)
	})
}

// toward returns the nearest T to v on the side of the given sign, or else the end of T's range.
func toward[T Number](v, sign float64) T {
	kind := layout.ElementOf[T]()
	if f := float32(v); kind == layout.Float32 && (float64(f)-v)*sign < 0 {
		return T(math.Nextafter32(f, float32(math.Inf(int(sign)))))
	}
	if kind <= layout.Float64 {
		return T(v)
	}
	low, high := op.Limits(kind)
	return T(min(max(sign*math.Ceil(sign*v), low), high))
}
