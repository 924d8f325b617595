package krylov

import (
	"math"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph/op"
)

// CG is the Method of conjugate gradients.
func CG(s *Solver, r *node, goal float64) (correction *node, reached bool) {
	g := r.Graph
	state := g.Only(nil, func() []*node {
		z := s.preconditioned(r)
		return []*node{r.Like(0), r, z, dot(r, z)}
	})
	state, reached = s.iterate(state, goal, func(state []*node) []*node {
		x, r, p, slope := state[0], state[1], state[2], state[3]
		q := s.Operator(p).Start()
		curvature := dot(p, q)
		x, r = raised(x, p, slope, curvature).Start(), lowered(r, q, slope, curvature).Start()
		z := s.preconditioned(r)
		next := dot(r, z)
		return []*node{x, r, turned(p, z, next, slope, curvature).Start(), next, curvature}
	}, func(state []*node) (left float64, able bool) {
		v := numbers(dot(state[1], state[1]), state[3], state[4])
		left, slope, curvature := math.Sqrt(v[0]), v[1], v[2]
		switch {
		case left <= goal:
		case curvature < 0:
			g.Must(fault.Errorf(fault.ErrNotPositiveDefinite, "the operator is not positive definite: x·a(x) is negative for some x; "+
				"if it is so for all, as with a Laplacian, negate the operator and the right-hand side, or else use BiCGSTAB or GMRES. A kernel with a value outside its image is not linear; move that value to the right-hand side"))
		case curvature == 0 && slope != 0:
			g.Must(fault.Errorf(fault.ErrNotPositiveDefinite, "the operator is not positive definite: x·a(x) is 0 for some x, so it may be singular"))
		default:
			left += 0 * (slope + curvature) // a NaN in either
		}
		return left, slope != 0
	})
	return state[0], reached
}

// BiCGSTAB is van der Vorst's Method. Where it breaks down it ends, and the solver starts it again from another residual.
func BiCGSTAB(s *Solver, r *node, goal float64) (correction *node, reached bool) {
	shadow := op.Normal(r.Graph, r.Kind, uint64(s.iterations), r.Shape).Start() // r itself breaks down where it is sparse
	plus := func(a, multiple, b *node) *node { return op.Add.Of(a, op.Mul.Of(multiple, b)) }
	minus := func(a, multiple, b *node) *node { return op.Sub.Of(a, op.Mul.Of(multiple, b)) }
	state := r.Graph.Only(nil, func() []*node { return []*node{r.Like(0), r, r, dot(shadow, r)} })
	state, reached = s.iterate(state, goal, func(state []*node) []*node {
		x, r, p, rho := state[0], state[1], state[2], state[3]
		y := s.preconditioned(p)
		v := s.Operator(y).Start()
		along := dot(shadow, v)
		alpha := ratio(rho, along).Start()
		half := minus(r, alpha, v).Start()
		z := s.preconditioned(half)
		t := s.Operator(z).Start()
		length := op.All(t).Norm(2).Start() // whose square might overflow
		omega := ratio(ratio(dot(t, half), length), length).Start()
		r = minus(half, omega, t).Start()
		rho = dot(shadow, r)
		beta := ratio(ratio(rho, along), omega).Start()
		return []*node{plus(plus(x, alpha, y), omega, z).Start(), r, plus(r, beta, minus(p, omega, v)).Start(), rho, beta}
	}, func(state []*node) (left float64, able bool) {
		v := numbers(dot(state[1], state[1]), state[4])
		left = math.Sqrt(v[0])
		return left, v[1] != 0 && left < 1/op.Epsilon(shadow)
	})
	return state[0], reached
}
