package arrayio

import (
	"image"
	"io"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/format/tiff"
)

// tiffHeader returns what comes before an image or a volume in a TIFF file that keeps its type.
func tiffHeader(h npy.Header) ([]byte, error) {
	if err := h.Check(); err != nil {
		return nil, err
	}
	return tiff.Header(tiff.Shape{Size: image.Pt(h.Width, h.Sides().Y), Channels: h.Channels, Type: h.Type}, max(1, h.Depth))
}

func saveTIFF(path string, h npy.Header, writeData func(io.Writer) error) error {
	header, err := tiffHeader(h)
	if err != nil {
		return err
	}
	return saveWithHeader(path, header, writeData)
}

func createTIFF[T image2d.Element](path string, h npy.Header) (*File[T], error) {
	header, err := tiffHeader(h)
	if err != nil {
		return nil, err
	}
	h.Offset = int64(len(header))
	f, err := createArray[T](path, TIFF, header, h)
	if err == nil && (h.Type == scalar.Uint8 || h.Type == scalar.Uint16) {
		f.info.Depth = 8 * h.Type.Bytes
	}
	return f, err
}
