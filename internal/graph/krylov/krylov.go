// Package krylov solves linear systems by iteration. Its functions run within graph.Do, and fail as that describes.
//
// A solver computes the residual of its solution, has a method solve for a correction, and goes round again. The method gets
// the residual scaled to a length of 1, so that no square overflows, and the rounding of its many steps is relative to the correction.
package krylov

import (
	"cmp"
	"context"
	"math"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

type node = graph.Node

// Solver is one system's operators and settings; see sparse.Settings.
type Solver struct {
	Context                  context.Context
	Operator, Preconditioner func(x *node) *node
	Progress                 func(iterations int, residual float64)
	Tolerance                float64
	MaxIterations, Restart   int
	Trusted                  bool // the system has a solution, so a large one is no sign of a singular operator

	iterations int
	residual   float64 // that the method started from
}

// Method returns a correction for a residual of length 1. It aims to leave a given length, and reports whether it believes that it has.
type Method func(s *Solver, r *node, goal float64) (correction *node, reached bool)

// Result is what a solver has reached.
type Result struct {
	X          *node
	Iterations int
	Residual   float64
	Short      error // why that is not enough, if it is not
}

// Solve solves for b. The guess may be nil.
func (s *Solver) Solve(method Method, b, guess *node) Result {
	g, size := b.Graph, Length(b.Start())
	if needFinite(b, size, "the right-hand side has"); guess != nil {
		needFinite(b, Length(guess), "the guess has")
	}
	if size == 0 {
		return Result{X: b.Like(0)}
	}
	x, r := b.Like(0), b
	if guess != nil {
		x, r = guess, s.residualOf(b, guess)
	}
	var made []*node
	goal := cmp.Or(s.Tolerance, map[bool]float64{false: 1e-5, true: 1e-10}[b.Kind == layout.Float64])
	for best, idle, reached := math.Inf(1), 0, false; ; {
		s.residual = Length(r) / size
		needFinite(b, s.residual, "the operator or the preconditioner has given")
		// A method that has reached its goal has left only rounding, which one more round lessens much or not at all.
		if idle++; s.residual < best*map[bool]float64{false: 0.9999, true: 0.5}[reached] {
			best, idle = s.residual, 0
		}
		result := Result{X: x, Iterations: s.iterations, Residual: s.residual}
		switch {
		case s.residual <= goal || reached && s.Tolerance == 0 && (s.Trusted || s.residual < 0.1) && s.rounds(x, size):
		case s.Context.Err() != nil:
			result.Short = s.Context.Err()
		case s.iterations >= s.MaxIterations:
			result.Short = s.short(x, size, goal, "in the most iterations, %d")
		case idle > 2 || idle > 0 && reached:
			result.Short = s.short(x, size, goal, "and no more progress after %d iterations")
		default:
			made = g.Only(made, func() []*node {
				var d *node
				// The method's estimate drifts from the residual. A short round aims well below the goal, and a long one would pay too much for that.
				length, aim := s.residual*size, goal*map[bool]float64{false: 0.5, true: 0.95}[s.residual > 100*goal]
				d, reached = method(s, op.Div.With(r, length).Start(), max(aim/s.residual, op.Epsilon(b)))
				x := op.Add.Of(x, op.Mul.With(d, length)).Start()
				return []*node{x, s.residualOf(b, x)}
			})
			x, r = made[0], made[1]
			continue
		}
		return result
	}
}

func (s *Solver) residualOf(b, x *node) *node { return op.Sub.Of(b, s.Operator(x)).Start() }

// rounds reports whether the residual is no longer than the rounding of x and of the operator would leave it. That alone proves
// little: a smooth error in x, far above rounding, may leave as short a residual.
func (s *Solver) rounds(x *node, size float64) (explained bool) {
	x.Graph.Only(nil, func() []*node {
		explained = s.residual*size <= 2*op.Epsilon(x)*Length(s.Operator(op.Mul.Of(x, op.Normal(x.Graph, x.Kind, 1, x.Shape))))
		return nil
	})
	return explained
}

// short returns the error for a solver that has ended in some way, whose text takes the iterations.
func (s *Solver) short(x *node, size, goal float64, how string) error {
	advice := "the operator may be singular or need a preconditioner, and CG needs it to be symmetric"
	if s.residual < 1 && s.rounds(x, size) {
		advice = "rounding so large a solution to " + x.Kind.String() + " leaves that much"
	}
	return fault.Errorf(fault.ErrNotConverged, "no convergence "+how+": the residual is %.2g, and the tolerance %.2g; %s", s.iterations, s.residual, goal, advice)
}

func (s *Solver) preconditioned(r *node) *node {
	if s.Preconditioner == nil {
		return r
	}
	return s.Preconditioner(r).Start()
}

// goesOn reports the length that a method has left, and returns whether it is to take more steps.
func (s *Solver) goesOn(like *node, left, goal float64) bool {
	needFinite(like, left, "the operator or the preconditioner has given")
	if s.Progress != nil {
		like.Graph.Unlocked(func() { s.Progress(s.iterations, left*s.residual) })
	}
	return left > goal && s.iterations < s.MaxIterations && s.Context.Err() == nil
}

// iterate replaces some nodes with what step makes of them, until the goal is reached. Look returns the length that is left, and whether
// the method can go on. It waits for the device, so it is called only as often as the pace so far suggests.
func (s *Solver) iterate(state []*node, goal float64, step func(state []*node) []*node, look func(state []*node) (left float64, able bool)) (last []*node, reached bool) {
	g := state[0].Graph
	most := min(max(1, map[bool]int{false: 1 << 30, true: 1 << 22}[g.Device.Caps.Software]/state[0].Size()), 64) // so that a context is heeded soon
	for steps, was := 1, 1.0; ; {
		steps = min(steps, s.MaxIterations-s.iterations)
		for i := 0; i < steps && (i == 0 || s.Context.Err() == nil); i++ {
			state = g.Only(state, func() []*node { return step(state) })
			s.iterations++
		}
		left, able := 0.0, false
		g.Only(nil, func() []*node {
			left, able = look(state)
			return nil
		})
		if !s.goesOn(state[0], left, goal) || !able {
			return state, left <= goal
		}
		next := min(2*steps, most)
		if left < was {
			next = min(next, int(math.Ceil(0.75*float64(steps)*math.Log(goal/left)/math.Log(left/was))))
		}
		steps, was = max(1, next), left
	}
}

func needFinite(like *node, length float64, who string) {
	if math.IsNaN(length) || math.IsInf(length, 0) {
		like.Graph.Must(fault.Errorf(fault.ErrNotFinite, "%s a NaN, an infinity, or numbers too large for %v", who, like.Kind))
	}
}
