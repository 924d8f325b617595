package op

import (
	"math"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// Convert returns n with elements of another kind.
func Convert(n *node, kind layout.Element) *node {
	if n.Kind == kind {
		return n
	}
	if !n.Floating() || kind <= layout.Float16 {
		return graph.Apply(builtIn(graph.GLSLType(kind)), kind, n)
	}
	low, high := Limits(kind)
	return graph.Apply(saturated, kind, n, n.Like(low), n.Like(high), n.Graph.Constant(kind, n.Shape, low), n.Graph.Constant(kind, n.Shape, high))
}

// Limits returns the least and the greatest value of a type.
func Limits(kind layout.Element) (low, high float64) {
	values := math.Ldexp(1, 8*kind.Bytes())
	switch {
	case kind.Unsigned():
		return 0, values - 1
	case kind.Signed():
		return -values / 2, values/2 - 1
	}
	return math.Inf(-1), math.Inf(1)
}

// Widest is the device's widest float.
func Widest(g *graph.Graph) layout.Element {
	if g.Device.Caps.Doubles {
		return layout.Float64
	}
	return layout.Float32
}

// Epsilon returns the distance from 1 to the next float that is computed as n's are.
func Epsilon(n *node) float64 {
	if n.Kind == layout.Float64 {
		return 0x1p-52
	}
	return 0x1p-23
}
