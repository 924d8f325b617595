package analysis

import (
	"github.com/texel/texel/internal/shader/constant"
	"github.com/texel/texel/internal/shader/tree"
)

// maxSteps bounds the work of an evaluator. What it cannot finish counts as unknown.
const maxSteps = 1 << 22

// evaluator computes integer expressions of constants and loop counters.
type evaluator struct {
	counters  map[*tree.Var]tree.Value
	undefined bool // a result so far is one that GLSL leaves to the driver
	steps     int
}

// value returns nil if e depends on anything else, or computes with floats, which a driver may round otherwise.
func (ev *evaluator) value(e *tree.Expr) tree.Value {
	ev.steps++
	switch {
	case ev.steps > maxSteps || e.Type.Struct == nil && e.Type.Scalar.Floating():
		return nil
	case e.Const:
		return e.Value
	case e.Op == tree.Name:
		return ev.counters[e.Var]
	case !e.Type.Basic() || e.Op == tree.Access || e.Op == tree.Comma || e.Op == tree.Bind || e.Targets() != nil:
		return nil
	case e.Op == tree.Call && (e.Func == nil || !e.Func.BuiltIn || e.Args == nil):
		return nil
	}
	args := make([]tree.Value, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = ev.value(arg); args[i] == nil || e.Op == tree.Binary && !arg.Type.Basic() {
			return nil
		}
	}
	v, defined := constant.Fold(e, args)
	ev.undefined = ev.undefined || !defined
	return v
}

// counter is the variable of a loop such as for (int i = 0; i < 4; i++), with its value in each turn.
type counter struct {
	*tree.Var
	values []tree.Value
	guess  bool // it may take other values
}

// count follows a loop's counter for at most limit turns. It returns nil for any other loop.
func (ev *evaluator) count(loop *tree.Stmt, writes map[*tree.Var]int, limit int) *counter {
	if loop.Init == nil || loop.Init.Kind != tree.Declaration || len(loop.Init.Decl.Names) != 1 || loop.X == nil || loop.Step == nil {
		return nil
	}
	d := loop.Init.Decl.Names[0]
	next := successor(loop.Step, d.Var)
	if _, ok := d.Init.Int(); !ok || next == nil {
		return nil
	}
	c := &counter{Var: d.Var}
	ev.counters, ev.undefined = map[*tree.Var]tree.Value{d.Var: d.Init.Value}, false
	for len(c.values) <= limit && ev.counters[d.Var] != nil {
		switch goesOn := ev.value(loop.X); {
		case goesOn == nil:
			return nil
		case goesOn[0] == 0:
			c.guess = ev.undefined || writes[d.Var] > 1
			return c
		}
		c.values = append(c.values, ev.counters[d.Var])
		ev.counters[d.Var] = ev.value(next)
	}
	return nil
}

// successor returns the value that step gives to v, or nil if step is no assignment to v.
func successor(step *tree.Expr, v *tree.Var) *tree.Expr {
	if step.Op == tree.Call || step.Targets() == nil || step.Args[0].Op != tree.Name || step.Args[0].Var != v || !step.Type.Known() {
		return nil
	}
	switch {
	case step.Op != tree.Assign:
		one := &tree.Expr{Type: v.Type, Const: true, Value: tree.Value{1}}
		return &tree.Expr{Op: tree.Binary, Text: step.Text[:1], Type: v.Type, Args: []*tree.Expr{step.Args[0], one}}
	case step.Text != "=":
		return &tree.Expr{Op: tree.Binary, Text: step.Operator(), Type: v.Type, Args: step.Args}
	}
	return step.Args[1]
}
