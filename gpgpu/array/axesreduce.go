package array

import (
	"github.com/texel/texel/internal/graph/op"
)

// Sum adds the elements, as [Array.Sum] does.
func (x Axes[T]) Sum() Array[T] { return reduced[T](x, "Sum", op.Over.Sum) }

// Prod multiplies the elements. Integers wrap around. Floats are within ε/2 for each, and overflow only if the whole product does.
func (x Axes[T]) Prod() Array[T] { return reduced[T](x, "Prod", op.Over.Prod) }

// Min returns the least element, as [Array.Min] does.
func (x Axes[T]) Min() Array[T] { return reduced[T](x, "Min", op.Over.Min) }

// Max returns the greatest element, as [Array.Max] does.
func (x Axes[T]) Max() Array[T] { return reduced[T](x, "Max", op.Over.Max) }

// ArgMin returns the place of the first least element, or of the first NaN. Over several axes it counts row after row.
func (x Axes[T]) ArgMin() Array[int32] { return reduced[int32](x, "ArgMin", op.Over.ArgMin) }

// ArgMax is ArgMin for the greatest element.
func (x Axes[T]) ArgMax() Array[int32] { return reduced[int32](x, "ArgMax", op.Over.ArgMax) }

// Count counts the elements that are not zero.
func (x Axes[T]) Count() Array[int32] { return reduced[int32](x, "Count", op.Over.Count) }

// Any returns a mask: whether any element is not zero.
func (x Axes[T]) Any() Array[uint8] { return reduced[uint8](x, "Any", op.Over.Any) }

// All returns a mask: whether no element is zero.
func (x Axes[T]) All() Array[uint8] { return reduced[uint8](x, "All", op.Over.All) }

// Mean returns the mean of floats, with the error of Sum. It does not overflow.
func (x Axes[T]) Mean() Array[T] { return reduced[T](x, "Mean", op.Over.Mean) }

// Variance returns the sum of the squared distances of floats from their mean, divided by their count less a correction: 0 for a
// population, and 1 for a sample. It is within 128ε however far the mean is from zero, and overflows only if the result does not fit.
// It is NaN if the correction leaves nothing to divide by.
func (x Axes[T]) Variance(correction float64) Array[T] {
	return reduced[T](x, "Variance", func(o op.Over) *node { return o.Variance(correction) })
}

// Std returns the root of Variance, also where the variance itself would not fit.
func (x Axes[T]) Std(correction float64) Array[T] {
	return reduced[T](x, "Std", func(o op.Over) *node { return o.Std(correction) })
}

// Norm returns the p-norm of floats: 2 is the length, 1 the sum of the sizes, math.Inf(1) the greatest size, and 0 the count of
// those that are not zero. Nothing overflows or underflows on the way. For a p of at least 1 it is within 128ε.
func (x Axes[T]) Norm(p float64) Array[T] {
	return reduced[T](x, "Norm", func(o op.Over) *node { return o.Norm(p) })
}

// Median returns the middle one of some floats, or the mean of the middle two. It is NaN if one is.
func (x Axes[T]) Median() Array[T] {
	return reduced[T](x, "Median", func(o op.Over) *node { return o.Quantiles([]float64{0.5}).Reshape(o.Left()...) })
}

// Quantiles is Median for any fractions from 0 to 1, whose results lie along a new first axis. As by default in NumPy, each
// lies on the line between the two nearest elements. On a device without doubles, a fraction is only as exact as a float32.
func (x Axes[T]) Quantiles(fractions ...float64) Array[T] {
	return reduced[T](x, "Quantiles", func(o op.Over) *node { return o.Quantiles(fractions) })
}

// Reduce combines the elements, as [Array.Reduce] does.
func (x Axes[T]) Reduce(operator string, identity T) Array[T] {
	return reduced[T](x, "Reduce", userReduction(operator, float64(identity)))
}

// Covariance returns the covariances of the columns of a matrix of floats, which has a row for each observation. Any axes
// before those two are a batch. The correction is as for [Axes.Variance], and the error that of [MatMul] on the centred columns.
func Covariance[T Float](a Array[T], correction float64) Array[T] {
	return a.to("Covariance", func(n *node) *node { return op.Covariance(n, correction) })
}
