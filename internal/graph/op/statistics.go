package op

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// statistic applies a function of statistics.glsl.
func statistic(name string, work int, operands ...*node) *node {
	return graph.Apply(function(name, "statistics", work), operands[0].Kind, operands...)
}

// safeRange has the sizes between which a square and a sum of squares fit.
func safeRange(n *node) (low, high float64) {
	if n.Kind == layout.Float64 {
		return 0x1p-400, 0x1p400
	}
	return 0x1p-40, 0x1p40
}

// tally adds up the nodes, and counts the elements that are not skipped, as floats.
func (o Over) tally(m monoid, nodes ...*node) (totals []*node, count *node) {
	if !o.skips() {
		totals = m.fold(o.Axes, nodes...)
		return totals, totals[0].Like(float64(o.Length()))
	}
	present := Convert(Not(IsNaN.Of(o.Node)), layout.Int32)
	totals = slices.Concat(m, Add.monoid(present, 0)).fold(o.Axes, append(each(nodes, func(n *node) *node { return o.unless(n, 0) }), present)...)
	return totals, Convert(totals[len(m)], o.Kind)
}

// Mean returns the mean of floats, also where their sum overflows.
func (o Over) Mean() *node {
	needFloats(o.Node)
	sums, count := o.tally(slices.Repeat(Add.monoid(o.Node, 0), 2), o.Node, statistic("shrunk", 1, o.Node))
	return statistic("meanOf", 15, sums[0], sums[1], count, count.Like(0))
}

// first returns one of the elements that go into each result.
func (o Over) first() *node {
	if o.skips() {
		return o.Max()
	}
	n := o.Node
	for _, axis := range o.Axes {
		n = n.Slice(axis, 0, 1)
	}
	return n
}

// centre returns a value very near the mean, and the farthest distance from one element. The mean is found from those
// distances, so its error is small beside the spread, however far both are from zero.
func (o Over) centre() (centre, farthest, count *node) {
	pivot := o.first()
	spread := pivot.Broadcast(o.Shape)
	gaps := Sub.Of(o.Node, spread)
	totals, count := o.tally(slices.Concat(slices.Repeat(Add.monoid(gaps, 0), 2), Maximum.monoid(gaps, 0)), gaps, statistic("shrunkGap", 3, o.Node, spread), Abs(gaps))
	return statistic("meanOf", 15, totals[0], totals[1], count, pivot), totals[2], count
}

// deviations returns the distances from the centre, at a scale where their squares are safe, and the farthest distance, which gives that scale.
func (o Over) deviations() (d, farthest, count *node) {
	centre, farthest, count := o.centre()
	return o.unless(statistic("deviation", 6, o.Node, centre, farthest), 0), farthest, count
}

// moments joins counts, means, and sums of the squared distances from those at three scales, by the method of Chan, Golub and LeVeque.
var moments = monoid{
	{Function: function("joinedCount", "statistics", 1)},
	{Function: function("joinedMean", "statistics", 4), Reads: []int{0, 1}},
	{Function: function("joinedSquares", "statistics", 4), Reads: []int{0, 1, 2}},
	{Function: function("joinedSmallSquares", "statistics", 4), Reads: []int{0, 1, 3}},
	{Function: function("joinedLargeSquares", "statistics", 4), Reads: []int{0, 1, 4}},
}

// pivot returns a value from which the mean is at most 2¹⁰ standard deviations away, so that moments of the distances from it keep their digits.
func (o Over) pivot() *node {
	const reach = 1 << 20
	if o.Length() <= reach {
		return o.first()
	}
	sample, wanted := o.Node, graph.Blocks(o.Length(), reach)
	for _, axis := range slices.Backward(slices.Sorted(slices.Values(o.Axes))) {
		taken := min(o.Shape[axis], wanted)
		sample, wanted = sample.Slice(axis, 0, taken), graph.Blocks(wanted, taken)
	}
	centre, _, _ := o.of(sample).centre()
	return centre
}

// scaledVariance returns the variance of floats, as that of their deviations with the farthest of those.
func (o Over) scaledVariance(correction float64) (variance, farthest *node) {
	if needFloats(o.Node); o.Length() == 0 {
		return o.Graph.Constant(o.Kind, o.Left(), math.NaN()), o.Graph.Constant(o.Kind, o.Left(), 1)
	}
	// A card reads a large array once. Two passes are more often exact, and take fewer operations and less shared memory.
	if o.Graph.Tuned && o.Size() > 1<<12 && o.Kind == layout.Float32 && !o.skips() {
		zero := o.Like(0)
		all := moments.fold(o.Axes, o.Like(1), statistic("halfGap", 2, o.Node, o.pivot()), zero, zero, zero)
		return statistic("fromSquares", 25, all[1], all[2], all[3], all[4], all[1].Like(max(0, float64(o.Length())-correction))), statistic("sizeOfSquares", 4, all[2])
	}
	d, farthest, count := o.deviations()
	sums := o.sums(Mul.Of(d, d), d)
	return statistic("scaledVariance", 25, sums[0], sums[1], count, count.Like(correction)), farthest
}

