package analysis

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
)

// Signs holds the variables and functions whose integers a compiler may simplify to the negation or
// the magnitude of another.
type Signs map[origin]bool

// origin is a variable, a function's result or, with neither, a change of sign.
type origin struct {
	v *tree.Var
	f *tree.Func
}

// FindSigns follows such integers through variables, arguments and results, in whatever order they run.
func FindSigns(live *Live) Signs {
	signs, takers := Signs{{}: true}, findTakers(live)
	for open := []origin{{}}; len(open) > 0; open = open[1:] {
		for _, taker := range takers[open[0]] {
			if !signs[taker] {
				signs[taker], open = true, append(open, taker)
			}
		}
	}
	return signs
}

// findTakers lists, for each origin, those that take their value from it.
func findTakers(live *Live) map[origin][]origin {
	takers := map[origin][]origin{}
	flow := func(value *tree.Expr, to origin) {
		if value != nil && to != (origin{}) {
			origins(value, func(from origin) { takers[from] = append(takers[from], to) })
		}
	}
	follow := func(body *tree.Stmt, f *tree.Func) {
		body.Walk(func(s *tree.Stmt) {
			switch s.Kind {
			case tree.Return:
				flow(s.X, origin{f: f})
			case tree.Declaration:
				for _, d := range s.Decl.Names {
					flow(d.Init, origin{v: d.Var})
				}
			}
		})
	}
	for _, global := range live.Globals {
		follow(global, nil)
	}
	for _, f := range live.Funcs {
		follow(f.Body, f)
	}
	live.WalkExprs(func(e *tree.Expr) {
		switch {
		case e.Op == tree.Assign:
			flow(e, origin{v: e.Args[0].Root().Var})
		case e.Func != nil && !e.Func.BuiltIn:
			for i, p := range e.Func.Params {
				if flow(e.Args[i], origin{v: p}); p.Access&tree.Out != 0 {
					flow(&tree.Expr{Op: tree.Name, Var: p, Type: p.Type}, origin{v: e.Args[i].Root().Var})
				}
			}
		}
	})
	return takers
}

// Changed reports whether e may come down to a change of sign.
func (s Signs) Changed(e *tree.Expr) (changed bool) {
	origins(e, func(o origin) { changed = changed || s[o] })
	return changed
}

// origins calls visit for each origin that e may simplify to.
func origins(e *tree.Expr, visit func(origin)) {
	op := e.Operator()
	switch {
	case e.Type.Basic() && !e.Type.Scalar.Integer(), op == "&", op == "%", e.Op == tree.Access:
	case e.Const:
		if slices.ContainsFunc(e.Value, func(x float64) bool { return x < 0 || x >= 1<<31 }) {
			visit(origin{})
		}
	case e.Op == tree.Name:
		if e.Var != nil {
			visit(origin{v: e.Var})
		}
	case e.Op == tree.Unary && e.Text != "+", op == "-" && !e.Args[1].Const, e.Op == tree.Call && e.Text == "abs":
		visit(origin{})
	case e.Op == tree.Call:
		if e.Func != nil && !e.Func.BuiltIn {
			visit(origin{f: e.Func})
		}
	case e.Op == tree.Assign && op == "":
		origins(e.Args[1], visit)
	case e.Op == tree.Index:
		origins(e.Args[0], visit)
	default:
		for _, arg := range e.Args {
			origins(arg, visit)
		}
	}
}
