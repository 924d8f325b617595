// Package layout maps an image's cells to the texels of its texture. The copies and the
// generated accessor code both derive from its Layout. It makes no GL call.
package layout

import (
	"fmt"
	"unsafe"

	"github.com/x448/float16"
)

// Element is the type of one channel of one cell.
type Element uint8

// The elements.
const (
	Float32 Element = iota
	Float64
	Float16
	Int8
	Int16
	Int32
	Uint8
	Uint16
	Uint32
)

var elements = [...]struct {
	name  string
	bytes int
}{
	Float32: {"float32", 4}, Float64: {"float64", 8}, Float16: {"float16", 2},
	Int8: {"int8", 1}, Int16: {"int16", 2}, Int32: {"int32", 4},
	Uint8: {"uint8", 1}, Uint16: {"uint16", 2}, Uint32: {"uint32", 4},
}

func (e Element) String() string { return elements[e].name }

// Bytes is the size of one element.
func (e Element) Bytes() int { return elements[e].bytes }

// Signed reports whether e is a signed integer.
func (e Element) Signed() bool { return e >= Int8 && e <= Int32 }

// Unsigned reports whether e is an unsigned integer.
func (e Element) Unsigned() bool { return e >= Uint8 }

// Value lists the Go types of the elements.
type Value interface {
	float32 | float64 | float16.Float16 | int8 | int16 | int32 | uint8 | uint16 | uint32
}

// ElementOf returns the element that T stands for.
func ElementOf[T Value]() Element {
	switch any(*new(T)).(type) {
	case float32:
		return Float32
	case float64:
		return Float64
	case float16.Float16:
		return Float16
	case int8:
		return Int8
	case int16:
		return Int16
	case int32:
		return Int32
	case uint8:
		return Uint8
	case uint16:
		return Uint16
	default:
		return Uint32
	}
}

// Bytes views values as their bytes.
func Bytes[T Value](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}

// Values views bytes, which must be aligned for T, as values.
func Values[T Value](bytes []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/int(unsafe.Sizeof(*new(T))))
}

// Format says what a cell holds and how cells share texels.
type Format struct {
	Element  Element
	Channels uint8
	Plain    bool // one cell a texel
	Planar   bool // each channel has a layer of the texture, with one cell a texel
}

// MaxChannels is the most that a cell may have. OpenGL 3.0 promises 256 layers.
const MaxChannels = 64

// FormatFor returns how cells are stored unless they are plain. Those that would not fill their
// texels are planar, except that a 2-D image keeps three channels as four, which renderers can use.
func FormatFor(element Element, channels int, volume bool) Format {
	return Format{Element: element, Channels: uint8(channels), Planar: channels > 4 || volume && channels == 3}
}

// Planes is the number of the texture's layers.
func (f Format) Planes() int {
	if f.Planar {
		return int(f.Channels)
	}
	return 1
}

func (f Format) String() string {
	if f.Channels == 1 {
		return f.Element.String()
	}
	return fmt.Sprintf("%d-channel %v", f.Channels, f.Element)
}

// Words is the number of texel components that a cell takes in a plane: three channels are stored as
// four, and a float64 as two.
func (f Format) Words() int {
	words := int(f.Channels) / f.Planes()
	if words == 3 {
		words = 4
	}
	if f.Element == Float64 {
		words *= 2
	}
	return words
}

// Components is the number of components in a texel.
func (f Format) Components() int {
	if f.Plain || f.Planar {
		return f.Words()
	}
	return 4
}

// Lanes is the number of cells in a texel.
func (f Format) Lanes() int { return max(1, f.Components()/f.Words()) }

// Span is the number of texels that a cell takes: 2 for three or four float64s, else 1.
func (f Format) Span() int { return max(1, f.Words()/4) }

// WordBytes is the size of a texel's component.
func (f Format) WordBytes() int { return min(4, f.Element.Bytes()) }

// TexelBytes is the size of a texel.
func (f Format) TexelBytes() int { return f.Components() * f.WordBytes() }

// CellBytes is the size of a cell in a Go slice.
func (f Format) CellBytes() int { return int(f.Channels) * f.Element.Bytes() }

// StoredBytes is the size of a cell in a texture.
func (f Format) StoredBytes() int { return f.Words() * f.WordBytes() * f.Planes() }

// SameGrid reports whether images of one size in the two formats keep each cell at the same texel.
func (f Format) SameGrid(g Format) bool {
	return f.Lanes() == g.Lanes() && f.Span() == g.Span() && f.Plain == g.Plain
}

// Word is the type of a texel's component. Packed float16 is kept as integers, since a shader
// that passed it through a float texture would change its NaNs.
func (f Format) Word() Element {
	switch {
	case f.Element == Float64:
		return Uint32
	case f.Element == Float16 && !f.Plain:
		return Uint16
	}
	return f.Element
}
