package kernel

import (
	"image"
	"slices"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Dialect returns the GLSL that both paths of a device compile.
func Dialect(c *driver.Caps) shader.Dialect {
	return shader.Dialect{Version: min(c.GLSL, 430), Doubles: c.Doubles, LoopLimit: c.LoopLimit, Shuffles: c.Shuffles}
}

// portable is the form of a kernel that the compiler wraps for a path. It has a variant for each set
// of packings that its images come in, and a variant has a pass for each texel grid among the outputs.
type portable struct {
	*Kernel
	path engine.Passes

	// The rest belongs to the GL thread.
	variants map[string][]*pass // by the key of their packings
	passes   map[string]*pass   // by source, which packings often leave the same
}

func newPortable(d *engine.Device, path engine.Passes, parsed *shader.Kernel) *portable {
	k := &portable{path: path, variants: map[string][]*pass{}, passes: map[string]*pass{}}
	k.Kernel = &Kernel{Name: parsed.Name, Source: parsed.Source, Device: d, Portable: parsed, form: k, images: len(parsed.Images), words: parsed.Words}
	for _, m := range parsed.Images {
		k.Parameters = append(k.Parameters, &Parameter{
			Uniform: shader.Uniform{Name: m.Name, Type: m.Type}, Kind: Image, Writes: m.Access&shader.Out != 0, optional: !m.Needed(),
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
	return declared.Accepts(m.Format)
}

// plan compares the images with the first output.
func (k *portable) plan(j *Job, o Options) error {
	images := k.Portable.Images
	first := slices.IndexFunc(images, func(m *shader.Image) bool { return m.Access&shader.Out != 0 })
	size := j.Images[first].Size
	for i, m := range images {
		arg, writes := j.Images[i], m.Access&shader.Out != 0
		if (writes || m.Local()) && arg.Size != size {
			rule := "an image read by its bare name or by near has the outputs' size; at reads any size"
			if writes {
				rule = "all outputs have one size"
			}
			return fault.Argumentf("%q is %d×%d and %q is %d×%d, but %s", m.Name, arg.Size.X, arg.Size.Y, images[first].Name, size.X, size.Y, rule)
		}
		for n, earlier := range images[:i] {
			if writes && earlier.Access&shader.Out != 0 && j.Images[n] == arg {
				return fault.Argumentf("one image is given for two outputs, %q and %q", earlier.Name, m.Name)
			}
		}
	}
	if o.Extent != nil || len(o.Linear)+len(o.Wrap) > 0 {
		return fault.Argumentf("Groups, Invocations, LinearFilter and WrapEdges are for native shaders, and this is a portable kernel")
	}
	return j.cover(image.Rectangle{Max: size}, o.Region)
}
