package sparse

import (
	"context"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/krylov"
	"github.com/texel/texel/internal/graph/multigrid"
	"github.com/texel/texel/internal/graph/op"
)

// Poisson finds the u whose Laplacian is f, by conjugate gradients with [Multigrid] as the preconditioner, so its settings have none.
// F is a vector, an image or a volume of one channel and of any size, so a third axis is never the channels of a picture.
// The Laplacian is laplace of <difference.glsl>: the sum of the differences to the nearest cells, which are 1 apart.
// For cells h apart, multiply f by h².
//
// There is one border for all axes, or one for each in the order of f's shape: z, y, x for a volume. The default is [array.Zero],
// which is Dirichlet's condition with the zero one cell outside. [array.Clamp] and [array.Mirror] are both Neumann's, under which
// nothing flows out, and [array.Wrap] is periodic.
//
// If no border is Zero, the mean of f must be 0, and that of u is made 0. A mean up to 1e-4 times that of |f| is taken to be rounding,
// and is left out of f and so of the residual. A greater one is linalg.ErrSingular; where f may be all rounding, as the divergence of
// a flow that has none is, pass f.Sub(f.Along().Mean()).
func Poisson[T array.Float](ctx context.Context, f array.Array[T], settings *Settings[T], borders ...array.Border) (Solution[T], error) {
	return solve(ctx, "Poisson", f, settings, func(s *krylov.Solver, f, guess *node) krylov.Result {
		if s.Preconditioner != nil {
			f.Graph.Refusef("it has a preconditioner of its own")
		}
		each, centred := bordersOf(f, borders), func(n *node) *node { return n }
		if !slices.Contains(each, multigrid.Zero) && f.Size() > 0 {
			centred = func(n *node) *node { return op.Sub.Of(n, op.All(n).Mean().Keep()) }
			if mean := graph.Floats(op.All(f).Mean())[0]; math.Abs(mean) > 1e-4*graph.Floats(op.All(op.Abs(f)).Mean())[0] {
				f.Graph.Must(fault.Errorf(fault.ErrSingular, "with no border Zero there is a solution only if the mean of f is 0, and it is %.3g; if that is only rounding, pass f.Sub(f.Along().Mean())", mean))
			}
		}
		s.Trusted = true
		s.Operator = func(u *node) *node { return multigrid.Laplacian(u, each, -1) }
		s.Preconditioner = func(r *node) *node { return centred(multigrid.Cycle(centred(r), each)) }
		if guess != nil {
			guess = centred(guess)
		}
		return s.Solve(krylov.CG, centred(op.Neg.Of(f)), guess)
	})
}

// Multigrid returns an approximate inverse of the Laplacian, with borders as for [Poisson]: one V-cycle, which leaves about a fifth of the
// error. It is a preconditioner for operators like the Laplacian, of either sign. It does not wait for the device, and may be part of a recorded step.
// If no border is Zero, its result is right only up to a constant.
func Multigrid[T array.Float](borders ...array.Border) Operator[T] {
	borders = slices.Clone(borders)
	return func(f array.Array[T]) array.Array[T] {
		return arrayOf[T](graph.Make("sparse.Multigrid", 1, graph.ValuesOf(f), func(in []*node) []*node {
			return []*node{multigrid.Cycle(in[0], bordersOf(in[0], borders))}
		})[0])
	}
}

var borderRules = map[array.Border]multigrid.Border{array.Zero: multigrid.Zero, array.Clamp: multigrid.Clamp, array.Mirror: multigrid.Clamp, array.Wrap: multigrid.Wrap}

// bordersOf returns one for each axis of f.
func bordersOf(f *node, borders []array.Border) (each []multigrid.Border) {
	rank := len(f.Shape)
	if rank < 1 || rank > 3 || len(borders) > 1 && len(borders) != rank {
		f.Graph.Refusef("it takes one to three axes, with one border or one for each, not the shape %v with %d", f.Shape, len(borders))
	}
	for axis := range rank {
		b := array.Zero
		if len(borders) > 0 {
			b = borders[axis%len(borders)]
		}
		rule, known := borderRules[b]
		if !known {
			f.Graph.Refusef("%v is no border that it takes; use array.Zero, Clamp, Mirror or Wrap", b)
		}
		each = append(each, rule)
	}
	return each
}
