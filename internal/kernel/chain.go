package kernel

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/march"
)

// chain is a job as a march sees it: runs of portable kernels, over images that they share.
type chain struct {
	jobs   []*Job // of portable kernels
	links  []shader.Link
	turns  []shader.Turn
	images []*engine.Image
	path   engine.Path
}

// chain returns j's, or why it has none.
func (j *Job) chain() (*chain, error) {
	c := &chain{}
	switch err := c.add(j, 1, 0); {
	case err != nil:
		return nil, err
	case c.jobs == nil:
		return nil, errors.New("the step computes nothing")
	case !j.kernel.Device.Caps.Compute || c.path.MarchOutputs(&j.kernel.Device.Caps) == 0:
		return nil, errors.New("this path cannot store to images on the device, which takes OpenGL 4.3 or its like")
	case slices.ContainsFunc(c.images, func(m *engine.Image) bool { return !m.Device.Caps.Stores(m.Format) }):
		return nil, errors.New("the device cannot store to an image of that format")
	case slices.ContainsFunc(c.images, func(m *engine.Image) bool { return m.Device.Caps.Emulated && m.Element == layout.Float64 }):
		return nil, errors.New("emulated doubles take longer than memory does")
	case j.Placement.Axis == shader.Columns:
		return nil, errors.New("the array is cut along its one row")
	case j.Placement.Checks():
		return nil, errors.New("its reads are checked against the halo")
	}
	return c, nil
}

// add appends the runs of one step of j, whose number is scale times that of the whole's, plus first.
func (c *chain) add(j *Job, scale, first int) error {
	switch form := j.kernel.form.(type) {
	case *portable:
		return c.addRun(form, j, scale, first)
	case *sequence:
		if form.runs() > march.MostStages {
			return fmt.Errorf("the step has more than %d runs of kernels; one that it repeats may still take several a pass", march.MostStages)
		}
		for i, p := range form.parts {
			job := j.parts[i]
			if job == nil {
				return errors.New("the step has array operations")
			}
			p.supply(job, j)
			for n := 0; n < p.times && !job.empty; n++ {
				if err := c.add(job, scale*p.times, first*p.times+n); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return fmt.Errorf("%s is a native shader", j.kernel.Name)
}

func (c *chain) addRun(k *portable, j *Job, scale, first int) error {
	path, isPath := k.path.(engine.Path)
	switch {
	case !isPath || k.Portable.Quads:
		return errors.New("it is built in")
	case k.Checker != nil:
		return errors.New("checked mode looks at each step")
	case k.Portable.Scatters():
		return fmt.Errorf("%s scatters", k.Name)
	case c.path != nil && c.path != path:
		return errors.New("its kernels run on different paths")
	}
	if !slices.Contains(c.jobs, j) {
		link := shader.Link{Kernel: k.Portable, Masked: j.partial(j.Images[k.Portable.Extent])}
		for _, m := range j.Images {
			if m != nil && !slices.Contains(c.images, m) {
				c.images = append(c.images, m)
			}
			link.Images = append(link.Images, slices.Index(c.images, m))
		}
		c.path, c.jobs, c.links = path, append(c.jobs, j), append(c.links, link)
	}
	c.turns = append(c.turns, shader.Turn{Part: slices.Index(c.jobs, j), Scale: scale, First: first})
	return nil
}

// key tells c from the kernel's other chains.
func (c *chain) key(pl *Placement) string {
	key := append(make([]byte, 0, 128), bit(pl.Cyclic))
	add := func(numbers ...int) {
		for _, n := range numbers {
			key = binary.AppendVarint(key, int64(n))
		}
	}
	for _, l := range c.links {
		add(l.Images...)
		key = append(key, bit(l.Masked))
	}
	for _, m := range c.images {
		add(m.Sides.X, m.Sides.Y, m.Sides.Z, int(m.Element), int(m.Channels), int(bit(m.Plain)))
	}
	low, high := c.box(pl)
	add((high[0] - low[0]) * (high[1] - low[1]) * (high[2] - low[2]) * 4 / c.grid().Sides.Cells()) // a small box has other strips
	return string(key)
}

// holdsBand reports whether the image at a place is a band of a larger array.
func (c *chain) holdsBand(at int, pl *Placement) bool {
	for n := 0; n < len(c.turns) && pl.Axis != ""; n++ {
		parts := pl.Parts
		if pl.Stages != nil {
			parts = pl.Stages[n].Parts
		}
		if i := slices.Index(c.links[c.turns[n].Part].Images, at); i >= 0 {
			return parts[i] != shader.Entire
		}
	}
	return false
}

func (c *chain) grid() *layout.Layout { return c.jobs[0].grid() }

func (c *chain) describe(cyclic bool) (*shader.Chain, error) {
	layouts := make([]*layout.Layout, len(c.images))
	for i, m := range c.images {
		layouts[i] = &m.Layout
	}
	return shader.NewChain(c.links, c.turns, layouts, cyclic)
}

// cells returns the rectangle that a pass computes. Unless the images hold a band, a pass over less than the whole is
// copied back, which is worth it only for a small one that is a rectangle in each texture too.
func (c *chain) cells(pl *Placement) (r image.Rectangle) {
	if pl.Axis != "" {
		return pl.Wanted
	}
	grid := c.grid()
	for _, j := range c.jobs {
		r = r.Union(j.Region)
	}
	// It ends at texels, whatever the lanes.
	r = image.Rect(r.Min.X&^3, r.Min.Y, min((r.Max.X+3)&^3, grid.Size.X), r.Max.Y)
	folded := slices.ContainsFunc(c.images, func(m *engine.Image) bool { return m.Sides == grid.Sides && m.Spec.Size.Y != grid.Size.Y })
	if 2*r.Dx()*r.Dy() >= grid.Sides.Cells() || folded {
		return grid.Bounds()
	}
	return r
}

// box is cells in the axes of a march. In a volume it has whole slices.
func (c *chain) box(pl *Placement) (low, high march.Point) {
	r, across := c.cells(pl), 1
	if sides := c.grid().Sides; sides.Volume() {
		across = sides.Y
	}
	return march.Point{r.Min.X, 0, r.Min.Y / across}, march.Point{r.Max.X, across, (r.Max.Y + across - 1) / across}
}

// corners returns the job's region as GLSL has its cells.
func (j *Job) corners() (from, to layout.Point) {
	r, s := j.Region, j.grid().Sides
	if !s.Volume() {
		return layout.Point{X: r.Min.X, Y: r.Min.Y}, layout.Point{X: r.Max.X, Y: r.Max.Y, Z: 1}
	}
	return layout.Point{X: r.Min.X, Y: int(j.inset[0]), Z: r.Min.Y / s.Y}, layout.Point{X: r.Max.X, Y: s.Y - int(j.inset[1]), Z: (r.Max.Y + s.Y - 1) / s.Y}
}
