package array

import (
	"fmt"
	"io"

	"github.com/texel/texel/internal/engine"

	"github.com/texel/texel/internal/format/arraytext"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// String computes a and returns it as NumPy prints it. Of more than 1000 elements it shows the ends of each axis, and only
// those leave the device. An array that carries an error shows that.
func (a Array[T]) String() string {
	return printed(a, func(n *node) []string { return words(n, shown[T](n), arraytext.Plain) })
}

// Format is String for %v and %s. Any other verb, such as %.2f, applies to each element.
func (a Array[T]) Format(state fmt.State, verb rune) {
	if verb == 'v' || verb == 's' {
		_, _ = io.WriteString(state, a.String()) // fmt keeps the error
		return
	}
	_, _ = io.WriteString(state, printed(a, func(n *node) (all []string) {
		for _, v := range shown[T](n) {
			all = append(all, fmt.Sprintf(fmt.FormatString(state, verb), v))
		}
		return arraytext.Aligned(all)
	}))
}

// String is as for an Array.
func (z Complex[T]) String() string {
	return printedAll(func(in []*node) []string {
		z := complexOf(in)
		return arraytext.Complex(words(z.Re, shown[T](z.Re), arraytext.Plain), words(z.Im, shown[T](z.Im), arraytext.Signed))
	}, z.Re, z.Im)
}

// String is as for an Array.
func (h Half) String() string {
	return printed(h, func(n *node) []string {
		n = op.Convert(n, layout.Float32)
		return words(n, shown[float32](n), arraytext.Plain)
	})
}

func printed(a engine.HasSource, f func(n *node) []string) string {
	return printedAll(func(in []*node) []string { return f(in[0]) }, a)
}

// printedAll sets out the words that f makes for the shape of the first array.
func printedAll(f func(in []*node) []string, arrays ...engine.HasSource) (text string) {
	if err := do("String", arrays, func(in []*node) { text = arraytext.Join(in[0].Shape, f(in)) }); err != nil {
		return "<" + err.Error() + ">"
	}
	return text
}

// shown returns the elements of n that are printed.
func shown[T Number](n *node) (elements []T) {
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
	return elements
}

func words[T Number](n *node, elements []T, style arraytext.Style) []string {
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
