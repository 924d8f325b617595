package graph

import (
	"context"
	"slices"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

// Nodes and users' images. In a recorded step, an image that depends on the step's cells is on its tape. Work that reads
// such an image joins the tape, and puts what it writes there too. All other work runs once.

// ShapeOf returns that of an image or a volume as an array. One channel has no axis.
func ShapeOf(m *engine.Image) Shape {
	h := Shape{m.Sides.Z, m.Sides.Y, m.Sides.X, int(m.Channels)}
	if m.Channels == 1 {
		h = h[:3]
	}
	if !m.Sides.Volume() {
		h = h[1:]
	}
	return h
}

// Snapshot returns a node of shape h with the cells of an image: now, or at this point of each step on a tape that is not nil.
func (g *Graph) Snapshot(source *engine.Image, h Shape, tape engine.Tape) *Node {
	g.Must(source.Usable())
	g.makeRoom(h.Size() * source.Element.Bytes())
	if tape != nil {
		source = g.share(source.Twin(), source, tape)
	}
	n := g.blank(source.Element, h, source.Size.X, false)
	if n.Image().StoredLike(&source.Layout) && source.Channels == 1 {
		g.share(n.Image(), source, tape)
	} else {
		n = g.blank(source.Element, h, h.Columns(), false)
		job, err := kernel.Split(n.Image(), source)
		g.Must(err)
		g.submit(job)
	}
	n.taped = tape != nil
	return n
}

// share gives a new image the cells of src, which is stored like it, and returns it.
func (g *Graph) share(m, src *engine.Image, tape engine.Tape) *engine.Image {
	if tape == nil {
		g.Must(m.Assign(src))
		return m
	}
	m.Tape = tape
	tape.Keep(m)
	g.Must(tape.Append(func() error { return m.Share(src) }, m))
	return m
}

// submit queues a job, or records it if it reads what is on a tape.
func (g *Graph) submit(job *kernel.Job) {
	job.Name = g.operation
	for _, m := range job.Images {
		if m != nil && m.Tape != nil {
			g.Must(job.Record(m.Tape))
			return
		}
	}
	g.Must(job.Submit())
}

// Cells computes n and returns it as an image or a volume, which lasts as long as n. Its axes are the depth of a
// volume, the height, the width and any channels. An image may lack the first of these, or both.
func (n *Node) Cells(volume bool) *engine.Image {
	g, h := n.Graph, n.Shape
	switch {
	case n.Size() == 0:
		g.Refusef("an array of shape %v is empty, and an image cannot be", h)
	case volume && len(h) != 3 && len(h) != 4:
		g.Refusef("a volume is (depth, height, width) or (depth, height, width, channels), and the shape is %v", h)
	case !volume && len(h) > 3:
		g.Refusef("an image is (height, width) or (height, width, channels), and the shape is %v", h)
	case !volume:
		h = append(Shape{0, 1, 1}[:max(1, 3-len(h))], h...)
	}
	l, err := layout.New(n.Kind, layout.Sides{X: h[2], Y: h[1], Z: h[0]}, h[3:].Size(), false, g.Device.Caps.MaxSide)
	g.Must(err)
	if l.Channels == 1 && !n.wasteful(l.Size.X) {
		n.start(l.Size.X)
	}
	s := n.Start().storage
	for _, m := range append([]*engine.Image{s.image}, s.copies...) {
		if m.Layout == l {
			return m
		}
	}
	m := g.Device.ImageLike(l)
	if m.StoredLike(&s.image.Layout) {
		g.share(m, s.image, s.image.Tape)
	} else {
		job, err := kernel.Join(m, s.image)
		g.Must(err)
		g.submit(job)
	}
	s.copies = append(s.copies, m)
	return m
}

// Install puts Cells behind a public image or volume, which is then independent of n.
func (n *Node) Install(slot engine.ImageSlot, volume bool) {
	g, source := n.Graph, n.Cells(volume)
	n.untaped()
	twin := g.share(source.Twin(), source, nil)
	g.unlocked(func() error { return twin.Wait(context.Background()) })
	twin.Axes = len(n.Shape)
	twin.Install(slot)
}

// Store has a recorded step give target the elements of n, in their order.
func (n *Node) Store(recording *kernel.Recording, target *engine.Image) {
	g := n.Graph
	if g.Must(target.Usable()); target.Device != g.Device || g.Device != recording.Device {
		g.Refusef("the array, the image and the step must belong to one device")
	}
	if count := ShapeOf(target).Size(); count != n.Size() {
		g.Refusef("a %v takes %d elements, and the shape %v has %d", target, count, n.Shape, n.Size())
	}
	long := func(h Shape) Shape {
		return slices.DeleteFunc(slices.Clone(h), func(length int) bool { return length == 1 })
	}
	if own, want := long(n.Shape), long(ShapeOf(target)); len(own) > 1 && len(want) > 1 && !slices.Equal(own, want) {
		g.Refusef("a %v takes the shape %v, or a vector, and not %v; Permute or Reshape the array", target, ShapeOf(target), n.Shape)
	}
	source, err := kernel.Pin(recording, n.start(target.Size.X*int(target.Channels)).Image())
	if g.Must(err); target.StoredLike(&source.Layout) {
		g.Must(recording.Append(func() error { return target.Share(source) }, target))
		return
	}
	job, err := kernel.Join(target, source)
	g.Must(err)
	g.Must(recording.Append(func() error { return job.Steps(0, 1) }, target))
}
