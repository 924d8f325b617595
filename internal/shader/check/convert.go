package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// convert returns e as a value of type t, or reports that what it stands for must be one.
func (c *checker) convert(e *tree.Expr, t types.Type, what string) *tree.Expr {
	switch {
	case e.Type == t || !e.Type.Known() || !t.Known():
		return e
	case e.Type.Widens(t):
		return c.converted(e, t.Scalar)
	case e.Type.With(types.Float) == t && c.narrows(e):
		return c.retype(e, types.Float)
	}
	c.errorf(e.Start(), "%s must be %v, not %v%s", what, t, e.Type, conversionHint(e.Type, t))
	e.Type, e.Const, e.Value = types.Type{}, false, nil
	return e
}

func conversionHint(from, to types.Type) string {
	if from.Basic() && to.Basic() && (from.IsScalar() || from.With(to.Scalar) == to) {
		return fmt.Sprintf("; convert it with %v(...)", to)
	}
	return ""
}

// converted returns e, which has a basic type, with s for its scalar.
func (c *checker) converted(e *tree.Expr, s types.Scalar) *tree.Expr {
	if e.Type.Scalar == s {
		return e
	}
	return c.typed(&tree.Expr{Position: e.Position, Op: tree.Convert, Args: []*tree.Expr{e}}, e.Type.With(s))
}

// Two kinds of literal have no fixed precision. A float64 from Go is a double in a kernel that has
// doubles, but becomes a float where a double cannot go. A literal with no suffix is a float, but
// becomes a double in the initial value of a uniform of doubles, like the same number from Go.
// The arithmetic on them changes with them.

// narrows reports whether e is a double only because of a float64 from Go.
func (c *checker) narrows(e *tree.Expr) bool {
	return e.Type.Scalar == types.Double && c.retypes(e, types.Float, func(literal *tree.Expr) bool { return literal.Wide })
}

// widen returns a constant whose floats are doubles from the start, where it would convert them to doubles.
func (c *checker) widen(e *tree.Expr) *tree.Expr {
	if !e.Const || len(e.Args) == 0 || e.Op == tree.Length {
		return e
	}
	plain := func(literal *tree.Expr) bool { return !strings.ContainsAny(literal.Text, "fF") }
	converts := (e.Op == tree.Convert || e.Op == tree.Construct) && e.Type.Basic() && e.Type.Scalar == types.Double
	for i, arg := range e.Args {
		if e.Args[i] = c.widen(arg); converts && arg.Type.Scalar == types.Float && c.retypes(arg, types.Double, plain) {
			e.Args[i] = c.retype(arg, types.Double)
		}
	}
	if e.Op == tree.Convert && e.Args[0].Type == e.Type {
		return e.Args[0]
	}
	return c.typed(e, e.Type)
}

// retypes reports whether the float or double e could be computed in the other precision, to, if
// the literals that pass the test were of that.
func (c *checker) retypes(e *tree.Expr, to types.Scalar, test func(literal *tree.Expr) bool) bool {
	switch e.Op {
	case tree.Literal:
		return test(e)
	case tree.Convert:
		return true
	case tree.Call:
		if e.Func != nil && (!e.Func.BuiltIn || e.Targets() != nil || c.counterpart(e, to) == nil) {
			return false
		}
	case tree.Unary, tree.Binary, tree.Choice, tree.Swizzle, tree.Index:
	default:
		return false
	}
	return !slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool {
		return arg.Type.Scalar == e.Type.Scalar && (!arg.Type.Basic() || !c.retypes(arg, to, test))
	})
}

// counterpart returns the overload of the built-in call e that has the scalar to in place of e's own, or nil.
func (c *checker) counterpart(e *tree.Expr, to types.Scalar) *tree.Func {
	for _, f := range c.candidates(e.Text, true) {
		if f.Result == e.Type.With(to) && slices.EqualFunc(f.Params, e.Args, func(p *tree.Var, arg *tree.Expr) bool {
			return arg.Type.Scalar == e.Type.Scalar && p.Type == arg.Type.With(to) || arg.Type.Scalar != e.Type.Scalar && p.Type == arg.Type
		}) {
			return f
		}
	}
	return nil
}

// retype changes an expression for which retypes holds.
func (c *checker) retype(e *tree.Expr, to types.Scalar) *tree.Expr {
	switch {
	case e.Op == tree.Literal:
		c.floating(e, to)
		return e
	case e.Op == tree.Convert:
		return c.converted(e.Args[0], to)
	case e.Func != nil:
		e.Func = c.counterpart(e, to)
	}
	for i, arg := range e.Args {
		if arg.Type.Scalar == e.Type.Scalar {
			e.Args[i] = c.retype(arg, to)
		}
	}
	if !e.Const {
		e.Type.Scalar = to
		return e
	}
	return c.typed(e, e.Type.With(to))
}
