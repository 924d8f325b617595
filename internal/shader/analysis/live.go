// Package analysis holds the passes that learn something from a checked tree and change nothing:
// what runs, how the images are read, how deep the branches nest, and how much a driver must compile.
package analysis

import "github.com/texel/texel/internal/shader/tree"

// Live is the part of a file that can run: the globals' initial values, main, and what they call.
type Live struct {
	Globals []*tree.Stmt // the declarations at the top level
	Funcs   []*tree.Func // each after those that it calls, and main last
	Called  map[*tree.Func]bool
	Named   map[*tree.Var]bool
	Writes  map[*tree.Var]int // how many expressions write to each variable
}

// FindLive follows the calls of a file.
func FindLive(f *tree.File) *Live {
	l := &Live{Called: map[*tree.Func]bool{}, Named: map[*tree.Var]bool{}, Writes: map[*tree.Var]int{}}
	for _, s := range f.Globals.List {
		if s.Kind == tree.Declaration {
			l.Globals = append(l.Globals, s)
		}
		if s.Kind != tree.Function {
			l.visit(s)
		}
	}
	for _, outside := range f.Outsides {
		l.call(outside)
	}
	l.call(f.Main)
	return l
}

func (l *Live) call(f *tree.Func) {
	if f != nil && f.Body != nil && !l.Called[f] {
		l.Called[f] = true
		l.visit(f.Body)
		l.Funcs = append(l.Funcs, f)
	}
}

func (l *Live) visit(s *tree.Stmt) {
	s.WalkExprs(func(e *tree.Expr) {
		if e.Op == tree.Name {
			l.Named[e.Var] = true
		}
		l.call(e.Func)
	})
	CountWrites(s, l.Writes)
}

// Loops reports whether any loop is left once some are unrolled.
func (l *Live) Loops(unrolled Unrolling) (found bool) {
	l.EachGlobal(func(d tree.Declarator) { found = found || l.cleared(d) && d.Var.Type.HoldsArray() })
	for _, f := range l.Funcs {
		f.Body.Walk(func(s *tree.Stmt) { found = found || s.IsLoop() && unrolled[s] == nil })
	}
	return found
}

// CountWrites adds to writes how many expressions in s write to each variable.
func CountWrites(s *tree.Stmt, writes map[*tree.Var]int) {
	s.WalkExprs(func(e *tree.Expr) {
		for _, target := range e.Targets() {
			writes[target.Root().Var]++
		}
	})
}

// EachGlobal calls visit for each variable at the top level.
func (l *Live) EachGlobal(visit func(tree.Declarator)) {
	for _, s := range l.Globals {
		for _, d := range s.Decl.Names {
			if d.Var != nil {
				visit(d)
			}
		}
	}
}

// cleared reports whether d is a global that a portable kernel sets to zero for each cell.
func (l *Live) cleared(d tree.Declarator) bool {
	return d.Var.Storage == tree.Global && d.Init == nil && l.Named[d.Var]
}

// WalkExprs calls visit for every expression that can run.
func (l *Live) WalkExprs(visit func(*tree.Expr)) {
	for _, s := range l.Globals {
		s.WalkExprs(visit)
	}
	for _, f := range l.Funcs {
		f.Body.WalkExprs(visit)
	}
}
