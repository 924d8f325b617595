package dense

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph/op"
)

// QR is the reflections of each matrix, whose columns are scaled.
type QR []*node

// NewQR factors matrices of any shape.
func NewQR(a *node) QR { return newQR(a, false) }

// newQR is told whether a is the transpose of the user's matrix.
func newQR(a *node, transposed bool) QR {
	s := stackOf(a)
	least, rows, columns := min(s.rows(), s.columns()), quadded(s.rows()), quadded(s.columns())
	side, scales := quadded(least), scaleFor(greatest(s.node, 1))
	packed := s.task(side+rows, columns, []*node{s.node, scales}, func(in []*node) *node {
		user := in[0]
		if transposed {
			user = op.Transpose(user)
		}
		s.with(user).needFinite("matrix")
		work := only(s.Graph, func() block { return copyOf(op.Pad(padded(op.Mul.Of(in[0], in[1]), rows, columns), 1, side, 0, 0)) })
		f := reflectionsOf(work, side)
		if f.factor(0, side, least); side < columns {
			f.timesTranspose(f.v.across(side, columns))
			f.r.across(side, columns).changeEach(kernel{file: "extract", reads: []block{f.v.across(side, columns)}, ints: []int{side, (columns - side) / 4}})
		}
		return work.node
	})
	sound := s.task(side+rows, columns, []*node{packed}, func(in []*node) *node {
		// Rounding leaves a column that depends on others at some ε of its length, and more if it is long.
		limit := 1 / (op.Epsilon(s.node) * (8 + math.Sqrt(float64(s.rows()))/4))
		what := map[bool]string{false: "is singular, with columns that depend on each other", true: "is singular, with rows that depend on each other"}[transposed]
		s.needCondition(rowNorm(corner(in[0], least, least)), limit, what, reflectionsOf(viewOf(in[0]), side).triangle())
		return in[0]
	})
	return QR{a.Like(0), packed, sound, scales}
}

func (f reflections) triangle() triangle {
	return triangle{block: f.r.square(0, f.r.rows), upper: true}
}

// Q returns the orthonormal columns, as many as the matrix's shorter side.
func (f QR) Q() *node {
	s := stackOf(f[outline])
	least := min(s.rows(), s.columns())
	return s.unstacked(s.task(s.rows(), least, []*node{f[factors]}, func(in []*node) *node {
		q := copyOf(identity(in[0], quadded(s.rows()), quadded(least)))
		reflectionsOf(viewOf(in[0]), q.columns).times(q, true)
		return corner(q.array(), s.rows(), least)
	}))
}

// directions returns Q for the first columns of a tall block, with the signs that make R's diagonal positive. It frees the block.
// R has a block of its own here, since the fragment path copies all of the matrices that it changes.
func directions(a block, columns int) block {
	g, side := a.Graph, a.columns
	f := reflections{v: a.mapped(func(n *node) *node { return op.Mul.Of(n, scaleFor(greatest(n, 1))) })}
	f.r = copyOf(g.Constant(a.Kind, shape{f.v.batch(), side, side}, 0))
	f.factor(0, side, columns)
	q := only(g, func() block {
		signs := op.Copysign.Of(g.Constant(a.Kind, nil, 1), f.r.array().Diagonal()).Reshape(f.v.batch(), 1, side)
		return copyOf(op.Mul.Of(identity(signs, a.rows, side), signs))
	})
	f.r.free()
	f.times(q, true)
	f.v.free()
	return q
}

// R returns the upper triangle that Q multiplies.
func (f QR) R() *node {
	s := stackOf(f[outline])
	return s.unstacked(op.Div.Of(corner(f[factors], min(s.rows(), s.columns()), s.columns()), f[columnScales]))
}

// Solve returns the x for which a x is closest to b.
func (f QR) Solve(b *node) *node {
	s := stackOf(f[outline])
	if s.rows() < s.columns() {
		s.Graph.Refusef("the matrix of shape %v has fewer rows than columns; use LeastSquares", f[outline].Shape)
	}
	return s.solution(b, s.columns(), slices.Clone(f[checked:]), func(in []*node, b *node) *node {
		r := reflectionsOf(viewOf(in[0]), quadded(s.columns()))
		x := copyOf(padded(b, r.v.rows, quadded(b.Shape[2])))
		r.timesTranspose(x)
		r.triangle().solve(x.down(0, r.r.rows))
		return op.Mul.Of(corner(x.array(), s.columns(), b.Shape[2]), op.Transpose(in[1]))
	})
}

// LeastSquares returns the x for which a x is closest to b, and the shortest of those.
func LeastSquares(a, b *node) *node {
	s := stackOf(a)
	if s.rows() >= s.columns() {
		return NewQR(a).Solve(b)
	}
	f := newQR(op.Transpose(a), true)
	return s.solution(b, s.columns(), slices.Clone(f[checked:]), func(in []*node, b *node) *node {
		r := reflectionsOf(viewOf(in[0]), quadded(s.rows()))
		x := copyOf(padded(op.Mul.Of(b, op.Transpose(in[1])), r.v.rows, quadded(b.Shape[2])))
		r.triangle().transpose().solve(x.down(0, r.r.rows))
		r.times(x, false)
		return corner(x.array(), s.columns(), b.Shape[2])
	})
}
