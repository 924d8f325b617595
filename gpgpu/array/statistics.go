package array

import (
	"github.com/texel/texel/internal/layout"
)

func (s *scope) mean(n *node, e extent) *node {
	s.needFloats(n)
	return s.over(s.sum(n, e), e.count(n.shape))
}

func (s *scope) over(n *node, count int) *node { return s.apply(divide, n, s.like(n, float64(count))) }

// variance takes the mean first, and then mends its rounding with the mean of the deviations.
func (s *scope) variance(n *node, e extent) *node {
	deviations := s.apply(subtract, n, s.mean(n, e))
	deviations = s.apply(subtract, deviations, s.mean(deviations, e))
	return s.mean(s.apply(multiply, deviations, deviations), e)
}

// statistic computes f over all of a, taking integers as the device's widest floats.
func (a Array[T]) statistic(operation string, f reduction) (result float64, err error) {
	err = a.use(operation, func(s *scope, n *node) {
		if n.kind == layout.Float64 || !floating(n.kind) && s.device.Caps.Doubles {
			result = read[float64](s, f(s, s.convert(n, layout.Float64), whole))[0]
		} else {
			result = float64(read[float32](s, f(s, s.convert(n, layout.Float32), whole))[0])
		}
	})
	return result, err
}

// Mean returns the mean of all elements, with the error of Sum, or NaN if there are none. Integers are
// added as float64 on a device with doubles, and otherwise as float32.
func (a Array[T]) Mean() (float64, error) { return a.statistic("Mean", (*scope).mean) }

// MeanAlong is Mean along an axis, for floats.
func (a Array[T]) MeanAlong(axis int) Array[T] { return along[T](a, "MeanAlong", axis, (*scope).mean) }

// Variance returns the mean of the squared distances from the mean, within 128ε however far the mean
// is from zero. It divides by the count, not by one less. Integers are taken as for Mean.
func (a Array[T]) Variance() (float64, error) { return a.statistic("Variance", (*scope).variance) }

// VarianceAlong is Variance along an axis, for floats.
func (a Array[T]) VarianceAlong(axis int) Array[T] {
	return along[T](a, "VarianceAlong", axis, (*scope).variance)
}

// locate returns the least index at which n has the extreme that f finds.
func locate(f reduction) reduction {
	return func(s *scope, n *node, e extent) *node {
		match := "$0 == $1"
		if floating(n.kind) {
			match += " || isnan($0)"
		}
		index := [...]string{whole: "y * #0 + x", alongRows: "x", downColumns: "y"}[e]
		places := s.elementwise(layout.Int32, formula{code: match + " ? " + index + " : #1", scalars: ints(n.columns, layout.MaxCells)}, n, f(s, n, e))
		return s.min(places, e)
	}
}

// ArgMin returns the index, row after row, of the first least element, or of the first NaN. An empty
// array is an error.
func (a Array[T]) ArgMin() (int, error) {
	index, err := overAll[int32](a, "ArgMin", locate((*scope).min))
	return int(index), err
}

// ArgMinAlong is ArgMin along an axis, with indices along that axis.
func (a Array[T]) ArgMinAlong(axis int) Array[int32] {
	return along[int32](a, "ArgMinAlong", axis, locate((*scope).min))
}

// ArgMax is ArgMin for the greatest element.
func (a Array[T]) ArgMax() (int, error) {
	index, err := overAll[int32](a, "ArgMax", locate((*scope).max))
	return int(index), err
}

// ArgMaxAlong is ArgMax along an axis, with indices along that axis.
func (a Array[T]) ArgMaxAlong(axis int) Array[int32] {
	return along[int32](a, "ArgMaxAlong", axis, locate((*scope).max))
}
