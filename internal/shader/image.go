package shader

import (
	"fmt"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/tree"
)

// ScalarFor returns the scalar that goes with an element.
func ScalarFor(e layout.Element) Scalar {
	switch {
	case e.Signed():
		return Int
	case e.Unsigned():
		return Uint
	case e == layout.Float64:
		return Double
	}
	return Float
}

// Border is the rule for a read outside an image, as its layout qualifier spells it.
type Border string

// The border rules.
const (
	Clamp  Border = "clamp"
	Wrap   Border = "wrap"
	Mirror Border = "mirror"
	Zero   Border = "zero"
)

// Image is a declared image.
type Image struct {
	Position
	Name      string
	Access    Access
	Type      Type
	Border    Border
	HasBorder bool // the border rule is written, not the default
	Unorm     bool

	Only *layout.Format // nil unless it stands for a native shader's argument, which has one format

	analysis.Reading
}

// addImage records the image v, which d declares.
func (k *Kernel) addImage(d *tree.Decl, v *tree.Var) {
	m := &Image{Position: v.Position, Name: v.Name, Access: v.Access, Type: v.Type, Border: Clamp, Reading: *k.uses.Images[v]}
	for _, item := range d.Layout() {
		switch item.Word {
		case "unorm":
			m.Unorm = true
		case "quads":
			k.Quads = true
		default:
			m.Border, m.HasBorder = Border(item.Word), true
		}
	}
	k.Images = append(k.Images, m)
}

// Reads reports whether the kernel reads any cell of the image.
func (m *Image) Reads() bool { return m.Local() || m.At || m.Quad }

// Local reports whether the kernel reads the image relative to its cell, which needs it to have the run's size.
func (m *Image) Local() bool { return m.Here || m.Near }

// Needed reports whether a run cannot do without the image.
func (m *Image) Needed() bool { return m.Access&Out != 0 || m.Reads() || m.Measured }

// DefaultFormat is the likeliest format of an argument for m.
func (m *Image) DefaultFormat() layout.Format {
	if m.Only != nil {
		return *m.Only
	}
	element := [...]layout.Element{Float: layout.Float32, Double: layout.Float64, Int: layout.Int32, Uint: layout.Uint32}[m.Type.Scalar]
	if m.Unorm {
		element = layout.Uint8
	}
	return layout.Format{Element: element, Channels: uint8(m.Type.Rows)}
}

// Accepts returns an error unless an image of format f may be the argument for m.
func (m *Image) Accepts(f layout.Format) error {
	normalisable := f.Element == layout.Uint8 || f.Element == layout.Uint16
	want := ScalarFor(f.Element).Vector(int(f.Channels))
	switch {
	case m.Only != nil && f.Element != m.Only.Element:
		return fault.Argumentf("%q takes %v, but the image holds %v", m.Name, m.Only, f)
	case m.Unorm && !normalisable:
		return fault.Argumentf("%q is declared layout(unorm), which needs uint8 or uint16, but the image holds %v", m.Name, f)
	case m.Unorm:
		want.Scalar = Float
	}
	if m.Type == want {
		return nil
	}
	hint := ""
	if normalisable && !m.Unorm && m.Type.Scalar == Float {
		hint = fmt.Sprintf(", or layout(unorm) %v", Float.Vector(want.Rows))
	}
	return fault.Argumentf("%q is declared %v, but the image holds %v; declare it %v%s", m.Name, m.Type, f, want, hint)
}
