package stress

import (
	"math"
	"slices"

	"github.com/texel/texel/gpgpu/array"
)

// table is the model of an array. A vector is one row.
type table[T array.Number] struct {
	rows, columns int
	matrix        bool
	cells         []T
}

func tabulate[T array.Number](rows, columns int, matrix bool, f func(y, x int) T) table[T] {
	a := table[T]{rows, columns, matrix, make([]T, rows*columns)}
	for i := range a.cells {
		a.cells[i] = f(i/columns, i%columns)
	}
	return a
}

func vectorOf[T array.Number](cells []T) table[T] { return table[T]{1, len(cells), false, cells} }

func (a table[T]) shape() []int {
	if a.matrix {
		return []int{a.rows, a.columns}
	}
	return []int{a.columns}
}

// at spreads a single row or column.
func (a table[T]) at(y, x int) T { return a.cells[min(y, a.rows-1)*a.columns+min(x, a.columns-1)] }

func (a table[T]) fits(b table[T]) bool {
	fit := func(m, n int) bool { return m == n || m == 1 || n == 1 }
	return fit(a.rows, b.rows) && fit(a.columns, b.columns) && max(a.rows, b.rows)*max(a.columns, b.columns) <= mostElements
}

func (a table[T]) each(f func(T) T) table[T] {
	return tabulate(a.rows, a.columns, a.matrix, func(y, x int) T { return f(a.at(y, x)) })
}

func (a table[T]) with(b table[T], f func(p, q T) T) table[T] {
	return tabulate(max(a.rows, b.rows), max(a.columns, b.columns), a.matrix || b.matrix, func(y, x int) T { return f(a.at(y, x), b.at(y, x)) })
}

// byRow joins the results of f, which may change the row that it gets.
func (a table[T]) byRow(f func(row []T) []T) table[T] {
	var cells []T
	for row := range slices.Chunk(slices.Clone(a.cells), a.columns) {
		cells = append(cells, f(row)...)
	}
	return table[T]{a.rows, len(cells) / a.rows, a.matrix, cells}
}

func (a table[T]) transposed() table[T] {
	if !a.matrix {
		return a
	}
	return tabulate(a.columns, a.rows, true, func(y, x int) T { return a.at(x, y) })
}

// along does f to the rows of a, or to its columns.
func (a table[T]) along(columns bool, f func(row []T) []T) table[T] {
	if columns {
		return a.transposed().byRow(f).transposed()
	}
	return a.byRow(f)
}

func sum[T array.Number](values []T) (total T) {
	for _, v := range values {
		total += v
	}
	return total
}

func floating[T array.Number]() bool { return T(1)/2 != 0 }

func isNaN[T array.Number](v T) bool { return math.IsNaN(float64(v)) }

// alike counts the two zeros as equal, and also all NaNs.
func alike[T array.Number](p, q T) bool { return p == q || isNaN(p) && isNaN(q) }

// firstBest is the index of the first NaN, or else of the first element that equals best.
func firstBest[T array.Number](values []T, best T) int {
	return slices.IndexFunc(values, func(v T) bool { return alike(v, best) })
}

// convert is array.Convert for one element.
func convert[R, T array.Number](v T) R {
	if !floating[T]() || floating[R]() {
		return R(v)
	}
	high := R(1)
	for next := 2*high + 1; next > high; next = 2*high + 1 {
		high = next
	}
	if isNaN(v) {
		return 0
	}
	return R(min(max(float64(v), float64(high+1)), float64(high)))
}