// Variance divides the sum of the squared distances from the mean by the count less a correction.
func (o Over) Variance(correction float64) *node {
	variance, farthest := o.scaledVariance(correction)
	return statistic("unscaled", 20, variance, farthest, farthest)
}

// Std is the root of Variance, also where that does not fit.
func (o Over) Std(correction float64) *node {
	variance, farthest := o.scaledVariance(correction)
	return statistic("unscaledRoot", 12, variance, farthest)
}

// Spread returns floats that have the variance of the given integers.
func Spread(n *node) *node {
	if kind := Widest(n.Graph); kind == layout.Float64 || n.Size() == 0 {
		return Convert(n, kind)
	}
	return graph.Apply(simple("gap"), layout.Float32, n, All(n).first())
}

// Covariance returns that of the columns in each matrix of floats.
func Covariance(n *node, correction float64) *node {
	rows, _ := matrixAxes(n.Graph, n.Shape)
	o := Over{Node: n, Axes: []int{rows}}
	if o.Length() == 0 {
		return n.Graph.Constant(n.Kind, n.Shape.With(rows, n.Shape.Last()), math.NaN())
	}
	d, farthest, count := o.deviations()
	sums := o.sums(d.Keep())[0]
	scaled := statistic("scaledCovariance", 25, MatMul(Transpose(d), d), Transpose(sums), sums, count, count.Like(correction))
	return statistic("unscaled", 20, scaled, Transpose(farthest), farthest)
}

// Norm returns the p-norm of floats.
func (o Over) Norm(p float64) *node {
	needFloats(o.Node)
	sizes := Over{Abs(o.Node), o.Axes, o.SkipNaN}
	switch {
	case math.IsNaN(p):
		o.Graph.Refusef("p is NaN")
	case p == 0:
		return Convert(o.Count(), o.Kind)
	case p == 1:
		return sizes.Sum()
	case p == 2:
		n := o.Filled(0)
		return statistic("lengthOf", 15, o.sums(Mul.Of(n, n), statistic("smallSquare", 2, n), statistic("largeSquare", 2, n))...)
	}
	leading := sizes.fold(Maximum, 0)
	if p < 0 {
		leading = sizes.fold(Minimum, math.Inf(1))
	}
	if math.IsInf(p, 0) {
		return leading
	}
	powers := o.sums(o.unless(Pow.With(Div.Of(sizes.Node, leading), p), 0))[0]
	return Where(And.Of(Greater.With(leading, 0), IsFinite.Of(leading)), Mul.Of(leading, Pow.With(powers, 1/p)), leading)
}

// Quantiles returns those of floats, along a new first axis. Each lies on the line between two elements.
func (o Over) Quantiles(fractions []float64) *node {
	needFloats(o.Node)
	g, h, length := o.Graph, append(shape{len(fractions)}, o.Left()...), o.Length()
	for _, q := range fractions {
		if !(q >= 0 && q <= 1) {
			g.Refusef("the fraction %v is not from 0 to 1", q)
		}
	}
	if length == 0 || h.Size() == 0 {
		return g.Constant(o.Kind, h, math.NaN())
	}
	order := slices.Concat(slices.DeleteFunc(graph.Upto(len(o.Shape)), func(axis int) bool { return slices.Contains(o.Axes, axis) }), o.Axes)
	sorted := Sort(o.Permute(order...).Reshape(1, o.Left().Size(), length), false, false)[0] // with any NaN first
	missing := g.Constant(layout.Int32, shape{1, 1, 1}, 0)
	if o.skips() {
		missing = o.of(IsNaN.Of(o.Node)).Count().Reshape(1, o.Left().Size(), 1)
	}
	wide := Widest(g)
	position := Mul.Of(constants(g, wide, fractions).Reshape(len(fractions), 1, 1), Convert(Sub.Of(missing.Like(float64(length-1)), missing), wide))
	whole := Floor.Of(position)
	pick := func(more float64) *node {
		return sorted.Pick(2, Clamp(Add.With(Add.Of(Convert(whole, layout.Int32), missing), more), 0, float64(length-1)))
	}
	made := graph.Apply(function("between", "arithmetic", 8), o.Kind, pick(0), pick(1), Convert(Sub.Of(position, whole), o.Kind))
	if lowest := sorted.Slice(2, 0, 1); !o.skips() {
		made = Where(IsNaN.Of(lowest), lowest, made)
	}
	return made.Reshape(h...)
}
