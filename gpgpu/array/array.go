package array

import (
	"context"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph"
)

// Number is the type of an array's elements.
type Number interface {
	float32 | float64 | int8 | int16 | int32 | uint8 | uint16 | uint32
}

// Float is a floating-point Number.
type Float interface{ float32 | float64 }

type handle = engine.SourceHandle

// Array is an immutable array on a device, or the error that kept one from being made. Copies of an Array are the
// same array. It may be given to a kernel as an input, which sees what [Array.Image] or [Array.Volume] would give.
type Array[T Number] struct{ handle }

// Shape returns the length of each axis. It is nil if a carries an error.
func (a Array[T]) Shape() []int { return shapeOfValue(graph.ValueOf(a)) }

func shapeOfValue(v *graph.Value) []int {
	if v == nil || v.Err != nil {
		return nil
	}
	return append([]int{}, v.Shape...)
}

// Len returns the number of elements. It is 0 if a carries an error.
func (a Array[T]) Len() int {
	if h := a.Shape(); h != nil {
		return graph.Shape(h).Size()
	}
	return 0
}

// Err returns the error that a carries so far, without computing it.
func (a Array[T]) Err() error { return a.use("Err", func(*node) {}) }

// Eval computes a, waits for it, and returns its error. Later uses read the result. If ctx ends first, the device
// finishes little more than the kernel that it is at, and a later call goes on from there.
func (a Array[T]) Eval(ctx context.Context) error { return graph.ValueOf(a).Eval(ctx) }

// Start is Eval without the wait: it queues the computing of a, and returns a. That work cannot be cancelled.
func (a Array[T]) Start() Array[T] {
	if err := a.use("Start", func(n *node) { n.Start() }); err != nil {
		return failed[T](err)
	}
	return a
}

// ToSlice computes a and returns its elements, row after row.
func (a Array[T]) ToSlice() (data []T, err error) {
	err = a.use("ToSlice", func(n *node) { data = graph.Read[T](n) })
	return data, err
}

// Item computes a, which must have one element, and returns that.
func (a Array[T]) Item() (T, error) {
	return number[T]("Item", func(in []*node) *node {
		if n := in[0]; n.Size() != 1 {
			n.Graph.Refusef("the shape %v has %d elements, not one", n.Shape, n.Size())
		}
		return in[0]
	}, a)
}

// CopyToCPU is ToSlice into dst, which must have a's Len.
func (a Array[T]) CopyToCPU(dst []T) error {
	return a.use("CopyToCPU", func(n *node) {
		needLength(n.Graph, len(dst), n.Shape)
		graph.ReadInto(n, dst)
	})
}

func needLength(g *graph.Graph, length int, h graph.Shape) {
	if length != h.Size() {
		g.Refusef("the slice has %d elements, but the shape %v takes %d", length, h, h.Size())
	}
}

// Image computes a and returns it as a new image, which is independent of a. The shape is (height, width)
// or (height, width, channels), and a vector becomes one row. An empty array is an error.
func (a Array[T]) Image() (*image2d.GpuImage2D[T], error) {
	return installed[image2d.GpuImage2D[T]](a, "Image", false)
}

// Volume is Image for the shape (depth, height, width) or (depth, height, width, channels).
func (a Array[T]) Volume() (*image3d.GpuImage3D[T], error) {
	return installed[image3d.GpuImage3D[T]](a, "Volume", true)
}

func installed[M any, P interface {
	*M
	engine.ImageSlot
}](a engine.HasSource, operation string, volume bool) (*M, error) {
	m := new(M)
	if err := graph.ValueOf(a).Use(operation, func(n *node) { n.Install(P(m), volume) }); err != nil {
		return nil, err
	}
	return m, nil
}

// Free releases a's memory once no array made from it needs it. Using a afterwards is an error.
// It is safe to call twice, and after the device is closed.
func (a Array[T]) Free() { graph.ValueOf(a).Free() }
