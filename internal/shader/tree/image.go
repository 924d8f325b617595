package tree

import "github.com/texel/texel/internal/layout"

// Rule says what a read outside an image gives, as its layout qualifier spells it.
type Rule string

// The rules.
const (
	Clamp   Rule = "clamp"
	Wrap    Rule = "wrap"
	Mirror  Rule = "mirror"
	Zero    Rule = "zero"
	Outside Rule = "outside" // a constant, or a value made from uniforms
)

// Border is an image's rule on one axis.
type Border struct {
	Rule    Rule
	Written bool  // it is not the default
	Value   *Func // which gives the value of Outside
}

// Operation is how a scatter combines the values that meet in a cell, as its layout qualifier spells it.
type Operation string

// The operations.
const (
	Add Operation = "add"
	Min Operation = "min"
	Max Operation = "max"
)

// Traits are what an image's layout qualifiers say.
type Traits struct {
	Volume, Unorm bool
	Scatter       Operation // "" unless any cell may write to any other
	Borders       [3]Border // by axis
}

// Axes is 2, or 3 for a volume.
func (t *Traits) Axes() int {
	if t.Volume {
		return 3
	}
	return 2
}

// Bordered reports whether each axis has a rule that is written.
func (t *Traits) Bordered() bool {
	return t.Borders[0].Written && t.Borders[1].Written && (t.Borders[2].Written || !t.Volume)
}

// Planar reports whether the image v keeps each channel in a plane of its own.
func (v *Var) Planar() bool {
	return layout.FormatFor(layout.Float32, v.Type.Components(), v.Traits.Volume).Planar
}

// Scatters reports whether e is a call of addAt, minAt or maxAt.
func (e *Expr) Scatters() bool {
	return e.Op == Access && e.Var != nil && e.Text == string(e.Var.Traits.Scatter)+"At"
}
