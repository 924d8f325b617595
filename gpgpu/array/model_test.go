package array

import (
	"math"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/test/testgl"
)

var nan, inf = math.NaN(), math.Inf(1)

// shape is that of a vector, which is one row, or of a matrix.
type shape struct {
	rows, columns int
	matrix        bool
}

func vector(n int) shape                { return shape{1, n, false} }
func matrix(rows, columns int) shape    { return shape{rows, columns, true} }
func (h shape) size() int               { return h.rows * h.columns }
func (h shape) withColumns(n int) shape { return shape{h.rows, n, h.matrix} }

// shapes straddle a quad, a portable block, a tuned tile and a texture's side.
var shapes = []shape{vector(1), vector(3), vector(67), vector(4097), vector(70001), matrix(5, 7), matrix(130, 66), matrix(3, 8195), matrix(17001, 2)}

func (h shape) dims() []int {
	if h.matrix {
		return []int{h.rows, h.columns}
	}
	return []int{h.columns}
}

// holds checks a's shape and returns its elements.
func holds[T Number](t *testing.T, a Array[T], dims ...int) []T {
	t.Helper()
	data, err := a.ToSlice()
	testgl.Must(t, err)
	if dims != nil && !slices.Equal(a.Shape(), dims) {
		t.Fatalf("the shape is %v, want %v", a.Shape(), dims)
	}
	return data
}

// alike is Same, but for the bits of a NaN.
func alike[T Number](t *testing.T, got, want []T) {
	t.Helper()
	plain := func(v T) T {
		if math.IsNaN(float64(v)) {
			return T(nan)
		}
		return v
	}
	testgl.Same(t, each(got, plain), each(want, plain))
}

func each[A, B Number](a []A, f func(A) B) []B {
	return tabulate(len(a), func(i int) B { return f(a[i]) })
}

func tabulate[T Number](n int, f func(i int) T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

func widen[T Number](a []T) []float64 { return each(a, func(v T) float64 { return float64(v) }) }

// byRow joins the results of f for each row of data.
func byRow[T, R Number](data []T, columns int, f func(row []T) []R) []R {
	var all []R
	for row := range slices.Chunk(data, columns) {
		all = append(all, f(row)...)
	}
	return all
}

func transposed[T Number](data []T, h shape) []T {
	return tabulate(len(data), func(i int) T { return data[i%h.rows*h.columns+i/h.rows] })
}

func total[T Number](values []T) (sum T) {
	for _, v := range values {
		sum += v
	}
	return sum
}

func epsilon[T Float]() float64 {
	if layout.ElementOf[T]() == layout.Float32 {
		return 0x1p-23
	}
	return 0x1p-52
}

// typed runs tests for some element types on each path. That for float64 needs doubles.
func typed(t *testing.T, tests map[string]func(*testing.T, *gpgpu.Device)) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				if name == "float64" {
					testgl.NeedDoubles(t, dev)
				}
				test(t, dev)
			})
		}
	})
}

type tests = map[string]func(*testing.T, *gpgpu.Device)

func graphOf(t *testing.T, dev *gpgpu.Device) *graph.Graph {
	d, err := engine.DeviceOf(dev)
	testgl.Must(t, err)
	return graph.Of(d)
}
