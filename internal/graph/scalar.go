package graph

import (
	"math"

	"github.com/texel/texel/internal/graph/index"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Scalar is a uniform's value.
type Scalar struct {
	Type  shader.Scalar
	Value float64 // which holds every element exactly
}

// ScalarOf returns an element as a Scalar.
func ScalarOf(kind layout.Element, v float64) Scalar { return Scalar{shader.ScalarFor(kind), v} }

// Ints returns a Scalar for each value.
func Ints(values ...int) []Scalar {
	scalars := make([]Scalar, len(values))
	for i, v := range values {
		scalars[i] = Scalar{shader.Int, float64(v)}
	}
	return scalars
}

// Divisor returns the last two arguments of divided, in base.glsl.
func (g *Graph) Divisor(d int) []Scalar { return Ints(index.Divisor(d, g.multiplies())) }

// Squares returns the uniforms of squares.glsl, for so many quads in rows of the given length. A card keeps texels in small
// squares: along one row of them it reads at half speed, and writes slower still.
func (g *Graph) Squares(quads, row int) []Scalar {
	return append(Ints(quads-quads%(4*row), row), g.Divisor(row)...)
}

func (g *Graph) multiplies() bool { return g.Device.Caps.Dialect().Version >= 400 }

func (c Scalar) encode(words []uint32) {
	switch c.Type {
	case shader.Float:
		words[0] = math.Float32bits(float32(c.Value))
	case shader.Double:
		bits := math.Float64bits(c.Value)
		words[0], words[1] = uint32(bits), uint32(bits>>32)
	default:
		words[0] = uint32(int64(c.Value))
	}
}
