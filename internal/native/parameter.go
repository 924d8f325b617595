package native

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/texel/texel/internal/block"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Kind is the sort of argument that a parameter takes.
type Kind uint8

// The kinds. The first three take images.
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

// Parameter is something that the linked shader takes from a run.
type Parameter struct {
	shader.Uniform // its name and type; for an image, that of a texel
	Kind           Kind
	Aliases        []string
	Writes         bool
	Loads          bool // of an Image: the shader may read its cells

	unit    int                 // its texture unit, image unit, draw buffer or binding
	offset  int                 // of a counter
	stride  int                 // of an array of counters
	format  *driver.ImageFormat // nil unless an image declares one
	block   block.Block
	matches sync.Map // from a reflect.Type to the error of comparing it with block

	value   *driver.Uniform // GL thread
	scratch *driver.Buffer  // likewise; it carries a uniform block's value
}

// Format returns the cells that an image's format qualifier asks for, if p has one.
func (p *Parameter) Format() (f layout.Format, declared bool) {
	if p.format == nil {
		return f, false
	}
	return p.format.Format, true
}

// Numbers returns the type of a block's elements, if it is one array of scalars or vectors with no gaps.
func (p *Parameter) Numbers() (shader.Type, bool) { return p.block.Numbers() }

// root returns the variable that a name such as "lights[1].color" starts with.
func root(name string) string {
	return name[:strings.IndexAny(name+".", ".[")]
}

// declared returns the declaration that a reflected name belongs to.
func (k *Kernel) declared(name string) (shader.Variable, bool) {
	for _, v := range k.Shader.Globals {
		if v.Name == root(name) {
			return v, true
		}
	}
	return shader.Variable{Position: k.Shader.Position}, false
}

// reflect lists k's parameters and gives them their units. The program is current.
func (k *Kernel) reflect() error {
	variables, blocks := k.program.Uniforms(k.Device.Caps.GL)
	for _, v := range variables {
		if err := k.addVariable(v); err != nil {
			return err
		}
	}
	if err := k.addCounterBuffers(); err != nil {
		return err
	}
	if err := k.addBlocks(UniformBlock, blocks); err != nil {
		return err
	}
	if k.Device.Caps.Compute {
		if err := k.addBlocks(StorageBlock, k.program.StorageBlocks()); err != nil {
			return err
		}
	}
	if k.Shader.Compute {
		return nil
	}
	return k.addOutputs()
}

func (k *Kernel) count(kind Kind) (n int) {
	for _, p := range k.Parameters {
		if p.Kind == kind {
			n++
		}
	}
	return n
}

func (k *Kernel) addVariable(v driver.Variable) error {
	d, _ := k.declared(v.Name)
	if strings.HasPrefix(v.Name, "gl_") || !k.Shader.Mentions(root(v.Name)) {
		return nil // it is the driver's, or Texel's
	}
	if d.Name == v.Name && v.Kind == driver.ValueVariable {
		v.Length = max(v.Length, d.Length) // drivers drop the unused end of an array
	}
	u := shader.Uniform{Name: v.Name, Linked: v.Name, Type: v.Type, Length: v.Length, HasDefault: d.HasDefault}
	switch {
	case v.Type.Rows == 0:
		return unsupported(d.Position, "%q has a type that Texel has no argument for; its images and samplers are the 2D kinds", v.Name)
	case v.Kind == driver.ValueVariable:
		k.Parameters = append(k.Parameters, &Parameter{Uniform: u, Kind: Uniform, value: k.program.Declared(&u)})
		return nil
	case v.Kind == driver.CounterVariable:
		u.Length = max(u.Length, d.Length)
		k.Parameters = append(k.Parameters, &Parameter{Uniform: u, Kind: Counter, Writes: true, unit: v.Binding, offset: v.Offset, stride: max(4, v.Stride)})
		return nil
	}
	for i := range u.Count() {
		p := &Parameter{Uniform: shader.Uniform{Name: v.Name, Type: v.Type}, Kind: Sampler}
		if v.Length > 0 {
			p.Name = fmt.Sprintf("%s[%d]", v.Name, i)
		}
		if v.Kind == driver.ImageVariable {
			p.Kind, p.Writes, p.Loads = Image, d.Stored && !d.Has("readonly"), d.Loaded && !d.Has("writeonly")
			if at := slices.IndexFunc(driver.ImageFormats, func(f driver.ImageFormat) bool { return d.Has(f.Qualifier) }); at >= 0 {
				p.format = &driver.ImageFormats[at]
			}
		}
		if p.unit = k.count(p.Kind); p.unit >= k.Device.Caps.MaxInputs {
			return unsupported(d.Position, "this device allows a shader %d of a kind of image", k.Device.Caps.MaxInputs)
		}
		k.program.SetUnit(p.Name, p.unit)
		k.Parameters = append(k.Parameters, p)
	}
	return nil
}

func (k *Kernel) addCounterBuffers() (err error) {
	sizes := map[int]int{}
	for _, p := range k.Parameters {
		if p.Kind == Counter {
			sizes[p.unit] = max(sizes[p.unit], p.offset+p.Count()*p.stride)
		}
	}
	for binding, size := range sizes {
		// Unused counters may follow, which a driver counts in the size that it needs.
		if k.counters[binding], err = k.newScratch(size + 4096); err != nil {
			return err
		}
	}
	return nil
}

func (k *Kernel) addBlocks(kind Kind, blocks []driver.Block) (err error) {
	for binding, b := range blocks {
		d, _ := k.declared(b.Name)
		p := &Parameter{Uniform: shader.Uniform{Name: b.Name}, Kind: kind, unit: binding, block: block.New(b, &d), Writes: kind == StorageBlock && !d.Has("readonly")}
		for _, alias := range d.Aliases {
			p.Aliases = append(p.Aliases, alias+b.Name[len(d.Name):])
		}
		if at := slices.IndexFunc(b.Members, func(m driver.Member) bool { return m.Type.Rows == 0 }); at >= 0 {
			return unsupported(d.Position, "%s in %q has a type that Texel has no argument for", b.Members[at].Name, b.Name)
		}
		switch {
		case b.Name == reportBlock:
			k.report, err = k.newScratch(b.Bytes)
			k.reportAt = binding
		case kind == UniformBlock:
			p.scratch, err = k.newScratch(b.Bytes)
			fallthrough
		default:
			k.Parameters = append(k.Parameters, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (k *Kernel) addOutputs() error {
	for _, v := range k.Shader.Globals {
		if v.Storage != "out" || !v.Used || v.Name == "gl_FragDepth" {
			continue
		}
		location := v.Location
		if !strings.HasPrefix(v.Name, "gl_") {
			location = k.program.OutputLocation(v.Name)
		}
		if v.Length != 0 || v.Type.Rows == 0 || location >= shader.MaxOutputs {
			return unsupported(v.Position, "the output %q must be a scalar or a vector, at a location below %d", v.Name, shader.MaxOutputs)
		}
		if location >= 0 {
			k.Parameters = append(k.Parameters, &Parameter{Uniform: shader.Uniform{Name: v.Name, Type: v.Type}, Kind: Output, Writes: true, unit: location})
		}
	}
	if k.count(Output) == 0 {
		return &shader.Error{Position: k.Shader.Position, Message: "the shader has no local_size, so it is a fragment shader, but it writes no output"}
	}
	return nil
}
