package array

import (
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// From returns an array with a copy of data, which holds it row after row. With no shape it is a vector.
func From[T Number](dev *gpgpu.Device, data []T, shape ...int) Array[T] {
	return wrap[T](uploaded(dev, "From", data, shape))
}

func uploaded[T layout.Value](dev *gpgpu.Device, operation string, data []T, shape []int) *graph.Value {
	if len(shape) == 0 {
		shape = []int{len(data)}
	}
	return create(dev, operation, func(g *graph.Graph) *node {
		h := shapeOf(g, shape)
		needLength(g, len(data), h)
		return graph.Write(g, data, h...)
	})
}

// FromBools is From for a mask.
func FromBools(dev *gpgpu.Device, data []bool, shape ...int) Array[uint8] {
	bytes := make([]uint8, len(data))
	for i, set := range data {
		if set {
			bytes[i] = 1
		}
	}
	return derive[uint8]("FromBools", wrap[uint8](uploaded(dev, "FromBools", bytes, shape)), op.Truth)
}

// Cells is an *image2d.GpuImage2D[T] or an *image3d.GpuImage3D[T].
type Cells[T image2d.Element] interface {
	gpgpu.Image
	CopyFromCPU(src []T) error
}

// FromCells returns a snapshot of m, which later changes to m do not affect. Its shape is (height, width, channels),
// with the depth first for a volume. One channel has no axis.
func FromCells[T Number](m Cells[T]) Array[T] { return wrap[T](snapshot(m, "FromCells", nil, nil)) }

// FromImage is [FromCells] with the channels spread along the rows, as in a Go slice. An image one cell high
// becomes a vector, and any other a matrix. For a picture use FromCells, which is the inverse of [Array.Image].
func FromImage[T Number](m *image2d.GpuImage2D[T]) Array[T] {
	return wrap[T](snapshot(m, "FromImage", nil, func(h graph.Shape) graph.Shape {
		return graph.Shape{h[0], h[1:].Size()}[2-min(h[0], 2):]
	}))
}

// snapshot returns the cells of an image: now, or at this point of each step on a tape that is not nil. Reshape may be nil.
func snapshot(m engine.HasImage, operation string, tape engine.Tape, reshape func(graph.Shape) graph.Shape) *graph.Value {
	source, err := engine.ImageOf(m)
	if err != nil {
		return &graph.Value{Err: err}
	}
	h := graph.ShapeOf(source)
	if reshape != nil {
		h = reshape(h)
	}
	return create(source.Device.Handle(), operation, func(g *graph.Graph) *node { return g.Snapshot(source, h, tape) })
}

// Zeros returns an array of zeros.
func Zeros[T Number](dev *gpgpu.Device, shape ...int) Array[T] {
	return filled[T](dev, "Zeros", 0, shape)
}

// Fill returns an array whose elements are all v. With no shape it is a vector of one element, which fits any
// other operand: Fill(dev, 1.0).Div(a) is the reciprocal of a.
func Fill[T Number](dev *gpgpu.Device, v T, shape ...int) Array[T] {
	if len(shape) == 0 {
		shape = []int{1}
	}
	return filled(dev, "Fill", v, shape)
}

func filled[T Number](dev *gpgpu.Device, operation string, v T, shape []int) Array[T] {
	return wrap[T](create(dev, operation, func(g *graph.Graph) *node { return g.Constant(layout.ElementOf[T](), shapeOf(g, shape), float64(v)) }))
}

// Filled returns an array of a's shape whose elements are all v. Like [Fill], it takes no memory.
func (a Array[T]) Filled(v T) Array[T] {
	return a.to("Filled", func(n *node) *node { return n.Like(float64(v)) })
}

// Range returns the vector whose element i is start + T(i)*step, for i below n.
func Range[T Number](dev *gpgpu.Device, start, step T, n int) Array[T] {
	return wrap[T](create(dev, "Range", func(g *graph.Graph) *node {
		return op.Steps(g.Counting(n), layout.ElementOf[T](), float64(start), float64(step))
	}))
}

// Linspace returns n numbers at equal distances, of which the first is start and the last is stop.
func Linspace[T Float](dev *gpgpu.Device, start, stop T, n int) Array[T] {
	return wrap[T](create(dev, "Linspace", func(g *graph.Graph) *node {
		return op.Linspace(g, layout.ElementOf[T](), float64(start), float64(stop), n)
	}))
}

// Eye returns the matrix with ones on one diagonal and zeros elsewhere. Diagonal 0 is the main one, and 1 lies above it.
func Eye[T Number](dev *gpgpu.Device, rows, columns, diagonal int) Array[T] {
	return wrap[T](create(dev, "Eye", func(g *graph.Graph) *node {
		ones := op.Band(g, g.Checked(graph.Shape{rows, columns}), op.Equal, diagonal)
		ones.Mask = false
		return op.Convert(ones, layout.ElementOf[T]())
	}))
}

// Meshgrid returns a view for each of some vectors. All have an axis for each vector, and view i varies along axis i, as with
// NumPy's indexing="ij". So Meshgrid(y, x) gives the coordinates of an image.
func Meshgrid[T Number](vectors ...Array[T]) []Array[T] {
	return several("Meshgrid", vectors, func(in []*node) (grids []*node) {
		var h graph.Shape
		for _, n := range in {
			if h = append(h, n.Size()); len(n.Shape) != 1 {
				n.Graph.Refusef("it takes vectors, not the shape %v", n.Shape)
			}
		}
		for axis, n := range in {
			grids = append(grids, op.Across(n, h, axis).Broadcast(h))
		}
		return grids
	})
}

// Tril returns a with zeros above one diagonal of each matrix in its last two axes. Diagonals count as for [Eye].
func (a Array[T]) Tril(diagonal int) Array[T] { return a.triangle("Tril", op.LessEqual, diagonal) }

// Triu is Tril with zeros below the diagonal.
func (a Array[T]) Triu(diagonal int) Array[T] { return a.triangle("Triu", op.GreaterEqual, diagonal) }

func (a Array[T]) triangle(operation string, keeps op.Operator, diagonal int) Array[T] {
	return a.to(operation, func(n *node) *node { return op.Triangle(n, keeps, diagonal) })
}
