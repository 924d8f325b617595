package export

import (
	"bytes"
	"embed"
	"maps"
	"slices"
	"sync"
	"text/template"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/lower"
	"github.com/texel/texel/internal/shader/printer"
	"github.com/texel/texel/internal/shader/tree"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(templateFiles, "templates/*"))
})

// program is a kernel on its way to one target. What it exports is for the templates.
type program struct {
	*shader.Kernel
	target Target
	names  names
	taken  map[slots]int

	Group       [3]int
	Block       block
	Bound       []*image // the images that a run needs
	Lowered     *lower.Program
	Substitutes []substitute
	Body        string // the user's code

	precise bool // it has precise or fma, which came with OpenGL ES 3.2
}

// plan decides all that the templates and the manifest say. It may Fail for a fault that has a place in the source.
func (p *program) plan(o Options) (err error) {
	if p.Group, err = groupSize(o.Group, p.Volume); err != nil {
		return err
	}
	var declared []string
	for _, m := range p.Images {
		declared = append(declared, m.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Elements)) {
		if !slices.Contains(declared, name) {
			return fault.Argumentf("the kernel has no image named %q%s", name, fault.Suggest(name, declared))
		}
	}
	p.taken = map[slots]int{p.target.blockSlots(): 1}
	for i, m := range p.Images {
		if m.Needed() {
			p.Bound = append(p.Bound, p.planImage(i, o))
		}
	}
	live := analysis.FindLive(p.Tree())
	live.WalkExprs(p.checkBuiltIn)
	p.planBlock(live)
	p.Lowered = lower.Portable(p.Tree(), lower.Options{Live: live, Uses: &analysis.Uses{}})
	p.Body, _ = printer.Print(p.rewrite(p.Lowered.Globals))
	return nil
}

// bind returns the next free number among some slots, for a resource of m. It may Fail.
func (p *program) bind(s slots, m *shader.Image) int {
	if p.taken[s]++; s.count > 0 && p.taken[s] > s.count {
		m.Unsupportedf("%s is one image too many for %s, where a shader has %d %s", m.Name, p.target.language(), s.count, s.holds)
	}
	return p.taken[s] - 1
}

// Cell is the type of cell.
func (p *program) Cell() shader.Type {
	if p.Volume {
		return shader.Int.Vector(3)
	}
	return shader.Int.Vector(2)
}

// Sizer returns the image that has the run's size, or nil if the host must give that size. An input
// that near reads will not do, since it may be staggered.
func (p *program) Sizer() *image {
	for _, m := range p.Bound {
		if m.Index == p.Extent && (m.Stored() || !m.Near) {
			return m
		}
	}
	return nil
}

// Samplers reports whether a texture is declared together with a sampler, as OpenGL has it.
func (p *program) Samplers() bool { return p.target == ESSL }

// Outsides are the functions that give the values beyond the images.
func (p *program) Outsides() []*tree.Func { return p.Tree().Outsides }

// glsl returns the whole shader in Vulkan's GLSL.
func (p *program) glsl() []byte {
	var code bytes.Buffer
	if err := templates().ExecuteTemplate(&code, "main.glsl", p); err != nil {
		panic(err) // the templates are embedded, so no input can cause this
	}
	return generatedName.ReplaceAll(code.Bytes(), []byte(exportedPrefix))
}
