package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// changes is a set of variables that some code may write.
type changes map[*tree.Var]bool

func (c changes) reach(e *tree.Expr) bool {
	return len(c) > 0 && e.Has(func(e *tree.Expr) bool { return e.Op == tree.Name && c[e.Var] })
}

// noteChanges adds what e itself writes to c, with the globals that its function writes.
func (l *lowerer) noteChanges(c changes, e *tree.Expr) {
	for _, target := range e.Targets() {
		if v := target.Root().Var; v != nil {
			c[v] = true
		}
	}
	if e.Func == nil || e.Func.Body == nil {
		return
	}
	of, known := l.changed[e.Func]
	if !known {
		of = changes{}
		l.changed[e.Func] = of
		e.Func.Body.WalkExprs(func(e *tree.Expr) { l.noteChanges(of, e) })
		maps.DeleteFunc(of, func(v *tree.Var, _ bool) bool { return v.Storage == tree.Local || v.Storage == tree.Parameter })
	}
	maps.Copy(c, of)
}

// order keeps the operands of calls and assignments in GLSL's order, from left to right. Mesa reads an argument only after
// the side effects of those behind it, and works out the indices of an out argument again once the function has returned.
// An operand that could tell the difference is pinned, and all others stay as they are.
func (l *lowerer) order(e *tree.Expr) *tree.Expr {
	e = e.Map(l.order)
	signed := e.Op == tree.Call && (e.Func != nil || strings.HasPrefix(e.Text, token.Prefix)) // an extension's may write any argument
	if e.Const || !signed && e.Op != tree.Construct && e.Op != tree.Assign {
		return e
	}
	targets, later, returned := slices.Clone(e.Targets()), changes{}, changes{}
	if e.Op == tree.Call && targets != nil {
		l.noteChanges(returned, e)
	}
	for i, arg := range slices.Backward(e.Args) {
		switch {
		case slices.Contains(targets, arg):
			e.Args[i] = l.pinIndices(arg, later, returned)
		case !later.reach(arg):
		case arg.Type.Basic():
			e.Args[i] = l.pin(arg, construct(arg.Type, number(0)))
		case later[arg.Root().Var] && arg.Type.Known() && !hasEffects(arg):
			e.Args[i] = l.pin(arg, arg)
		default:
			e.Args[i] = l.pinIndices(arg, later)
		}
		arg.Walk(func(e *tree.Expr) { l.noteChanges(later, e) })
	}
	return e
}

// pinIndices pins each index of a place that one of the changes reaches.
func (l *lowerer) pinIndices(place *tree.Expr, by ...changes) *tree.Expr {
	if place == place.Root() {
		return place
	}
	e := *place
	e.Args = slices.Clone(e.Args)
	e.Args[0] = l.pinIndices(e.Args[0], by...)
	if e.Op == tree.Index && e.Args[1].Type.Known() && slices.ContainsFunc(by, func(c changes) bool { return c.reach(e.Args[1]) }) {
		e.Args[1] = l.pin(e.Args[1], construct(e.Args[1].Type, number(0)))
	}
	return &e
}

// pin returns a choice that always gives e. A driver computes a choice where it stands, and keeps its value.
func (l *lowerer) pin(e, never *tree.Expr) *tree.Expr {
	choice := operation(tree.Choice, "?", operation(tree.Binary, "==", l.zero(), number(0)), e, never)
	choice.Type = e.Type
	return choice
}

// hasEffects reports whether e writes anything, or calls a function that might.
func hasEffects(e *tree.Expr) bool {
	return e.Has(func(e *tree.Expr) bool { return e.Targets() != nil || e.Func != nil && !e.Func.BuiltIn })
}
