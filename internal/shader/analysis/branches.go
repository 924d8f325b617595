package analysis

import "github.com/texel/texel/internal/shader/tree"

// llvmpipe ignores the conditions of branches that lie more than 80 deep, in silence. Its compiler
// nests more than the source does: what follows a conditional exit goes into an else, calls are
// inlined, and each turn of an unrolled loop with an exit lies inside the one before.
const maxBranchDepth = 70 // the rest is for the generated code

// MostUnrolled is the most turns of a loop that Mesa unrolls.
const MostUnrolled = 32

// branching is an upper bound on how deep some code nests.
type branching struct {
	plain, unrolled int  // without unrolling, and with its worst loop unrolled
	breaks, returns bool // it may leave its loop or switch, or its function
}

func (b branching) within(levels int) branching {
	b.plain, b.unrolled = b.plain+levels, b.unrolled+levels
	return b
}

func (b branching) or(c branching) branching {
	return branching{max(b.plain, c.plain), max(b.unrolled, c.unrolled), b.breaks || c.breaks, b.returns || c.returns}
}

// branchings holds that of each function so far.
type branchings map[*tree.Func]branching

// CheckBranches Fails for code that llvmpipe might get wrong.
func CheckBranches(live *Live) {
	all := branchings{}
	for _, f := range live.Funcs {
		b := all.statement(f.Body)
		all[f] = branching{plain: b.plain, unrolled: b.unrolled}
	}
	for _, s := range live.Globals {
		all.statement(s)
	}
}

// expression also reports whether e takes statements of its own in the compiler. Only such an
// operand of && or || is put in a branch.
func (all branchings) expression(e *tree.Expr) (b branching, statements bool) {
	if e.Const {
		return b, false
	}
	lazy := e.Op == tree.Binary && (e.Text == "&&" || e.Text == "||")
	b, statements = all[e.Func], e.Op == tree.Call || e.Op == tree.Access || e.Op == tree.Choice || e.Targets() != nil
	for i, arg := range e.Args {
		inner, own := all.expression(arg)
		if i > 0 && (e.Op == tree.Choice || lazy && own) {
			inner = inner.within(1)
		}
		b, statements = b.or(inner), statements || own
	}
	return b, statements
}

func (all branchings) statement(s *tree.Stmt) branching {
	b := branching{breaks: s.Kind == tree.Break || s.Kind == tree.Continue, returns: s.Kind == tree.Return || s.Kind == tree.Discard}
	levels := map[tree.Kind]int{tree.If: 1, tree.Switch: 2}[s.Kind]
	s.Parts(func(inner *tree.Stmt) {
		next := all.statement(inner)
		if b = b.or(next.within(levels)); s.Kind == tree.Block && (next.breaks || next.returns) {
			levels++
		}
	}, func(e *tree.Expr) {
		inner, _ := all.expression(e)
		b = b.or(inner)
	})
	if s.IsLoop() {
		if b.breaks || b.returns {
			b.unrolled = max(b.unrolled, b.plain+MostUnrolled)
		}
		b = b.within(1)
	}
	if s.IsLoop() || s.Kind == tree.Switch {
		b.breaks = s.Kind == tree.Switch && Continues(s)
	}
	if b.unrolled > maxBranchDepth {
		s.Unsupportedf("these branches may nest more than %d deep, where llvmpipe goes wrong; each else-if, case, ?: and "+
			"early exit adds a level, so look the values up in an array, or split the chain in halves", maxBranchDepth)
	}
	return b
}

// Continues reports whether s has a continue that belongs to a loop around s.
func Continues(s *tree.Stmt) bool {
	found := s.Kind == tree.Continue
	if !s.IsLoop() {
		s.Parts(func(inner *tree.Stmt) { found = found || Continues(inner) }, func(*tree.Expr) {})
	}
	return found
}
