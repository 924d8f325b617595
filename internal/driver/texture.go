package driver

import (
	"image"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/layout"
)

// Spec is what textures must have in common to stand in for each other.
type Spec struct {
	Size   image.Point
	Layers int // the planes of an array of textures, or the depth of a 3-D one; otherwise 1

	target       uint32
	internal     uint32 // the sized internal format
	format, word uint32 // of texels in CPU memory
	texelBytes   int
}

// Bytes is the memory that a texture takes.
func (s Spec) Bytes() int64 { return int64(s.Size.X) * int64(s.Size.Y) * int64(s.Layers*s.texelBytes) }

// layered reports whether the texture has three coordinates.
func (s Spec) layered() bool { return s.target == gl.TEXTURE_2D_ARRAY || s.target == gl.TEXTURE_3D }

// Bounds is the rectangle of all texels.
func (s Spec) Bounds() image.Rectangle { return image.Rectangle{Max: s.Size} }

var storage = [...]struct {
	word     uint32
	internal [3]uint32 // for 1, 2 and 4 components
}{
	layout.Float32: {gl.FLOAT, [3]uint32{gl.R32F, gl.RG32F, gl.RGBA32F}},
	layout.Float16: {gl.HALF_FLOAT, [3]uint32{gl.R16F, gl.RG16F, gl.RGBA16F}},
	layout.Int8:    {gl.BYTE, [3]uint32{gl.R8I, gl.RG8I, gl.RGBA8I}},
	layout.Int16:   {gl.SHORT, [3]uint32{gl.R16I, gl.RG16I, gl.RGBA16I}},
	layout.Int32:   {gl.INT, [3]uint32{gl.R32I, gl.RG32I, gl.RGBA32I}},
	layout.Uint8:   {gl.UNSIGNED_BYTE, [3]uint32{gl.R8UI, gl.RG8UI, gl.RGBA8UI}},
	layout.Uint16:  {gl.UNSIGNED_SHORT, [3]uint32{gl.R16UI, gl.RG16UI, gl.RGBA16UI}},
	layout.Uint32:  {gl.UNSIGNED_INT, [3]uint32{gl.R32UI, gl.RG32UI, gl.RGBA32UI}},
}

// SpecFor returns the texture that a layout needs.
func SpecFor(l *layout.Layout) Spec {
	word, width := l.Word(), l.Components()/2
	formats := [3]uint32{gl.RED, gl.RG, gl.RGBA}
	if word.Signed() || word.Unsigned() {
		formats = [3]uint32{gl.RED_INTEGER, gl.RG_INTEGER, gl.RGBA_INTEGER}
	}
	target := map[bool]uint32{false: gl.TEXTURE_2D, true: gl.TEXTURE_2D_ARRAY}[l.Planar]
	return Spec{l.Texture, l.Planes(), target, storage[word].internal[width], formats[width], storage[word].word, l.TexelBytes()}
}

// NativeSpec returns a texture with 1 or 3 axes and a cell of the plain format f in each texel.
func NativeSpec(f layout.Format, sides layout.Sides, axes int) Spec {
	s := SpecFor(&layout.Layout{Packing: layout.Packing{Format: f}, Texture: image.Pt(sides.X, sides.Y)})
	s.Layers, s.target = sides.Slices(), map[int]uint32{1: gl.TEXTURE_1D, 3: gl.TEXTURE_3D}[axes]
	return s
}

// Plane is one layer of a texture. A texture that is no array has only the first.
type Plane struct {
	*Texture
	Layer int
}

// Texture is a GL texture. Images that hold the same cells may share one until either changes.
type Texture struct {
	Spec
	name    uint32
	holders int

	stored, touched uint64 // the last dispatch that wrote it, and that used it at all
	drawn           uint64 // the number of the wait that follows its last draw on llvmpipe; see rasteriser
}

// Hold adds a holder, who must call Store.Release.
func (t *Texture) Hold() *Texture {
	t.holders++
	return t
}

// Shared reports whether t has several holders, none of which may then change it.
func (t *Texture) Shared() bool { return t.holders > 1 }
