package stress

import (
	"context"
	"fmt"
	"image"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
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

type typedImage[T image2d.Element] struct {
	*image2d.GpuImage2D[T]
	value func(code int32) T
}

func allocator[T image2d.Element](value func(int32) T) func(*gpgpu.Device, image.Point, int, ...image2d.Option) (deviceImage, error) {
	return func(dev *gpgpu.Device, size image.Point, channels int, opts ...image2d.Option) (deviceImage, error) {
		m, err := image2d.Alloc[T](dev, size.X, size.Y, channels, opts...)
		return typedImage[T]{m, value}, err
	}
}

func (m typedImage[T]) values(codes []int32) []T {
	values := make([]T, len(codes))
	for i, code := range codes {
		values[i] = m.value(code)
	}
	return values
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
	for i, code := range want {
		if n := i / m.Channels(); got[i] != m.value(code) {
			return fmt.Sprintf("channel %d of cell %v in a %v image of %d × %T is %v, want %v", i%m.Channels(),
				r.Min.Add(image.Pt(n%r.Dx(), n/r.Dx())), m.Size(), m.Channels(), got[i], got[i], m.value(code)), nil
		}
	}
	return "", nil
}

func (m typedImage[T]) bind(args gpgpu.Args, name string) { args[name] = m.GpuImage2D }
