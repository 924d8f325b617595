// Package picturefile reads PNG and JPEG files. The standard decoders allocate whatever a header
// claims, so it first checks that the file can hold that much. It also turns a picture upright.
package picturefile

import (
	"bufio"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/pixels"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// MaxPixels is the most that a picture may have.
const MaxPixels = 1 << 28

// Picture is a file whose headers are sound.
type Picture struct {
	Size     image.Point // when upright
	Channels int         // grey, grey and alpha, RGB or RGBA
	Depth    int         // 8 or 16 bits

	orientation orientation
	decode      func() (image.Image, error)
}

func checkLimit(width, height int) error {
	if width < 1 || height < 1 {
		return fault.Argumentf("the header is damaged: it claims %d×%d pixels", width, height)
	}
	if width > MaxPixels/height {
		return fault.Unsupportedf("the picture has %d×%d pixels; the limit is %d in all", width, height, MaxPixels)
	}
	return nil
}

func tooShort(width, height int) error {
	return fault.Argumentf("truncated: the header claims %d×%d pixels, which is more than the file holds", width, height)
}

// from returns a reader of file from an offset on.
func from(file *io.SectionReader, offset int64) *bufio.Reader {
	return bufio.NewReader(io.NewSectionReader(file, offset, file.Size()-offset))
}

// classify gives a decoder's error its kind.
func classify(err error) error {
	_, system := errors.AsType[*fs.PathError](err)
	_, rarePNG := errors.AsType[png.UnsupportedError](err)
	_, rareJPEG := errors.AsType[jpeg.UnsupportedError](err)
	switch {
	case err == nil || system:
		return err
	case rarePNG || rareJPEG:
		return fault.Unsupportedf("%v", err)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return fault.Argumentf("truncated: the file ends before the picture does")
	}
	return fault.Argumentf("the picture is damaged: %v", err)
}

// Cells returns the upright picture's pixels, with channels and ranges as in package pixels.
// It returns an error where T would merge two of the file's levels.
func Cells[T layout.Value](p *Picture, channels int) ([]T, error) {
	if err := pixels.Check(layout.ElementOf[T](), channels); err != nil {
		return nil, err
	}
	stored, err := p.decode()
	if err != nil {
		return nil, err
	}
	switch stored.(type) {
	case *image.YCbCr, *image.CMYK: // their 16-bit colours fall between the 8-bit levels
		rgb := image.NewRGBA(stored.Bounds())
		draw.Draw(rgb, rgb.Rect, stored, image.Point{}, draw.Src)
		stored = rgb
	}
	size := stored.Bounds().Size()
	cells := upright(pixels.From[T](stored, channels), size, channels, p.orientation)
	t := scalar.Of[T]()
	if p.Depth == 8 || t != scalar.Uint8 && t != scalar.Float16 {
		return cells, nil
	}
	widen, scale := scalar.Widener[T](), float64(0xffff)
	if t == scalar.Uint8 {
		scale = 0x101
	}
	for i, level := range upright(pixels.From[uint16](stored, channels), size, channels, p.orientation) {
		if uint16(widen(cells[i])*scale+0.5) != level {
			return nil, fault.Argumentf("the 16-bit level %d at x %d, y %d does not fit %v; use uint16 or float32",
				level, i/channels%p.Size.X, i/channels/p.Size.X, t)
		}
	}
	return cells, nil
}
