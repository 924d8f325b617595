package kernel

import (
	"cmp"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Dialect returns the GLSL that both paths of a device compile.
func Dialect(c *driver.Caps) shader.Dialect {
	return shader.Dialect{Version: min(c.GLSL, 430), Doubles: c.Doubles, LoopLimit: c.LoopLimit, Shuffles: c.Shuffles, Atomics64: c.Atomics64}
}

// portable is the form of a kernel that the compiler wraps for a path. It has a variant for each set
// of packings that its images come in, and a variant has a pass for each texel grid among the outputs.
type portable struct {
	*Kernel
	path        engine.Passes
	scatterPath engine.Path // nil in Texel's own kernels

	// The rest belongs to the GL thread.
	variants map[string][]*pass // by the key of their packings
	passes   map[string]*pass   // by source, which packings often leave the same
}

func newPortable(d *engine.Device, path engine.Passes, parsed *shader.Kernel) *portable {
	k := &portable{path: path, variants: map[string][]*pass{}, passes: map[string]*pass{}}
	k.Kernel = &Kernel{Name: parsed.Name, Source: parsed.Source, Device: d, Portable: parsed, form: k, images: len(parsed.Images), words: parsed.Words}
	for _, m := range parsed.Images {
		k.Parameters = append(k.Parameters, &Parameter{
			Uniform: shader.Uniform{Name: m.Name, Type: m.Type}, Kind: Image, Axes: m.Axes(), Writes: m.Access&shader.Out != 0, optional: !m.Needed(),
		})
	}
	for _, u := range parsed.Uniforms {
		k.Parameters = append(k.Parameters, &Parameter{Uniform: *u, Kind: Uniform, optional: u.HasDefault || !u.Used})
	}
	return k
}

func (k *portable) declared() (noun string, names []string) {
	for _, p := range k.Parameters {
		names = append(names, p.Name)
	}
	return "kernel", names
}

func (k *portable) accept(j *Job, i int, m *engine.Image) error {
	declared := k.Portable.Images[i]
	if declared.Needed() {
		j.Images[i] = m
	}
	return cmp.Or(declared.AcceptsSides(m.Sides), declared.Accepts(m.Format))
}

// plan compares the images with the one that has the run's size.
func (k *portable) plan(j *Job, o Options) error {
	images, first := k.Portable.Images, k.Portable.Extent
	for i, m := range images {
		if m.Stored() || m.Local() {
			if err := k.compare(j, i, first); err != nil {
				return err
			}
		}
		if m.Scatter != "" && j.Images[i].Sides.Exceeds(layout.MaxCells/m.Type.Components()) {
			return fault.Argumentf("%q is a %v, and layout(%s) takes at most %d values in all", m.Name, j.Images[i], m.Scatter, layout.MaxCells)
		}
		for n, earlier := range images[:i] {
			if m.Access&earlier.Access&shader.Out != 0 && j.Images[n] == j.Images[i] {
				return fault.Argumentf("one image is given for two outputs, %q and %q", earlier.Name, m.Name)
			}
		}
	}
	switch {
	case o.Extent != nil && (first >= 0 || o.InGroups) || len(o.Linear)+len(o.Wrap) > 0:
		return fault.Argumentf("Groups, Invocations, LinearFilter and WrapEdges are for native shaders, and this is a portable kernel")
	case first >= 0:
		return j.cover(j.Images[first].Sides, o)
	case o.Extent == nil:
		return ErrNoCells
	case o.Extent[2] != 1 || min(o.Extent[0], o.Extent[1]) < 0:
		return fault.Argumentf("a portable kernel's Invocations are a width, a height and 1, not %v", *o.Extent)
	case o.Extent[0] == 0 || o.Extent[1] == 0:
		j.empty = true
		return nil
	}
	cells, err := layout.New(layout.Float32, layout.Sides{X: o.Extent[0], Y: o.Extent[1]}, 1, false, k.Device.Caps.MaxSide)
	if err != nil {
		return err
	}
	j.cells = &cells
	return j.cover(cells.Sides, o)
}

// ErrNoCells is the error of a kernel that only scatters, and has no input to take its size from.
var ErrNoCells = fault.Argumentf("no image gives the run its size, since the kernel only scatters and reads no input at its cell; give gpgpu.Invocations")

// compare returns an error unless image i may be read or written at the cells of image first.
func (k *portable) compare(j *Job, i, first int) error {
	m, got, want := k.Portable.Images[i], j.Images[i].Sides, j.Images[first].Sides
	rule := "an image read by its bare name or by near has the outputs' size; at reads any size, and near one that differs by a cell"
	switch {
	case m.Suits(got, want):
		return nil
	case m.Stored():
		rule = "all outputs have one size"
	}
	return fault.Argumentf("%q is %v and %q is %v, but %s", m.Name, got, k.Portable.Images[first].Name, want, rule)
}

// grid returns the layout of the run's cells.
func (j *Job) grid() *layout.Layout {
	if first := j.kernel.Portable.Extent; first >= 0 {
		return &j.Images[first].Layout
	}
	return j.cells
}
