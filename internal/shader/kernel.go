package shader

import (
	"strconv"
	"sync"

	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/lower"
	"github.com/texel/texel/internal/shader/preprocess"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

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
	// with quad(image, q, y), which starts at cell 4q and has no border rule, or the texel at a
	// position in the texture with fetch(image, position).

	// Quads is set by layout(quads) on the outputs: main then computes the four cells from cell, as a vector.
	Quads bool
	// Grouped kernels run as compute shaders with 256 invocations in a group. They may use
	// shared, barrier and gl_*, find their group in txl_group(), and write with store(image, q, y, cells),
	// or to a plain image with store(image, position, cell).
	Grouped bool

	blank        Text // places a driver's complaints
	uses         *analysis.Uses
	strain       analysis.Strain
	plain, probe func() *body // each is made when it is first needed
}

// Parse reads a portable kernel. Its error is an *Error.
func Parse(src Source, dialect Dialect) (*Kernel, error) {
	p := preprocess.New(src.Files)
	p.Directive = portableDirective
	p.Define("__VERSION__", "130", false)
	p.Define(token.Prefix+"version", strconv.Itoa(dialect.Version), false)
	p.Define("TEXEL_DOUBLES", map[bool]string{false: "0", true: "1"}[dialect.Doubles], false)
	k := &Kernel{Name: src.Name, Source: src, Dialect: dialect, Grouped: src.Grouped}
	err := compiling(p, func() {
		f := parse(src, src.tokens(p))
		if err := check.File(f, check.Config{Version: dialect.Version, Doubles: dialect.Doubles, Trusted: src.Trusted, Grouped: src.Grouped}); err != nil {
			panic(err)
		}
		k.blank = Text{main: f.Main.Position, sources: p.Sources}
		k.analyse(f)
	})
	if err != nil {
		return nil, err
	}
	return k, nil
}

func portableDirective(name token.Token, rest []token.Token) {
	switch {
	case name.Text == "version":
		name.Unsupportedf("#version comes first in a native shader, and a portable kernel has none")
	case name.Text == "extension" && (len(rest) == 0 || rest[0].Text != "GL_ARB_gpu_shader_fp64"):
		panic(check.NeedsNative(name.Position, "#extension"))
	}
}

// analyse learns what the runtime needs to know of a checked file. It may Fail for one that is past a limit.
func (k *Kernel) analyse(f *tree.File) {
	live := analysis.FindLive(f)
	k.strain, k.uses = analysis.Weigh(live, k.Dialect.LoopLimit), analysis.FindUses(f, live)
	k.Loops, k.Asserts, k.Traces = live.Loops, k.uses.Asserts, k.uses.Traces
	for v := range k.uses.Named {
		k.UsesCell = k.UsesCell || v.Storage == tree.BuiltIn && v.Name == "cell"
		k.UsesCellIndex = k.UsesCellIndex || v.Storage == tree.BuiltIn && v.Name == "cellIndex"
	}
	for _, s := range live.Globals {
		for _, d := range s.Decl.Names {
			switch {
			case d.Var == nil:
			case d.Var.Storage == tree.Image:
				k.addImage(s.Decl, d.Var)
			case d.Var.Storage == tree.Uniform:
				k.addUniform(d)
			}
		}
	}
	lowered := func(probe bool) func() *body {
		o := lower.Options{Live: live, Uses: k.uses, LoopLimit: k.Dialect.LoopLimit, Fenced: k.strain.Fenced, Gather: k.strain.Gather && !probe, Probe: probe}
		return sync.OnceValue(func() *body { return newBody(lower.Portable(f, o)) })
	}
	k.plain, k.probe = lowered(false), lowered(true)
}
