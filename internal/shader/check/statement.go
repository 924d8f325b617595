package check

import (
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

func (c *checker) statement(s *tree.Stmt) {
	switch s.Kind {
	case tree.Block:
		c.push()
		for _, inner := range s.List {
			c.statement(inner)
		}
		c.pop()
	case tree.Expression:
		s.X = c.expr(s.X)
	case tree.Declaration:
		c.declaration(s)
	case tree.Function:
		c.declareFunction(s)
	case tree.If:
		s.X = c.condition(s.X)
		if c.statement(s.Body); s.Else != nil {
			c.statement(s.Else)
		}
	case tree.Switch:
		c.choice(s)
	case tree.Case:
		c.errorf(s.Position, "a label must stand directly in the braces of a switch")
	case tree.For, tree.While, tree.Do:
		c.loop(s)
	case tree.Return:
		c.result(s)
	default:
		c.jump(s)
	}
}

func (c *checker) jump(s *tree.Stmt) {
	switch {
	case s.Kind == tree.Break && c.loops+c.switches == 0:
		c.errorf(s.Position, "break needs a loop or a switch around it")
	case s.Kind == tree.Continue && c.loops == 0:
		c.errorf(s.Position, "continue needs a loop around it")
	case s.Kind == tree.Discard && !c.Native:
		c.report.Add(NeedsNative(s.Position, "discard"))
	}
}

func (c *checker) condition(e *tree.Expr) *tree.Expr { return c.boolean(c.expr(e)) }

// boolean reports a checked expression that is no bool.
func (c *checker) boolean(e *tree.Expr) *tree.Expr {
	switch t := e.Type; {
	case !t.Known() || t == types.Bool.Type():
		return e
	case t.Basic() && t.Scalar == types.Bool:
		c.errorf(e.Start(), "a condition must be bool, not %v; use any or all", t)
	case e.Op == tree.Assign && e.Text == "=":
		c.errorf(e.Position, "a condition must be bool, not %v; did you mean ==?", t)
	case t.IsScalar():
		c.errorf(e.Start(), "a condition must be bool, not %v; compare it with zero", t)
	default:
		c.errorf(e.Start(), "a condition must be bool, not %v", t)
	}
	e.Type = types.Type{}
	return e
}

func (c *checker) loop(s *tree.Stmt) {
	c.push()
	if s.Init != nil {
		c.statement(s.Init)
	}
	if s.X != nil && s.Kind != tree.Do {
		s.X = c.condition(s.X)
	}
	if s.Step != nil {
		s.Step = c.expr(s.Step)
	}
	c.loops++
	c.statement(s.Body)
	c.loops--
	if s.Kind == tree.Do {
		s.X = c.condition(s.X)
	}
	c.pop()
}

// choice checks a switch.
func (c *checker) choice(s *tree.Stmt) {
	s.X = c.expr(s.X)
	t := s.X.Type
	if t.Known() && (!t.IsScalar() || !t.Scalar.Integer()) {
		c.errorf(s.X.Start(), "a switch takes an int or a uint, not %v", t)
		t = types.Type{}
	}
	c.push()
	c.switches++
	const otherwise = 0.5 // stands for default among the labels
	labels := map[float64]bool{}
	for i, inner := range s.Body.List {
		if inner.Kind != tree.Case {
			if i == 0 {
				c.errorf(inner.Position, "a switch starts with a case")
			}
			c.statement(inner)
			continue
		}
		label := otherwise
		if inner.X != nil {
			if inner.X = c.label(inner.X, t); inner.X.Value == nil {
				continue
			}
			label = inner.X.Value[0]
		}
		if labels[label] {
			c.errorf(inner.Position, "the switch has this label already")
		}
		labels[label] = true
	}
	c.switches--
	c.pop()
}

// label checks the value of a case, and gives it the type t of the switch.
func (c *checker) label(e *tree.Expr, t types.Type) *tree.Expr {
	e = c.expr(e)
	_, ok := e.Int()
	switch {
	case !ok && e.Type.Known():
		c.errorf(e.Start(), "a case needs an integer constant")
		e.Value = nil
	case ok && t.Known() && t != e.Type:
		return c.converted(e, t.Scalar)
	}
	return e
}

func (c *checker) result(s *tree.Stmt) {
	c.returns = true
	switch f := c.function; {
	case s.X == nil && f.Result.Known() && f.Result != types.Void:
		c.errorf(s.Position, "%s must return %v", f.Name, f.Result)
	case s.X == nil:
	case f.Result != types.Void:
		s.X = c.convert(c.expr(s.X), f.Result, "the result of "+f.Name)
	default:
		if s.X = c.expr(s.X); s.X.Type.Known() && s.X.Type != types.Void {
			c.errorf(s.X.Start(), "%s is void, and cannot return a value", f.Name)
		}
	}
}
