package legacyfs

import (
	"cmp"
	_ "embed"
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// OpenGL 3.0 has no atomics, and its blending is neither exact nor for integers. So each cell lists
// its values, and the CPU totals them. A draw lists a few of each cell's, in groups of four: a texel
// with their indices plus 1, whose first has its top bit set if more follow, and one with the values, or
// two with the words of doubles. The draw is repeated until no cell has more.
const (
	batchSide = 512 // a draw runs at most its square of cells
	more      = 1 << 31
)

//go:embed list.glsl
var listSource string

func (*path) Scatters(k *shader.Kernel, v shader.Variant, image int, _ layout.Packing) *shader.Pass {
	return k.Scatter(v, image, nil)
}

// listGroups returns the groups of a draw.
func listGroups(d shader.Dialect) int { return min(2, d.MostOutputs()/3) }

// listOutputs names the outputs of list.glsl, in the order of the draw buffers.
func listOutputs(d shader.Dialect, s shader.Scalar) (names []string) {
	for group := range listGroups(d) {
		if names = append(names, fmt.Sprint("txl_listIndices", group), fmt.Sprint("txl_listValues", group)); s == shader.Double {
			names = append(names, fmt.Sprint("txl_listHigh", group))
		}
	}
	return names
}

// listing is a Scatter under way.
type listing struct {
	*path
	engine.Scatter
	tally   *tally
	groups  int // of a draw
	targets []driver.Plane
	words   []*driver.Staging // one for each target of a group
}

func (p *path) Scatter(s engine.Scatter) (cut bool, err error) {
	d, cells := s.Totals.Device, s.Cells.Dx()*s.Cells.Dy()
	l := &listing{path: p, Scatter: s, tally: newTally(s.Operation, s.Totals), groups: listGroups(d.Caps.Dialect())}
	elements := []layout.Element{layout.Uint32, s.Totals.Word(), layout.Uint32}[:1+s.Totals.Words()]
	for i := range l.groups * len(elements) {
		t, _, err := d.PlainTexture(elements[i%len(elements)], 4, boxOf(min(cells, batchSide*batchSide)).Max)
		if err != nil {
			return false, err
		}
		defer p.store.Release(t)
		if l.targets = append(l.targets, driver.Plane{Texture: t}); i < len(elements) {
			l.words = append(l.words, driver.NewStaging(int(t.Bytes())))
		}
	}
	for first := 0; first < cells; first += batchSide * batchSide {
		if cut, err := l.batch(first, min(cells-first, batchSide*batchSide)); cut || err != nil {
			return cut, err
		}
	}
	return false, s.Totals.Set(l.tally.totals())
}

// boxOf returns the texels of a batch of cells.
func boxOf(cells int) image.Rectangle {
	return image.Rect(0, 0, min(cells, batchSide), (cells+batchSide-1)/batchSide)
}

// batch totals the values of some cells.
func (l *listing) batch(first, count int) (cut bool, err error) {
	queue, box := l.Totals.Device.Queue, boxOf(count)
	for group, left := 0, true; left; group++ {
		if group%l.groups == 0 {
			l.Ready(box, engine.AllLanes)
			l.Uniform("txl_listed").SetRectangle(l.Cells)
			l.Uniform("txl_batch").SetInts(int32(first), int32(count), batchSide, int32(4*group))
			cut = l.Launch(engine.Launch{Targets: l.targets, Box: box, Watched: l.Watched})
			if err := queue.Check(); err != nil || cut {
				return err == nil, err // a draw that fails looks cut too
			}
		}
		for i, to := range l.words {
			l.store.Download(l.targets[group%l.groups*len(l.words)+i].Texture, []layout.Box{{Rectangle: box}}, to)
		}
		if err := cmp.Or(queue.Check(), queue.Alive()); err != nil {
			return false, err
		}
		left = l.take(count)
	}
	return false, nil
}

// take totals a group of each cell's values, and reports whether any cell has more.
func (l *listing) take(cells int) (left bool) {
	words := func(i int) []uint32 { return layout.Values[uint32](l.words[i].Bytes)[:4*cells] }
	low, high, double := words(1), words(len(l.words)-1), len(l.words) == 3
	for i, index := range words(0) {
		if index == 0 {
			continue
		}
		bits := uint64(low[i])
		if left = left || index >= more; double {
			bits |= uint64(high[i]) << 32
		}
		l.tally.put(int(index&^more)-1, bits)
	}
	return left
}
