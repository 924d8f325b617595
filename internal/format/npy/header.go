// Package npy reads and writes the header of NumPy's .npy format, versions 1 to 3, for arrays of
// shape (W), (H, W) and (H, W, C), and volumes of shape (D, H, W) and (D, H, W, C).
//
// It stands in for codeberg.org/sbinet/npyio, whose header reader (v0.14.0) allocates whatever
// length a file claims, panics on a damaged header and lacks version 3, and whose writer cannot
// make a header apart from its data.
package npy

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// Magic starts every .npy file.
const Magic = "\x93NUMPY"

// Header says how an array lies in a file.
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

// String returns the shape and type, as in "(3, 4) float32".
func (h Header) String() string { return h.tuple() + " " + h.Type.String() }

func (h Header) tuple() string {
	shape := h.Shape()
	if len(shape) == 1 {
		return fmt.Sprintf("(%d,)", shape[0])
	}
	return strings.NewReplacer("[", "(", " ", ", ", "]", ")").Replace(fmt.Sprint(shape))
}

// Check returns an error unless h describes an array whose end has an offset.
func (h Header) Check() error {
	switch {
	case h.Width < 1 || h.Height < 1:
		return fault.Argumentf("an array of %d×%d cells: each side must be at least 1", h.Width, h.Height)
	case h.Channels < 1 || h.Channels > layout.MaxChannels:
		return fault.Argumentf("the shape %s has %d channels; its last axis must have 1 to %d", h.tuple(), h.Channels, layout.MaxChannels)
	case h.Axes < 0 || h.Axes > 3+min(h.Depth, 1):
		return fault.Argumentf("a shape has at most 3 axes, not %d", h.Axes)
	case h.Offset < 0 || h.Offset > math.MaxInt64/2:
		return fault.Argumentf("the data cannot start at byte %d", h.Offset)
	case int64(h.Width) > math.MaxInt64/16/int64(max(4, h.Channels))/int64(h.Height): // an element is at most 8 bytes
		return fault.Argumentf("the shape %s is more than any file holds", h.tuple())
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
	if size < h.End() {
		return fault.Argumentf("truncated: an array of %v needs %d bytes, but the file has %d", h, h.End(), size)
	}
	return nil
}

// Encode returns the bytes that come before the data, and sets h.Offset to their length, which
// is a multiple of 64.
func (h *Header) Encode() []byte {
	order, fortran := '<', "False"
	if h.Type.Bytes == 1 {
		order = '|'
	} else if h.BigEndian {
		order = '>'
	}
	if h.Fortran {
		fortran = "True"
	}
	text := fmt.Sprintf("{'descr': '%c%c%d', 'fortran_order': %s, 'shape': %s, }", order, h.Type.Kind, h.Type.Bytes, fortran, h.tuple())
	text += strings.Repeat(" ", 63-(len(Magic)+4+len(text))%64) + "\n"
	encoded := append(binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), uint16(len(text))), text...)
	h.Offset = int64(len(encoded))
	return encoded
}
