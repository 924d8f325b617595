package stress

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/layout"
)

// deviceImage is an image of any element type, whose cells are given as codes.
type deviceImage interface {
	write(r image.Rectangle, codes []int32) error
	fill(codes []int32) error
	copyFrom(src deviceImage) error
	// compare reads r. If that works, wrong describes the first cell that is not as wanted, if any.
	compare(r image.Rectangle, want []int32) (wrong string, err error)
	bind(args gpgpu.Args, name string)
	Wait(ctx context.Context) error
	Free()
}

// container keeps codes as one element type.
type container interface {
	alloc(dev *gpgpu.Device, size image.Point, channels int, opts ...image2d.Option) (deviceImage, error)
	// streamed returns an argument for p that reads g. Afterwards compare describes the first cell
	// written that is not as wanted, if any.
	streamed(p parameter, g *grid) (arg gpgpu.Streamed, compare func(want []int32) (wrong string))
}

// decoder turns a code into an element.
type decoder[T image2d.Element] func(code int32) T

func containerOf[T image2d.Element](value func(int32) T) container { return decoder[T](value) }

func (d decoder[T]) alloc(dev *gpgpu.Device, size image.Point, channels int, opts ...image2d.Option) (deviceImage, error) {
	m, err := image2d.Alloc[T](dev, size.X, size.Y, channels, opts...)
	return typedImage[T]{m, d}, err
}

func (d decoder[T]) streamed(p parameter, g *grid) (gpgpu.Streamed, func([]int32) string) {
	got := make([]T, len(g.cells))
	source, sink := bytes.NewReader(layout.Bytes(d.values(g.cells))), sliceWriter(layout.Bytes(got))
	arg := map[string]gpgpu.Streamed{"in": gpgpu.StreamIn[T](source), "out": gpgpu.StreamOut[T](sink), "inout": gpgpu.StreamInOut[T](source, sink)}[p.access]
	return arg, func(want []int32) string { return d.difference(got, want, g.bounds(), g.size, g.channels) }
}

func (d decoder[T]) values(codes []int32) []T {
	values := make([]T, len(codes))
	for i, code := range codes {
		values[i] = d(code)
	}
	return values
}

// difference describes the first of the cells of r that is not as wanted, if any.
func (d decoder[T]) difference(got []T, want []int32, r image.Rectangle, size image.Point, channels int) string {
	for i, code := range want {
		if n := i / channels; got[i] != d(code) {
			return fmt.Sprintf("channel %d of cell %v in a %v image of %d × %T is %v, want %v", i%channels,
				r.Min.Add(image.Pt(n%r.Dx(), n/r.Dx())), size, channels, got[i], got[i], d(code))
		}
	}
	return ""
}

type typedImage[T image2d.Element] struct {
	*image2d.GpuImage2D[T]
	decoder[T]
}

func (m typedImage[T]) write(r image.Rectangle, codes []int32) error {
	values := m.values(codes)
	defer clear(values) // no call may keep a slice
	return m.CopyRectFromCPU(r, values)
}

func (m typedImage[T]) fill(codes []int32) error { return m.Fill(m.values(codes)...) }

func (m typedImage[T]) copyFrom(src deviceImage) error {
	return m.CopyFrom(src.(typedImage[T]).GpuImage2D)
}

func (m typedImage[T]) compare(r image.Rectangle, want []int32) (string, error) {
	got := make([]T, len(want))
	if err := m.CopyRectToCPU(r, got); err != nil {
		return "", err
	}
	return m.difference(got, want, r, m.Size(), m.Channels()), nil
}

func (m typedImage[T]) bind(args gpgpu.Args, name string) { args[name] = m.GpuImage2D }
