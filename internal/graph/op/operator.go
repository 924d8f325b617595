// Package op holds the operations on arrays: the elementwise operators, what is composed of those and of views, and the
// tasks with their kernels. Its functions run within graph.Do, and fail as that describes. An axis that they take has been checked.
package op

import (
	"slices"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

type (
	node  = graph.Node
	shape = graph.Shape
)

// Operator is an elementwise operation on operands of one type: its function for floats and for integers. One that is
// nil does not apply to that kind.
type Operator struct {
	float, integer *graph.Function
	gives          outcome
}

type outcome int

const (
	number    outcome = iota
	logical           // a mask, if the operands are; see allMasks
	narrowing         // a mask, if any operand is
	truth             // a mask
)

func builtIn(name string) *graph.Function { return &graph.Function{Name: name} }

func simple(name string) *graph.Function { return &graph.Function{Name: name, File: "arithmetic"} }

func picking(name string) *graph.Function {
	return &graph.Function{Name: name, File: "arithmetic", Picks: true}
}

func function(name, file string, work int) *graph.Function {
	return &graph.Function{Name: name, File: file, Work: work}
}

func looping(name, file string) *graph.Function {
	return &graph.Function{Name: name, File: file, Loops: true}
}

func either(f *graph.Function, gives outcome) Operator { return Operator{f, f, gives} }

func floats(name, file string, work int) Operator { return Operator{float: function(name, file, work)} }

// The operators.
var (
	Add      = either(simple("plus"), number)
	Sub      = either(simple("minus"), number)
	Mul      = either(simple("product"), logical)
	Div      = Operator{float: function("quotient", "divide", 10), integer: function("intDiv", "integer", 20)}
	Rem      = Operator{float: looping("remainder", "remainder"), integer: function("intRem", "integer", 20)}
	Mod      = Operator{float: looping("modulus", "remainder"), integer: function("modulus", "integer", 20)}
	FloorDiv = Operator{float: looping("floorQuotient", "remainder"), integer: function("floorQuotient", "integer", 20)}
	Minimum  = either(builtIn("least"), logical)
	Maximum  = either(builtIn("greatest"), logical)
	Neg      = either(simple("negated"), number)
	Sign     = either(simple("signOf"), logical)

	And = Operator{integer: simple("both"), gives: narrowing}
	Or  = Operator{integer: simple("either"), gives: logical}
	Xor = Operator{integer: simple("differing"), gives: logical}

	Equal        = either(simple("isEqual"), truth)
	NotEqual     = either(simple("isNotEqual"), truth)
	Less         = either(simple("isLess"), truth)
	LessEqual    = either(simple("isLessEqual"), truth)
	Greater      = either(simple("isGreater"), truth)
	GreaterEqual = either(simple("isGreaterEqual"), truth)
	IsNaN        = either(simple("isNaN"), truth)
	IsInf        = either(simple("isInfinite"), truth)
	IsFinite     = either(simple("isFinite"), truth)
	Signbit      = either(simple("hasSignBit"), truth)

	Floor       = rounding(builtIn("floor"))
	Ceil        = rounding(function("upward", "round", 3))
	Trunc       = rounding(function("truncated", "round", 3))
	RoundToEven = rounding(function("nearestEven", "round", 3))
	Round       = rounding(function("nearest", "round", 6))

	Copysign  = floats("withSign", "arithmetic", 2)
	Nextafter = floats("nextAfter", "parted", 40)
	Sqrt      = floats("root", "divide", 8)
	Hypot     = floats("hypotenuse", "hypot", 20)
	Exp       = floats("exponential", "exp", 25)
	Log       = floats("logarithm", "exp", 30)
	Pow       = floats("power", "exp", 90)
	Tanh      = floats("hyperbolicTangent", "exp", 30)
	Expm1     = floats("exponentialLessOne", "logarithms", 50)
	Log1p     = floats("logarithmOfOnePlus", "logarithms", 45)
	Log2      = floats("logarithm2", "logarithms", 35)
	Log10     = floats("logarithm10", "logarithms", 35)
	LogAddExp = floats("logarithmOfSum", "logarithms", 75)
	Sinh      = floats("hyperbolicSine", "logarithms", 90)
	Cosh      = floats("hyperbolicCosine", "logarithms", 65)
	Asinh     = floats("areaSine", "logarithms", 100)
	Acosh     = floats("areaCosine", "logarithms", 90)
	Atanh     = floats("areaTangent", "logarithms", 60)
	Sin       = floats("sine", "trig", 60)
	Cos       = floats("cosine", "trig", 60)
	Tan       = floats("tangent", "tangent", 90)
	Asin      = floats("arcSine", "arc", 70)
	Acos      = floats("arcCosine", "arc", 70)
	Atan      = floats("arcTangent", "arc", 60) // of one operand or two
	Erf       = floats("errorFunction", "erf", 100)
	Erfc      = floats("errorComplement", "erf", 100)
)

var (
	unchanged  = picking("unchanged")
	chosen     = picking("chosen")
	saturated  = simple("saturated")
	smallPower = function("smallPower", "arithmetic", 8)
	scaleBy    = function("scaleBy", "float", 12)
	absolute   = either(builtIn("abs"), number)
	inverted   = Operator{integer: simple("inverted")}
)

func rounding(f *graph.Function) Operator { return Operator{f, unchanged, logical} }

func (o Operator) function(n *node) *graph.Function {
	f := o.integer
	if n.Floating() {
		f = o.float
	}
	if f == nil {
		n.Graph.Refusef("it needs %s, and the array holds %v; use Convert first", map[bool]string{false: "floats", true: "integers"}[n.Floating()], n.Kind)
	}
	return f
}

// needFloats fails unless n holds floats.
func needFloats(n *node) { Sqrt.function(n) }

// Of returns o of the operands, broadcast to one shape.
func (o Operator) Of(operands ...*node) *node {
	kind := operands[0].Kind
	if o.gives == truth {
		kind = layout.Uint8
	}
	n := graph.Apply(o.function(operands[0]), kind, operands...)
	n.Mask = o.gives == truth || o.gives == logical && allMasks(operands...) || o.gives == narrowing && slices.ContainsFunc(operands, isMask)
	return n
}

// With returns o of n and a scalar.
func (o Operator) With(n *node, v float64) *node { return o.Of(n, n.Like(v)) }

// Where returns a where mask is not 0, and b elsewhere.
func Where(mask, a, b *node) *node {
	n := graph.Apply(chosen, a.Kind, a, b, mask.Broadcast(graph.Common(mask, a, b)))
	n.Mask = allMasks(a, b)
	return n
}

// Truth returns the mask of the elements that are not zero.
func Truth(n *node) *node {
	if n.Mask {
		return n
	}
	return NotEqual.With(n, 0)
}

// Not turns a mask over, and each bit of other integers.
func Not(n *node) *node {
	if n.Mask {
		return Equal.With(n, 0)
	}
	return inverted.Of(n)
}

// Abs returns the absolute value.
func Abs(n *node) *node {
	if n.Kind.Unsigned() {
		return n
	}
	return absolute.Of(n)
}

// Clamp returns min(max(n, low), high).
func Clamp(n *node, low, high float64) *node { return Minimum.With(Maximum.With(n, low), high) }

// integer returns an int32 operand to go with n.
func integer(n *node, v int) *node { return n.Graph.Constant(layout.Int32, n.Shape, float64(v)) }

// PowInt returns n to a power that fits an int32.
func PowInt(n *node, power int) *node {
	if power >= 0 && power < 16 {
		return graph.Apply(smallPower, n.Kind, n, integer(n, power))
	}
	return graph.Apply(looping("intPow", "integer"), n.Kind, n, integer(n, power))
}

// Shift returns n << count or n >> count. Floats are scaled by the power of two.
func Shift(n *node, count int, left bool) *node {
	count = min(count, 1<<12) // which leaves nothing of any number
	switch {
	case n.Floating() && !left:
		return scaled(n, integer(n, -count))
	case n.Floating():
		return scaled(n, integer(n, count))
	}
	return graph.Apply(function(map[bool]string{false: "shiftRight", true: "shiftLeft"}[left], "integer", 3), n.Kind, n, integer(n, count))
}

// scaled returns floats times 2 to the given powers.
func scaled(n, exponents *node) *node { return graph.Apply(scaleBy, n.Kind, n, exponents) }
