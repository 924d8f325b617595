// Package sparse has sparse matrices on a device, and solvers that need only products with a matrix or with any other linear operator.
//
//	m, err := sparse.Load[float32](dev, "stiffness.mtx")
//	s, err := sparse.CG(ctx, m.MatMul, b, nil)
//	fmt.Println(s.X, s.Iterations, s.Residual)
//
// # Which solver
//
// [CG] is for a symmetric, positive definite operator, and is the cheapest. [BiCGSTAB] takes any, in little memory, but may wander.
// [GMRES] takes any and never gets worse, but keeps a vector for each iteration since its last restart. [Poisson] inverts the Laplacian
// of an image or a volume in some ten iterations, whatever its size.
//
// # When a solver ends
//
// A solver waits for its result. Its scalars stay on the device, and it looks at the residual only every few iterations, so it may take a few
// more than it needs. It ends by computing the residual afresh from the solution, and goes on if rounding has made that differ from
// its running estimate.
//
// A solver that falls short of its tolerance returns linalg.ErrNotConverged, and one whose context ends returns the context's error.
// The [Solution] then has what was reached. After any other error, such as linalg.ErrNotPositiveDefinite or gpgpu.ErrNotFinite, its X carries that error.
package sparse
