package kernel

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/x448/float16"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/march"
)

var errRounding = errors.New("the driver would round several steps in one pass otherwise than it does one")

// verify runs a leap, and the same steps one at a time, on small random images. A driver is free to fuse and reorder
// the arithmetic of each program in its own way, so only this shows that the two have the same bits. GL thread.
func (s *stride) verify(l leap) error {
	size, rows := l.Sample()
	sides := layout.Sides{X: size[march.X], Y: size[march.Along]}
	if l.Chain.Volume {
		sides.Y, sides.Z = size[march.Across], size[march.Along]
	}
	var together, singly *chain
	for _, c := range []**chain{&together, &singly} {
		sample, err := l.sample(sides)
		defer sample.drop(l.chain)
		if *c = sample; err != nil {
			return err
		}
	}
	l.chain, l.placement, l.rows = together, &Placement{}, rows
	if err := s.run(l); err != nil {
		return err
	}
	for step := l.first; step < l.first+l.Steps; step++ {
		for _, t := range singly.turns {
			if err := singly.jobs[t.Part].single(step*t.Scale + t.First); err != nil {
				return err
			}
		}
	}
	for field := range l.Chain.Step.Fields {
		if at := l.Chain.ImageOf(field); l.Writes(field) {
			if err := compareBits(together.images[at], singly.images[at]); err != nil {
				return err
			}
		}
	}
	return nil
}

// sample returns l's chain over new fields with the given sides. Their cells are the same each time.
func (l leap) sample(sides layout.Sides) (c *chain, err error) {
	c = &chain{links: l.links, turns: l.turns, path: l.path}
	for at, m := range l.images {
		if l.Chain.Fields[at] >= 0 {
			m = m.Device.ImageLike(m.Sample(sides))
			err = errors.Join(err, m.Set(randomCells(m, uint64(at))))
		}
		c.images = append(c.images, m)
	}
	for n, real := range l.jobs {
		j := real.Clone()
		j.Placement, j.untimed = Placement{}, true
		for i, at := range l.links[n].Images {
			if at >= 0 {
				j.Images[i] = c.images[at]
			}
		}
		region := layout.Block{Max: layout.Point{X: sides.X, Y: sides.Y, Z: sides.Slices()}}
		if j.inset = [2]int32{}; l.links[n].Masked {
			region.Min.X = 1
		}
		j.Region, c.jobs = sides.Span(region), append(c.jobs, j)
	}
	return c, err
}

// drop frees the images of a sample that are not the real chain's.
func (c *chain) drop(of *chain) {
	for at, m := range c.images {
		if m != of.images[at] {
			m.Drop()
		}
	}
}

// randomCells returns the texels of m. To reach a kernel's branches, and to leave some of it finite whatever it does,
// the columns are of three kinds: numbers from 0 to 1 or to 255, many zeros and ones, and nearly equal numbers.
func randomCells(m *engine.Image, seed uint64) *driver.Staging {
	r, all := rand.New(rand.NewPCG(seed, 1)), m.Piece(m.Bounds())
	staging := driver.NewStaging(m.StagingBytes(all))
	count := len(staging.Bytes) / m.Element.Bytes()
	row := count / m.Planes() / m.Size.Y
	for i, column := 0, 0; i < count; i, column = i+1, (column+1)%row {
		v, whole := r.Float64(), uint32(0)
		switch kind := 3 * column / row; {
		case kind == 0:
			v, whole = 0.1+v/64, uint32(2*v)
		case kind == 1 || v > 0.6:
			whole = uint32(256 * v)
		default:
			v, whole = math.Floor(2*v), uint32(2*v)
		}
		switch m.Element {
		case layout.Float32:
			layout.Values[float32](staging.Bytes)[i] = float32(v)
		case layout.Float64:
			layout.Values[float64](staging.Bytes)[i] = v
		case layout.Float16:
			layout.Values[float16.Float16](staging.Bytes)[i] = float16.Fromfloat32(float32(v))
		case layout.Int32, layout.Uint32:
			layout.Values[uint32](staging.Bytes)[i] = whole
		case layout.Int16, layout.Uint16:
			layout.Values[uint16](staging.Bytes)[i] = uint16(whole)
		default:
			staging.Bytes[i] = byte(whole)
		}
	}
	return staging
}

// compareBits returns errRounding unless two images of one layout have the same bits, apart from those of NaNs.
func compareBits(a, b *engine.Image) error {
	switch a.Element {
	case layout.Float32:
		return compareAs(a, b, func(x, y float32) bool { return math.Float32bits(x) == math.Float32bits(y) || x != x && y != y })
	case layout.Float64:
		return compareAs(a, b, func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) || x != x && y != y })
	}
	return compareAs(a, b, func(x, y uint8) bool { return x == y })
}

func compareAs[T layout.Value](a, b *engine.Image, same func(x, y T) bool) error {
	x, errA := engine.Elements[T](a)
	y, errB := engine.Elements[T](b)
	if err := errors.Join(errA, errB); err != nil || slices.EqualFunc(x, y, same) {
		return err
	}
	return errRounding
}
