package driver

import (
	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// ImageFormat is a layout qualifier of an image, with the cells that have its bits.
type ImageFormat struct {
	layout.Format
	Qualifier string
	Scalar    shader.Scalar // as the shader sees it
	internal  uint32
}

// ImageFormats lists the qualifiers that have such cells. It needs no context, and must not be changed.
var ImageFormats = func() (all []ImageFormat) {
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
			all = append(all, ImageFormat{format, "rgba"[:1<<i] + family.suffix, family.scalar, internal})
		}
	}
	word := layout.Format{Element: layout.Uint32, Channels: 1, Plain: true}
	return append(all, ImageFormat{word, "rgb10_a2", shader.Float, gl.RGB10_A2}, ImageFormat{word, "rgb10_a2ui", shader.Uint, gl.RGB10_A2UI},
		ImageFormat{word, "r11f_g11f_b10f", shader.Float, gl.R11F_G11F_B10F})
}()
