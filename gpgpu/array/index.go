package array

import (
	"math"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Gather returns, in the shape of indices, the elements of a at those indices, counted row after row.
// An index outside a is an error; Gather waits for the device to check that.
func (a Array[T]) Gather(indices Array[int32]) Array[T] {
	return build[T]("Gather", func(s *scope, in []*node) *node {
		s.checkIndices(in[1], in[0])
		return s.gather(in[0], in[1])
	}, a.value(), indices.value())
}

func (s *scope) gather(n, indices *node) *node {
	code := "at(@0, $0)"
	if n.rows == 1 {
		code = "at(@0, $0, 0)"
	}
	return s.elementwise(n.kind, formula{code: code, tables: []*node{n}}, indices)
}

func (s *scope) checkIndices(indices, into *node) {
	if indices.size() == 0 {
		return
	}
	// As an unsigned number, a negative index is the greatest.
	greatest, size, shape := s.evaluate(s.max(s.convert(s.evaluate(indices), layout.Uint32), whole)), into.size(), into.shape
	judge := func(worst uint32, err error) error {
		if err == nil && int(worst) >= size {
			return fault.Argumentf("the index %d is outside the %d elements of the shape %v", int32(worst), size, shape)
		}
		return err
	}
	if m := greatest.image; m.Tape != nil {
		s.must(m.Tape.Append(func() error { return judge(engine.First[uint32](m)) }))
	} else {
		s.must(judge(read[uint32](s, greatest)[0], nil))
	}
}

// counting returns the vector 0, 1, 2 … of length n.
func (s *scope) counting(n int) *node { return s.derive(layout.Int32, vector(n), formula{code: "x"}) }

// Filter returns a vector of the elements, row after row, where mask is not 0. The two must have the
// same shape. It waits for the device to count them.
func (a Array[T]) Filter(mask Array[uint8]) Array[T] {
	return build[T]("Filter", func(s *scope, in []*node) *node {
		n, mask := in[0], in[1]
		if n.shape != mask.shape {
			s.refusef("the shapes %v and %v differ", n.shape, mask.shape)
		}
		if n.size() == 0 {
			return s.flat(n)
		}
		kept := s.cumSum(s.elementwise(layout.Int32, formula{code: "int($0 != 0u)"}, s.flat(mask)))
		count := read[int32](s, s.crop(kept, kept.columns-1, 0, vector(1)))[0]
		return s.gather(n, s.search(kept, s.counting(int(count)), 0))
	}, a.value(), mask.value())
}

// ScatterAdd returns a with each of values added to the element that its index names, counted row after
// row. Values has the shape of indices, or spreads over it. Indices are checked as by Gather. Floats
// have the error of Sum, and the same bits on every run.
func (a Array[T]) ScatterAdd(indices Array[int32], values Array[T]) Array[T] {
	return build[T]("ScatterAdd", func(s *scope, in []*node) *node {
		n, indices, values := in[0], in[1], in[2]
		if h := s.common(in[1:]); h.size() != indices.size() {
			s.refusef("values of shape %v do not spread over indices of shape %v", values.shape, indices.shape)
		}
		if s.checkIndices(indices, n); indices.size() == 0 {
			return n
		}
		// A fragment cannot scatter. Sorting brings each element's values together, to be summed by doubling.
		sorted := s.sort(s.flat(indices), true, false)
		keys, sums := sorted[0], s.gather(s.derive(n.kind, indices.shape, formula{code: "$0", operands: []*node{s.spread(values, indices.shape)}}), sorted[1])
		for reach := 1; reach < keys.columns; reach *= 2 {
			shorter := sums
			sums = s.evaluate(s.elementwise(n.kind, formula{
				code: "x >= #0 && at(@0, x - #0, 0) == $0 ? $1 + at(@1, x - #0, 0) : $1", tables: []*node{keys, sums}, scalars: ints(reach),
			}, keys, sums))
			s.discard(shorter)
		}
		ends := s.reshape(s.search(keys, s.counting(n.size()), 0), n.shape)
		return s.elementwise(n.kind, formula{
			code:   "$1 > 0 && at(@0, $1 - 1, 0) == y * #0 + x ? " + rounded(n.kind, "$0 + at(@1, $1 - 1, 0)") + " : $0",
			tables: []*node{keys, sums}, scalars: ints(n.columns),
		}, n, ends)
	}, a.value(), indices.value(), values.value())
}

// maxBins keeps a histogram's edges, which Go computes, small.
const maxBins = 1 << 24

// Histogram counts the elements in each of up to 2²⁴ equal bins from low to high. A bin holds its lower
// edge, and the last also its upper one. NaN and what lies outside are not counted. Edge i is
// low + (high-low)*i/bins in float64, and elements are compared with it exactly.
func (a Array[T]) Histogram(bins int, low, high float64) Array[int32] {
	return convertWith[int32](a, "Histogram", func(s *scope, n *node) *node {
		if bins < 1 || bins > maxBins || !(low < high) || math.IsInf((high-low)*float64(bins), 0) {
			s.refusef("%d bins from %v to %v: there must be 1 to %d, over a finite range that is not empty", bins, low, high, maxBins)
		}
		least, most := limits(n.kind)
		if n.size() == 0 || high < least {
			return s.constant(layout.Int32, vector(bins), 0)
		}
		// An edge above every T counts all keys, as the greatest T does when it is inclusive.
		edges, inclusiveFrom := make([]T, bins+1), bins
		for i := range bins {
			edge := low + (high-low)*float64(i)/float64(bins)
			if edges[i] = toward[T](edge, 1); edge > most {
				inclusiveFrom = min(inclusiveFrom, i)
			}
		}
		edges[bins] = toward[T](high, -1)
		before := s.search(s.sort(s.flat(n), false, false)[0], write(s, edges, vector(bins+1)), inclusiveFrom)
		return s.apply(subtract, s.crop(before, 1, 0, vector(bins)), s.crop(before, 0, 0, vector(bins)))
	})
}

// toward returns the nearest T to v on the side of the given sign, or else the end of T's range.
func toward[T Number](v, sign float64) T {
	kind := layout.ElementOf[T]()
	if f := float32(v); kind == layout.Float32 && (float64(f)-v)*sign < 0 {
		return T(math.Nextafter32(f, float32(math.Inf(int(sign)))))
	}
	if floating(kind) {
		return T(v)
	}
	low, high := limits(kind)
	return T(min(max(sign*math.Ceil(sign*v), low), high))
}
