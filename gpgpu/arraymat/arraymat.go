// Package arraymat moves matrices and vectors between gonum's package mat and arrays on a device. It is a package
// of its own so that a program without gonum does not import that.
//
// Numbers are copied. They become T as a file's do in package arrayio: exactly, except that they round to the
// nearest float32. One that does not fit is gpgpu.ErrBadArgument.
package arraymat

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
)

// From returns an array of the shape (rows, columns) with the elements of m, which may be any kind of matrix or a view of one.
// As with array.From, any error travels with the array.
func From[T array.Number](dev *gpgpu.Device, m mat.Matrix) array.Array[T] {
	data, err := elements[T](m)
	if err != nil {
		return failed[T](err)
	}
	rows, columns := m.Dims()
	return array.From(dev, data, rows, columns)
}

// FromVector is [From] for a vector, whose array has one axis.
func FromVector[T array.Number](dev *gpgpu.Device, v mat.Vector) array.Array[T] {
	data, err := elements[T](v)
	if err != nil {
		return failed[T](err)
	}
	return array.From(dev, data)
}

func failed[T array.Number](err error) array.Array[T] {
	return graph.As[array.Array[T]](&graph.Value{Err: fmt.Errorf("arraymat: %w", err)})
}

func elements[T array.Number](m mat.Matrix) ([]T, error) {
	if m == nil {
		return nil, fault.Argumentf("the matrix is nil")
	}
	rows, columns := m.Dims()
	if int64(rows)*int64(columns) > layout.MaxCells {
		return nil, fault.Unsupportedf("the matrix has %d×%d elements; the limit is %d", rows, columns, layout.MaxCells)
	}
	data, row, to := make([]T, rows*columns), make([]float64, columns), scalar.Of[T]()
	for i := range rows {
		if n := scalar.Convert(layout.Bytes(data[i*columns:]), to, layout.Bytes(mat.Row(row, i, m)), scalar.Float64); n < columns {
			return nil, fault.Argumentf("the value %v at [%d, %d] does not fit %v", row[n], i, n, to)
		}
	}
	return data, nil
}

// ToDense computes a, which has two axes, and returns it as a new matrix. An array with no elements gives an empty one.
func ToDense[T array.Number](a array.Array[T]) (*mat.Dense, error) {
	data, err := widened(a, 2, "a matrix has two axes")
	if err != nil {
		return nil, err
	} else if len(data) == 0 {
		return new(mat.Dense), nil
	}
	return mat.NewDense(a.Shape()[0], a.Shape()[1], data), nil
}

// ToVecDense is [ToDense] for an array of one axis.
func ToVecDense[T array.Number](a array.Array[T]) (*mat.VecDense, error) {
	data, err := widened(a, 1, "a vector has one axis")
	if err != nil {
		return nil, err
	} else if len(data) == 0 {
		return new(mat.VecDense), nil
	}
	return mat.NewVecDense(len(data), data), nil
}

func widened[T array.Number](a array.Array[T], axes int, rule string) ([]float64, error) {
	if err := a.Err(); err != nil {
		return nil, err
	} else if len(a.Shape()) != axes {
		return nil, fault.Argumentf("%s, and the array's shape is %v; Reshape it", rule, a.Shape())
	}
	data, err := a.ToSlice()
	if wide, already := any(data).([]float64); already {
		return wide, err
	}
	wide := slices.Grow([]float64(nil), len(data))
	for _, v := range data {
		wide = append(wide, float64(v))
	}
	return wide, err
}
