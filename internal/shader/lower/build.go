package lower

import (
	"math"
	"slices"
	"strconv"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

func name(text string) *tree.Expr { return &tree.Expr{Op: tree.Name, Text: text} }

func operation(op tree.Op, text string, args ...*tree.Expr) *tree.Expr {
	return &tree.Expr{Op: op, Text: text, Args: args}
}

// call returns a call of a generated function whose result has type t.
func call(t types.Type, function string, args ...*tree.Expr) *tree.Expr {
	return &tree.Expr{Op: tree.Call, Text: generated("%s", function), Args: args, Type: t}
}

func construct(t types.Type, args ...*tree.Expr) *tree.Expr {
	return &tree.Expr{Op: tree.Construct, Text: t.String(), Args: args, Type: t}
}

func number(n int) *tree.Expr { return literal(types.Int.Type(), tree.Value{float64(n)}) }

// literal writes a constant scalar or vector of integers or bools.
func literal(t types.Type, v tree.Value) *tree.Expr {
	e := &tree.Expr{Text: strconv.Itoa(int(v[0]))}
	switch {
	case !t.IsScalar():
		e = construct(t)
		for i := range v {
			e.Args = append(e.Args, literal(t.Elem(), v[i:i+1]))
		}
		if slices.Min(v) == slices.Max(v) {
			e.Args = e.Args[:1]
		}
	case t.Scalar == types.Bool:
		e.Text = strconv.FormatBool(v[0] != 0)
	case t.Scalar == types.Uint:
		e.Text += "u"
	case v[0] == math.MinInt32:
		e = operation(tree.Binary, "-", number(-math.MaxInt32), number(1))
	case v[0] < 0:
		e = operation(tree.Unary, "-", number(-int(v[0])))
	}
	e.Type, e.Const, e.Value = t, true, v
	return e
}

func sequence(list ...*tree.Stmt) *tree.Stmt { return &tree.Stmt{List: list} }
func block(list ...*tree.Stmt) *tree.Stmt    { return &tree.Stmt{Kind: tree.Block, List: list} }
func do(e *tree.Expr) *tree.Stmt             { return &tree.Stmt{Kind: tree.Expression, X: e} }

func assign(target, value *tree.Expr) *tree.Stmt {
	return do(operation(tree.Assign, "=", target, value))
}

// declared declares a generated variable of a basic type.
func declared(text string, t types.Type) *tree.Stmt {
	return &tree.Stmt{Kind: tree.Declaration, Decl: &tree.Decl{Spec: &tree.TypeSpec{Name: t.String()}, Names: []tree.Declarator{{Name: text}}}}
}

// variable is declared with an initial value.
func variable(text string, value *tree.Expr) *tree.Stmt {
	s := declared(text, value.Type)
	s.Decl.Names[0].Init = value
	return s
}
