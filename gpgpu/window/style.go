//go:build glfw || windows || darwin

package window

import (
	"math"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/colormap"
)

// Option changes how one [Window.Show] turns values into colours.
type Option func(*style)

type style struct {
	colors string
	mapped bool // colors was asked for
	colormap.Range
}

// ColorMap shows a one-channel image in the named colours: bluered, gray (the default), inferno,
// magma, plasma or viridis.
func ColorMap(name string) Option { return func(s *style) { s.colors, s.mapped = name, true } }

// Range sets the values at the two ends of the colour map, or of each channel's brightness. Values
// beyond them saturate. They must be finite and differ as float32s; if low is the greater, the scale
// is reversed. The default is 0 to 1 for floats, and 0 to the type's greatest value for integers.
func Range(low, high float64) Option {
	return func(s *style) { s.Range = colormap.Range{Low: low, High: high} }
}

func styleFor(m *engine.Image, opts []Option) (style, error) {
	s := style{colors: "gray", Range: colormap.Range{High: 1}}
	switch bits := 8 * m.Element.Bytes(); {
	case m.Element.Unsigned():
		s.High = math.Ldexp(1, bits) - 1
	case m.Element.Signed():
		s.High = math.Ldexp(1, bits-1) - 1
	}
	if err := fault.Apply(&s, opts); err != nil {
		return s, err
	}
	if m.Sides.Volume() || m.Channels > 4 {
		return s, fault.Argumentf("a window shows a 2-D image of up to 4 channels, not a %v; show a Slice of a volume, or paint one with a kernel", m)
	}
	if s.mapped && m.Channels > 1 {
		return s, fault.Argumentf("a colour map needs one channel, not a %v", m)
	}
	return s, colormap.Range{Low: float64(float32(s.Low)), High: float64(float32(s.High))}.Check()
}
