package lower

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
)

// loops fences or unrolls those that need it. It comes before any other pass, since it knows them by their addresses.
func (l *lowerer) loops(s *tree.Stmt) *tree.Stmt {
	values, unrolled := l.Unrolled[s]
	switch {
	case unrolled:
		turns := block()
		for _, v := range values {
			start, d := *s.Init, *s.Init.Decl
			d.Names, start.Decl = slices.Clone(d.Names), &d
			d.Names[0].Init, l.counters[d.Names[0].Var] = literal(d.Names[0].Var.Type, v), v
			turns.List = append(turns.List, block(&start, l.loops(s.Body)))
		}
		delete(l.counters, s.Init.Decl.Names[0].Var)
		return turns
	case l.Fenced[s]:
		return l.fence(s.MapStmts(l.loops))
	}
	if l.Scope.Kernel > 0 {
		return s.Map(l.loops, l.windows)
	}
	return s.MapStmts(l.loops)
}

// fence puts a loop inside two that take a single turn, which the compiler cannot know. LLVM takes
// twice as long for each further loop in a row, unless they are kept apart like this.
func (l *lowerer) fence(loop *tree.Stmt) *tree.Stmt {
	for range 2 {
		loop = &tree.Stmt{Position: loop.Position, Kind: tree.Do, Body: block(loop), X: operation(tree.Binary, "<", l.zero(), number(0))}
	}
	return loop
}
