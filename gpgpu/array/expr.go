package array

import (
	"maps"
	"slices"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Operand is an Array of any element type.
type Operand interface{ engine.HasSource }

// Vars names the operands of an expression. For a scalar that may change, use [Fill] with no shape.
type Vars map[string]Operand

// maxVars keeps an expression's function within what drivers accept.
const maxVars = 200

// Expr applies a GLSL expression, such as "a + b + 1", to the elements of up to 200 arrays. It fuses
// like the built-in operations.
//
// Each name has its array's type: float, double, int or uint. Operators and functions keep their GLSL
// meaning, and those of <integer.glsl> are there too. The result is converted as by GLSL's constructor
// of T. Where all floats involved are float64, so are the constants. A fault in the expression is a
// *gpgpu.CompileError, which may come only when the result is computed.
func Expr[T Number](expression string, vars Vars) Array[T] {
	names := slices.Sorted(maps.Keys(vars))
	inputs := make([]engine.HasSource, len(names))
	for i, name := range names {
		inputs[i] = vars[name]
	}
	return build[T]("Expr", func(in []*node) *node {
		if len(in) > maxVars {
			in[0].Graph.Refusef("%d arrays are given; the limit is %d", len(in), maxVars)
		}
		return op.Expr(expression, layout.ElementOf[T](), names, in)
	}, inputs...)
}
