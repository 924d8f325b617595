package analysis

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
)

// Signs knows which integers a compiler may simplify to the negation or the magnitude of another.
type Signs struct {
	vars  map[*tree.Var]bool
	funcs map[*tree.Func]bool
}

// FindSigns follows such integers through variables, arguments and results, in whatever order they run.
func FindSigns(live *Live) Signs {
	s := Signs{map[*tree.Var]bool{}, map[*tree.Func]bool{}}
	// An edge leads from what a value is made of to what takes that value. The nil source is a change of sign.
	type node struct {
		v *tree.Var
		f *tree.Func
	}
	edges := map[node][]node{}
	flow := func(value *tree.Expr, to node) {
		sources(value, func(v *tree.Var, f *tree.Func) { edges[node{v, f}] = append(edges[node{v, f}], to) })
	}
	follow := func(body *tree.Stmt, f *tree.Func) {
		body.Walk(func(s *tree.Stmt) {
			if s.Kind == tree.Return && s.X != nil {
				flow(s.X, node{f: f})
			}
			if s.Kind == tree.Declaration {
				for _, d := range s.Decl.Names {
					if d.Init != nil {
						flow(d.Init, node{v: d.Var})
					}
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
			flow(e, node{v: e.Args[0].Root().Var})
		case e.Func != nil && !e.Func.BuiltIn:
			for i, p := range e.Func.Params {
				if flow(e.Args[i], node{v: p}); p.Access&tree.Out != 0 {
					edges[node{v: p}] = append(edges[node{v: p}], node{v: e.Args[i].Root().Var})
				}
			}
		}
	})
	for open := []node{{}}; len(open) > 0; open = open[1:] {
		for _, n := range edges[open[0]] {
			if n.v != nil && !s.vars[n.v] {
				s.vars[n.v], open = true, append(open, n)
			} else if n.f != nil && !s.funcs[n.f] {
				s.funcs[n.f], open = true, append(open, n)
			}
		}
	}
	return s
}

// Changed reports whether e may come down to a change of sign.
func (s Signs) Changed(e *tree.Expr) (changed bool) {
	sources(e, func(v *tree.Var, f *tree.Func) { changed = changed || v == nil && f == nil || s.vars[v] || s.funcs[f] })
	return changed
}

// sources calls visit for each variable and function that e may simplify to, and with neither for a change of sign.
func sources(e *tree.Expr, visit func(*tree.Var, *tree.Func)) {
	op := e.Operator()
	switch {
	case e.Type.Basic() && !e.Type.Scalar.Integer(), op == "&", op == "%", e.Op == tree.Access:
	case e.Const:
		if slices.ContainsFunc(e.Value, func(x float64) bool { return x < 0 || x >= 1<<31 }) {
			visit(nil, nil)
		}
	case e.Op == tree.Name:
		if e.Var != nil {
			visit(e.Var, nil)
		}
	case e.Op == tree.Unary && e.Text != "+", op == "-" && !e.Args[1].Const, e.Op == tree.Call && e.Text == "abs":
		visit(nil, nil)
	case e.Op == tree.Call:
		if e.Func != nil && !e.Func.BuiltIn {
			visit(nil, e.Func)
		}
	case e.Op == tree.Assign && op == "":
		sources(e.Args[1], visit)
	case e.Op == tree.Index:
		sources(e.Args[0], visit)
	default:
		for _, arg := range e.Args {
			sources(arg, visit)
		}
	}
}
