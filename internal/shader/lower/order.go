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

// reach reports whether the value of e may depend on one of c.
func (c changes) reach(e *tree.Expr) bool {
	return len(c) > 0 && !e.Const && (e.Op == tree.Name && c[e.Var] || slices.ContainsFunc(e.Args, c.reach))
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

// changesIn returns all that e and its operands write.
func (l *lowerer) changesIn(e *tree.Expr) changes {
	c := changes{}
	e.Walk(func(e *tree.Expr) { l.noteChanges(c, e) })
	return c
}

// order keeps the operands of calls, assignments and indices in order, from left to right. A driver may read an argument only after
// the side effects of those behind it, and work out the indices of an out argument again once the function has returned.
// An operand that could tell the difference is held or pinned, and all others stay as they are.
func (l *lowerer) order(e *tree.Expr) *tree.Expr {
	if e.Op == tree.List && len(l.changesIn(e)) > 0 {
		e = l.constructed(e)
	}
	if e = e.Map(l.order); e.Const || !ordered(e) {
		return e
	}
	var held []*tree.Expr
	later, returned := changes{}, changes{}
	if e.Op == tree.Call && e.Targets() != nil {
		l.noteChanges(returned, e)
		held = l.hold(e)
	}
	targets := slices.Clone(e.Targets())
	for i, arg := range slices.Backward(e.Args) {
		switch {
		case e.Op == tree.Index && i == 0, slices.Contains(targets, arg):
			e.Args[i] = l.pinIndices(arg, later, returned)
		case later.reach(arg):
			e.Args[i] = l.pinValue(arg, later)
		}
		if i > 0 {
			maps.Copy(later, l.changesIn(arg))
		}
	}
	if held == nil {
		return e
	}
	return &tree.Expr{Position: e.Position, Op: tree.Comma, Text: ",", Args: append(held, e), Type: e.Type}
}

// constructed writes values in braces with constructors. NVIDIA's compiler fails on side effects in braces.
// A struct keeps them if it has no name, or one that something else may hide, and so does what it is a part of.
func (l *lowerer) constructed(e *tree.Expr) *tree.Expr {
	if e.Op != tree.List {
		return e
	}
	e = e.Map(l.constructed)
	if braces := e.Has(func(inner *tree.Expr) bool { return inner != e && inner.Op == tree.List }); !braces && e.Type.Known() && (e.Type.Struct == nil || l.names[e.Type.Struct.Name] == 1) {
		e.Op, e.Text = tree.Construct, e.Type.String()
	}
	return e
}

// countNames returns how often each name is declared.
func countNames(globals *tree.Stmt) map[string]int {
	counts := map[string]int{}
	globals.Walk(func(s *tree.Stmt) {
		for _, d := range append([]*tree.Decl{s.Decl}, s.Params...) {
			if d == nil {
				continue
			}
			if d.Spec != nil && d.Spec.Fields != nil {
				counts[d.Spec.Name]++
			}
			for _, n := range d.Names {
				counts[n.Name]++
			}
		}
	})
	return counts
}

// indicesOf replaces a place with a copy, and returns where that has its indices, from left to right.
func indicesOf(place **tree.Expr) []**tree.Expr {
	if *place == (*place).Root() {
		return nil
	}
	e := (*place).Map(func(e *tree.Expr) *tree.Expr { return e })
	*place = e
	indices := indicesOf(&e.Args[0])
	if e.Op == tree.Index {
		indices = append(indices, &e.Args[1])
	}
	return indices
}

// ordered reports whether the operands of e have an order, and it is known which of them e writes.
func ordered(e *tree.Expr) bool {
	switch {
	case e.Op != tree.Call:
		return e.Op == tree.Construct || e.Op == tree.List || e.Op == tree.Assign || e.Op == tree.Index
	case e.Func != nil:
		return e.Func.BuiltIn || e.Type.Known() // or else the checker has guessed among overloads
	}
	return slices.ContainsFunc([]string{token.Prefix, "image", "texture", "texel"}, func(family string) bool { return strings.HasPrefix(e.Text, family) })
}

// pinValue pins an operand that is only read.
func (l *lowerer) pinValue(e *tree.Expr, by changes) *tree.Expr {
	if e.Type.Basic() && e.Op != tree.List {
		return l.pin(e, construct(e.Type, number(0)))
	}
	// A struct or an array has no short zero, and is written twice. Doing so within another would double the code again.
	twice := func(e *tree.Expr) bool { return e.Op == tree.Choice && e.Args[1] == e.Args[2] }
	root, choosable := e.Root(), e.Type.Known() && (!e.Type.IsArray() || !l.Early)
	if choosable && (root.Op == tree.Name && by[root.Var] || root.Op == tree.Comma) && !e.Has(twice) {
		return l.pin(e, e)
	}
	return l.pinIndices(e, by)
}

// pinIndices pins each index of a place that one of the changes reaches.
func (l *lowerer) pinIndices(place *tree.Expr, by ...changes) *tree.Expr {
	for _, index := range indicesOf(&place) {
		if e := *index; e.Type.Known() && slices.ContainsFunc(by, func(c changes) bool { return c.reach(e) }) {
			*index = l.pin(e, construct(e.Type, number(0)))
		}
	}
	return place
}

// pin returns a choice that always gives e. A driver computes a choice where it stands, and keeps its value.
func (l *lowerer) pin(e, never *tree.Expr) *tree.Expr {
	choice := operation(tree.Choice, "?", operation(tree.Binary, "==", l.zero(), number(0)), e, never)
	choice.Type = e.Type
	return choice
}
