package array

import (
	"fmt"

	"github.com/texel/texel/internal/layout"
)

// shape is also the size of an array's image. A vector is one row.
type shape struct {
	rows, columns int
	matrix        bool
}

func vector(n int) shape                { return shape{1, n, false} }
func matrix(rows, columns int) shape    { return shape{rows, columns, true} }
func (h shape) size() int               { return h.rows * h.columns }
func (h shape) withColumns(n int) shape { return shape{h.rows, n, h.matrix} }

func (h shape) String() string {
	if h.matrix {
		return fmt.Sprintf("(%d, %d)", h.rows, h.columns)
	}
	return fmt.Sprintf("(%d)", h.columns)
}

// shape checks a caller's dimensions.
func (s *scope) shape(dims []int) shape {
	if len(dims) < 1 || len(dims) > 2 {
		s.refusef("a shape is a length, or rows and columns, not %v", dims)
	}
	h := vector(dims[0])
	if len(dims) == 2 {
		h = matrix(dims[0], dims[1])
	}
	return s.checked(h)
}

func (s *scope) checked(h shape) shape {
	switch {
	case h.rows < 0 || h.columns < 0:
		s.refusef("the shape %v is negative", h)
	case max(h.rows, h.columns) > layout.MaxCells || h.size() > layout.MaxCells:
		s.refusef("the shape %v is too large: the limit is %d elements", h, layout.MaxCells)
	}
	return h
}

// downColumns checks an axis, and reports whether it runs down the columns of h.
func (s *scope) downColumns(h shape, axis int) bool {
	if axis < -1 || axis > 1 || axis == 1 && !h.matrix {
		s.refusef("an array of shape %v has no axis %d", h, axis)
	}
	return h.matrix && axis == 0
}

// common returns the shape that all of nodes spread over.
func (s *scope) common(nodes []*node) shape {
	h := nodes[0].shape
	fit := func(a, b int, other shape) int {
		if a != b && a != 1 && b != 1 {
			s.refusef("the shapes %v and %v do not fit", h, other)
		}
		if a == 1 {
			return b
		}
		return a
	}
	for _, n := range nodes[1:] {
		h = shape{fit(h.rows, n.rows, n.shape), fit(h.columns, n.columns, n.shape), h.matrix || n.matrix}
	}
	return s.checked(h)
}

func blocks(n, size int) int { return (n + size - 1) / size }
