package native

import (
	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// imageFormat is a layout qualifier of an image, with the cells that have its bits.
type imageFormat struct {
	layout.Format
	qualifier string
	internal  uint32
	scalar    shader.Scalar // as the shader sees it
}

var imageFormats = func() (all []imageFormat) {
	for _, family := range []struct {
		suffix   string
		element  layout.Element
		scalar   shader.Scalar
		internal [3]uint32
	}{
		{"32f", layout.Float32, shader.Float, [3]uint32{gl.R32F, gl.RG32F, gl.RGBA32F}},
		{"16f", layout.Float16, shader.Float, [3]uint32{gl.R16F, gl.RG16F, gl.RGBA16F}},
		{"8", layout.Uint8, shader.Float, [3]uint32{gl.R8, gl.RG8, gl.RGBA8}},
		{"16", layout.Uint16, shader.Float, [3]uint32{gl.R16, gl.RG16, gl.RGBA16}},
		{"8_snorm", layout.Int8, shader.Float, [3]uint32{gl.R8_SNORM, gl.RG8_SNORM, gl.RGBA8_SNORM}},
		{"16_snorm", layout.Int16, shader.Float, [3]uint32{gl.R16_SNORM, gl.RG16_SNORM, gl.RGBA16_SNORM}},
		{"8i", layout.Int8, shader.Int, [3]uint32{gl.R8I, gl.RG8I, gl.RGBA8I}},
		{"16i", layout.Int16, shader.Int, [3]uint32{gl.R16I, gl.RG16I, gl.RGBA16I}},
		{"32i", layout.Int32, shader.Int, [3]uint32{gl.R32I, gl.RG32I, gl.RGBA32I}},
		{"8ui", layout.Uint8, shader.Uint, [3]uint32{gl.R8UI, gl.RG8UI, gl.RGBA8UI}},
		{"16ui", layout.Uint16, shader.Uint, [3]uint32{gl.R16UI, gl.RG16UI, gl.RGBA16UI}},
		{"32ui", layout.Uint32, shader.Uint, [3]uint32{gl.R32UI, gl.RG32UI, gl.RGBA32UI}},
	} {
		for i, internal := range family.internal {
			format := layout.Format{Element: family.element, Channels: 1 << i, Plain: true}
			all = append(all, imageFormat{format, "rgba"[:1<<i] + family.suffix, internal, family.scalar})
		}
	}
	word := layout.Format{Element: layout.Uint32, Channels: 1, Plain: true}
	return append(all, imageFormat{word, "rgb10_a2", gl.RGB10_A2, shader.Float}, imageFormat{word, "rgb10_a2ui", gl.RGB10_A2UI, shader.Uint},
		imageFormat{word, "r11f_g11f_b10f", gl.R11F_G11F_B10F, shader.Float})
}()

// view returns the format in which the shader sees an image of format f, which is f itself unless
// the image must be converted, and for an image unit also its OpenGL format.
func (p *Parameter) view(f layout.Format) (seen layout.Format, internal uint32, err error) {
	seen = layout.Format{Element: f.Element, Channels: f.Channels, Plain: true}
	if f.Channels == 3 {
		seen.Channels = 4
	}
	if p.Kind == Image {
		for _, c := range imageFormats {
			if c.Format == seen && c.scalar == p.Type.Scalar && (p.format == nil || c.qualifier == p.format.qualifier) {
				return seen, c.internal, nil
			}
		}
		if p.format != nil {
			return seen, 0, fault.Argumentf("%q is declared %s, which takes %v, but the image holds %v", p.Name, p.format.qualifier, p.format.Format, f)
		}
	}
	switch {
	case p.Kind == Output && int(f.Channels) > p.Type.Rows:
		return seen, 0, fault.Argumentf("%q is declared %v, which leaves some channels of a %v image undefined", p.Name, p.Type, f)
	case p.Type.Scalar == shader.Float && (f.Element == layout.Uint8 || f.Element == layout.Uint16):
		seen.Element = layout.Float32 // OpenGL 3.0 cannot sample or draw integer textures as normalised
	case f.Element == layout.Float64:
		return seen, 0, fault.Argumentf("%q cannot take a float64 image, for which OpenGL has no format; use a Buffer", p.Name)
	case shader.ScalarFor(f.Element) != p.Type.Scalar:
		return seen, 0, fault.Argumentf("%q is declared for %v values, but the image holds %v", p.Name, p.Type.Scalar, f)
	}
	return seen, 0, nil
}
