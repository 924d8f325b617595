package stress

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu/array"
)

// operation is an array operation with its arguments chosen, and the table that it must give.
type operation[T array.Number] struct {
	text  string
	apply func(a, b array.Array[T]) array.Array[T]
	want  table[T]
}

type elementwise[T array.Number] struct {
	name   string
	arrays func(a, b array.Array[T]) array.Array[T]
	scalar func(a array.Array[T], s T) array.Array[T]
	f      func(p, q T) T
}

func elementwiseOperations[T array.Number]() []elementwise[T] {
	type A = array.Array[T]
	choose := func(name string, arrays func(a, b A) array.Array[uint8], scalar func(A, T) array.Array[uint8], f func(p, q T) bool) elementwise[T] {
		return elementwise[T]{
			"Where " + name,
			func(a, b A) A { return array.Where(arrays(a, b), a.Neg(), b) },
			func(a A, s T) A {
				return array.Where(scalar(a, s), a.Neg(), array.Convert[T](a.LessScalar(s).AndScalar(0)).AddScalar(s))
			},
			func(p, q T) T {
				if f(p, q) {
					return -p
				}
				return q
			},
		}
	}
	all := []elementwise[T]{
		{"Add", A.Add, A.AddScalar, func(p, q T) T { return p + q }},
		{"Sub", A.Sub, A.SubScalar, func(p, q T) T { return p - q }},
		{"Mul", A.Mul, A.MulScalar, func(p, q T) T { return p * q }},
		{"Minimum", A.Minimum, A.MinimumScalar, func(p, q T) T { return min(p, q) }},
		{"Maximum", A.Maximum, A.MaximumScalar, func(p, q T) T { return max(p, q) }},
		choose("Less", A.Less, A.LessScalar, func(p, q T) bool { return p < q }),
		choose("GreaterEqual", A.GreaterEqual, A.GreaterEqualScalar, func(p, q T) bool { return p >= q }),
		choose("NotEqual", A.NotEqual, A.NotEqualScalar, func(p, q T) bool { return p != q }),
	}
	if floating[T]() {
		return append(all, elementwise[T]{"Rem", A.Rem, A.RemScalar, func(p, q T) T { return T(math.Mod(float64(p), float64(q))) }})
	}
	wide := func(f func(p, q int64) int64) func(p, q T) T {
		return func(p, q T) T { return T(f(int64(p), int64(q))) }
	}
	return append(all,
		elementwise[T]{"Div", A.Div, A.DivScalar, wide(quotient)},
		elementwise[T]{"Rem", A.Rem, A.RemScalar, wide(remainder)},
		elementwise[T]{"And", A.And, A.AndScalar, wide(func(p, q int64) int64 { return p & q })},
		elementwise[T]{"Or", A.Or, A.OrScalar, wide(func(p, q int64) int64 { return p | q })},
		elementwise[T]{"Xor", A.Xor, A.XorScalar, wide(func(p, q int64) int64 { return p ^ q })},
	)
}

func unary[T array.Number](want table[T], apply func(a array.Array[T]) array.Array[T], text string) operation[T] {
	return operation[T]{text, func(a, _ array.Array[T]) array.Array[T] { return apply(a) }, want}
}

func through[R, T array.Number](a table[T]) operation[T] {
	return unary(a.each(func(v T) T { return convert[T](convert[R](v)) }),
		func(a array.Array[T]) array.Array[T] { return array.Convert[T](array.Convert[R](a)) }, fmt.Sprintf("Convert through %T", R(0)))
}

// fusing returns an operation that only adds to an expression.
func fusing[T array.Number](d dice, a, b table[T]) operation[T] {
	type A = array.Array[T]
	e, s, n := pick(d, elementwiseOperations[T]()...), randomNumber[T](d), pick(d, 1, 2, 7, 8, 31, 32, 40)
	switch choice := d.IntN(16); {
	case choice < 9 && a.fits(b):
		return operation[T]{e.name, e.arrays, a.with(b, e.f)}
	case choice == 9:
		return unary(a.each(func(v T) T { return max(v, 0) - min(v, 0) }), A.Abs, "Abs")
	case choice == 10:
		return pick(d, through[int8, T], through[uint8, T], through[int16, T], through[uint16, T], through[int32, T])(a)
	case choice == 11:
		return unary(a.each(func(v T) T { return v * v * v }), func(a A) A { return a.PowInt(3) }, "PowInt 3")
	case choice == 12 && !floating[T]():
		return unary(a.each(func(v T) T { return T(int64(v) << n) }), func(a A) A { return a.ShiftLeft(n) }, fmt.Sprint("ShiftLeft ", n))
	case choice == 13 && !floating[T]():
		return unary(a.each(func(v T) T { return T(int64(v) >> n) }), func(a A) A { return a.ShiftRight(n) }, fmt.Sprint("ShiftRight ", n))
	}
	return unary(a.each(func(v T) T { return e.f(v, s) }), func(a A) A { return e.scalar(a, s) }, fmt.Sprint(e.name, " ", s))
}

// randomAxis returns an axis of a, whether it runs down the columns, and its length.
func randomAxis[T array.Number](d dice, a table[T]) (axis int, down bool, length int) {
	if a.matrix && d.oneIn(2) {
		return 0, true, a.rows
	}
	return -1, false, a.columns
}

