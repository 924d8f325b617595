package kernel

import (
	"cmp"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// portable is the form of a kernel that the compiler wraps for a path. It has a variant for each set
// of packings that its images come in, and a variant has a pass for each texel grid among the outputs.
type portable struct {
	*Kernel
	path        engine.Passes
	scatterPath engine.Path // nil in a tuned kernel

	// The rest belongs to the GL thread.
	variants map[string][]*pass // by the key of their packings
	passes   map[string]*pass   // by source, which packings often leave the same
}

func newPortable(d *engine.Device, path engine.Passes, parsed *shader.Kernel) *portable {
	k := &portable{path: path, variants: map[string][]*pass{}, passes: map[string]*pass{}}
	k.scatterPath, _ = path.(engine.Path)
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

// plan compares the images with the run's size.
func (k *portable) plan(j *Job, o Options) error {
	images := k.Portable.Images
	if err := k.findCells(j, o); err != nil || j.empty {
		return err
	}
	for i, m := range images {
		if m.Stored() || m.Local() {
			if err := k.compare(j, i); err != nil {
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
	return j.cover(j.grid().Sides, o)
}

// findCells gives j cells of its own, if o has their count.
func (k *portable) findCells(j *Job, o Options) error {
	first, n := k.Portable.Extent, o.Extent
	switch {
	case o.InGroups || len(o.Linear)+len(o.Wrap) > 0:
		return fault.Argumentf("Groups, LinearFilter and WrapEdges are for native shaders, and this is a portable kernel")
	case n == nil && first < 0:
		return ErrNoCells
	case n == nil:
		return nil
	case first >= 0 && k.Portable.Images[first].Stored():
		return fault.Argumentf("Invocations is for native shaders and for kernels that only scatter; this portable kernel runs for each cell of %q", k.Portable.Images[first].Name)
	case min(n[0], n[1], n[2]) < 0 || n[2] != 1 && !k.Portable.Volume:
		return fault.Argumentf("a portable kernel's Invocations are a width, a height, and 1 or the depth of the volumes that it reads at its cell, not %v", *n)
	}
	if j.empty = min(n[0], n[1], n[2]) == 0; j.empty {
		return nil
	}
	cells, err := layout.New(layout.Float32, layout.Sides{X: n[0], Y: n[1], Z: n[2] * int(bit(k.Portable.Volume))}, 1, false, k.Device.Caps.MaxSide)
	j.cells = &cells
	return err
}

// ErrNoCells is the error of a kernel that only scatters, and has no input to take its size from.
var ErrNoCells = fault.Argumentf("no image gives the run its size, since the kernel only scatters and reads no input at its cell; give gpgpu.Invocations")

// compare returns an error unless image i may be read or written at the run's cells.
func (k *portable) compare(j *Job, i int) error {
	m, got, want, first := k.Portable.Images[i], j.Images[i].Sides, j.grid().Sides, k.Portable.Images[k.Portable.Extent]
	rule := shader.SizeRule
	switch {
	case got == want:
		return nil
	case m.Suits(got, want) && j.cells == nil && first.Near && !first.Stored():
		rule = "then it is not clear which cells the run has; give gpgpu.Invocations"
	case m.Suits(got, want):
		return nil
	case m.Stored():
		rule = "all outputs have one size; write one in a kernel of its own, or declare a total layout(add) and write it with addAt"
	case j.cells != nil:
		return fault.Argumentf("%q is %v and the Invocations are %v, but %s", m.Name, got, want, rule)
	}
	return fault.Argumentf("%q is %v and %q is %v, but %s", m.Name, got, first.Name, want, rule)
}

// grid returns the layout of the run's cells.
func (j *Job) grid() *layout.Layout {
	if j.cells != nil {
		return j.cells
	}
	return &j.Images[j.kernel.Portable.Extent].Layout
}
