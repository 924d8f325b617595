package arrayio

import (
	"image"
	"image/png"
	"io"
	"math"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/format/pixels"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

func savePNG[T image2d.Element](path string, g Grid[T], o *options) error {
	if err := pixels.Check(layout.Uint8, g.Channels); err != nil {
		return err
	}
	draw := inLevels[T]
	if o.colors != nil {
		draw = inColors[T]
	}
	picture, err := draw(g, o)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}

func inColors[T image2d.Element](g Grid[T], o *options) (image.Image, error) {
	switch {
	case g.Channels != 1:
		return nil, fault.Argumentf("a colour map takes one channel, not %d", g.Channels)
	case o.depth == 16:
		return nil, fault.Argumentf("a colour map has 8 bits; for 16 bits of grey, give a range without a map")
	case o.span != nil:
		return colormap.Paint(g.Cells, g.Bounds().Max, o.colors, *o.span), nil
	}
	return colormap.Paint(g.Cells, g.Bounds().Max, o.colors, colormap.Extent(g.Cells)), nil
}

func inLevels[T image2d.Element](g Grid[T], o *options) (image.Image, error) {
	t, span := scalar.Of[T](), colormap.Range{High: 1}
	switch {
	case o.span != nil:
		span = *o.span
	case t == scalar.Uint8:
		span.High = math.MaxUint8
	case t == scalar.Uint16:
		span.High = math.MaxUint16
	case t.Kind != 'f':
		return nil, fault.Argumentf("%v has no natural range of brightness; give a range or a colour map", t)
	}
	if o.depth == 8 || o.depth == 0 && t == scalar.Uint8 {
		return quantize[uint8](g, span), nil
	}
	return quantize[uint16](g, span), nil
}

func quantize[Level uint8 | uint16, T image2d.Element](g Grid[T], span colormap.Range) image.Image {
	levels, widen, top := make([]Level, len(g.Cells)), scalar.Widener[T](), float64(^Level(0))
	for i, v := range g.Cells {
		levels[i] = Level(span.Unit(widen(v))*top + 0.5)
	}
	return pixels.To(levels, g.Bounds().Max, g.Channels)
}
