package shader

import (
	"embed"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/texel/texel/internal/layout"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"words": strings.Fields, "place": slices.Index[[]image.Point]}).ParseFS(templateFiles, "templates/*"))
})

// Pass computes the outputs that share one texel grid.
//
// Its Text defines txl_compute(ivec2 texel), which runs the kernel for each cell of a texel and
// leaves the result for each output in txl_texel<Index>. If Watched, it also sets txl_cut when the
// driver has ended a loop early or a read has left the halo. A path adds a main that calls it within txl_box.
type Pass struct {
	*Kernel
	Grid    layout.Packing
	Bound   []Binding // the images that the code refers to
	Outputs []Binding
	// Masked code computes only the cells in txl_region whose lane is in txl_lanes, and takes
	// the others from txl_old<Index>.
	Masked  bool
	Banding Banding
	// Probing code is that of Kernel.Probe.
	Probing, Finite bool
}

// Binding is a declared image together with the packing of its argument.
type Binding struct {
	*Image
	layout.Packing
	Index           int // into Kernel.Images
	grid            layout.Packing
	banding         Banding
	Rolled, Gathers bool // as the pass does
	// Borrowed are the Shared texels that come from the next invocation; see Pass.Shuffling.
	Borrowed []Loan
}

// Passes plans a run whose images have the given packings, one for each of k.Images.
func (k *Kernel) Passes(packings []layout.Packing, masked bool) []*Pass {
	return k.PassesIn(Banding{}, packings, masked)
}

// PassesIn is Passes for images that hold a band of a larger array.
func (k *Kernel) PassesIn(banding Banding, packings []layout.Packing, masked bool) []*Pass {
	var passes []*Pass
	for i, m := range k.Images {
		if m.Access&Out == 0 {
			continue
		}
		at := slices.IndexFunc(passes, func(p *Pass) bool { return k.Grouped || p.Grid.SameGrid(packings[i].Format) })
		if at < 0 {
			at, passes = len(passes), append(passes, k.newPass(banding, packings, packings[i], masked))
		}
		passes[at].Outputs = append(passes[at].Outputs, Binding{Image: m, Packing: packings[i], Index: i, grid: passes[at].Grid, banding: banding})
	}
	return passes
}

func (k *Kernel) newPass(banding Banding, packings []layout.Packing, grid layout.Packing, masked bool) *Pass {
	p := &Pass{Kernel: k, Grid: grid, Masked: masked, Banding: banding}
	for i, m := range k.Images {
		if m.Needed() {
			p.Bound = append(p.Bound, Binding{Image: m, Packing: packings[i], Index: i, grid: grid, banding: banding, Rolled: p.Rolled(), Gathers: k.strain.Gather})
		}
	}
	return p
}

// Text writes the pass's code.
func (p *Pass) Text() Text {
	t := p.blank.Append(p.Execute(templates().Lookup("prelude.glsl"))).appendBody(p.body(), "")
	if p.Grouped {
		return t
	}
	return t.Append(p.Execute(templates().Lookup("texel.glsl")))
}

func (p *Pass) body() *body {
	if p.Probing {
		return p.probe()
	}
	return p.plain()
}

// Execute fills one of Texel's own templates with p, and drops the empty lines.
func (p *Pass) Execute(t *template.Template) string { return execute(t, p) }

func execute[T any](t *template.Template, data T) string {
	var filled, kept strings.Builder
	if err := t.Execute(&filled, data); err != nil {
		panic(err) // the templates are embedded, so no input can cause this
	}
	for line := range strings.Lines(filled.String()) {
		if strings.TrimSpace(line) != "" {
			kept.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
	return kept.String()
}

// Watched reports whether the code sets txl_cut.
func (p *Pass) Watched() bool { return !p.Probing && (p.Limited() || len(p.Checked()) > 0) }

// Limited reports whether the code watches for the driver's loop limit.
func (p *Pass) Limited() bool { return (p.Loops || p.Rolled()) && p.Dialect.LoopLimit && !p.Grouped }

// Resets reports whether the user's code has globals to give their initial values.
func (p *Pass) Resets() bool { return p.body().Resets }

// Rolled reports whether the lanes run in a loop, so that the driver compiles the kernel once for all.
func (p *Pass) Rolled() bool {
	return p.strain.Roll && p.Grid.Lanes() > 1 && !p.Quads && !p.Probing && !p.Grouped
}

// Halves reports whether any image holds float16.
func (p *Pass) Halves() bool {
	return slices.ContainsFunc(p.Bound, func(b Binding) bool { return b.Half() })
}

// Rules lists the border rules whose functions the accessors call.
func (p *Pass) Rules() []Border {
	var rules []Border
	for _, b := range p.Bound {
		if (b.Near || b.At) && !slices.Contains(rules, b.Rule()) {
			rules = append(rules, b.Rule())
		}
	}
	return rules
}

// Rule is the border rule that finds the cell to fetch. Zero fetches as clamp does, then drops the value.
func (b Binding) Rule() Border {
	if b.Border == Zero {
		return Clamp
	}
	return b.Border
}

// Writes reports whether the kernel writes the image.
func (b Binding) Writes() bool { return b.Access&Out != 0 }

// Aligned reports whether the image, if it has the run's size, keeps each cell at the pass's texel.
func (b Binding) Aligned() bool { return b.SameGrid(b.grid.Format) && b.Span() == 1 }

// LaneBits is the base-2 logarithm of Lanes.
func (b Binding) LaneBits() int { return bits.TrailingZeros(uint(b.Lanes())) }

// PhaseMask selects the bits of an invocation's first x that give that cell's lane in this image.
// It is 0, and so the lane is a constant, unless the image has more lanes than the pass.
func (b Binding) PhaseMask() int { return max(0, b.Lanes()-b.grid.Lanes()) }

// Half reports whether the image holds float16.
func (b Binding) Half() bool { return b.Element == layout.Float16 }

// Double reports whether the image holds float64.
func (b Binding) Double() bool { return b.Element == layout.Float64 }

// Bits is the size of a stored component.
func (b Binding) Bits() int { return 8 * b.WordBytes() }

// Largest is the greatest unsigned value of a stored component.
func (b Binding) Largest() int { return 1<<b.Bits() - 1 }

// stored is the type of a texel's component in a shader.
func (b Binding) stored() Scalar { return ScalarFor(b.Word()) }

// Letter starts the name of the image's sampler type.
func (b Binding) Letter() string { return b.stored().Letter() }

// Texel is the type of a texel as stored.
func (b Binding) Texel() Type { return b.stored().Vector(4) }

// Decoded is the type of a texel whose components are the kernel's values, or the words of doubles.
func (b Binding) Decoded() Type {
	if b.Double() {
		return b.Texel()
	}
	return b.Type.Scalar.Vector(4)
}

// Four is the type of four cells of a one-channel image.
func (b Binding) Four() Type { return b.Type.Scalar.Vector(4) }

// Blended is the type of lerpAt's result.
func (b Binding) Blended() Type {
	if b.Double() {
		return b.Type
	}
	return Float.Vector(b.Type.Rows)
}

// Swizzle selects a lane's components from a texel.
func (b Binding) Swizzle(lane int) string {
	count := b.Type.Words()
	return "xyzw"[lane*b.Words():][:min(count, 4)]
}

// Qualifier is the texture's format as an image's layout qualifier.
func (b Binding) Qualifier() string {
	suffix := map[Scalar]string{Float: "f", Int: "i", Uint: "ui"}[b.stored()]
	return fmt.Sprintf("%s%d%s", "rgba"[:b.Components()], b.Bits(), suffix)
}
