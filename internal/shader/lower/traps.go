package lower

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// avoidTraps rewrites the legal code that some driver gets wrong, dies on or stalls on.
func (l *lowerer) avoidTraps(s *tree.Stmt) *tree.Stmt {
	l.changed, l.names = map[*tree.Func]changes{}, countNames(s)
	s = l.bounds(s, analysis.FindSigns(l.Live), nil).MapExprs(l.order)
	s.List = append(l.held, s.List...)
	return l.endless(l.continues(l.selectors(s.MapExprs(l.divisions).MapExprs(swizzleIndices)), nil))
}

// zero returns a 0 that no driver's compiler can see through.
func (l *lowerer) zero() *tree.Expr {
	l.Zero = true
	return name(generated("zero"))
}

// bounds hides each bound of a loop that may be a negation or a magnitude. NVIDIA's compiler loses that
// operation as it unrolls the loop, which then takes too few turns or never ends. Writes counts those
// of the innermost loop around s, and is nil outside one.
func (l *lowerer) bounds(s *tree.Stmt, signs analysis.Signs, writes map[*tree.Var]int) *tree.Stmt {
	if s.IsLoop() {
		writes = map[*tree.Var]int{}
		analysis.CountWrites(s, writes)
	}
	varies := func(e *tree.Expr) bool {
		return e.Has(func(e *tree.Expr) bool { return e.Var != nil && writes[e.Var] > 0 })
	}
	var hide func(*tree.Expr) *tree.Expr
	hide = func(e *tree.Expr) *tree.Expr {
		e = e.Map(hide)
		if e.Op != tree.Binary || e.Type != types.Bool.Type() {
			return e
		}
		for i, bound := range e.Args {
			if t := bound.Type; t.IsScalar() && t.Scalar.Integer() && !bound.Const && signs.Changed(bound) && !varies(bound) && varies(e.Args[1-i]) {
				e.Args[i] = operation(tree.Binary, "^", bound, construct(t, l.zero()))
				e.Args[i].Type = t
			}
		}
		return e
	}
	leaves := s.IsLoop()
	if s.Kind == tree.If && writes != nil {
		s.Walk(func(s *tree.Stmt) { leaves = leaves || s.Kind == tree.Break || s.Kind == tree.Return })
	}
	if s = s.MapStmts(func(s *tree.Stmt) *tree.Stmt { return l.bounds(s, signs, writes) }); leaves && s.X != nil {
		s.X = hide(s.X)
	}
	return s
}

// divisions keeps Mesa's compiler from dividing the least int by -1, which kills the process. It
// would do so for any operands that it can work out, so a divisor of -1 is hidden from it.
func (l *lowerer) divisions(e *tree.Expr) *tree.Expr {
	e = e.Map(l.divisions)
	if op := e.Operator(); op != "/" && op != "%" || !e.Type.Basic() || e.Type.Scalar != types.Int {
		return e
	}
	x, y := e.Args[0], e.Args[1]
	switch {
	case x.Value != nil && !slices.Contains(x.Value, math.MinInt32), y.Value != nil && !slices.Contains(y.Value, -1):
	case e.Value != nil:
		return folded(e)
	case !e.Const && y.Type.Known():
		for _, t := range []types.Type{types.Int.Type(), y.Type} {
			if !slices.Contains(l.Divisors, t) {
				l.Divisors = append(l.Divisors, t)
			}
		}
		l.Zero, e.Args[1] = true, call(y.Type, "divisor", y)
	}
	return e
}

// comparisons hides the outcome of each that orders floats. Mesa would otherwise make !(a < b) into a >= b, a choice into
// max, and a <= a into true, which are all wrong for a NaN.
func (l *lowerer) comparisons(e *tree.Expr) *tree.Expr {
	e = e.Map(l.comparisons)
	if e.Op != tree.Binary || e.Const || !slices.Contains([]string{"<", ">", "<=", ">="}, e.Text) || !e.Args[0].Type.Known() || !e.Args[0].Type.Scalar.Floating() {
		return e
	}
	if t := e.Args[0].Type; len(e.Text) == 2 {
		if l.Zero = true; !slices.Contains(l.Compared, t) {
			l.Compared = append(l.Compared, t)
		}
		return call(e.Type, map[string]string{"<=": "atMost", ">=": "atLeast"}[e.Text], e.Args...)
	}
	hidden := operation(tree.Binary, "^^", e, operation(tree.Binary, "!=", l.zero(), number(0)))
	hidden.Type = e.Type
	return hidden
}

// swizzleIndices turns v.zx[i] into v[ivec2(2, 0)[i]]. NVIDIA's compiler may fail on a write to the first.
func swizzleIndices(e *tree.Expr) *tree.Expr {
	for e = e.Map(swizzleIndices); e.Op == tree.Index && e.Args[0].Op == tree.Swizzle && !e.Const; {
		swizzle := e.Args[0]
		if !swizzle.Type.Known() || swizzle.Args[0].Type.IsScalar() {
			break
		}
		var components tree.Value
		for _, c := range tree.Components(swizzle.Text) {
			components = append(components, float64(c))
		}
		index := operation(tree.Index, "", literal(swizzle.Type.With(types.Int), components), e.Args[1])
		index.Type = types.Int.Type()
		e.Args = []*tree.Expr{swizzle.Args[0], index}
	}
	return e
}

// selectors computes a switch's value before it, if that has side effects. NVIDIA's compiler may
// otherwise fail, or give a wrong result.
func (l *lowerer) selectors(s *tree.Stmt) *tree.Stmt {
	s = s.MapStmts(l.selectors)
	if s.Kind != tree.Switch || !s.X.Type.Known() || !s.X.Has(func(e *tree.Expr) bool { return e.Targets() != nil || e.Func != nil && !e.Func.BuiltIn }) {
		return s
	}
	l.flags++
	value := variable(generated("choice%d", l.flags), s.X)
	s.X = name(value.Decl.Names[0].Name)
	return sequence(value, s)
}

// continues turns each continue in a switch into a flag and breaks, since Mesa loses one that lies
// in two. Flag is that of the switches around s within the innermost loop, or nil.
func (l *lowerer) continues(s *tree.Stmt, flag *tree.Expr) *tree.Stmt {
	inner := flag
	switch {
	case s.IsLoop():
		inner = nil
	case s.Kind == tree.Continue && flag != nil:
		return sequence(assign(flag, literal(types.Bool.Type(), tree.Value{1})), &tree.Stmt{Kind: tree.Break})
	case s.Kind == tree.Switch && analysis.Continues(s):
		before, leave := sequence(), tree.Break
		if flag == nil {
			l.flags++
			inner, leave = name(generated("skip%d", l.flags)), tree.Continue
			before = variable(inner.Text, literal(types.Bool.Type(), tree.Value{0}))
		}
		s = s.MapStmts(func(s *tree.Stmt) *tree.Stmt { return l.continues(s, inner) })
		return sequence(before, s, &tree.Stmt{Kind: tree.If, X: inner, Body: block(&tree.Stmt{Kind: leave})})
	}
	return s.MapStmts(func(s *tree.Stmt) *tree.Stmt { return l.continues(s, inner) })
}

// endless hides the condition of a loop that is plainly endless. After such a loop the driver would
// drop the check of its loop limit as unreachable.
func (l *lowerer) endless(s *tree.Stmt) *tree.Stmt {
	if s = s.MapStmts(l.endless); l.LoopLimit && s.IsLoop() && (s.X == nil || s.X.Value != nil && s.X.Value[0] != 0) {
		s.X = operation(tree.Binary, "==", l.zero(), number(0))
	}
	return s
}
