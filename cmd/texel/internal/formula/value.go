package formula

import (
	"cmp"
	"math"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

// Kind is what a value's numbers stand for. Each kind has the numbers of those before it.
type Kind uint8

// The kinds.
const (
	Truth Kind = iota
	Whole
	Real
)

// Precision is the floats that a value asks for. The greatest among the operands wins.
type Precision uint8

// The precisions.
const (
	Either Precision = iota // constants and narrow integers; by themselves they take float64
	Single
	Double
)

// Value is an array in a formula. It is there as both float types, and only the one that is used is ever computed.
// Whole numbers are exact in Double.
type Value struct {
	Kind      Kind
	Precision Precision
	Single    array.Array[float32]
	Double    array.Array[float64]
	// InRows says that its first axis is the rows of an input table, and any other axis that table's columns.
	InRows bool

	imaginary *Value                 // nil unless it is complex
	constant  *float64               // nil unless it is one
	grown     []array.Array[float64] // the whole numbers on the way to it that may be too large to be exact
}

// Of returns an input.
func Of[T array.Number](a array.Array[T], kind Kind, precision Precision) Value {
	return Value{Kind: kind, Precision: precision, Single: array.Convert[float32](a), Double: array.Convert[float64](a)}
}

// OfComplex returns an input of which a formula can take the parts, the size and the angle.
func OfComplex[T array.Float](z array.Complex[T], precision Precision) Value {
	re, im := Of(z.Re, Real, precision), Of(z.Im, Real, precision)
	re.imaginary = &im
	return re
}

// Constant returns a number.
func Constant(dev *gpgpu.Device, x float64, kind Kind) Value {
	if kind != Real && x == 0 {
		x = 0 // an integer has no -0
	}
	v := Value{Kind: kind, Single: array.Fill(dev, float32(x)).Reshape(), Double: array.Fill(dev, x).Reshape(), constant: &x}
	if kind == Whole && math.Abs(x) > maxExact {
		v.grown, v.constant = append(v.grown, v.Double), nil // folding it would lose that
	}
	return v
}

// Shape returns the lengths of v's axes.
func (v Value) Shape() []int { return v.Single.Shape() }

// Mask returns where v is not zero.
func (v Value) Mask() array.Array[uint8] {
	if v.Precision == Single {
		return v.Single.NotEqualScalar(0)
	}
	return v.Double.NotEqualScalar(0)
}

func (v Value) err() error { return cmp.Or(v.Single.Err(), v.Double.Err()) }

// maxExact is the last whole number that float64 can tell from both of its neighbours.
const maxExact = 1<<53 - 1

// exact reports whether every whole number on the way to v was held exactly.
func (v Value) exact() (bool, error) {
	for _, a := range v.grown {
		if past, err := a.Abs().GreaterScalar(maxExact).Count(); err != nil || past > 0 {
			return false, err
		}
	}
	return true, nil
}
