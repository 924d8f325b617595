package kernel

import (
	"fmt"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/march"
)

// stride is a compiled shader.March with the uniforms of its generated code.
type stride struct {
	program  *driver.Program
	mismatch error // why it cannot be used; see verify

	sides, whole, origin, first, low, high, start, tiles, rows *driver.Uniform

	links   []strideLink
	sampled []int // the chain's image on each texture unit
}

type strideLink struct {
	from, to *driver.Uniform
	users    []*driver.Uniform
	dims     []imageDims
}

// newStride needs linked to be the current program.
func newStride(m *shader.March, linked *driver.Program) *stride {
	ints := func(n int, name ...any) *driver.Uniform {
		return linked.Uniform("txl_"+fmt.Sprint(name...), shader.Int.Vector(n), 1)
	}
	s := &stride{
		program: linked, sides: ints(3, "sides"), whole: ints(3, "whole"), origin: ints(1, "origin"), first: ints(1, "pass"),
		low: ints(3, "low"), high: ints(3, "high"), start: ints(3, "start"), tiles: ints(3, "tiles"), rows: ints(1, "rows"),
	}
	for n, part := range m.Chain.Parts {
		l := strideLink{from: ints(3, "from", n), to: ints(3, "to", n)}
		for _, u := range part.Uniforms {
			l.users = append(l.users, linked.Declared(m.Chain.Linked(n, u)))
		}
		for i, at := range part.Images {
			if at < 0 {
				continue
			}
			number := m.Chain.FirstImage(n) + i
			if sampler := ints(1, "sampler", number); sampler.Active() {
				sampler.SetInts(int32(len(s.sampled)))
				s.sampled = append(s.sampled, at)
			}
			l.dims = append(l.dims, imageDims{at, ints(4, "dims", number), ints(3, "sides", number)})
		}
		s.links = append(s.links, l)
	}
	return s
}

func setPoint(u *driver.Uniform, p [3]int) { u.SetInts(int32(p[0]), int32(p[1]), int32(p[2])) }

// leap is one launch of a stride.
type leap struct {
	*chain
	*shader.March
	placement   *Placement
	first, rows int
}

// run takes the leap's steps. If it fails, the images are as they were. GL thread.
func (s *stride) run(l leap) error {
	d := l.images[0].Device
	held, targets := make([]*driver.Texture, len(l.images)), make([]*driver.Texture, len(l.images))
	release := func(textures []*driver.Texture) {
		for _, t := range textures {
			d.Textures.Release(t)
		}
		clear(textures)
	}
	defer release(targets)
	defer release(held)
	planes, err := s.gather(l, held, targets)
	if err != nil {
		return err
	}
	low, high := l.box(l.placement)
	tiling := l.Tile(shader.MarchSides(l.grid().Sides), low, high, l.rows)
	launch := engine.MarchLaunch{Targets: planes, Members: l.Members(), Tiles: tiling.Count(), Ready: func() { s.ready(l, tiling, held) }}
	if err := l.path.LaunchMarch(d, launch); err != nil {
		return err
	}
	if err := d.Queue.Check(); err != nil {
		return err
	}
	release(held)
	for i, m := range l.images {
		switch cells := l.cells(l.placement); {
		case targets[i] == nil:
		case l.placement.Axis != "" || cells == m.Bounds():
			m.Replace(targets[i])
			targets[i] = nil
		default:
			if t, err := m.Modify(); err != nil {
				m.Fail(err)
			} else {
				d.Textures.Copy(t, targets[i], m.Cover(cells))
			}
		}
	}
	return nil
}

// gather holds what the leap reads, and finds textures for what it writes, which it returns in the order of their units.
func (s *stride) gather(l leap, held, targets []*driver.Texture) (planes []driver.Plane, err error) {
	for _, at := range s.sampled {
		if held[at] == nil {
			t, err := l.images[at].Texture()
			if err != nil {
				return nil, err
			}
			held[at] = t.Hold()
		}
	}
	for field := range l.Chain.Step.Fields {
		if at := l.Chain.ImageOf(field); l.Writes(field) {
			if targets[at], err = l.images[at].Overwrite(); err != nil {
				return nil, err
			}
			planes = append(planes, driver.Plane{Texture: targets[at]})
		}
	}
	return planes, nil
}

// ready makes the program current, with all its arguments.
func (s *stride) ready(l leap, t march.Tiling, held []*driver.Texture) {
	store, sides := l.images[0].Device.Textures, l.grid().Sides
	store.Use(s.program)
	setSides(s.sides, sides)
	if l.placement.Axis != "" {
		sides = l.placement.Whole
	}
	setSides(s.whole, sides)
	s.origin.SetInts(int32(l.placement.Origin))
	s.first.SetInts(int32(l.first))
	s.rows.SetInts(int32(t.Rows))
	setPoint(s.low, t.Low)
	setPoint(s.high, t.High)
	setPoint(s.start, t.Start)
	setPoint(s.tiles, t.Tiles)
	for n, link := range s.links {
		j := l.jobs[n]
		from, to := j.corners()
		setPoint(link.from, [3]int{from.X, from.Y, from.Z})
		setPoint(link.to, [3]int{to.X, to.Y, to.Z})
		for i, u := range link.users {
			j.setUniform(u, len(j.Images)+i)
		}
		for _, d := range link.dims {
			if l.Chain.Fields[d.image] < 0 && l.holdsBand(d.image, l.placement) { // only size looks at it
				d.dims.SetInts(int32(sides.X), int32(sides.Y), 0, 0)
				setSides(d.sides, sides)
			} else {
				setLayout(d.dims, d.sides, &l.images[d.image].Layout)
			}
		}
	}
	for unit, at := range s.sampled {
		store.Sample(unit, held[at])
	}
}

// leap runs a stride for j, and tells the stopwatches. Each run of a kernel gets an equal share of the time.
func (j *Job) leap(s *stride, l leap) error {
	var shares []engine.Share
	for i := 0; j.watch() != nil && j.parts != nil && i < len(l.turns); i++ {
		shares = append(shares, engine.Share{Stopwatch: l.jobs[l.turns[i].Part].watch(), Part: 1 / float64(len(l.turns))})
	}
	j.watch().Start(shares...)
	err := s.run(l)
	if j.watch().Stop(); err == nil && j.counts() {
		j.watch().Count(l.Steps)
		for _, share := range shares {
			share.Count(l.Steps)
			share.NoteStride(true, l.Steps, nil)
		}
	}
	return err
}
