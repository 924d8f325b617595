// Package npy reads and writes NumPy's .npy format, versions 1 to 3. An Array has any shape, and a Header is
// one that is seen as an image or a volume.
//
// It stands in for codeberg.org/sbinet/npyio, whose header reader (v0.14.0) allocates whatever
// length a file claims, panics on a damaged header and lacks version 3, and whose writer cannot
// make a header apart from its data.
package npy

import (
	"io"
	"math"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// Magic starts every .npy file.
const Magic = "\x93NUMPY"

// Header says how an image or a volume lies in a file.
type Header struct {
	Type                    scalar.Type
	BigEndian               bool
	Fortran                 bool // the first axis varies fastest
	Width, Height, Channels int
	Depth                   int   // 0 unless it is a volume, whose Height counts the rows of all slices
	Axes                    int   // the least number of axes in the shape
	Offset                  int64 // of the first element
}

// SetSides makes h an image or a volume of the given sides.
func (h *Header) SetSides(s layout.Sides) { h.Width, h.Height, h.Depth = s.X, s.Rows().Y, s.Z }

// Sides returns those of the image or the volume.
func (h Header) Sides() layout.Sides {
	return layout.Sides{X: h.Width, Y: h.Height / max(1, h.Depth), Z: h.Depth}
}

// Shape returns the lengths of the axes.
func (h Header) Shape() []int {
	switch {
	case h.Depth > 0 && (h.Channels != 1 || h.Axes == 4):
		return []int{h.Depth, h.Height / h.Depth, h.Width, h.Channels}
	case h.Depth > 0:
		return []int{h.Depth, h.Height / h.Depth, h.Width}
	case h.Channels != 1 || h.Axes == 3:
		return []int{h.Height, h.Width, h.Channels}
	case h.Height != 1 || h.Axes == 2:
		return []int{h.Height, h.Width}
	}
	return []int{h.Width}
}

func (h Header) array() Array {
	return Array{Type: h.Type, BigEndian: h.BigEndian, Fortran: h.Fortran, Shape: h.Shape(), Offset: h.Offset}
}

// String returns the shape and type, as in "(3, 4) float32".
func (h Header) String() string { return h.array().String() }

// Check returns an error unless h describes an array whose end has an offset.
func (h Header) Check() error {
	switch {
	case h.Width < 1 || h.Height < 1:
		return fault.Argumentf("an array of %d×%d cells: each side must be at least 1", h.Width, h.Height)
	case h.Channels < 1 || h.Channels > layout.MaxChannels:
		return fault.Argumentf("the shape %s has %d channels; its last axis must have 1 to %d", Tuple(h.Shape()), h.Channels, layout.MaxChannels)
	case h.Axes < 0 || h.Axes > 3+min(h.Depth, 1):
		return fault.Argumentf("a shape has at most 3 axes, not %d", h.Axes)
	case h.Offset < 0 || h.Offset > math.MaxInt64/2:
		return fault.Argumentf("the data cannot start at byte %d", h.Offset)
	case int64(h.Width) > math.MaxInt64/16/int64(max(4, h.Channels))/int64(h.Height): // an element is at most 8 bytes
		return fault.Argumentf("the shape %s is more than any file holds", Tuple(h.Shape()))
	}
	return nil
}

// End returns the offset after the last element. H must pass Check.
func (h Header) End() int64 {
	return h.Offset + int64(h.Width)*int64(h.Height)*int64(h.Channels*h.Type.Bytes)
}

// CheckSize is Check, and also returns an error unless a file of the given size holds the array.
func (h Header) CheckSize(size int64) error {
	if err := h.Check(); err != nil {
		return err
	}
	return h.array().CheckSize(size)
}

// Encode returns the bytes that come before the data, and sets h.Offset to their length.
func (h *Header) Encode() []byte {
	encoded := h.array().Encode()
	h.Offset = int64(len(encoded))
	return encoded
}

// Expected says how to take a shape of three axes, which might be a volume or an image with channels.
type Expected struct {
	Volume   bool
	Channels int // the most of an image, if that is more than 4
}

// Read returns the header of a file of the given size, which must hold all that the header claims.
func Read(r io.ReaderAt, size int64, e Expected) (Header, error) {
	a, err := ReadArray(io.NewSectionReader(r, 0, size), size)
	if err != nil {
		return Header{}, err
	}
	return a.Header(e)
}

// Header returns a as an image or a volume.
func (a Array) Header(e Expected) (Header, error) {
	h := Header{Type: a.Type, BigEndian: a.BigEndian, Fortran: a.Fortran, Offset: a.Offset, Axes: len(a.Shape), Height: 1, Channels: 1}
	switch axes, tuple := a.Shape, Tuple(a.Shape); {
	case a.Complex:
		return Header{}, fault.Unsupportedf("the type %s is not supported in an image; load it as a complex array", a.TypeName())
	case e.Volume && len(axes) != 3 && len(axes) != 4:
		return Header{}, fault.Argumentf("the shape %.60s is no volume, which is (D, H, W) or (D, H, W, C)", tuple)
	case e.Volume:
		sides, err := layout.Solid(axes[2], axes[1], axes[0])
		if err != nil {
			return Header{}, err
		}
		if h.SetSides(sides); len(axes) == 4 {
			h.Channels = axes[3]
		}
	case len(axes) == 3 && axes[2] > max(4, e.Channels):
		return Header{}, fault.ReadAsVolume.For(fault.Argumentf("the shape %.60s has %d channels, where 1 to 4 are expected; read it as a volume, or ask for that many channels", tuple, axes[2]))
	case len(axes) == 1:
		h.Width = axes[0]
	case len(axes) == 2:
		h.Height, h.Width = axes[0], axes[1]
	case len(axes) == 3:
		h.Height, h.Width, h.Channels = axes[0], axes[1], axes[2]
	default:
		return Header{}, fault.ReadAsVolume.For(fault.Unsupportedf("the shape %.60s has %d axes, and an image is (W), (H, W) or (H, W, C); load it as an array, or (D, H, W, C) as a volume", tuple, len(axes)))
	}
	return h, h.Check()
}
