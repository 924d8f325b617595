package dense

import (
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

// triangle is one half of a square block, whose other half is ignored.
type triangle struct {
	block
	upper      bool
	unit       bool // its diagonal is taken to be 1
	transposed bool // it stands for its transpose
}

func (t triangle) transpose() triangle {
	t.transposed = !t.transposed
	return t
}

func (t triangle) part(from, to int) triangle {
	t.block = t.square(from, to)
	return t
}

// solve replaces x with the inverse of t times x.
func (t triangle) solve(x block) {
	backward := t.upper != t.transposed
	n, teamBits := t.rows, max(1, min(8, bitsFor(t.rows/4)))
	// Products do most of the work on a long triangle, unless there are too few columns to keep a card busy with them.
	switch groups := graph.Blocks(x.batch()*x.columns/4, 256>>teamBits); {
	case tuned(x.node) && (n <= 64 || n <= 256 && groups <= op.BusyGroups):
		x.change(kernel{
			file: "substitute_tuned", reads: []block{t.block}, ints: []int{teamBits}, groups: groups,
			defines: graph.Flag("UNIT", t.unit) + graph.Flag("BACKWARD", backward) + graph.Flag("TRANSPOSED", t.transposed),
		})
	case n <= 8:
		x.change(kernel{file: "substitute", reads: []block{t.block}, ints: []int{number(t.unit), number(backward), number(t.transposed)}})
	default:
		h := half(n)
		first, second, corner := [2]int{0, h}, [2]int{h, n}, t.down(h, n).across(0, h)
		if t.upper {
			corner = t.down(0, h).across(h, n)
		}
		if backward {
			first, second = second, first
		}
		known, rest := x.down(first[0], first[1]), x.down(second[0], second[1])
		t.part(first[0], first[1]).solve(known)
		rest.subtract(product{a: corner, b: known, transposed: t.transposed})
		t.part(second[0], second[1]).solve(rest)
	}
}

// solved returns the inverses of some triangles, in turn, applied to a node of (batch, rows, columns).
func solved(b *node, triangles ...triangle) *node {
	x := copyOf(padded(b, triangles[0].rows, quadded(b.Shape[2])))
	for _, t := range triangles {
		t.solve(x)
	}
	return corner(x.array(), b.Shape[1], b.Shape[2])
}

// SolveTriangle solves with the lower or the upper triangle of each matrix.
func SolveTriangle(a, b *node, upper bool) *node {
	s := squaresOf(a)
	kept := triangleOf(s.node, upper)
	return s.solution(b, s.rows(), []*node{kept}, func(in []*node, b *node) *node {
		s := s.with(in[0])
		s.needFinite("matrix")
		if place, found := s.find(op.Equal.With(s.Diagonal(), 0)); found {
			s.fail(fault.ErrSingular, place, "is singular: element %d of its diagonal is 0", place[1])
		}
		return solved(b, triangle{block: viewOf(withIdentity(s.node, quadded(s.rows()))), upper: upper})
	})
}
