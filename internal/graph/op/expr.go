package op

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

var (
	integerLibrary = strings.Fields("intDiv intRem intPow shiftLeft shiftRight")
	// pureGLSL is what an expression may name besides its operands and the integer library.
	pureGLSL = strings.Fields(`true false float double int uint bool vec2 vec3 vec4 dvec2 dvec3 dvec4 ivec2 ivec3 ivec4
		uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
		pow exp log exp2 log2 sqrt inversesqrt abs sign floor trunc round roundEven ceil fract mod min max clamp mix step
		smoothstep isnan isinf length distance dot cross normalize reflect any all fma ldexp bitCount findLSB findMSB
		bitfieldExtract bitfieldReverse floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat`)
)

// UserFunction returns the function that computes a user's expression, and whether that is a comparison or other truth value.
func UserFunction(g *graph.Graph, expression string, result layout.Element, names []string, kinds []layout.Element) (f *graph.Function, truth bool) {
	all := append(slices.Clone(kinds), result)
	wide := slices.Contains(all, layout.Float64) && !slices.Contains(all, layout.Float32)
	for _, name := range names {
		if !shader.IsFreeName(name) {
			g.Refusef("%q cannot name an array in GLSL", name)
		}
	}
	f = &graph.Function{}
	// Operands get names of ours, so that none can meet a macro or a keyword.
	clean, truth, err := shader.Expression(expression, wide, func(name string) (string, error) {
		f.Work += 2
		switch i := slices.Index(names, name); {
		case i >= 0:
			return fmt.Sprint("operand", i), nil
		case slices.Contains(integerLibrary, name):
			f.File, f.Loops = "integer", f.Loops || name == "intPow"
		case !slices.Contains(pureGLSL, name):
			return "", fmt.Errorf("%s is neither one of %v nor a function of GLSL%s", name, names, fault.Suggest(name, slices.Concat(names, pureGLSL)))
		}
		return name, nil
	})
	g.Must(kernel.ExpressionError(err))
	parameters := make([]string, len(kinds))
	for i, kind := range kinds {
		parameters[i] = fmt.Sprint(graph.GLSLType(kind), " operand", i)
	}
	rest := fmt.Sprintf("(%s) { return %s(%s); }\n", strings.Join(parameters, ", "), graph.GLSLType(result), clean)
	f.Name = fmt.Sprintf("expression%.8x", sha256.Sum256([]byte(rest)))
	f.Source = graph.GLSLType(result) + " " + f.Name + rest
	return f, truth
}

// Expr applies a user's expression to some named nodes.
func Expr(expression string, result layout.Element, names []string, operands []*node) *node {
	f, truth := UserFunction(operands[0].Graph, expression, result, names, graph.KindsOf(operands))
	var n *node
	if len(operands) > graph.MaxImages {
		n = graph.Apply(f, result, stacked(operands)...).Keep()
	} else {
		n = graph.Apply(f, result, operands...)
	}
	n.Title, n.Mask = expression, truth && result == layout.Uint8
	return n
}

// stacked returns stand-ins for more nodes than a kernel can read, as parts of one for each type. Each row starts a quad, so that a read is one fetch.
func stacked(in []*node) []*node {
	h, out := graph.Common(in...), slices.Clone(in)
	columns := max(1, h.Columns())
	rows := h.Size() / columns
	for kind := range layout.Uint32 + 1 {
		var parts []*node
		var places []int
		for i, n := range in {
			if n.Kind == kind && !n.IsConstant() {
				parts, places = append(parts, n.Broadcast(h).Reshape(rows, columns)), append(places, i)
			}
		}
		if len(parts) == 0 {
			continue
		}
		all := Concat(0, parts...).Extend(1, 0, 4*graph.Blocks(columns, 4), graph.Arbitrary).Keep()
		for part, i := range places {
			out[i] = all.Slice(0, part*rows, (part+1)*rows).Slice(1, 0, columns).Reshape(h...)
		}
	}
	return out
}
