package analysis

import (
	"math"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// Work is what one cell of a kernel costs to run, if it takes every branch.
type Work struct {
	Operations float64 // on one number, without the reads near the cell
	Turns      float64 // of all its loops that stay loops; infinite if the count of one is not a constant
}

// Unrolling has the counter's values for each loop that is written out.
type Unrolling map[*tree.Stmt][]tree.Value

// fetchWork is the operations of a read anywhere in an image.
const fetchWork = 30

type meter struct {
	scale
	of    map[*tree.Func]Work
	loops Unrolling
}

// Measure returns the work of a portable kernel, if the loops that it also returns are unrolled. Those are the ones whose
// counters go into offsets or pick from arrays.
func Measure(live *Live) (all Work, loops Unrolling) {
	m := &meter{scale{live: live, indexed: map[*tree.Var]bool{}, spilt: map[types.Type]bool{}, known: map[*tree.Var]bool{}}, map[*tree.Func]Work{}, Unrolling{}}
	for _, f := range live.Funcs {
		all = m.run(f.Body)
		m.of[f] = all
	}
	for _, s := range live.Globals {
		all = all.plus(m.run(s))
	}
	live.EachGlobal(func(d tree.Declarator) {
		if live.cleared(d) && d.Var.Type.HoldsArray() {
			n := float64(d.Var.Type.Components())
			all = all.plus(Work{n, 2 * n})
		}
	})
	return all, m.loops
}

func (w Work) plus(v Work) Work { return Work{w.Operations + v.Operations, w.Turns + v.Turns} }

func (m *meter) run(s *tree.Stmt) (w Work) {
	if !s.IsLoop() {
		s.Parts(func(inner *tree.Stmt) { w = w.plus(m.run(inner)) }, func(e *tree.Expr) { w = w.plus(m.evaluate(e)) })
		return w
	}
	c := m.count(s, m.live.Writes, layout.MaxChannels)
	if c == nil || c.guess {
		return Work{Turns: math.Inf(1)}
	}
	m.known[c.Var] = true
	w, turns := m.run(s.Body), float64(len(c.values))
	reads := false
	s.Body.WalkExprs(func(e *tree.Expr) { reads = reads || e.Op == tree.Access && e.Text == "near" })
	if (reads || walksArray(s.Body, c.Var)) && !leaves(s.Body) {
		m.loops[s] = c.values
		return Work{max(w.Operations, 1) * turns, w.Turns * turns}
	}
	return Work{w.Operations * turns, (w.Turns + 1) * (turns + 1)}
}

func (m *meter) evaluate(e *tree.Expr) (w Work) {
	if !m.varies(e) && !e.Has(func(e *tree.Expr) bool { return e.Op == tree.Call && !e.Const }) || e.Op == tree.Access && e.Text == "near" {
		return w
	}
	for _, arg := range e.Args {
		w = w.plus(m.evaluate(arg))
	}
	callee, own := m.of[e.Func]
	switch {
	case own:
		return w.plus(callee)
	case e.Op == tree.Index && !m.varies(e.Args[1]):
	case touchesCells(e):
		w.Operations += m.operation(e) / accessSize * fetchWork
	default:
		w.Operations += m.operation(e)
	}
	return w
}

// OffsetAt returns the offset of a call of near for some values of the counters around it, or nil if it depends on more.
func OffsetAt(call *tree.Expr, counters map[*tree.Var]tree.Value) *layout.Point {
	return offsetOf(call, (&evaluator{counters: counters}).value)
}
