package array

import "slices"

// Reshape returns the same elements, row after row, with the given length, or rows and columns.
// One of them may be -1, for whatever fits.
func (a Array[T]) Reshape(shape ...int) Array[T] {
	return a.to("Reshape", func(s *scope, n *node) *node {
		dims := slices.Clone(shape)
		if free := slices.Index(dims, -1); free >= 0 {
			dims[free] = 1
			dims[free] = n.size() / max(1, s.shape(dims).size())
		}
		h := s.shape(dims)
		if h.size() != n.size() {
			s.refusef("the shape %v has %d elements, and %v has %d", n.shape, n.size(), h, h.size())
		}
		return s.reshape(n, h)
	})
}

func (s *scope) reshape(n *node, h shape) *node {
	switch {
	case n.shape == h:
		return n
	case n.rows == h.rows:
		return s.derive(n.kind, h, formula{code: "$0", operands: []*node{n}})
	case n.rows == 1:
		return s.derive(n.kind, h, formula{code: "at(@0, y * #0 + x, 0)", tables: []*node{n}, scalars: ints(h.columns)})
	}
	return s.derive(n.kind, h, formula{code: "at(@0, y * #0 + x)", tables: []*node{n}, scalars: ints(h.columns)})
}

func (s *scope) flat(n *node) *node { return s.reshape(n, vector(n.size())) }

// Slice returns the part of a from index from up to but not including to, along an axis.
func (a Array[T]) Slice(axis, from, to int) Array[T] {
	return a.to("Slice", func(s *scope, n *node) *node {
		down, length := s.downColumns(n.shape, axis), n.columns
		if down {
			length = n.rows
		}
		if from < 0 || from > to || to > length {
			s.refusef("%d to %d is not within axis %d of the shape %v", from, to, axis, n.shape)
		}
		if down {
			return s.crop(n, 0, from, matrix(to-from, n.columns))
		}
		return s.crop(n, from, 0, n.withColumns(to-from))
	})
}

// crop returns the part of n with shape h that starts at column x and row y.
func (s *scope) crop(n *node, x, y int, h shape) *node {
	return s.derive(n.kind, h, formula{code: "at(@0, x + #0, y + #1)", tables: []*node{n}, scalars: ints(x, y)})
}

// Concat joins arrays along an axis. They must be all vectors, or all matrices that agree on the other axis.
func Concat[T Number](axis int, arrays ...Array[T]) Array[T] {
	inputs := make([]*value, len(arrays))
	for i, a := range arrays {
		inputs[i] = a.value()
	}
	return build[T]("Concat", func(s *scope, in []*node) *node {
		first := in[0].shape
		down := s.downColumns(first, axis)
		for _, n := range in {
			if n.matrix != first.matrix || down && n.columns != first.columns || !down && n.rows != first.rows {
				s.refusef("the shapes %v and %v do not join along axis %d", first, n.shape, axis)
			}
		}
		return s.concat(in, down)
	}, inputs...)
}

func (s *scope) concat(parts []*node, down bool) *node {
	if len(parts) == 1 {
		return parts[0]
	}
	a, b := s.concat(parts[:len(parts)/2], down), s.concat(parts[len(parts)/2:], down)
	h, f := a.withColumns(a.columns+b.columns), formula{code: "x < #0 ? at(@0, x, y) : at(@1, x - #0, y)", scalars: ints(a.columns)}
	if down {
		h, f = matrix(a.rows+b.rows, a.columns), formula{code: "y < #0 ? at(@0, x, y) : at(@1, x, y - #0)", scalars: ints(a.rows)}
	}
	switch {
	case h.size() > 0 && a.size() == 0:
		return b
	case h.size() > 0 && b.size() == 0:
		return a
	}
	f.tables = []*node{a, b}
	return s.derive(a.kind, h, f)
}

// Transpose exchanges a matrix's rows and columns. A vector stays as it is.
func (a Array[T]) Transpose() Array[T] {
	return a.to("Transpose", func(s *scope, n *node) *node {
		h := matrix(n.columns, n.rows)
		switch {
		case !n.matrix:
			return n
		case !s.tuned || min(n.rows, n.columns) < 16:
			return s.derive(n.kind, h, formula{code: "at(@0, y, x)", tables: []*node{n}})
		}
		result := s.blank(n.kind, h)
		s.run(call{file: "transpose_tuned", kind: n.kind, images: []*node{s.evaluate(n), result}, groups: blocks(n.rows, 32) * blocks(n.columns, 64)})
		return result
	})
}

// Kron returns the Kronecker product: a block for each element of a, which is b times that element.
// A vector counts as one row, and two vectors give a vector.
func Kron[T Number](a, b Array[T]) Array[T] {
	return build[T]("Kron", func(s *scope, in []*node) *node {
		a, b := in[0], in[1]
		return s.derive(a.kind, shape{a.rows * b.rows, a.columns * b.columns, a.matrix || b.matrix}, formula{
			code: rounded(a.kind, "at(@0, x / #0, y / #1) * at(@1, x % #0, y % #1)"), tables: in, scalars: ints(b.columns, b.rows),
		})
	}, a.value(), b.value())
}
