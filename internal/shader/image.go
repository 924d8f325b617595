package shader

import (
	"fmt"
	"slices"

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

// Image is a declared image.
type Image struct {
	Position
	Name   string
	Access Access
	Type   Type // of a cell: a scalar, a vector, or an array of scalars
	tree.Traits

	Only *layout.Format // nil unless it stands for a native shader's argument, which has one format

	analysis.Reading
}

// addImage records the image v, which d declares.
func (k *Kernel) addImage(d *tree.Decl, v *tree.Var) {
	k.Quads = k.Quads || slices.ContainsFunc(d.Layout(), func(item tree.Qualifier) bool { return item.Word == "quads" })
	k.Images = append(k.Images, &Image{Position: v.Position, Name: v.Name, Access: v.Access, Type: v.Type, Traits: *v.Traits, Reading: *k.uses.Images[v]})
}

// CellType returns the type of a cell with the given channels.
func CellType(s Scalar, channels int) Type {
	if channels > 4 {
		return s.Type().Array(channels)
	}
	return s.Vector(channels)
}

// Stored reports whether each cell of the run writes its own cell of the image.
func (m *Image) Stored() bool { return m.Access&Out != 0 && m.Scatter == "" }

// Reads reports whether the kernel reads any cell of the image.
func (m *Image) Reads() bool { return m.Local() || m.At || m.Quad }

// Local reports whether the kernel reads the image relative to its cell, which needs it to have about the run's size.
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
	return m.FormatOf(element)
}

// FormatOf is that of an argument for m with the given element.
func (m *Image) FormatOf(e layout.Element) layout.Format {
	return layout.FormatFor(e, m.Type.Components(), m.Volume)
}

// Accepts returns an error unless an image of format f may be the argument for m.
func (m *Image) Accepts(f layout.Format) error {
	normalisable := f.Element == layout.Uint8 || f.Element == layout.Uint16
	want := CellType(ScalarFor(f.Element), int(f.Channels))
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
		hint = fmt.Sprintf(", or layout(unorm) %v to see the type's whole range as 0 to 1", want.With(Float))
	}
	return fault.Argumentf("%q is declared %v, but the image holds %v; declare it %v%s", m.Name, m.Type, f, want, hint)
}

// SizeRule explains an image that does not suit a run.
const SizeRule = "an image that is read at the cell has the run's size, or with near() may differ by a cell; at() reads any size"

// Suits reports whether something of the given sides may be the argument for m, which is read or written at
// the cells of a run. An input that near reads may be staggered: its sides may differ by a cell.
func (m *Image) Suits(s, run layout.Sides) bool {
	apart := max(s.X-run.X, run.X-s.X, s.Y-run.Y, run.Y-s.Y, s.Z-run.Z, run.Z-s.Z)
	return apart == 0 || apart == 1 && m.Near && m.Access == In
}

// AcceptsSides returns an error unless something of the given sides has the axes that m is declared with.
func (m *Image) AcceptsSides(s layout.Sides) error {
	switch {
	case s.Volume() == m.Volume:
		return nil
	case m.Volume:
		return fault.Argumentf("%q is declared layout(volume) at %v, but its argument is a 2-D image of %v cells; give a volume, or drop the qualifier", m.Name, m.Position, s)
	}
	return fault.Argumentf("%q is declared as a 2-D image at %v, but its argument is a volume of %v cells; declare it layout(volume), or give a slice of it", m.Name, m.Position, s)
}
