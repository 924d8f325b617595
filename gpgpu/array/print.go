package array

import (
	"context"

	"github.com/texel/texel/internal/format/arraytext"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// String computes a and returns it as NumPy prints it. Of more than 1000 elements it shows the ends of each axis, and only
// those leave the device. An array that carries an error shows that.
func (a Array[T]) String() string {
	var text string
	if err := a.use("String", func(n *node) { text = arraytext.Join(n.Shape, shown[T](n, arraytext.Plain)) }); err != nil {
		return "<" + err.Error() + ">"
	}
	return text
}

// String is as for an Array.
func (z Complex[T]) String() string {
	var text string
	if err := graph.Do(context.Background(), nil, "String", []*graph.Value{graph.ValueOf(z.Re), graph.ValueOf(z.Im)}, func(in []*node) {
		z := complexOf(in)
		text = arraytext.Join(z.Re.Shape, arraytext.Complex(shown[T](z.Re, arraytext.Plain), shown[T](z.Im, arraytext.Signed)))
	}); err != nil {
		return "<" + err.Error() + ">"
	}
	return text
}

// String is as for an Array.
func (h Half) String() string { return h.Float32().String() }

// shown returns the text of each element of n that is printed.
func shown[T Number](n *node, style arraytext.Style) []string {
	var elements []T
	switch places := arraytext.Places(n.Shape); {
	case len(places) == n.Size():
		elements = graph.Read[T](n)
	case n.Kind == layout.Float64 && !n.Graph.Device.Caps.Doubles: // no kernel can pick from those
		all := graph.Read[T](n)
		for _, place := range places {
			elements = append(elements, all[place])
		}
	default:
		elements = graph.Read[T](op.Take(n.Flat(), 0, graph.Write(n.Graph, places, len(places))))
	}
	numbers := make([]float64, len(elements))
	for i, v := range elements {
		numbers[i] = float64(v)
	}
	switch {
	case n.Mask:
		return arraytext.Truths(numbers)
	case !n.Floating():
		return arraytext.Integers(numbers)
	}
	return arraytext.Floats(numbers, 8*n.Kind.Bytes(), style)
}
