package array

import "github.com/texel/texel/internal/layout"

// matMulDepth is how many products one pass adds up, which keeps it within llvmpipe's loop turns.
const matMulDepth = 1 << 13

// MatMul returns the matrix product. A vector on the left is a row and one on the right a column, and
// the result is then a vector. Integers wrap around. With k products in an element, the error of floats
// is at most kε times the sum of their sizes.
func MatMul[T Number](a, b Array[T]) Array[T] {
	return build[T]("MatMul", func(s *scope, in []*node) *node {
		a, b := in[0], in[1]
		if b.matrix && a.columns != b.rows || !b.matrix && a.columns != b.columns {
			s.refusef("the shapes %v and %v do not multiply: the first's last axis must match the second's first", a.shape, b.shape)
		}
		if !b.matrix {
			return s.flat(s.sum(s.apply(multiply, a, b), alongRows))
		}
		h := s.checked(a.withColumns(b.columns))
		if h.size() == 0 || a.columns == 0 {
			return s.constant(a.kind, h, 0)
		}
		return s.sumOfParts(blocks(a.columns, matMulDepth), func(i int) *node {
			return s.product(s.evaluate(a), s.evaluate(b), h, ints(i*matMulDepth, min((i+1)*matMulDepth, a.columns)))
		})
	}, a.value(), b.value())
}

// sumOfParts adds up count arrays, holding few at a time.
func (s *scope) sumOfParts(count int, part func(i int) *node) *node {
	total := part(0)
	for i := 1; i < count; i++ {
		before, next := total, part(i)
		total = s.evaluate(s.apply(add, before, next))
		s.discard(before, next)
	}
	return total
}

func (s *scope) product(a, b *node, h shape, depth []scalar) *node {
	c := call{file: "matmul", kind: a.kind, images: []*node{a, b}, scalars: depth}
	// The tuned kernel's slabs of doubles would not fit the shared memory that OpenGL promises.
	if s.tuned && a.kind != layout.Float64 && min(h.rows, h.columns) >= 32 {
		result := s.blank(a.kind, h)
		c.defines = flag("UNFOLDED", !a.image.Folded && !b.image.Folded && b.rows > 1)
		c.file, c.images, c.groups = "matmul_tuned", append(c.images, result), blocks(h.rows, 128)*blocks(h.columns, 128)
		s.run(c)
		return result
	}
	rows := make([]*node, 4)
	for i := range rows {
		rows[i] = s.blank(a.kind, matrix(blocks(h.rows, 4), h.columns))
	}
	c.images = append(c.images, rows...)
	s.run(c)
	defer s.discard(rows...)
	return s.derive(a.kind, h, formula{
		code:   "(y & 2) == 0 ? ((y & 1) == 0 ? at(@0, x, y >> 2) : at(@1, x, y >> 2)) : ((y & 1) == 0 ? at(@2, x, y >> 2) : at(@3, x, y >> 2))",
		tables: rows,
	})
}