// arranging returns an operation that moves elements.
func arranging[T array.Number](d dice, a, b table[T]) operation[T] {
	type A = array.Array[T]
	axis, down, length := randomAxis(d, a)
	switch choice := d.IntN(7); {
	case choice == 0:
		return unary(a.transposed(), A.Transpose, "Transpose")
	case choice == 1:
		rows := d.between(1, 40)
		for len(a.cells)%rows != 0 {
			rows--
		}
		return unary(table[T]{rows, len(a.cells) / rows, true, a.cells}, func(a A) A { return a.Reshape(rows, -1) }, "Reshape")
	case choice == 2 && len(a.cells)+len(b.cells) <= mostElements:
		apply := func(a, b A) A { return array.Concat(0, a.Reshape(-1), b.Reshape(-1)) }
		return operation[T]{"Concat as vectors", apply, vectorOf(slices.Concat(a.cells, b.cells))}
	case choice == 3 && 2*len(a.cells) <= mostElements:
		want := a.along(down, func(row []T) []T { return slices.Concat(row, row) })
		return unary(want, func(a A) A { return array.Concat(axis, a, a) }, fmt.Sprint("Concat with itself along ", axis))
	case choice == 4 && len(a.cells)*len(b.cells) <= mostElements:
		return operation[T]{"Kron", array.Kron[T], tabulate(a.rows*b.rows, a.columns*b.columns, a.matrix || b.matrix, func(y, x int) T {
			return a.at(y/b.rows, x/b.columns) * b.at(y%b.rows, x%b.columns)
		})}
	}
	from := d.IntN(length)
	to := d.between(from+1, length)
	return unary(a.along(down, func(row []T) []T { return row[from:to] }), func(a A) A { return a.Slice(axis, from, to) }, fmt.Sprint("Slice ", axis, from, to))
}

// reducing returns a reduction along an axis.
func reducing[T array.Number](d dice, a table[T]) operation[T] {
	type A = array.Array[T]
	axis, down, _ := randomAxis(d, a)
	with := func(name string, apply func(A, int) A, f func([]T) T) operation[T] {
		want := a.along(down, func(row []T) []T { return []T{f(row)} })
		return unary(vectorOf(want.cells), func(a A) A { return apply(a, axis) }, fmt.Sprint(name, " along ", axis))
	}
	switch d.IntN(4) {
	case 0:
		return with("Min", A.MinAlong, slices.Min)
	case 1:
		return with("ArgMax", func(a A, axis int) A { return array.Convert[T](a.ArgMaxAlong(axis)) }, func(row []T) T { return T(firstBest(row, slices.Max(row))) })
	}
	return with("Sum", A.SumAlong, sum)
}

func rolling[T array.Number](window int, f func([]T) T) func([]T) []T {
	return func(row []T) []T {
		for i := range len(row) - window + 1 {
			row[i] = f(row[i : i+window])
		}
		return row[:len(row)-window+1]
	}
}

// computing returns an operation that has kernels of its own.
func computing[T array.Number](d dice, a, b table[T]) operation[T] {
	type A = array.Array[T]
	n := d.between(1, min(a.columns, pick(d, 5, 200)))
	switch choice := d.IntN(10); {
	case choice == 0:
		return unary(a.byRow(func(row []T) []T {
			for i := 1; i < len(row); i++ {
				row[i] += row[i-1]
			}
			return row
		}), A.CumSum, "CumSum")
	case choice == 1:
		return unary(a.byRow(func(row []T) []T { return slices.Sorted(slices.Values(row)) }), A.Sort, "Sort")
	case choice == 2:
		return unary(a.byRow(rolling(n, sum[T])), func(a A) A { return a.RollingSum(n) }, fmt.Sprint("RollingSum ", n))
	case choice == 3:
		return unary(a.byRow(rolling(n, slices.Max[[]T])), func(a A) A { return a.RollingMax(n) }, fmt.Sprint("RollingMax ", n))
	case choice == 4 && a.matrix && b.matrix && a.columns == b.columns && a.columns <= 1000 && a.rows*b.rows <= mostElements:
		return operation[T]{"MatMul by the transpose", func(a, b A) A { return array.MatMul(a, b.Transpose()) }, tabulate(a.rows, b.rows, true, func(y, x int) (total T) {
			for i := range a.columns {
				total += a.at(y, i) * b.at(x, i)
			}
			return total
		})}
	case choice == 5 && slices.ContainsFunc(a.cells, func(v T) bool { return v > 1 }):
		kept := slices.DeleteFunc(slices.Clone(a.cells), func(v T) bool { return v <= 1 || isNaN(v) })
		return unary(vectorOf(kept), func(a A) A { return a.Filter(a.GreaterScalar(1)) }, "Filter above 1")
	case choice == 6:
		want := tabulate(a.rows, a.columns, a.matrix, func(y, x int) T {
			return a.cells[(convert[int32](a.at(y, x))&math.MaxInt16)%int32(len(a.cells))]
		})
		return unary(want, func(a A) A {
			return a.Gather(array.Convert[int32](a).AndScalar(math.MaxInt16).RemScalar(int32(a.Len())))
		}, "Gather by itself")
	case choice == 7:
		return unary(a.byRow(func(row []T) []T {
			slices.SortFunc(row, func(p, q T) int { return cmp.Compare(q, p) })
			return row[:n]
		}), func(a A) A { values, _ := a.TopK(n); return values }, fmt.Sprint("TopK ", n))
	}
	return reducing(d, a)
}

// tame keeps floats small, so that the next operation on them is exact too.
func (op operation[T]) tame() operation[T] {
	large := func(v T) bool { return math.Abs(float64(v)) > largestFloat && !math.IsInf(float64(v), 0) }
	if !floating[T]() || !slices.ContainsFunc(op.want.cells, large) {
		return op
	}
	return operation[T]{
		fmt.Sprint(op.text, ", Rem ", largestFloat), func(a, b array.Array[T]) array.Array[T] { return op.apply(a, b).RemScalar(largestFloat) },
		op.want.each(func(v T) T { return T(math.Mod(float64(v), largestFloat)) }),
	}
}
