package export

import (
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

var (
	// unlikeInHLSL are the functions that HLSL lacks or defines in another way. substitute.glsl has them.
	unlikeInHLSL = token.Set("asinh acosh atanh frexp ldexp uaddCarry usubBorrow umulExtended imulExtended")

	// narrowInESSL give a result of low precision, which the arithmetic around them would keep.
	narrowInESSL = token.Set("bitCount findLSB findMSB unpackHalf2x16")

	// roughInESSL may round their floats to 16 bits. substitute.glsl has them.
	roughInESSL = token.Set("packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8")

	// wideInHLSL are those that Shader Model 5 has for doubles. It rounds the arguments of any other to floats.
	wideInHLSL = token.Set("abs min max fma lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual")
)

// checkBuiltIn Fails if the target has nothing that means what e does.
func (p *program) checkBuiltIn(e *tree.Expr) {
	if e.Value != nil || e.File == check.BuiltInFile {
		return
	}
	p.checkType(e.Position, e.Type)
	wide := func(e *tree.Expr) bool { return e.Type.Basic() && e.Type.Scalar == shader.Double }
	switch called := e.Op == tree.Call && e.Func != nil && (e.Func.BuiltIn || e.Func.File == check.BuiltInFile); {
	case called && strings.HasPrefix(e.Text, "noise"):
		e.Unsupportedf("%s is in no language but OpenGL's; include <noise.glsl>", e.Text)
	case p.target != HLSL:
	case called && !wideInHLSL[e.Text] && (wide(e) || slices.ContainsFunc(e.Args, wide)):
		e.Unsupportedf("%s has no %s for doubles, only arithmetic, comparisons, abs, min, max and fma; convert to float if that is precise enough",
			p.target.language(), strings.TrimPrefix(e.Text, token.Prefix))
	case e.Op == tree.Access && e.Text == "lerpAt" && wide(e.Args[0]):
		e.Unsupportedf("%s has no floor for doubles, which lerpAt needs for this position; give it as floats", p.target.language())
	}
}

// checkType Fails if the target cannot compute with a type.
func (p *program) checkType(at token.Position, t shader.Type) {
	if p.target == HLSL && t.Base().IsMatrix() && t.Scalar == shader.Double {
		at.Unsupportedf("%s multiplies no matrices of doubles, so it cannot have a %v; use vectors", p.target.language(), t.Base())
	}
}

// substitute is a form of a function that the shader defines in place of GLSL's.
type substitute struct {
	Name string
	Type shader.Type // of the first parameter
}

// As returns the type of the first parameter with another scalar, by its name.
func (s substitute) As(scalar string) shader.Type {
	return s.Type.With(map[string]shader.Scalar{"float": shader.Float, "int": shader.Int, "uint": shader.Uint}[scalar])
}

// define makes the shader have a form of a function in substitute.glsl, and returns its name.
func (p *program) define(name string, t shader.Type) string {
	if s := (substitute{name, t}); !slices.Contains(p.Substitutes, s) {
		p.Substitutes = append(p.Substitutes, s)
	}
	return token.Prefix + name
}

// substitute returns a call of a built-in function in a form that has its meaning in the target.
func (p *program) substitute(call *tree.Expr) *tree.Expr {
	switch {
	case call.Const:
	case p.target == ESSL && narrowInESSL[call.Text]:
		return &tree.Expr{Op: tree.Call, Text: p.define("highp", call.Type), Args: []*tree.Expr{call}}
	case p.target == HLSL && (call.Text == "min" || call.Text == "max") && call.Type.Scalar == shader.Double:
		call.Args[1] = &tree.Expr{Op: tree.Construct, Text: call.Type.String(), Args: []*tree.Expr{call.Args[1]}}
		call.Text = p.define(call.Text, call.Type) // glslang reads HLSL's own as those of floats
	case p.target == HLSL && unlikeInHLSL[call.Text], p.target == ESSL && roughInESSL[call.Text]:
		first := call.Func.Params[0].Type
		if call.Text == "imulExtended" {
			p.define("umulExtended", first.With(shader.Uint))
		}
		call.Text = p.define(call.Text, first)
	}
	return call
}
