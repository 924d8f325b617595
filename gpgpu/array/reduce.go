package array

import (
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// reduction computes something over some axes.
type reduction = func(op.Over) *node

func overAll[R, T Number](a Array[T], operation string, f reduction) (R, error) {
	return number[R](operation, func(in []*node) *node { return f(op.All(in[0])) }, a)
}

func along[R, T Number](a Array[T], operation string, axis int, f reduction) Array[R] {
	return derive[R](operation, a, func(n *node) *node { return dropped(n, axis, f) })
}

// dropped reduces one axis and drops it, unless it is the only one.
func dropped(n *node, axis int, f reduction) *node {
	o := op.Over{Node: n, Axes: []int{n.Axis(axis)}}
	if len(n.Shape) == 1 {
		return f(o)
	}
	return o.Drop(f(o))
}

func asInt(n int32, err error) (int, error) { return int(n), err }

// Sum returns the sum of all elements, which for integers wraps around in T. Floats are added in a
// tree, and the error is at most 128ε times the sum of their sizes, and mostly near 1ε. For a mask, use Count.
func (a Array[T]) Sum() (T, error) { return overAll[T](a, "Sum", op.Over.Sum) }

// SumAlong is Sum along an axis, which it drops: with axis 0 a matrix gives a value for each column. Like each reduction
// of this form it is short for a.Along(axis).Sum(), except that a vector gives a vector of one element.
func (a Array[T]) SumAlong(axis int) Array[T] { return along[T](a, "SumAlong", axis, op.Over.Sum) }

// Min returns the least element, or NaN if there is one. An empty array is an error.
func (a Array[T]) Min() (T, error) { return overAll[T](a, "Min", op.Over.Min) }

// MinAlong is Min along an axis.
func (a Array[T]) MinAlong(axis int) Array[T] { return along[T](a, "MinAlong", axis, op.Over.Min) }

// Max returns the greatest element, or NaN if there is one. An empty array is an error.
func (a Array[T]) Max() (T, error) { return overAll[T](a, "Max", op.Over.Max) }

// MaxAlong is Max along an axis.
func (a Array[T]) MaxAlong(axis int) Array[T] { return along[T](a, "MaxAlong", axis, op.Over.Max) }

// ArgMin returns the index, row after row, of the first least element, or of the first NaN. An empty
// array is an error.
func (a Array[T]) ArgMin() (int, error) { return asInt(overAll[int32](a, "ArgMin", op.Over.ArgMin)) }

// ArgMinAlong is ArgMin along an axis, with indices along that axis.
func (a Array[T]) ArgMinAlong(axis int) Array[int32] {
	return along[int32](a, "ArgMinAlong", axis, op.Over.ArgMin)
}

// ArgMax is ArgMin for the greatest element.
func (a Array[T]) ArgMax() (int, error) { return asInt(overAll[int32](a, "ArgMax", op.Over.ArgMax)) }

// ArgMaxAlong is ArgMax along an axis, with indices along that axis.
func (a Array[T]) ArgMaxAlong(axis int) Array[int32] {
	return along[int32](a, "ArgMaxAlong", axis, op.Over.ArgMax)
}

// Count returns the number of elements that are not zero.
func (a Array[T]) Count() (int, error) { return asInt(overAll[int32](a, "Count", op.Over.Count)) }

// CountAlong is Count along an axis.
func (a Array[T]) CountAlong(axis int) Array[int32] {
	return along[int32](a, "CountAlong", axis, op.Over.Count)
}

// statistic computes f over all of a, with integers as the floats that widen makes of them.
func (a Array[T]) statistic(operation string, widen func(n *node) *node, f reduction) (result float64, err error) {
	err = a.use(operation, func(n *node) {
		if !n.Floating() {
			n = widen(n)
		}
		result = graph.Floats(f(op.All(n)))[0]
	})
	return result, err
}

// Mean returns the mean of all elements, with the error of Sum, or NaN if there are none. Integers are
// added as float64 on a device with doubles, and otherwise as float32.
func (a Array[T]) Mean() (float64, error) {
	return a.statistic("Mean", func(n *node) *node { return op.Convert(n, op.Widest(n.Graph)) }, op.Over.Mean)
}

// MeanAlong is Mean along an axis, for floats.
func (a Array[T]) MeanAlong(axis int) Array[T] { return along[T](a, "MeanAlong", axis, op.Over.Mean) }

// Variance returns the mean of the squared distances from the mean, within 128ε however far the mean is from zero.
// It divides by the count, not by one less. For integers, ε is that of the device's widest floats.
func (a Array[T]) Variance() (float64, error) { return a.statistic("Variance", op.Spread, variance) }

// VarianceAlong is Variance along an axis, for floats.
func (a Array[T]) VarianceAlong(axis int) Array[T] {
	return along[T](a, "VarianceAlong", axis, variance)
}

func variance(o op.Over) *node { return o.Variance(0) }

// Dot returns the sum of a * b, which must have the same shape.
func (a Array[T]) Dot(b Array[T]) (T, error) {
	return number[T]("Dot", func(in []*node) *node {
		needSameShape(in[0], in[1])
		return op.All(op.Mul.Of(in...)).Sum()
	}, a, b)
}

// DotAlong returns the sums of a * b along an axis.
func (a Array[T]) DotAlong(axis int, b Array[T]) Array[T] {
	return build[T]("DotAlong", func(in []*node) *node { return dropped(op.Mul.Of(in...), axis, op.Over.Sum) }, a, b)
}

// Reduce combines all elements with a GLSL expression in a and b, such as "a * b", written as for
// [Expr]. It must be associative and commutative, and identity must change nothing under it.
func (a Array[T]) Reduce(operator string, identity T) (T, error) {
	return overAll[T](a, "Reduce", userReduction(operator, float64(identity)))
}

// ReduceAlong is Reduce along an axis.
func (a Array[T]) ReduceAlong(axis int, operator string, identity T) Array[T] {
	return along[T](a, "ReduceAlong", axis, userReduction(operator, float64(identity)))
}

func userReduction(operator string, identity float64) reduction {
	return func(o op.Over) *node {
		f, _ := op.UserFunction(o.Graph, operator, o.Kind, []string{"a", "b"}, []layout.Element{o.Kind, o.Kind})
		return o.Reduce(f, identity)
	}
}
