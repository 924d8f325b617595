package shader

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/lower"
	"github.com/texel/texel/internal/shader/march"
	"github.com/texel/texel/internal/shader/tree"
)

// maxWindow is the most cells of one image that a kernel in a march may read.
const maxWindow = 125

// Link is a kernel of a step, with one set of arguments.
type Link struct {
	*Kernel
	Images []int // for each of the kernel's, its place among the step's, or -1 if it is not needed
	Masked bool  // it has a region
}

// Turn is a run of a part. Its iteration is the step times Scale, plus First.
type Turn struct{ Part, Scale, First int }

// Chain is a step that may be taken several times in one pass.
type Chain struct {
	march.Step
	Parts  []Link
	Fields []int // for each of the step's images, its place among Step.Fields, or -1 for one that is only read with at

	pass  *Pass // has the images of all parts, each as far as at and lerpAt read it
	parts []*scoped
}

// scoped is a part as the templates see it.
type scoped struct {
	Link
	lower.Scope
	Number  int
	Windows []Window
}

// Window is an image of a part. Before each cell, a variable is set for each of its Cells.
type Window struct {
	Binding
	Cells []layout.Point
	Field bool
}

// NewChain describes a step over images with the given layouts. Its error says why steps must be taken one at a time.
func NewChain(parts []Link, turns []Turn, images []*layout.Layout, cyclic bool) (*Chain, error) {
	first, sides := parts[0], images[parts[0].Images[parts[0].Extent]].Sides
	c := &Chain{Parts: parts, Fields: slices.Repeat([]int{-1}, len(images))}
	c.Volume, c.Sides = sides.Volume(), MarchSides(sides)
	c.Cyclic[march.Along] = cyclic
	c.pass = &Pass{Kernel: &Kernel{Dialect: first.Dialect, Volume: c.Volume}}
	written := make([]bool, len(images))
	for _, p := range parts {
		for i, m := range p.Kernel.Images {
			if m.Stored() {
				written[p.Images[i]] = true
			}
		}
	}
	var runs []march.Run
	for _, p := range parts {
		run, err := c.add(p, images, written, sides)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	fresh, feedsBack := make([]bool, len(c.Step.Fields)), false
	for _, t := range turns {
		run := runs[t.Part]
		run.Scale, run.First = t.Scale, t.First
		c.Runs = append(c.Runs, run)
		for _, u := range run.Uses {
			feedsBack = feedsBack || u.Offsets != nil && !fresh[u.Field] && written[c.ImageOf(u.Field)]
		}
		for _, u := range run.Uses {
			fresh[u.Field] = fresh[u.Field] || u.Writes
		}
	}
	if !feedsBack {
		return nil, errors.New("no step reads what the one before it wrote")
	}
	return c, nil
}

// MarchSides returns sides in the axes of a march.
func MarchSides(s layout.Sides) march.Point { return marchPoint(layout.Point(s), s.Volume(), 1) }

// marchPoint takes a point to the axes of a march. A 2-D image has the given number Across.
func marchPoint(p layout.Point, volume bool, across int) march.Point {
	if volume {
		return march.Point{p.X, p.Y, p.Z}
	}
	return march.Point{p.X, across, p.Y}
}

func (c *Chain) add(p Link, images []*layout.Layout, written []bool, sides layout.Sides) (run march.Run, err error) {
	s := &scoped{Link: p, Scope: lower.Scope{Kernel: len(c.parts) + 1, FirstImage: len(c.pass.Images)}, Number: len(c.parts)}
	work := p.work()
	if math.IsInf(work.Turns, 1) {
		return run, fmt.Errorf("%s has a loop whose count of turns is not a constant of at most %d", p.Name, layout.MaxChannels)
	}
	run = march.Run{Kernel: s.Number, Masked: p.Masked, Work: int(min(work.Operations, 1e6)), Turns: int(min(work.Turns, 1e6))}
	c.parts, c.pass.Images = append(c.parts, s), append(c.pass.Images, p.Kernel.Images...)
	c.pass.Asserts, c.pass.Traces = c.pass.Asserts || p.Asserts, c.pass.Traces || p.Traces
	for i, m := range p.Kernel.Images {
		at := p.Images[i]
		if at < 0 {
			continue
		}
		w := Window{Binding: Binding{Image: m, Packing: images[at].Packing, Index: s.FirstImage + i, scope: s.Scope, Hides: true}, Field: m.Local() || m.Stored()}
		switch {
		case m.At && written[at]:
			return run, fmt.Errorf("%s reads %q with at or lerpAt, so its reach is not known", p.Name, m.Name)
		case m.Guessed:
			return run, fmt.Errorf("%s reads %q at offsets that are not constants, so its reach is not known", p.Name, m.Name)
		case w.Field && images[at].Sides != sides:
			return run, fmt.Errorf("%q in %s is %v, and other images are %v", m.Name, p.Name, images[at].Sides, sides)
		case w.Field:
			use, err := c.use(&w, at)
			if err != nil {
				return run, fmt.Errorf("%s %w", p.Name, err)
			}
			run.Uses = append(run.Uses, use)
		}
		s.Windows = append(s.Windows, w)
		c.pass.Bound = append(c.pass.Bound, w.Binding)
	}
	s.markCopies(run.Uses, images)
	return run, nil
}

// markCopies finds the outputs that take the old cell of an image that is stored in the same way.
func (s *scoped) markCopies(uses []march.Use, images []*layout.Layout) {
	place := func(image int) int {
		return slices.IndexFunc(uses, func(u march.Use) bool { return u.Image == s.FirstImage+image })
	}
	for to, from := range s.copies {
		declared := s.Link.Kernel.Images
		if !s.Masked && images[s.Images[to]].Packing == images[s.Images[from]].Packing && declared[to].Unorm == declared[from].Unorm {
			uses[place(to)].Copies = 1 + place(from)
		}
	}
}

// use gives w its cells, and makes the step's image at the given place a field.
func (c *Chain) use(w *Window, at int) (u march.Use, err error) {
	if c.Fields[at] < 0 {
		c.Fields[at], c.Step.Fields = len(c.Step.Fields), append(c.Step.Fields, march.Field{
			Image: w.Index, Type: w.Type.String(), Zero: w.Nothing(), Lanes: w.Lanes(), Words: int(w.Channels) * w.Type.Scalar.Type().Words(), Bytes: w.StoredBytes(),
		})
	}
	u = march.Use{Image: w.Index, Field: c.Fields[at], Writes: w.Stored()}
	r, reach := w.Reach, marchPoint(w.Reach, c.Volume, 0)
	count := len(w.Offsets)
	if w.Unlisted {
		count = int(min(float64(2*r.X+1)*float64(2*r.Y+1)*float64(2*r.Z+1), maxWindow+1))
	}
	switch {
	case c.Step.Fields[u.Field].Type != w.Type.String():
		return u, fmt.Errorf("declares %q with another type than the image has elsewhere", w.Name)
	case count > maxWindow || slices.Max(reach[:]) > maxWindow:
		return u, fmt.Errorf("reads %q too widely for its cells to stay in registers", w.Name)
	case reach[0] > c.Sides[0] || reach[1] > c.Sides[1] || reach[2] > c.Sides[2]:
		return u, fmt.Errorf("reads farther than %q is long", w.Name)
	}
	w.Cells = slices.Clone(w.Offsets)
	for n := 0; w.Unlisted && n < count; n++ {
		w.Cells = append(w.Cells[:n], layout.Point{X: n%(2*r.X+1) - r.X, Y: n/(2*r.X+1)%(2*r.Y+1) - r.Y, Z: n/(2*r.X+1)/(2*r.Y+1) - r.Z})
	}
	if (w.Here || w.Near && w.Cells == nil) && !slices.Contains(w.Cells, layout.Point{}) {
		w.Cells = append(w.Cells, layout.Point{})
	}
	for _, d := range w.Cells {
		u.Offsets = append(u.Offsets, marchPoint(d, c.Volume, 0))
	}
	for i, letter := range w.Letters() {
		axis := max(i, map[bool]int{true: march.Along}[i == w.Axes()-1])
		u.Rules[axis], u.Outside[axis] = w.border(letter).Rule, w.wholeOuter(letter)
		c.Cyclic[axis] = c.Cyclic[axis] || u.Rules[axis] == tree.Wrap && reach[axis] > 0
	}
	return u, nil
}

// wholeOuter is Outer for all channels, or "" for an axis that does not fill.
func (b Binding) wholeOuter(axis string) string {
	switch f := b.border(axis).Value; {
	case !b.Fills(axis):
		return ""
	case f == nil:
		return b.Nothing()
	case f.Result.IsScalar():
		return b.Whole(b.Type, b.scope.Name(f.Name)+"()")
	default:
		return b.scope.Name(f.Name) + "()"
	}
}

// Linked returns a uniform of part n as a march has it.
func (c *Chain) Linked(n int, u *Uniform) *Uniform {
	own, scope := *u, c.parts[n].Scope
	own.Linked = scope.Name(u.Linked)
	return &own
}

// FirstImage returns the number that the first image of part n has in the names of a march.
func (c *Chain) FirstImage(n int) int { return c.parts[n].FirstImage }

// ImageOf returns the place of a field among the step's images.
func (c *Chain) ImageOf(field int) int { return slices.Index(c.Fields, field) }
