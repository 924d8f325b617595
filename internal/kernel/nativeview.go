package kernel

import (
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// view is how a native shader sees an image.
type view struct {
	format       layout.Format       // a plain one; the image is converted unless it is stored so
	unit         *driver.ImageFormat // nil unless it is bound to an image unit
	linear, wrap bool                // of a sampler
	flipped      bool                // its rows are in the opposite order
}

func (k *native) accept(j *Job, i int, m *engine.Image) (err error) {
	a, p := &j.args[i], k.Parameters[i]
	side, called := k.Device.Caps.MaxSide, [...]string{1: "an image one cell high", 2: "a 2-D image", 3: "a volume"}[p.Axes]
	if p.Axes == 3 {
		side = k.Device.Caps.MaxVolumeSide
	}
	switch s := m.Sides; {
	case s.Volume() != (p.Axes == 3) || p.Axes == 1 && s.Y > 1:
		return fault.Argumentf("%q is declared %dD, and takes %s, not a %v", a.name, p.Axes, called, m)
	case m.Channels > 4:
		return fault.Argumentf("%q is a %v, but a native shader's images have at most 4 channels; copy it to a Buffer", a.name, m)
	case max(s.X, s.Y, s.Z) > side:
		return fault.Argumentf("%q is a %v, but a native shader's images have at most %d cells a side on this device", a.name, m, side)
	}
	if j.Images[i] = m; k.Native.Toy && p.Axes == 2 {
		a.view.seenByToy(p.Kind, m.Format)
	}
	a.view.format, a.view.unit, err = p.sees(m.Format)
	return err
}

// sees returns the format in which the shader sees an image of format f, which is f itself unless
// the image must be converted, and for an image unit also its qualifier.
func (p *Parameter) sees(f layout.Format) (seen layout.Format, unit *driver.ImageFormat, err error) {
	seen = layout.Format{Element: f.Element, Channels: f.Channels, Plain: true}
	if f.Channels == 3 {
		seen.Channels = 4
	}
	if p.Kind == Image {
		for i, c := range driver.ImageFormats {
			if c.Format == seen && c.Scalar == p.Type.Scalar && (p.format == nil || c.Qualifier == p.format.Qualifier) {
				return seen, &driver.ImageFormats[i], nil
			}
		}
		if p.format != nil {
			return seen, nil, fault.Argumentf("%q is declared %s, which takes %v, but the image holds %v", p.Name, p.format.Qualifier, p.format.Format, f)
		}
	}
	switch {
	case p.Kind == Output && int(f.Channels) > p.Type.Rows:
		return seen, nil, fault.Argumentf("%q is declared %v, which leaves some channels of a %v image undefined", p.Name, p.Type, f)
	case p.Type.Scalar == shader.Float && (f.Element == layout.Uint8 || f.Element == layout.Uint16):
		seen.Element = layout.Float32 // OpenGL 3.0 cannot sample or draw integer textures as normalised
	case f.Element == layout.Float64:
		return seen, nil, fault.Argumentf("%q cannot take a float64 image, for which OpenGL has no format; use a Buffer", p.Name)
	case shader.ScalarFor(f.Element) != p.Type.Scalar:
		return seen, nil, fault.Argumentf("%q is declared for %v values, but the image holds %v", p.Name, p.Type.Scalar, f)
	}
	return seen, nil, nil
}

// storedAs reports whether m's texture is the one that it would have in a plain format. Four
// channels fill a texel, so most such images need no converting.
func storedAs(m *engine.Image, plain layout.Format) bool {
	return m.Format == plain || m.Channels == 4 && m.Element == plain.Element && m.Word() == plain.Element && !m.Folded && m.Spec.Size == m.Size
}
