package op

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// shrink keeps a sum of any 2³¹ numbers, or of their differences, from overflowing.
const shrink = 0x1p-34

// safeRange has the sizes between which a square and a sum of squares fit, and the exponent that brings any other size between them.
func safeRange(n *node) (low, high float64, exponent int) {
	if n.Kind == layout.Float64 {
		return 0x1p-400, 0x1p400, 600
	}
	return 0x1p-40, 0x1p40, 84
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
	NeedFloats(o.Node)
	sums, count := o.tally(slices.Repeat(Add.monoid(o.Node, 0), 2), o.Node, Mul.With(o.Node, shrink))
	fits := IsFinite.Of(sums[0])
	return Mul.Of(Div.Of(Where(fits, sums[0], sums[1]), count), Where(fits, count.Like(1), count.Like(1/shrink)))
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

// deviations returns the distances from a value very near the mean, times the powers of two at which their squares are
// safe, and the exponents that undo those. The mean is found from the distances to one element, so its error
// is small beside the spread, however far both are from zero.
func (o Over) deviations() (d, exponents, count *node) {
	pivot := o.first()
	gaps, small := Sub.Of(o.Node, pivot), Sub.Of(Mul.With(o.Node, shrink), Mul.With(pivot, shrink))
	totals, count := o.tally(slices.Concat(slices.Repeat(Add.monoid(gaps, 0), 2), Maximum.monoid(gaps, 0)), gaps, small, Abs(gaps))
	centre := Where(IsFinite.Of(totals[0]), Add.Of(pivot, Div.Of(totals[0], count)), Div.With(Add.Of(Mul.With(pivot, shrink), Div.Of(totals[1], count)), shrink))

	low, high, exponent := safeRange(o.Node)
	wide, narrow, one := Greater.With(totals[2], high), Less.With(totals[2], low), count.Like(1)
	before, after := Where(wide, one.Like(math.Ldexp(1, -exponent)), one), Where(narrow, one.Like(math.Ldexp(1, exponent)), one)
	exponents = Where(wide, integer(one, exponent), Where(narrow, integer(one, -exponent), integer(one, 0)))
	return o.unless(Mul.Of(Sub.Of(Mul.Of(o.Node, before), Mul.Of(centre, before)), after), 0), exponents, count
}

// freedom returns the count less a correction, or NaN if that leaves nothing.
func freedom(count *node, correction float64) *node {
	left := Sub.With(count, correction)
	return Where(Greater.With(left, 0), left, left.Like(math.NaN()))
}

// scaledVariance returns the variance of floats, as that of their deviations with its exponents.
func (o Over) scaledVariance(correction float64) (variance, exponents *node) {
	if NeedFloats(o.Node); o.Length() == 0 {
		return o.Graph.Constant(o.Kind, o.Left(), math.NaN()), o.Graph.Constant(layout.Int32, o.Left(), 0)
	}
	d, exponents, count := o.deviations()
	sums := o.sums(d, Mul.Of(d, d))
	squares := Maximum.With(Sub.Of(sums[1], Mul.Of(sums[0], Div.Of(sums[0], count))), 0)
	return Div.Of(squares, freedom(count, correction)), exponents
}

// Variance divides the sum of the squared distances from the mean by the count less a correction.
func (o Over) Variance(correction float64) *node {
	variance, exponents := o.scaledVariance(correction)
	return scaled(variance, Add.Of(exponents, exponents))
}

// Std is the root of Variance, also where that does not fit.
func (o Over) Std(correction float64) *node {
	variance, exponents := o.scaledVariance(correction)
	return scaled(Sqrt.Of(variance), exponents)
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
	d, exponents, count := o.deviations()
	sums := o.sums(d.Keep())[0]
	products := Sub.Of(MatMul(Transpose(d), d), Div.Of(Mul.Of(Transpose(sums), sums), count))
	return scaled(Div.Of(products, freedom(count, correction)), Add.Of(Transpose(exponents), exponents))
}

// Norm returns the p-norm of floats.
func (o Over) Norm(p float64) *node {
	NeedFloats(o.Node)
	sizes := Over{Abs(o.Node), o.Axes, o.SkipNaN}
	switch {
	case math.IsNaN(p):
		o.Graph.Refusef("p is NaN")
	case p == 0:
		return Convert(o.Count(), o.Kind)
	case p == 1:
		return sizes.Sum()
	case p == 2:
		return o.euclidean()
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

// euclidean adds the squares at three scales in one pass, and takes the one that fits.
func (o Over) euclidean() *node {
	low, _, exponent := safeRange(o.Node)
	n, factor := o.Filled(0), math.Ldexp(1, exponent)
	sums := o.sums(each([]*node{n, Mul.With(n, 1/factor), Mul.With(n, factor)}, func(n *node) *node { return Mul.Of(n, n) })...)
	wide, narrow := IsInf.Of(sums[0]), Less.With(sums[0], low*low)
	pick := func(plain, ifWide, ifNarrow *node) *node { return Where(wide, ifWide, Where(narrow, ifNarrow, plain)) }
	return Mul.Of(Sqrt.Of(pick(sums[0], sums[1], sums[2])), pick(sums[0].Like(1), sums[0].Like(factor), sums[0].Like(1/factor)))
}

// Quantiles returns those of floats, along a new first axis. Each lies on the line between two elements.
func (o Over) Quantiles(fractions []float64) *node {
	NeedFloats(o.Node)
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

// constants returns a vector of floats.
func constants(g *graph.Graph, kind layout.Element, values []float64) *node {
	switch {
	case len(values) == 1:
		return g.Constant(kind, shape{1}, values[0])
	case kind == layout.Float64:
		return graph.Write(g, values, len(values))
	}
	narrow := make([]float32, len(values))
	for i, v := range values {
		narrow[i] = float32(v)
	}
	return graph.Write(g, narrow, len(values))
}
