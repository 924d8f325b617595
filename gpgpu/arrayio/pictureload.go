package arrayio

import (
	"cmp"
	"io"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/picturefile"
	"github.com/texel/texel/internal/format/pixels"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/format/tiff"
	"github.com/texel/texel/internal/layout"
)

func (f Format) isPicture() bool { return f == PNG || f == JPEG || f == TIFF || f == GIF }

func (s *source) inspectPicture() (err error) {
	open := map[Format]func(*io.SectionReader) (*picturefile.Picture, error){
		PNG: picturefile.OpenPNG, JPEG: picturefile.OpenJPEG, GIF: picturefile.OpenGIF, TIFF: s.openTIFF,
	}
	if s.picture, err = open[s.Format](s.content); err != nil {
		return err
	}
	p := s.picture
	channels := cmp.Or(s.channels, p.Channels)
	switch {
	case channels == p.Channels:
	case p.Depth() == 0 || p.Channels > 4:
		return fault.Argumentf("%d channels are asked for, but the file has %d", channels, p.Channels)
	case channels > 4:
		return fault.Argumentf("a picture has 1 to 4 channels, not %d", channels)
	}
	s.array = Shape{p.Size.X, p.Size.Y * p.Pages, channels, 2}.header(p.Type)
	if s.volume || p.Pages > 1 {
		s.array.Depth = p.Pages
	}
	s.Type, s.Depth, s.Shape = Type(p.Type.String()), p.Depth(), shapeOf(s.array)
	return nil
}

// openTIFF chooses the pages of a file.
func (s *source) openTIFF(content *io.SectionReader) (*picturefile.Picture, error) {
	file, err := tiff.Open(content)
	switch {
	case err != nil:
		return nil, err
	case s.page != nil && *s.page >= file.Pages():
		return nil, fault.Argumentf("there is no page %d: the file has pages 0 to %d", *s.page, file.Pages()-1)
	case s.page != nil:
		return picturefile.OpenTIFF(file, *s.page, 1)
	case file.Pages() > 1 && !s.volume && !s.anyRank:
		return nil, fault.ReadAsVolume.For(fault.Argumentf("the file has %d pages; load it as a volume, or pick one with Page", file.Pages()))
	}
	return picturefile.OpenTIFF(file, 0, file.Pages())
}

// decodePicture makes a picture's array readable as T, from memory. It leaves other sources alone.
func decodePicture[T image2d.Element](s *source) error {
	if s.picture == nil {
		return nil
	}
	if err := pixels.Check(layout.ElementOf[T](), 1); err != nil && s.Depth != 0 {
		return err
	}
	raster, err := s.picture.Decode(s.Channels)
	if err != nil {
		return err
	}
	if t := scalar.Of[T](); s.Depth == 0 || raster.Type == t && raster.Channels == s.Channels {
		s.disk = memory(raster.Cells)
	} else {
		s.disk, s.array.Type = &levelReader[T]{picturefile.Reader[T](raster, s.Channels), s.Channels}, t
	}
	return nil
}

// loadPicture returns the cells of every page that s has chosen.
func loadPicture[T image2d.Element](s *source) ([]T, error) {
	if err := decodePicture[T](s); err != nil {
		return nil, err
	}
	if held, ok := s.disk.(memory); ok && s.array.Type == scalar.Of[T]() {
		return layout.Values[T](held), nil
	}
	cells := make([]T, s.Width*s.Height*s.Channels)
	if err := readRect(s, s.Bounds(), cells); err != nil {
		return nil, err
	}
	return cells, nil
}

// levelReader shows a picture's levels as an array of T, in whole elements.
type levelReader[T image2d.Element] struct {
	read     func(dst []T, firstPixel int) error
	channels int
}

func (r *levelReader[T]) ReadAt(p []byte, off int64) (done int, _ error) {
	size := layout.ElementOf[T]().Bytes()
	pixel := r.channels * size
	block := make([]T, min(blockElements/r.channels, len(p)/pixel+2)*r.channels)
	for done < len(p) {
		at := int(off) + done
		count := (at%pixel + len(p) - done + pixel - 1) / pixel
		cells := block[:min(len(block), count*r.channels)]
		if err := r.read(cells, at/pixel); err != nil {
			return done, err
		}
		done += copy(p[done:], layout.Bytes(cells)[at%pixel:])
	}
	return done, nil
}

func (*levelReader[T]) WriteAt([]byte, int64) (int, error) { return 0, errPictureInPlace }

var errPictureInPlace = fault.Unsupportedf("a picture cannot be changed in place; write a new one with CreatePicture")
