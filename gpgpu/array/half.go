package array

import (
	"context"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Half is an array that is stored as float16, in half the memory of float32. It is computed with through Float32, which fuses
// into what reads it. Like an Array, it may be an input of a kernel or of [Expr].
type Half struct{ handle }

func half(v *graph.Value) Half { return Half{v.Handle()} }

// FromHalves is [From] for float16.
func FromHalves(dev *gpgpu.Device, data []float16.Float16, shape ...int) Half {
	return half(uploaded(dev, "FromHalves", data, shape))
}

// FromHalfCells is [FromCells] for float16.
func FromHalfCells(m Cells[float16.Float16]) Half {
	return half(snapshot(m, "FromHalfCells", nil, nil))
}

// ToHalf rounds each element to the nearest float16. The kernel that computes a stores it so, and stores no float32.
func ToHalf(a Array[float32]) Half {
	return half(graph.ValueOf(a.to("ToHalf", func(n *node) *node { return op.Convert(n, layout.Float16).Keep() })))
}

// Float32 returns the same numbers, to compute with.
func (h Half) Float32() Array[float32] {
	return derive[float32]("Float32", h, func(n *node) *node { return op.Convert(n, layout.Float32) })
}

// Shape is as for an Array.
func (h Half) Shape() []int { return shapeOfValue(graph.ValueOf(h)) }

// Err is as for an Array.
func (h Half) Err() error { return graph.ValueOf(h).Use("Err", func(*node) {}) }

// Eval is as for an Array.
func (h Half) Eval(ctx context.Context) error { return graph.ValueOf(h).Eval(ctx) }

// ToSlice is as for an Array.
func (h Half) ToSlice() (data []float16.Float16, err error) {
	err = graph.ValueOf(h).Use("ToSlice", func(n *node) { data = graph.Read[float16.Float16](n) })
	return data, err
}

// Image is as for an Array.
func (h Half) Image() (*image2d.GpuImage2D[float16.Float16], error) {
	return installed[image2d.GpuImage2D[float16.Float16]](h, "Image", false)
}

// Volume is as for an Array.
func (h Half) Volume() (*image3d.GpuImage3D[float16.Float16], error) {
	return installed[image3d.GpuImage3D[float16.Float16]](h, "Volume", true)
}

// Free is as for an Array.
func (h Half) Free() { graph.ValueOf(h).Free() }
