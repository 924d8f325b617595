package op

import (
	"math"
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// Over is a node with the axes that a reduction runs over. In each result they are 1 long.
type Over struct {
	*graph.Node
	Axes    []int
	SkipNaN bool
}

// All returns n over all its axes.
func All(n *node) Over { return Over{Node: n, Axes: n.Axes(nil)} }

func (o Over) of(n *node) Over { return Over{Node: n, Axes: o.Axes} }

// Length is how many elements go into each result.
func (o Over) Length() int {
	length := 1
	for _, axis := range o.Axes {
		length *= o.Shape[axis]
	}
	return length
}

// Left is the shape of a result.
func (o Over) Left() shape {
	h := slices.Clone(o.Shape)
	for _, axis := range o.Axes {
		h[axis] = 1
	}
	return h
}

// Drop returns a result without the axes.
func (o Over) Drop(n *node) *node {
	var h shape
	for axis, length := range n.Shape {
		if !slices.Contains(o.Axes, axis-len(n.Shape)+len(o.Shape)) {
			h = append(h, length)
		}
	}
	return n.Reshape(h...)
}

func (o Over) skips() bool { return o.SkipNaN && o.Floating() }

// unless returns n, which is made from the elements, with v in place of those that are skipped.
func (o Over) unless(n *node, v float64) *node {
	if o.skips() {
		return Where(IsNaN.Of(o.Node), n.Like(v), n)
	}
	return n
}

// Filled returns the elements, with v in place of those that are skipped.
func (o Over) Filled(v float64) *node { return o.unless(o.Node, v) }

func (o Over) fold(op Operator, identity float64) *node {
	return op.monoid(o.Node, identity).fold(o.Axes, o.Filled(identity))[0]
}

// sums adds up each node in one pass.
func (o Over) sums(nodes ...*node) []*node {
	var m monoid
	for _, n := range nodes {
		m = append(m, Add.monoid(n, 0)...)
	}
	return m.fold(o.Axes, nodes...)
}

// Sum adds the elements.
func (o Over) Sum() *node {
	return counted(o.Length(), func(in []*node) *node { return Over{in[0], o.Axes, o.SkipNaN}.fold(Add, 0) }, o.Node)
}

// Count counts those that are not zero.
func (o Over) Count() *node { return o.of(Convert(Truth(o.Filled(0)), layout.Int32)).Sum() }

// Any returns the mask of where an element is not zero.
func (o Over) Any() *node { return o.logic(Or, 0) }

// All is Any for all.
func (o Over) All() *node { return o.logic(And, 1) }

func (o Over) logic(op Operator, identity float64) *node {
	return o.of(Truth(o.Filled(identity))).fold(op, identity).AsMask()
}

// Prod multiplies the elements.
func (o Over) Prod() *node {
	if !o.Floating() {
		return masked(o.fold(Mul, 1), o.Node)
	}
	whole := products.fold(o.Axes, parted(o.Filled(1))...)
	return scaled(whole[0], whole[1])
}

// products multiplies floats that are parted, so that only the whole can overflow.
var products = monoid{{Function: function("mantissaProduct", "parted", 3), Identity: 1}, {Function: function("exponentProduct", "parted", 5), Reads: []int{0, 1}}}

func parted(n *node) []*node {
	return []*node{graph.Apply(function("mantissaPart", "parted", 15), n.Kind, n), graph.Apply(function("exponentPart", "parted", 8), layout.Int32, n)}
}

// extreme is Min or Max.
type extreme struct {
	Operator
	value, place *graph.Function // of two candidates
	sign         int
}

var (
	least    = extreme{Minimum, picking("valueOfLeast"), simple("placeOfLeast"), 1}
	greatest = extreme{Maximum, picking("valueOfGreatest"), simple("placeOfGreatest"), 0}
)

func (e extreme) identity(n *node) float64 {
	low, high := Limits(n.Kind)
	return [...]float64{low, high}[e.sign]
}

func (o Over) needElements() {
	if o.Length() == 0 && o.Left().Size() > 0 {
		o.Graph.Refusef("there is nothing to choose from in the shape %v", o.Shape)
	}
}

// Min returns the least element.
func (o Over) Min() *node { return o.extreme(least) }

// Max returns the greatest element.
func (o Over) Max() *node { return o.extreme(greatest) }

func (o Over) extreme(e extreme) *node {
	if o.needElements(); !o.skips() {
		return masked(o.fold(e.Operator, e.identity(o.Node)), o.Node)
	}
	missing := IsNaN.Of(o.Node)
	both := slices.Concat(e.monoid(o.Node, e.identity(o.Node)), And.monoid(missing, 1)).fold(o.Axes, o.Filled(e.identity(o.Node)), missing)
	return Where(both[1], both[0].Like(math.NaN()), both[0])
}

// ArgMin returns the first place of the least element, counted row after row over the axes. Where all are skipped it is -1.
func (o Over) ArgMin() *node { return o.locate(least) }

// ArgMax is ArgMin for the greatest.
func (o Over) ArgMax() *node { return o.locate(greatest) }

func (o Over) locate(e extreme) *node {
	o.needElements()
	h := slices.Repeat(shape{1}, len(o.Shape))
	for _, axis := range o.Axes {
		h[axis] = o.Shape[axis]
	}
	places := o.unless(o.Graph.Counting(h...).Broadcast(o.Shape), layout.MaxCells)
	both := []int{0, 1}
	m := monoid{{Function: e.value, Reads: both, Identity: e.identity(o.Node)}, {Function: e.place, Reads: both, Identity: layout.MaxCells}}
	place := m.fold(o.Axes, o.Filled(e.identity(o.Node)), places)[1]
	if o.skips() {
		return Where(Equal.With(place, layout.MaxCells), place.Like(-1), place)
	}
	return below(place, o.Length())
}

// Reduce combines the elements with a user's function.
func (o Over) Reduce(f *graph.Function, identity float64) *node {
	return monoid{{Function: f, Identity: identity}}.fold(o.Axes, o.Filled(identity))[0]
}
