package array

// ConvolveMode says how much of a convolution to keep. For n elements and m weights along an axis:
type ConvolveMode int

// The modes.
const (
	// Full keeps every place where the two overlap: n + m - 1.
	Full ConvolveMode = iota
	// Same keeps the n in the middle, from (m-1)/2.
	Same
	// Valid keeps the places where the weights lie wholly inside: n - m + 1, or none.
	Valid
)

// convolveTaps is how many weights one pass takes, which keeps it within llvmpipe's loop turns.
const convolveTaps = 1 << 12

// Convolve returns the convolution of a with weights, which it reverses, as mathematics does. Outside a
// there is nothing. A vector of weights runs along the last axis, and a matrix in both directions. Errors
// are as for MatMul, and the cost is the product of the two sizes.
func (a Array[T]) Convolve(weights Array[T], mode ConvolveMode) Array[T] {
	return build[T]("Convolve", func(s *scope, in []*node) *node {
		n, w := in[0], in[1]
		switch {
		case mode < Full || mode > Valid:
			s.refusef("the mode is %d; give Full, Same or Valid", mode)
		case w.size() == 0 || w.matrix && !n.matrix:
			s.refusef("an array of shape %v cannot take weights of shape %v", n.shape, w.shape)
		}
		left, columns := mode.span(n.columns, w.columns)
		top, rows := mode.span(n.rows, w.rows)
		h := shape{rows, columns, n.matrix}
		if h.size() == 0 {
			return s.blank(n.kind, h)
		}
		wide := min(w.columns, convolveTaps)
		high, across := convolveTaps/wide, blocks(w.columns, wide)
		return s.sumOfParts(across*blocks(w.rows, high), func(i int) *node {
			x, y, part := i%across*wide, i/across*high, s.blank(n.kind, h)
			s.run(call{
				file: "convolve", kind: n.kind, images: []*node{s.evaluate(n), s.evaluate(w), part},
				scalars: ints(left, top, x, min(x+wide, w.columns), y, min(y+high, w.rows)),
			})
			return part
		})
	}, a.value(), weights.value())
}

// span returns the part of the full convolution that the mode keeps along one axis.
func (mode ConvolveMode) span(n, m int) (start, length int) {
	switch {
	case n == 0:
		return 0, 0
	case mode == Same:
		return (m - 1) / 2, n
	case mode == Valid:
		return m - 1, max(0, n-m+1)
	}
	return 0, n + m - 1
}
