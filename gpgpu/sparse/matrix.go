package sparse

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/pieces"
	"github.com/texel/texel/internal/layout"
)

const maxSide, maxEntries = 1 << 28, 1 << 30

type node = graph.Node

// Integer is the type of the rows and columns that a matrix is made from. They count from 0.
type Integer interface{ int | int32 | int64 | uint32 }

// Matrix is an immutable sparse matrix on a device, safe to use from any goroutine. It has up to 2²⁸ rows and columns, and 2³⁰ entries.
// It also keeps its entries in Go's memory.
type Matrix[T array.Float] struct {
	dev     *gpgpu.Device
	entries pieces.CSR[T]
	plan    pieces.Plan
	values  []*graph.Value // one that stands for the matrix, and then those of the plan
}

// FromTriplets returns the matrix that has values[k] in row i[k] and column j[k]. They may come in any order, and those at one place are added.
func FromTriplets[T array.Float, I Integer](dev *gpgpu.Device, rows, columns int, i, j []I, values []T) (*Matrix[T], error) {
	if len(i) != len(values) || len(j) != len(values) {
		return nil, fault.Argumentf("sparse.FromTriplets: there are %d rows, %d columns and %d values, which must be as many", len(i), len(j), len(values))
	}
	return gather(dev, "FromTriplets", rows, columns, j, values, func(entry func(k, row int)) {
		for k, row := range i {
			entry(k, int(row))
		}
	})
}

// FromCSR returns a matrix in the compressed sparse row form, whose slices SciPy calls indptr, indices and data. Row i has the entries
// from starts[i] up to starts[i+1]. Within a row they are as for FromTriplets.
func FromCSR[T array.Float, I Integer](dev *gpgpu.Device, rows, columns int, starts, j []I, values []T) (*Matrix[T], error) {
	switch {
	case len(j) != len(values):
		return nil, fault.Argumentf("sparse.FromCSR: there are %d columns and %d values, which must be as many", len(j), len(values))
	case rows < 0 || len(starts) != rows+1:
		return nil, fault.Argumentf("sparse.FromCSR: there are %d starts, which must be one more than the %d rows", len(starts), rows)
	case starts[0] != 0 || int(starts[rows]) != len(values) || !slices.IsSorted(starts):
		return nil, fault.Argumentf("sparse.FromCSR: the starts run from %d to %d, and must go from 0 to the %d values without falling", starts[0], starts[rows], len(values))
	}
	return gather(dev, "FromCSR", rows, columns, j, values, func(entry func(k, row int)) {
		for row, end := range starts[1:] {
			for k := starts[row]; k < end; k++ {
				entry(int(k), row)
			}
		}
	})
}

// gather checks and uploads the entries, for each of which each gives the row.
func gather[T array.Float, I Integer](dev *gpgpu.Device, operation string, rows, columns int, j []I, values []T, each func(entry func(k, row int))) (_ *Matrix[T], err error) {
	if min(rows, columns) < 0 || max(rows, columns) > maxSide || len(values) > maxEntries {
		return nil, fault.Argumentf("sparse.%s: a matrix has from 0 to %d rows and columns and up to %d entries, not %d × %d with %d", operation, maxSide, maxEntries, rows, columns, len(values))
	}
	each(func(k, row int) {
		if err == nil && (uint(row) >= uint(rows) || uint(j[k]) >= uint(columns)) {
			err = fault.Argumentf("sparse.%s: entry %d is at (%d, %d), outside the matrix of %d × %d, whose rows and columns count from 0", operation, k, row, j[k], rows, columns)
		}
	})
	if err != nil {
		return nil, err
	}
	entries := pieces.Gather(rows, columns, func(entry func(row, column int32, value T)) {
		each(func(k, row int) { entry(int32(row), int32(j[k]), values[k]) })
	})
	entries.Each(func(row, column int32, value T) {
		if err == nil && !(math.Abs(float64(value)) <= math.MaxFloat64) {
			err = fault.Errorf(fault.ErrNotFinite, "sparse.%s: the matrix has %v in row %d, column %d", operation, value, row, column)
		}
	})
	if err != nil {
		return nil, err
	}
	return upload(dev, operation, entries)
}

func upload[T array.Float](dev *gpgpu.Device, operation string, entries pieces.CSR[T]) (*Matrix[T], error) {
	d, err := engine.DeviceOf(dev)
	if err != nil {
		return nil, fmt.Errorf("sparse.%s: %w", operation, err)
	}
	m, g := &Matrix[T]{dev: dev, entries: entries}, graph.Of(d)
	if err := graph.Do(context.Background(), g, "sparse."+operation, nil, func([]*node) {
		var nodes []*node
		m.plan, nodes = pieces.Upload(g, entries)
		for _, n := range append([]*node{g.Constant(layout.ElementOf[T](), nil, 0)}, nodes...) {
			m.values = append(m.values, n.Export())
		}
	}); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Matrix[T]) usable(operation string) error {
	if m == nil || m.values == nil {
		return fault.Argumentf("sparse.%s: the matrix is nil or the zero value", operation)
	}
	return nil
}

// Shape returns the number of rows and of columns.
func (m *Matrix[T]) Shape() (rows, columns int) {
	if m.usable("Shape") != nil {
		return 0, 0
	}
	return m.entries.Height(), m.entries.Width
}

// Entries returns how many places hold a value, which may be 0.
func (m *Matrix[T]) Entries() int {
	if m == nil {
		return 0
	}
	return len(m.entries.Values)
}

// MatMul returns the product with a vector, or with a dense matrix. It has the same bits on each run, and may be part of a
// recorded step. The method value m.MatMul is an [Operator].
func (m *Matrix[T]) MatMul(x array.Array[T]) array.Array[T] {
	if err := m.usable("MatMul"); err != nil {
		return failed[T](err)
	}
	return arrayOf[T](graph.Make("sparse.MatMul", 1, append(graph.ValuesOf(x), m.values...), func(in []*node) []*node {
		if h := in[0].Shape; len(h) < 1 || len(h) > 2 || h[0] != m.entries.Width {
			in[0].Graph.Refusef("a matrix of %d × %d multiplies a vector or a matrix of %[2]d rows, not the shape %v", m.entries.Height(), m.entries.Width, h)
		}
		return []*node{m.plan.Mul(in[2:], in[0])}
	})[0])
}

// Transpose returns a new matrix, whose products are as fast. It takes as long to make as m did, so keep it.
func (m *Matrix[T]) Transpose() (*Matrix[T], error) {
	if err := m.usable("Transpose"); err != nil {
		return nil, err
	}
	return upload(m.dev, "Transpose", m.entries.Transpose())
}

// Diagonal returns the vector of the elements whose row is their column. Dividing by it is Jacobi's preconditioner.
func (m *Matrix[T]) Diagonal() array.Array[T] {
	if err := m.usable("Diagonal"); err != nil {
		return failed[T](err)
	}
	diagonal := make([]T, min(m.entries.Height(), m.entries.Width))
	m.entries.Each(func(row, column int32, value T) {
		if row == column {
			diagonal[row] = value
		}
	})
	return array.From(m.dev, diagonal)
}

// Free releases m's memory on the device once no array needs it. It is optional, and safe to call twice. A product afterwards is an error.
func (m *Matrix[T]) Free() {
	if m != nil {
		for _, v := range m.values {
			v.Free()
		}
	}
}

func arrayOf[T array.Float](v *graph.Value) array.Array[T] { return graph.As[array.Array[T]](v) }

func failed[T array.Float](err error) array.Array[T] { return arrayOf[T](&graph.Value{Err: err}) }
