package check

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// fit says how an argument reaches a parameter, from best to worst.
type fit uint8

const (
	exact fit = iota
	floatToDouble
	intToFloat
	intToDouble
	intToUint // GLSL ranks it neither above nor below the two before it
	narrowed  // see narrows
	unfit
)

func (f fit) beats(g fit) bool { return f < g && (f < intToFloat || g != intToUint) }

func (c *checker) fitOf(arg *tree.Expr, p *tree.Var, worst fit) fit {
	from, to := arg.Type, p.Type
	if p.Access == tree.Out {
		from, to = to, from
	}
	switch {
	case p.Traits != nil:
		return imageFit(arg, p)
	case from == to || !from.Known() || !to.Known():
		return exact
	case p.Access == tree.In && worst == narrowed && from.With(types.Float) == to && c.narrows(arg):
		return narrowed
	case p.Access == tree.InOut || !from.Widens(to):
		return unfit
	case from.Scalar == types.Float:
		return floatToDouble
	case to.Scalar == types.Float:
		return intToFloat
	case to.Scalar == types.Double:
		return intToDouble
	}
	return intToUint
}

// choose returns the overload that GLSL 4.30 picks for args. Where that is ambiguous it picks as
// GLSL 1.30 does, which converts no int to uint, and where none fits it narrows constants from Go.
func (c *checker) choose(overloads []*tree.Func, args []*tree.Expr) (f *tree.Func, ambiguous bool) {
	if f, ambiguous = c.best(overloads, args, intToUint); f != nil {
		return f, false
	}
	if !ambiguous {
		return c.best(overloads, args, narrowed)
	}
	f, _ = c.best(overloads, args, intToDouble)
	return f, f == nil
}

// best returns the overload that fits some argument better than each other overload does, and none worse.
func (c *checker) best(overloads []*tree.Func, args []*tree.Expr, worst fit) (f *tree.Func, ambiguous bool) {
	var viable []*tree.Func
	var fits [][]fit
	row := make([]fit, 0, len(args))
	for _, f := range overloads {
		if len(f.Params) != len(args) {
			continue
		}
		row = row[:0]
		for i, p := range f.Params {
			if next := c.fitOf(args[i], p, worst); next <= worst {
				row = append(row, next)
			} else {
				break
			}
		}
		if len(row) == len(args) {
			viable, fits = append(viable, f), append(fits, slices.Clone(row))
		}
	}
	if viable == nil {
		return nil, false
	}
	winner := 0
	for i := range fits {
		if better(fits[i], fits[winner]) {
			winner = i
		}
	}
	for i := range fits {
		if i != winner && !better(fits[winner], fits[i]) {
			return nil, true
		}
	}
	return viable[winner], false
}

func better(a, b []fit) (wins bool) {
	for i := range a {
		if b[i].beats(a[i]) {
			return false
		}
		wins = wins || a[i].beats(b[i])
	}
	return wins
}
