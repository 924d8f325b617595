package tree

import "slices"

// Walk calls visit for e, if it is not nil, and then for everything in it.
func (e *Expr) Walk(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// Has reports whether e, or anything in it, passes the test.
func (e *Expr) Has(test func(*Expr) bool) bool {
	return e != nil && (test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Has(test) }))
}

// Parts calls stmt and expr for the statements and expressions that s holds directly. Those are the
// ones that run: array lengths and the values in a layout are left out.
func (s *Stmt) Parts(stmt func(*Stmt), expr func(*Expr)) {
	if s.Init != nil {
		stmt(s.Init)
	}
	if s.Decl != nil {
		for _, d := range s.Decl.Names {
			if d.Init != nil {
				expr(d.Init)
			}
		}
	}
	for _, e := range [...]*Expr{s.X, s.Step} {
		if e != nil {
			expr(e)
		}
	}
	for _, inner := range s.List {
		stmt(inner)
	}
	for _, inner := range [...]*Stmt{s.Body, s.Else} {
		if inner != nil {
			stmt(inner)
		}
	}
}

// Walk calls visit for s and then for every statement in it.
func (s *Stmt) Walk(visit func(*Stmt)) {
	visit(s)
	s.Parts(func(inner *Stmt) { inner.Walk(visit) }, func(*Expr) {})
}

// WalkExprs calls visit for every expression in s.
func (s *Stmt) WalkExprs(visit func(*Expr)) {
	s.Parts(func(inner *Stmt) { inner.WalkExprs(visit) }, func(e *Expr) { e.Walk(visit) })
}

// Map returns a copy of e whose operands have passed through f.
func (e *Expr) Map(f func(*Expr) *Expr) *Expr {
	c := *e
	c.Args = mapAll(e.Args, f)
	return &c
}

// Map returns a copy of s whose Parts have passed through stmt and expr.
func (s *Stmt) Map(stmt func(*Stmt) *Stmt, expr func(*Expr) *Expr) *Stmt {
	c := *s
	c.Init = mapOne(s.Init, stmt)
	if s.Decl != nil {
		c.Decl = &Decl{s.Decl.Qualifiers, s.Decl.Spec, slices.Clone(s.Decl.Names)}
		for i, d := range c.Decl.Names {
			c.Decl.Names[i].Init = mapOne(d.Init, expr)
		}
	}
	c.X, c.Step = mapOne(s.X, expr), mapOne(s.Step, expr)
	c.List = mapAll(s.List, stmt)
	c.Body, c.Else = mapOne(s.Body, stmt), mapOne(s.Else, stmt)
	return &c
}

// MapExprs returns a copy of s in which each outermost expression has passed through f.
func (s *Stmt) MapExprs(f func(*Expr) *Expr) *Stmt {
	return s.Map(func(inner *Stmt) *Stmt { return inner.MapExprs(f) }, f)
}

// MapStmts returns a copy of s in which the statements that it holds directly have passed through f.
func (s *Stmt) MapStmts(f func(*Stmt) *Stmt) *Stmt {
	return s.Map(f, func(e *Expr) *Expr { return e })
}

func mapOne[T any](node *T, f func(*T) *T) *T {
	if node == nil {
		return nil
	}
	return f(node)
}

func mapAll[T any](nodes []*T, f func(*T) *T) []*T {
	mapped := slices.Clone(nodes)
	for i, node := range nodes {
		mapped[i] = f(node)
	}
	return mapped
}
