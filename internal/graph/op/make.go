package op

import (
	"math"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// Steps returns start + i*step for each of some int32 places.
func Steps(places *node, kind layout.Element, start, step float64) *node {
	return Add.With(Mul.With(Convert(places, kind), step), start)
}

// Linspace returns count floats at equal distances. Each is measured from the nearer end, so both ends are exact.
func Linspace(g *graph.Graph, kind layout.Element, start, stop float64, count int) *node {
	places, step := g.Counting(count), 0.0
	if gaps := float64(count - 1); count > 2 {
		step = (stop/2 - start/2) / gaps * 2
	}
	fromEnd := Steps(Sub.With(places, float64(count-1)), kind, stop, step)
	return Where(Less.With(places, float64((count+1)/2)), Steps(places, kind, start, step), fromEnd)
}

// drawn applies a function of draw.glsl to some places of a seed's stream.
func drawn(name string, kind layout.Element, places *node, seed uint64, more ...uint32) *node {
	operands := []*node{places}
	for _, word := range append([]uint32{uint32(seed), uint32(seed >> 32)}, more...) {
		operands = append(operands, places.Graph.Constant(layout.Uint32, places.Shape, float64(word)))
	}
	return graph.Apply(function(name, "draw", 120), kind, operands...)
}

// random32 runs a function of <random.glsl>, which gives four float32 at once.
func random32(g *graph.Graph, distribution string, seed uint64, h shape) *node {
	return g.Task(h, []layout.Element{layout.Float32}, nil, func([]*node) []*node {
		columns := h.Columns()
		if columns%4 != 0 { // each draw fills a texel
			columns = h.Size()
		}
		n := g.Blank(layout.Float32, h.Size()/columns, columns)
		key := []graph.Scalar{graph.ScalarOf(layout.Uint32, float64(uint32(seed))), graph.ScalarOf(layout.Uint32, float64(seed>>32))}
		g.Run(graph.Call{File: "random", Kind: n.Kind, Defines: graph.Define("DISTRIBUTION", distribution), Images: []*node{n}, Scalars: key})
		return []*node{n.Rows(h.Columns())}
	})[0]
}

// Uniform returns random floats from 0 up to 1.
func Uniform(g *graph.Graph, kind layout.Element, seed uint64, h shape) *node {
	if kind == layout.Float32 {
		return random32(g, "randomUniform", seed, h)
	}
	return drawn("drawnFraction", kind, g.Counting(h...), seed)
}

// Normal returns standard normal floats.
func Normal(g *graph.Graph, kind layout.Element, seed uint64, h shape) *node {
	if kind == layout.Float32 {
		return random32(g, "randomNormal", seed, h)
	}
	places := g.Counting(h...)
	size, turn := drawn("drawnFraction", kind, And.With(places, -2), seed), drawn("drawnFraction", kind, Or.With(places, 1), seed)
	radius, angle := Sqrt.Of(Mul.With(Log.Of(Sub.Of(size.Like(1), size)), -2)), Mul.With(Sub.With(turn, 0.5), 2*math.Pi)
	return Mul.Of(radius, Where(Equal.With(And.With(places, 1), 0), Cos.Of(angle), Sin.Of(angle)))
}

// Integers returns random int32 from low up to and including last.
func Integers(g *graph.Graph, seed uint64, low, last int, h shape) *node {
	n := Add.With(drawn("drawnInteger", layout.Int32, g.Counting(h...), seed, uint32(last-low)), float64(low))
	n.Bounds = graph.Bounds{Low: low, High: last, Known: true}
	return n
}

// Permutation returns the numbers below a length in a random order: that of 64 random bits for each, sorted a word at a time.
func Permutation(g *graph.Graph, seed uint64, length int) *node {
	order := Sort(drawn("drawnWord", layout.Uint32, g.Counting(length), seed), true, false)[1]
	return Take(order, 0, Sort(drawn("drawnWord", layout.Uint32, order, ^seed), true, false)[1])
}

// constants returns a vector of floats.
func constants(g *graph.Graph, kind layout.Element, values []float64) *node {
	switch {
	case len(values) == 1:
		return g.Constant(kind, shape{1}, values[0])
	case kind == layout.Float64:
		return graph.Write(g, values, len(values))
	}
	narrow := make([]float32, len(values))
	for i, v := range values {
		narrow[i] = float32(v)
	}
	return graph.Write(g, narrow, len(values))
}
