package lower

import (
	"maps"
	"slices"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// hold returns assignments that come before a call, if it may change the index of one of its own out arguments. They
// put that index in a variable, and before it the operands to its left. NVIDIA's compiler would compute even a pinned one twice.
func (l *lowerer) hold(call *tree.Expr) (assignments []*tree.Expr) {
	all, targets, last := l.changesIn(call), call.Targets(), -1
	changing := func(e **tree.Expr) bool { return all.mayReach(*e) }
	for i, arg := range call.Args {
		if slices.Contains(targets, arg) && slices.ContainsFunc(indicesOf(&arg), changing) {
			last = i
		}
	}
	var operands []**tree.Expr
	for i, arg := range call.Args[:last+1] {
		if slices.Contains(targets, arg) {
			operands = append(operands, indicesOf(&call.Args[i])...)
		} else {
			operands = append(operands, &call.Args[i])
		}
	}
	operands = slices.DeleteFunc(operands, func(e **tree.Expr) bool { return !changing(e) })
	// A struct or an array stays where it is, which is right only if no side effect of these operands concerns it.
	whole, early := func(e **tree.Expr) bool { return !(*e).Type.Basic() }, changes{}
	for _, e := range operands {
		maps.Copy(early, l.changesIn(*e))
	}
	if slices.ContainsFunc(operands, func(e **tree.Expr) bool { return whole(e) && early.mayReach(*e) }) {
		return nil
	}
	for _, e := range slices.DeleteFunc(operands, whole) {
		v := l.holder((*e).Type)
		assignments, *e = append(assignments, &tree.Expr{Op: tree.Assign, Text: "=", Args: []*tree.Expr{v, *e}, Type: v.Type}), v
	}
	return assignments
}

// mayReach is reach where a function of the user's may read anything.
func (c changes) mayReach(e *tree.Expr) bool {
	return c.reach(e) || len(c) > 0 && e.Has(func(e *tree.Expr) bool { return e.Func != nil && !e.Func.BuiltIn })
}

// holder returns a new global variable of a basic type.
func (l *lowerer) holder(t types.Type) *tree.Expr {
	v := &tree.Expr{Op: tree.Name, Text: l.Scope.Name(generated("held%d", len(l.held))), Type: t}
	s := declared(v.Text, t)
	if l.ES && t.Scalar != types.Bool { // it comes before the shader's own default
		s.Decl.Qualifiers = []tree.Qualifier{{Word: "highp"}}
	}
	l.held = append(l.held, s)
	return v
}
