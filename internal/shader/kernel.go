package shader

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Source is a kernel as the caller gives it.
type Source struct {
	Name    string
	Text    []byte
	Files   fs.FS // where its includes are; may be nil
	Defines []Define
	Grouped bool // a trusted kernel for whole work groups; see Kernel.Grouped
	Trusted bool // one of Texel's own: it includes from package shaders and may use reserved names
}

// Define is a macro given by the caller.
type Define struct {
	Name, Value string
	Wide        bool // Value is a float that needs a double to be exact
}

// Dialect is the GLSL that a device compiles.
type Dialect struct {
	Version   int // 130 to 430
	Doubles   bool
	LoopLimit bool // the driver ends long loops in silence, so generated code must watch for it
	Shuffles  bool // see Pass.Shuffling
}

// Access says whether a kernel reads an image, writes it, or both.
type Access uint8

// The accesses.
const (
	In Access = 1 << iota
	Out
	InOut = In | Out
)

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
	Site      int // of the declaration, for a probe

	Only *layout.Format // nil unless it stands for a native shader's argument, which has one format

	// How the kernel reads it.
	Here, Near, At, Lerp, Quad, Measured bool
	Offsets                              []image.Point // of the calls of near where they could be worked out
	Guessed                              bool          // near may be called with other offsets too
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

// Uniform is a declared parameter.
type Uniform struct {
	Name       string
	Linked     string // its name in the generated code
	Type       Type
	Length     int // 0 unless it is an array
	HasDefault bool
	Used       bool
	Offset     int // of its value among a run's words; even, so that doubles are aligned
}

// Count is the number of values: 1 unless u is an array.
func (u *Uniform) Count() int { return max(1, u.Length) }

// Words is the size of u in 32-bit words.
func (u *Uniform) Words() int { return u.Count() * u.Type.Words() }

// Declared is u's type as GLSL spells it.
func (u *Uniform) Declared() string {
	if u.Length > 0 {
		return fmt.Sprintf("%v[%d]", u.Type, u.Length)
	}
	return u.Type.String()
}

// Kernel is a parsed portable kernel.
type Kernel struct {
	Name          string
	Source        Source // what it was parsed from
	Dialect       Dialect
	Images        []*Image
	Uniforms      []*Uniform
	Words         int  // the size of all uniforms
	Loops         bool // main can reach a loop
	UsesCell      bool // the kernel mentions cell
	UsesCellIndex bool // the kernel mentions cellIndex
	Asserts       bool // the kernel calls assert
	Traces        bool // the kernel calls trace

	// Texel's own kernels have two more forms, for one-channel images. Both read four cells of a row
	// with quad(image, q, y), which starts at cell 4q and has no border rule.

	// Quads is set by layout(quads) on the outputs: main then computes the four cells from cell, as a vector.
	Quads bool
	// Grouped kernels run as compute shaders with 256 invocations in a group. They may use
	// shared, barrier and gl_*, find their group in txl_group(), and write with store(image, q, y, cells),
	// or to a plain image with store(image, position, cell).
	Grouped bool

	main   Position
	body   []token // the user's code, rewritten
	sites  []site
	resets int // how many functions give the globals their initial values
}

// Parse reads a portable kernel. Its error is an *Error.
func Parse(src Source, dialect Dialect) (k *Kernel, err error) {
	defer catch(&err)
	p := newParser(&Kernel{Name: src.Name, Source: src, Dialect: dialect, Grouped: src.Grouped}, preprocess(src, dialect))
	return p.file(), nil
}
