package dense

import (
	"github.com/texel/texel/internal/graph/op"
)

// scales returns those that bring each matrix to about 1.
func (s stack) scales() *node { return scaleFor(greatest(s.node, 1, 2)) }

// sorted returns values of (count, 1, n) in order, as (count, n), and the columns of some matrices in that order.
func sorted(values, columns *node, descending bool) (_, _ *node) {
	both := op.Sort(values, true, descending)
	return both[0].Reshape(values.Shape[0], values.Shape[2]), columns.Pick(2, both[1])
}

// SymEigen returns the eigenvalues of symmetric matrices, ascending, and their vectors as columns.
func SymEigen(a *node) (values, vectors *node) {
	s := squaresOf(a)
	j := jacobi{stack: s, scales: s.scales()}
	v := j.v(s)
	values, vectors = sorted(s.finite(op.Div.Of(along(op.Mul.Of(v, j.av(v)), 1).Sum(), j.scales), "an eigenvalue"), v, false)
	return s.unstacked(values), s.unstacked(vectors)
}

// SVD returns the thin singular value decomposition: the values, descending, and the vectors of each side as columns.
func SVD(a *node) (u, values, v *node) {
	s := stackOf(a)
	j, wide := jacobi{s, s.scales(), true}, s.rows() < s.columns()
	if wide {
		j.node = op.Transpose(s.node)
	}
	v = j.v(s)
	values, v = sorted(s.finite(op.Div.Of(along(j.av(v), 1).Norm(2), j.scales), "a singular value"), v, true)
	if u = j.u(v); wide {
		u, v = v, u
	}
	return s.unstacked(u), s.unstacked(values), s.unstacked(v)
}

// TopSVD is SVD for the greatest few values, from the matrices' products with random vectors.
func TopSVD(a *node, count int, seed uint64) (u, values, v *node) {
	const spare, iterations = 10, 7
	s := stackOf(a)
	least := min(s.rows(), s.columns())
	if count < 1 || count > least {
		s.Graph.Refusef("a matrix of shape %v has from 1 to %d singular values, not %d", a.Shape, least, count)
	}
	if count+spare < least {
		scales := s.scales()
		scaled := s.task(s.rows(), s.columns(), []*node{s.node, scales}, func(in []*node) *node {
			s.with(in[0]).needFinite("matrix")
			return op.Mul.Of(in[0], in[1])
		})
		basis := func(n *node) *node { return NewQR(n).Q() }
		projected := func(q *node) *node { return op.Transpose(op.MatMul(op.Transpose(q), scaled)) }
		q := basis(op.MatMul(scaled, op.Normal(s.Graph, s.Kind, seed, shape{s.columns(), count + spare})))
		for range iterations {
			q = basis(op.MatMul(scaled, basis(projected(q))))
		}
		v, values, u = SVD(projected(q))
		u, values = op.MatMul(q, u), s.finite(op.Div.Of(values.Reshape(s.count(), 1, count+spare), scales), "a singular value").Reshape(values.Shape...)
		u, values, v = s.unstacked(u), s.unstacked(values), s.unstacked(v)
	} else {
		u, values, v = SVD(a)
	}
	first := func(n *node) *node { return n.Slice(len(n.Shape)-1, 0, count) }
	return first(u), first(values), first(v)
}

// PseudoInverse returns that of each matrix, without the singular values up to some fraction of the greatest.
func PseudoInverse(a *node, cutoff float64) *node {
	if !(cutoff >= 0 && cutoff < 1) {
		a.Graph.Refusef("the cutoff is %v, and must be from 0 up to 1", cutoff)
	}
	u, values, v := SVD(a)
	last := len(values.Shape) - 1
	kept := op.Greater.Of(values, op.Mul.With(values.Slice(last, 0, 1), cutoff))
	inverses := op.Where(kept, op.Div.Of(values.Like(1), values), values.Like(0)).Reshape(values.Shape.With(last, 1, values.Shape[last])...)
	s := stackOf(op.MatMul(op.Mul.Of(v, inverses.Keep()), op.Transpose(u)))
	return s.unstacked(s.finite(s.node, "an inverse"))
}
