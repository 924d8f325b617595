package arrayio

import (
	"image"
	"io"
	"math"
	"slices"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// LoadVolume reads a .npy file of the shape (D, H, W) or (D, H, W, C) into a new volume on dev, in
// parts. The numbers become T by the package's rules of conversion. Its option is [Channels].
func LoadVolume[T image2d.Element](dev image2d.Device, path string, opts ...Option) (_ *image3d.GpuImage3D[T], err error) {
	defer blame(path, &err)
	s, err := openSource(path, asVolume(opts), false)
	if err != nil {
		return nil, err
	}
	defer s.release()
	sides := s.array.Sides()
	m, err := image3d.Alloc[T](dev, sides.X, sides.Y, sides.Z, s.Channels)
	if err != nil {
		return nil, err
	}
	// By rows, since a call for each slice would read a file in Fortran order as many times.
	var rows image2d.GpuImage2D[T]
	inner, _ := engine.ImageOf(m) // it has just been made
	inner.Install(&rows)
	if err := rows.WriteMapped(func(r image.Rectangle, cells []T) error { return readRect(s, r, cells) }); err != nil {
		m.Free()
		return nil, err
	}
	return m, nil
}

func asVolume(opts []Option) []Option {
	return append(slices.Clip(opts), Option{apply: func(o *options) error { o.volume = true; return nil }})
}

// SaveVolume writes m, once the work queued for it is done, to a .npy file of the shape (D, H, W), or
// (D, H, W, C) for several channels. The file appears whole or not at all.
func SaveVolume[T image2d.Element](path string, m *image3d.GpuImage3D[T]) (err error) {
	defer blame(path, &err)
	if _, err := engine.ImageOf(m); err != nil {
		return err
	}
	if formatByName(path) != NPY {
		return fault.Unsupportedf("the name of a volume's file must end in .npy; save a Slice of it as a picture")
	}
	return saveNPY(path, volumeHeader[T](layout.Sides(m.Size()), m.Channels()), func(w io.Writer) error {
		return m.ReadMapped(func(_ image3d.Box, cells []T) error { return writeCells(w, cells) })
	})
}

func volumeHeader[T image2d.Element](sides layout.Sides, channels int) npy.Header {
	h := Shape{Channels: channels}.header(scalar.Of[T]())
	h.SetSides(sides)
	return h
}

// OpenVolume is [Open] for a file that LoadVolume would take, of any size. Its Info and its views have
// the rows of all its slices, one slice after another, which is how a stream takes them.
func OpenVolume[T image2d.Element](path string, opts ...Option) (*File[T], error) {
	return Open[T](path, asVolume(opts)...)
}

// CreateVolume is [Create] for a file like those of SaveVolume, with rows as for OpenVolume.
func CreateVolume[T image2d.Element](path string, size image3d.Point, channels int) (*File[T], error) {
	sides, err := layout.Solid(size.X, size.Y, size.Z)
	if err == nil && sides.Exceeds(math.MaxInt64/16) {
		err = fault.Argumentf("a volume of %v cells is more than any file holds", sides)
	}
	if err != nil {
		blame(path, &err)
		return nil, err
	}
	return create[T](path, volumeHeader[T](sides, channels))
}

// VolumeSize returns the size of a file from [OpenVolume] or [CreateVolume], and zero for any other.
func (f *File[T]) VolumeSize() image3d.Point {
	if f == nil || f.array.Depth == 0 {
		return image3d.Point{}
	}
	return image3d.Point(f.array.Sides())
}
