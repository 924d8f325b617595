package array

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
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
	inputs := make([]*value, len(names))
	for i, name := range names {
		inputs[i], _ = engine.SourceOf(vars[name]).(*value)
	}
	return build[T]("Expr", func(s *scope, in []*node) *node {
		if len(in) > maxVars {
			s.refusef("%d arrays are given; the limit is %d", len(in), maxVars)
		}
		kinds, placeholders := make([]layout.Element, len(in)), make([]string, len(in))
		for i, n := range in {
			kinds[i], placeholders[i] = n.kind, fmt.Sprint("$", i)
		}
		f := s.userFunction(expression, layout.ElementOf[T](), names, kinds)
		f.code = rounded(layout.ElementOf[T](), "&("+strings.Join(placeholders, ", ")+")")
		if len(in) > maxImages {
			in = s.stack(in)
		}
		n := s.elementwise(layout.ElementOf[T](), f, in...)
		n.label = expression
		return n
	}, inputs...)
}

var (
	integerLibrary = strings.Fields("intDiv intRem intPow shiftLeft shiftRight")
	// pureGLSL is what an expression may name besides its operands and the integer library.
	pureGLSL = strings.Fields(`true false float double int uint bool vec2 vec3 vec4 dvec2 dvec3 dvec4 ivec2 ivec3 ivec4
		uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
		pow exp log exp2 log2 sqrt inversesqrt abs sign floor trunc round roundEven ceil fract mod min max clamp mix step
		smoothstep isnan isinf length distance dot cross normalize reflect any all fma ldexp bitCount findLSB findMSB
		bitfieldExtract bitfieldReverse floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat`)
)

// userFunction returns a formula, with no code yet, whose function computes a user's expression.
func (s *scope) userFunction(expression string, result layout.Element, names []string, kinds []layout.Element) formula {
	all := append(slices.Clone(kinds), result)
	wide := slices.Contains(all, layout.Float64) && !slices.Contains(all, layout.Float32)
	for _, name := range names {
		if !shader.IsFreeName(name) {
			s.refusef("%q cannot name an array in GLSL", name)
		}
	}
	var f formula
	// Operands get names of ours, so that none can meet a macro or a keyword.
	clean, err := shader.Expression(expression, wide, func(name string) (string, error) {
		switch i := slices.Index(names, name); {
		case i >= 0:
			return fmt.Sprint("operand", i), nil
		case slices.Contains(integerLibrary, name):
			f.needs, f.loops = []string{"integer"}, f.loops || name == "intPow"
		case !slices.Contains(pureGLSL, name):
			return "", fmt.Errorf("%s is neither one of %v nor a function of GLSL%s", name, names, fault.Suggest(name, slices.Concat(names, pureGLSL)))
		}
		return name, nil
	})
	s.must(kernel.ExpressionError(err))
	parameters := make([]string, len(kinds))
	for i, kind := range kinds {
		parameters[i] = fmt.Sprint(glslType(kind), " operand", i)
	}
	f.function = fmt.Sprintf("%s &(%s) { return %[1]s(%[3]s); }\n", glslType(result), strings.Join(parameters, ", "), clean)
	return f
}

// stack returns stand-ins for more arrays than a kernel can read, as parts of one array for each type.
func (s *scope) stack(in []*node) []*node {
	h, out := s.common(in), slices.Clone(in)
	for kind := range layout.Uint32 + 1 {
		var parts []*node
		var places []int
		for i, n := range in {
			if n.kind == kind && (n.formula == nil || !n.formula.uniform) {
				whole := s.derive(kind, h, formula{code: "$0", operands: []*node{s.spread(n, h)}})
				parts, places = append(parts, whole), append(places, i)
			}
		}
		if len(parts) == 0 {
			continue
		}
		all := s.concat(parts, false)
		for part, i := range places {
			out[i] = s.crop(all, part*h.columns, 0, h)
		}
	}
	return out
}
