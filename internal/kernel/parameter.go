package kernel

import (
	"slices"
	"strings"
	"sync"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel/block"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Kind is the sort of argument that a parameter takes.
type Kind uint8

// The kinds. The first three take images. A portable kernel has only Image and Uniform.
const (
	Sampler Kind = iota
	Image
	Output // of a fragment shader
	Uniform
	UniformBlock
	StorageBlock
	Counter
)

func (k Kind) String() string {
	return [...]string{"sampler", "image", "output", "uniform", "uniform block", "storage block", "atomic counter"}[k]
}

// Parameter is something that a kernel takes from a run.
type Parameter struct {
	shader.Uniform // its name and type, which for an image is that of a cell; for a uniform, all the rest too
	Kind           Kind
	Axes           int // of an image: 2 or 3, or 1 in a native shader
	Writes         bool
	Loads          bool // of a native shader's Image: the shader may read its cells

	alias    string // another name that it may be given by; "" for none
	optional bool

	// The rest is for a native shader.
	unit    int                 // its texture unit, image unit, draw buffer or binding
	offset  int                 // of a counter
	stride  int                 // of an array of counters
	format  *driver.ImageFormat // nil unless an image declares one
	places  shader.Places
	block   block.Block
	matches sync.Map // from a reflect.Type to the error of comparing it with block

	value   *driver.Uniform // GL thread
	scratch *driver.Buffer  // likewise; it carries a uniform block's value
}

// Optional reports whether a run may leave p out.
func (p *Parameter) Optional() bool { return p.optional }

// Named reports whether an argument of the given name is for p.
func (p *Parameter) Named(name string) bool { return name == p.Name || name == p.alias && name != "" }

// Format returns the cells that an image's format qualifier asks for, if p has one.
func (p *Parameter) Format() (f layout.Format, declared bool) {
	if p.format == nil {
		return f, false
	}
	return p.format.Format, true
}

// Numbers returns the type of a block's elements, if it is one array of scalars or vectors with no gaps,
// or else only the gap that follows three components.
func (p *Parameter) Numbers() (t shader.Type, padded, ok bool) {
	t, ok = p.block.Numbers()
	padded = p.block.Padded()
	return t, padded, ok || padded
}

// Find returns the index of the parameter with the given name, or -1 if a native shader declares the
// name and the driver found it unused.
func (k *Kernel) Find(name string) (int, error) {
	if i := k.index(name); i >= 0 {
		return i, nil
	}
	noun, known := k.form.declared()
	if slices.Contains(known, root(name)) && k.index(root(name)) < 0 {
		return -1, nil
	}
	if s, ok := k.form.(*sequence); ok && s.fixes(name) {
		return -1, fault.Argumentf("%q was fixed or renamed when the step was recorded, so a run cannot give it", name)
	}
	return -1, fault.Argumentf("unknown argument %q (the %s has %s)%s", name, noun, strings.Join(known, ", "), fault.Suggest(name, known))
}

func (k *Kernel) index(name string) int {
	return slices.IndexFunc(k.Parameters, func(p *Parameter) bool { return p.Named(name) })
}

// root returns the variable that a name such as "lights[1].color" starts with.
func root(name string) string {
	return name[:strings.IndexAny(name+".", ".[")]
}
