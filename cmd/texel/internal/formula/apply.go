package formula

import (
	"math"
	"slices"

	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/shader/tree"
)

// of returns the kind of the result for some arrays.
func (y yield) of(arrays []Value) Kind {
	kind := map[yield]Kind{reals: Real, counts: Whole, grows: Whole}[y]
	if y == picks || y == grows {
		for _, v := range arrays {
			kind = max(kind, v.Kind)
		}
	}
	return kind
}

// apply calls a function or an operator, and fails at e if the arguments do not suit it.
func (s scope) apply(e *tree.Expr, name string, args ...Value) Value {
	f := doubles[name]
	number := f.numberAmong(e, name, args)
	arrays := args[:f.arrays]

	kind, precision := f.yield.of(arrays), Either
	if name == "where" {
		kind = f.yield.of(arrays[1:])
	}
	for _, v := range arrays {
		precision = max(precision, v.Precision)
	}
	if kind == Whole && precision == Single {
		precision = Either
	}
	var result Value
	if precision == Single {
		result = Of(singles[name].apply(each(arrays, func(v Value) array.Array[float32] { return v.Single }), number), kind, precision)
	} else {
		made := f.apply(each(arrays, func(v Value) array.Array[float64] { return v.Double }), number)
		if kind == Whole && f.yield != picks {
			made = made.AddScalar(0) // an integer has no -0
		}
		result = Of(made, kind, precision)
	}
	if err := result.err(); err != nil {
		e.Failf("%v", err)
	}

	for _, v := range arrays {
		result.InRows = result.InRows || v.InRows && f.keepsRows(v.Shape(), result.Shape(), number)
		result.grown = append(result.grown, v.grown...)
	}
	if kind == Whole && f.yield == grows {
		result.grown = append(result.grown, result.Double)
	}
	return result
}

// numberAmong checks the count of the arguments, and returns the constant after the arrays, if there is one.
func (f function[T]) numberAmong(e *tree.Expr, name string, args []Value) []int {
	switch extra := len(args) - f.arrays; {
	case extra == 0 && (f.number == "" || f.number == "axis"):
		return nil
	case f.number == "":
		e.Failf("%s takes %d arguments, not %d", name, f.arrays, len(args))
	case extra != 1:
		e.Failf("%s takes an array and its %s, not %d arguments", name, f.number, len(args))
	}
	n := args[f.arrays].constant
	if n == nil || *n != math.Trunc(*n) || math.Abs(*n) > math.MaxInt32 {
		e.Failf("the %s must be a whole number that is known without the files", f.number)
	}
	return []int{int(*n)}
}

// keepsRows reports whether each row of a result comes from the same row of an operand.
func (f function[T]) keepsRows(operand, result, axis []int) bool {
	if f.layout == reduces {
		return len(operand) == 2 && len(axis) == 1 && axis[0]%2 != 0
	}
	return f.layout == stays && slices.Equal(operand, result)
}

func each[T array.Float](values []Value, part func(Value) array.Array[T]) []array.Array[T] {
	arrays := make([]array.Array[T], len(values))
	for i, v := range values {
		arrays[i] = part(v)
	}
	return arrays
}
