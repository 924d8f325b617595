package check

import (
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

func numeric(t types.Type) bool { return t.Basic() && t.Scalar != types.Bool }
func integer(t types.Type) bool { return t.Basic() && t.Scalar.Integer() }

// unary checks an operator with one operand.
func (c *checker) unary(e *tree.Expr) *tree.Expr {
	t := e.Args[0].Type
	fits, wanted := numeric(t), "a number"
	switch e.Text {
	case "!":
		fits, wanted = t == types.Bool.Type(), "a bool"
	case "~":
		fits, wanted = integer(t), "an integer"
	}
	if !fits {
		c.errorf(e.Position, "%s needs %s, not %v", e.Text, wanted, t)
		return e
	}
	return c.typed(e, t)
}

// common returns the scalar to which GLSL converts both of two basic types.
func common(x, y types.Type) (s types.Scalar, ok bool) {
	if x.Scalar.Widens(y.Scalar) {
		return y.Scalar, x.Basic() && y.Basic()
	}
	return x.Scalar, x.Basic() && y.Basic() && (x.Scalar == y.Scalar || y.Scalar.Widens(x.Scalar))
}

// result returns the type of a binary operator on x and y, and the scalar that both are converted
// to. If the operator does not apply, the type is unknown and the hint may say what does.
func result(op string, x, y types.Type) (t types.Type, s types.Scalar, hint string) {
	s, convertible := common(x, y)
	switch op {
	case "&&", "||", "^^":
		if x == types.Bool.Type() && y == x {
			return x, s, ""
		}
		return t, s, "; it needs two bools"
	case "==", "!=":
		if x == y && x.Opaque == "" || convertible && x.With(s) == y.With(s) {
			return types.Bool.Type(), s, ""
		}
	case "<", ">", "<=", ">=":
		if numeric(x) && numeric(y) && x.IsScalar() && y.IsScalar() {
			return types.Bool.Type(), s, ""
		}
		if numeric(x) && numeric(y) {
			hint = "; compare vectors with lessThan and its kin"
		}
	case "<<", ">>":
		if integer(x) && integer(y) && (y.IsScalar() || y.Rows == x.Rows) {
			return x, s, ""
		}
	case "%", "&", "|", "^":
		if integer(x) && integer(y) {
			return shape(op, x, y, s), s, ""
		}
		if hint = "; it needs integers"; op == "%" && numeric(x) && numeric(y) {
			hint = "; use mod for floats"
		} else if op != "%" && (x.Scalar == types.Bool) != (y.Scalar == types.Bool) {
			hint += ", and binds less tightly than a comparison, so it may need parentheses"
		}
	default:
		if numeric(x) && numeric(y) {
			return shape(op, x, y, s), s, ""
		}
	}
	return t, s, hint
}

// shape returns the type of arithmetic on x and y in the scalar s, which is unknown if their sizes do not fit.
func shape(op string, x, y types.Type, s types.Scalar) types.Type {
	x, y = x.With(s), y.With(s)
	switch {
	case x.IsScalar():
		return y
	case y.IsScalar():
		return x
	case op != "*" || !x.IsMatrix() && !y.IsMatrix():
		if x == y {
			return x
		}
	case !x.IsMatrix():
		if x.Rows == y.Rows {
			return s.Vector(y.Columns)
		}
	case x.Columns == y.Rows:
		x.Columns = y.Columns
		return x
	}
	return types.Type{}
}

func shifts(op string) bool { return op == "<<" || op == ">>" }

func (c *checker) binary(e *tree.Expr) *tree.Expr {
	x, y := e.Args[0], e.Args[1]
	t, s, hint := result(e.Text, x.Type, y.Type)
	if !t.Known() {
		c.errorf(e.Position, "%s cannot take %v and %v%s", e.Text, x.Type, y.Type, hint)
		return e
	}
	if x.Type.Basic() && !shifts(e.Text) {
		e.Args[0], e.Args[1] = c.converted(x, s), c.converted(y, s)
	}
	return c.typed(e, t)
}

func (c *checker) assign(e *tree.Expr) *tree.Expr {
	x, y := e.Args[0], e.Args[1]
	if e.Text == "=" {
		what := "the value"
		if x.Op == tree.Name {
			what = "a value for " + x.Text
		}
		e.Args[1], e.Type = c.convert(y, x.Type, what), x.Type
		return e
	}
	if x.Type.Scalar == types.Float && c.narrows(y) {
		y = c.retype(y, types.Float)
	}
	t, s, hint := result(e.Operator(), x.Type, y.Type)
	switch {
	case !t.Known():
		c.errorf(e.Position, "%s cannot take %v and %v%s", e.Text, x.Type, y.Type, hint)
	case t != x.Type:
		c.errorf(e.Position, "%s with %v gives %v, which cannot be assigned to %v%s", e.Text, y.Type, t, x.Type, conversionHint(t, x.Type))
	case shifts(e.Operator()):
		e.Type = t
	default:
		e.Args[1], e.Type = c.converted(y, s), t
	}
	return e
}

// either checks ?:.
func (c *checker) either(e *tree.Expr) *tree.Expr {
	x, y := e.Args[1], e.Args[2]
	if s, ok := common(x.Type, y.Type); ok && x.Type.With(s) == y.Type.With(s) {
		e.Args[1], e.Args[2] = c.converted(x, s), c.converted(y, s)
	} else if x.Type != y.Type {
		c.errorf(e.Position, "the two sides of ?: must have one type, not %v and %v", x.Type, y.Type)
		return e
	}
	if !c.boolean(e.Args[0]).Type.Known() {
		return e
	}
	return c.typed(e, e.Args[1].Type)
}
