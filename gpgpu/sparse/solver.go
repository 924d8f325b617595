package sparse

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/krylov"
)

// Settings says how a solver works. Nil and the zero value give the defaults.
type Settings[T array.Float] struct {
	// Tolerance is the Residual to reach. For 0 it is 1e-5 in float32 and 1e-10 in float64, and it is then enough that the solver's running estimate
	// reaches it, if rounding the solution to T explains the rest. On a large grid in float32 that can be a few percent.
	Tolerance float64
	// MaxIterations is the most to take. For 0 it is ten times the number of unknowns, but from 100 to 100,000.
	MaxIterations int
	// Restart is how many iterations GMRES takes before it starts afresh, up to 1000. For 0 it is 32.
	Restart int
	// Guess is where to start. For the zero value that is 0.
	Guess array.Array[T]
	// Preconditioner, unless it is nil, approximates the inverse of the operator, or any multiple of that. For CG it is symmetric and definite.
	Preconditioner Operator[T]
	// OnProgress, unless it is nil, is called each time that the solver has looked at its residual, on the goroutine that called the solver.
	OnProgress func(iterations int, residual float64)
}

// Solution is what a solver has reached.
type Solution[T array.Float] struct {
	X          array.Array[T] // in the shape of b
	Iterations int
	Residual   float64 // the length of b - a(X) over that of b
}

// CG solves a(x) = b by conjugate gradients. The operator is symmetric and positive definite; one that turns out not to be is linalg.ErrNotPositiveDefinite.
// An iteration applies it and the preconditioner once.
func CG[T array.Float](ctx context.Context, a Operator[T], b array.Array[T], settings *Settings[T]) (Solution[T], error) {
	return solveWith(ctx, "CG", krylov.CG, a, b, settings)
}

// BiCGSTAB solves a(x) = b by stabilised biconjugate gradients. An iteration applies the operator and the preconditioner twice.
func BiCGSTAB[T array.Float](ctx context.Context, a Operator[T], b array.Array[T], settings *Settings[T]) (Solution[T], error) {
	return solveWith(ctx, "BiCGSTAB", krylov.BiCGSTAB, a, b, settings)
}

// GMRES solves a(x) = b by the method of minimal residuals, with restarts. An iteration applies the operator and the preconditioner once.
func GMRES[T array.Float](ctx context.Context, a Operator[T], b array.Array[T], settings *Settings[T]) (Solution[T], error) {
	return solveWith(ctx, "GMRES", krylov.GMRES, a, b, settings)
}

func solveWith[T array.Float](ctx context.Context, name string, method krylov.Method, a Operator[T], b array.Array[T], settings *Settings[T]) (Solution[T], error) {
	return solve(ctx, name, b, settings, func(s *krylov.Solver, b, guess *node) krylov.Result {
		if a == nil {
			b.Graph.Refusef("the operator is nil")
		}
		s.Operator = a.onNodes("operator")
		return s.Solve(method, b, guess)
	})
}

// solve runs a solver that has the given settings. The guess may be nil.
func solve[T array.Float](ctx context.Context, name string, b array.Array[T], settings *Settings[T], run func(s *krylov.Solver, b, guess *node) krylov.Result) (Solution[T], error) {
	o, inputs := *cmp.Or(settings, &Settings[T]{}), graph.ValuesOf(b)
	if o.Guess != (array.Array[T]{}) {
		inputs = append(inputs, graph.ValueOf(o.Guess))
	}
	var solution Solution[T]
	var short error
	// The solver watches the context itself, since it has work to finish once that has ended.
	if err := graph.Do(context.Background(), nil, "sparse."+name, inputs, func(in []*node) {
		g := in[0].Graph
		if ctx == nil {
			g.Must(engine.CheckContext(ctx))
		}
		if !(o.Tolerance >= 0) || o.MaxIterations < 0 || o.Restart < 0 || o.Restart > 1000 {
			g.Refusef("the Tolerance is %v, MaxIterations %d and Restart %d; none may be negative, and Restart is at most 1000", o.Tolerance, o.MaxIterations, o.Restart)
		}
		guess := append(in[1:], nil)[0]
		if guess != nil && !slices.Equal(guess.Shape, in[0].Shape) {
			g.Refusef("the guess has the shape %v, and the right-hand side %v", guess.Shape, in[0].Shape)
		}
		r := run(&krylov.Solver{
			Context: ctx, Tolerance: o.Tolerance, MaxIterations: cmp.Or(o.MaxIterations, min(max(100, 10*in[0].Size()), 100_000)), Restart: cmp.Or(o.Restart, 32),
			Preconditioner: o.Preconditioner.onNodes("preconditioner"), Progress: o.OnProgress,
		}, in[0], guess)
		solution, short = Solution[T]{arrayOf[T](r.X.Export()), r.Iterations, r.Residual}, r.Short
	}); err != nil {
		return Solution[T]{X: failed[T](err), Residual: math.NaN()}, err
	}
	if short != nil {
		short = fmt.Errorf("sparse.%s: %w", name, short)
	}
	return solution, short
}

// onNodes returns nil for nil.
func (a Operator[T]) onNodes(role string) func(x *node) *node {
	if a == nil {
		return nil
	}
	return func(x *node) *node {
		y := x.Graph.Outside(x, func(v *graph.Value) *graph.Value { return graph.ValueOf(a(arrayOf[T](v))) })
		if !slices.Equal(y.Shape, x.Shape) {
			x.Graph.Must(fault.Argumentf("the %s has returned the shape %v for one of %v, and must keep it", role, y.Shape, x.Shape))
		}
		return y
	}
}
