package lower

import (
	"slices"

	"github.com/texel/texel/internal/shader/constant"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// Site is a place in the source that a probe can report. Generated code knows it by its index.
type Site struct {
	token.Position
	Image int    // that is read or written
	Quote string // the argument of assert or trace, an operator, or the array that is indexed
}

// site records s and returns its index.
func (l *lowerer) site(s Site) *tree.Expr {
	l.Sites = append(l.Sites, s)
	return number(len(l.Sites) - 1)
}

// probe adds the checks that builtIns has not.
func (l *lowerer) probe(s *tree.Stmt) *tree.Stmt {
	if s.Kind == tree.Case || s.Kind == tree.Declaration && s.Decl.Has("uniform") {
		return s
	}
	original := s
	s = s.Map(l.probe, l.guard)
	switch {
	case s.Kind == tree.Declaration:
		for i, d := range original.Decl.Names {
			if d.Var != nil && d.Var.Constant != nil { // it must stay a constant, and is checked where it is used
				s.Decl.Names[i] = d
			}
		}
	case s.Kind == tree.Expression:
		return l.watchOutputs(s, original.X)
	case s.IsLoop() && !counted(s):
		// A faulty cell leaves its loops, which might never end.
		switch sound := call(types.Bool.Type(), "sound"); {
		case s.X == nil:
			s.X = sound
		case s.X.Op == tree.Bind:
			s.X.Args[0] = operation(tree.Binary, "&&", sound, s.X.Args[0])
		default:
			s.X = operation(tree.Binary, "&&", sound, s.X)
		}
	}
	return s
}

// counted reports whether a for loop runs from one constant to another. A compiler may unroll it,
// which spares llvmpipe's budget of turns, so a probe leaves it as it is.
func counted(loop *tree.Stmt) bool {
	if loop.Init == nil || loop.Init.Decl == nil || len(loop.Init.Decl.Names) != 1 || loop.X == nil || loop.X.Op != tree.Binary {
		return false
	}
	_, first := loop.Init.Decl.Names[0].Init.Int()
	_, last := loop.X.Args[1].Int()
	return first && last
}

// watchOutputs follows a statement by a look at each output of floats that its expression e writes to.
func (l *lowerer) watchOutputs(s *tree.Stmt, e *tree.Expr) *tree.Stmt {
	all := sequence(s)
	var seen []*tree.Var
	e.Walk(func(e *tree.Expr) {
		for _, target := range e.Targets() {
			if v := target.Root().Var; v.Storage == tree.Image && v.Type.Scalar.Floating() && !slices.Contains(seen, v) {
				wrote := operation(tree.Call, generated("wrote%d", v.Index), l.site(Site{Position: s.Position, Image: v.Index}))
				seen, all.List = append(seen, v), append(all.List, do(wrote))
			}
		}
	})
	return all
}

// guard checks the indices in e, and the operands for which an integer operator is undefined.
func (l *lowerer) guard(e *tree.Expr) *tree.Expr {
	switch {
	case e.Undefined != nil && !e.Type.IsArray():
		u := *e.Undefined
		u.Const, u.Value, u.Undefined = false, nil, nil
		u.Args = []*tree.Expr{folded(u.Args[0]), folded(u.Args[1])}
		return &tree.Expr{Op: tree.Comma, Args: []*tree.Expr{l.guardOperator(&u), e}, Type: e.Type}
	case e.Const:
		return e
	}
	e = e.Map(l.guard)
	if e.Op == tree.Index && e.Args[1].Value == nil {
		e.Args[1] = l.guardIndex(e, construct(types.Int.Type(), e.Args[1]))
	}
	if e.Operator() != "" && e.Type.Basic() && e.Type.Scalar.Integer() {
		return l.guardOperator(e)
	}
	return e
}

// guardIndex returns i, which is the index of e as an int, with a check.
func (l *lowerer) guardIndex(e, i *tree.Expr) *tree.Expr {
	x, quote := e.Args[0], e.Args[0].Type.String()
	if v := x.Root().Var; v != nil {
		quote = v.Name
	}
	l.Guards = true
	return call(types.Int.Type(), "index", l.site(Site{Position: e.Position, Quote: quote}), i, number(x.Type.Len()))
}

// guardOperator changes e, which is a copy.
func (l *lowerer) guardOperator(e *tree.Expr) *tree.Expr {
	op, x, y := e.Operator(), e.Args[0], e.Args[1]
	checked := func(function string, operand *tree.Expr) *tree.Expr {
		l.Guards = true
		return call(operand.Type, function, l.site(Site{Position: e.Position, Quote: e.Text}), operand)
	}
	function := map[string]string{"/": "nonzero", "%": "modulus", "<<": "count", ">>": "count"}[op]
	if function != "" && (y.Value == nil || slices.ContainsFunc(y.Value, func(n float64) bool { return !constant.Defined(op, 0, int64(n)) })) {
		e.Args[1] = checked(function, y)
	}
	switch {
	case op != "%" || e.Type.Scalar != types.Int || x.Value != nil && slices.Min(x.Value) >= 0:
	case e.Op == tree.Binary:
		e.Args[0] = checked("natural", x)
	default:
		reduced := checked("reduce", x)
		reduced.Args = append(reduced.Args, construct(x.Type, e.Args[1]))
		reduced.Func = &tree.Func{BuiltIn: true, Params: []*tree.Var{{Access: tree.In}, {Access: tree.InOut}, {Access: tree.In}}}
		return reduced
	}
	return e
}
