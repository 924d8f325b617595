package image2d

import (
	"image"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/pixels"
	"github.com/texel/texel/internal/layout"
)

// FromPicture returns a new image with the pixels of src, whose top left becomes cell (0, 0).
//
// One channel is grey, two are grey and alpha, three are RGB and four RGBA; alpha is never
// premultiplied. T is uint8 or uint16, which span their range, or a float, which spans 0 to 1.
func FromPicture[T Element](dev Device, src image.Image, channels int, opts ...Option) (*GpuImage2D[T], error) {
	if fault.IsNil(src) {
		return nil, fault.Argumentf("the picture is nil")
	}
	if err := pixels.Check(layout.ElementOf[T](), channels); err != nil {
		return nil, err
	}
	// The image comes first, so that a picture of no size or of too many pixels is refused before it is read.
	m, err := Alloc[T](dev, src.Bounds().Dx(), src.Bounds().Dy(), channels, opts...)
	if err != nil {
		return nil, err
	}
	if err := m.CopyFromCPU(pixels.From[T](src, channels)); err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

// ToPicture reads m as a picture, with channels and ranges as in [FromPicture]. Floats outside 0 to 1
// saturate, and NaN is 0. The result is an *image.Gray or *image.NRGBA if T is uint8, and otherwise
// an *image.Gray16 or *image.NRGBA64.
func (m *GpuImage2D[T]) ToPicture() (image.Image, error) {
	if err := pixels.Check(layout.ElementOf[T](), m.Channels()); err != nil {
		return nil, err
	}
	cells, err := m.ToSlice()
	if err != nil {
		return nil, err
	}
	return pixels.To(cells, m.Size(), m.Channels()), nil
}
