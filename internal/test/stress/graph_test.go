package stress

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	. "github.com/texel/texel/internal/test/testgl"
)

type integers = array.Array[int32]

// twin is an array beside its model.
type twin struct {
	integers
	tensor
}

// grower adds random operations to a graph.
type grower struct {
	dice
	dev   *gpgpu.Device
	twins []twin
	log   []string
}

func (g *grower) fresh(shape []int, low, high int) twin {
	m := tensorOf(shape, func([]int) int32 { return int32(g.between(low, high)) })
	return twin{array.From(g.dev, m.data).Reshape(shape...), m}
}

// shape has lengths around a quad, a row of its own, and a tuned chunk.
func (g *grower) shape() []int {
	for {
		shape := make([]int, g.between(1, 5))
		for i := range shape {
			shape[i] = pick(g.dice, 1, 2, 3, 4, 5, 8, g.between(1, 20), 64, g.between(190, 300))
		}
		if g.oneIn(8) {
			shape[g.IntN(len(shape))] = g.between(1000, 20000)
		}
		if sizeOf(shape) <= mostElements {
			return shape
		}
	}
}

// partner returns an array that broadcasts to a shape: an earlier one if there is any.
func (g *grower) partner(shape []int) twin {
	if i := slices.IndexFunc(g.twins, func(w twin) bool { return slices.Equal(w.shape, shape) }); i >= 0 && g.oneIn(2) {
		return g.twins[i]
	}
	own := slices.Clone(shape[g.IntN(len(shape)):])
	for i := range own {
		own[i] = pick(g.dice, own[i], own[i], 1)
	}
	return g.fresh(own, -99, 99)
}

func (g *grower) notef(format string, args ...any) {
	g.log = append(g.log, fmt.Sprintf(format, args...))
}

// span returns a random index of an axis, and the places that it picks.
func (g *grower) span(length int) (array.Index, []int) {
	from := g.IntN(length)
	to, step := g.between(from+1, length), pick(g.dice, 1, 1, 1, -1, 2, 3, -4, 7)
	g.notef("from %d to %d by %d", from, to, step)
	var places []int
	for i := map[bool]int{false: from, true: to - 1}[step < 0]; i >= from && i < to; i += step {
		places = append(places, i)
	}
	return array.Span(from-pick(g.dice, 0, length), to).Step(step), places
}

func modulo(a, b int) int { return (a%b + b) % b }

func total(elements []int32) (sum int32) {
	for _, v := range elements {
		sum += v
	}
	return sum
}

// Each operation gets an array that has axes and elements, and one of its axes with that one's length.
var graphOperations = map[string]func(g *grower, w twin, axis, n int) twin{
	"Permute": func(g *grower, w twin, _, _ int) twin {
		order, shape := g.Perm(len(w.shape)), slices.Clone(w.shape)
		for i, axis := range order {
			shape[i] = w.shape[axis]
		}
		return twin{w.Permute(order...), tensorOf(shape, func(p []int) int32 {
			q := slices.Clone(p)
			for i, axis := range order {
				q[axis] = p[i]
			}
			return w.at(q)
		})}
	},
	"Reshape": func(g *grower, w twin, _, _ int) twin {
		shape := []int{len(w.data)}
		for range 3 {
			if factor := g.between(2, 8); shape[0]%factor == 0 {
				shape = slices.Insert(replaced(shape, 0, shape[0]/factor), g.between(1, len(shape)), factor)
			}
		}
		g.Shuffle(len(shape), func(i, j int) { shape[i], shape[j] = shape[j], shape[i] })
		return twin{w.Reshape(shape...), tensor{shape, w.data}}
	},
	"Select": func(g *grower, w twin, axis, n int) twin {
		index, places := g.span(n)
		return twin{w.Select(append(make([]array.Index, axis), index)...), w.moved(axis, len(places), func(i int) int { return places[i] })}
	},
	"Set": func(g *grower, w twin, axis, n int) twin {
		index, places := g.span(n)
		values := g.partner(replaced(w.shape, axis, len(places)))
		return twin{w.Set(values.integers, append(make([]array.Index, axis), index)...), w.with(axis, places, values.tensor)}
	},
	"Put": func(g *grower, w twin, axis, n int) twin {
		indices := g.fresh([]int{g.between(1, 9)}, -n, n-1)
		var places []int
		for _, i := range indices.data {
			places = append(places, modulo(int(i), n))
		}
		values := g.partner(replaced(w.shape, axis, len(places)))
		return twin{w.Along(axis).Put(indices.integers, values.integers), w.with(axis, places, values.tensor)}
	},
	"Take": func(g *grower, w twin, axis, n int) twin {
		indices := g.fresh([]int{g.between(1, 9)}, -n, n-1)
		return twin{w.Along(axis).Take(indices.integers), w.moved(axis, len(indices.data), func(i int) int { return modulo(int(indices.data[i]), n) })}
	},
	"Flip": func(_ *grower, w twin, axis, n int) twin {
		return twin{w.Along(axis - len(w.shape)).Flip(), w.moved(axis, n, func(i int) int { return n - 1 - i })}
	},
	"Roll": func(g *grower, w twin, axis, n int) twin {
		shift := g.between(-2*n, 2*n)
		return twin{w.Along(axis).Roll(shift), w.moved(axis, n, func(i int) int { return modulo(i-shift, n) })}
	},
	"Extend": func(g *grower, w twin, axis, n int) twin {
		before, after, border := g.IntN(9), g.IntN(9), array.Clamp+array.Border(g.IntN(4))
		return twin{w.Along(axis).Extend(before, after, border), w.moved(axis, before+n+after, func(i int) int {
			reflected, mirrored := modulo(i-before, max(1, 2*n-2)), modulo(i-before, 2*n)
			return [...]int{
				array.Clamp: min(max(i-before, 0), n-1), array.Wrap: modulo(i-before, n),
				array.Reflect: min(reflected, 2*n-2-reflected), array.Mirror: min(mirrored, 2*n-1-mirrored),
			}[border]
		})}
	},
	"Pad": func(g *grower, w twin, axis, n int) twin {
		before, after := g.IntN(6), g.IntN(6)
		padded, value := w.Along(axis).Pad(before, after, 7), []int32{7}
		if before%2 == 0 {
			padded, value = w.Along(axis).Extend(before, after, array.Zero), []int32{0}
		}
		return twin{padded, w.lines(axis, before+n+after, func(line []int32) []int32 {
			return slices.Concat(slices.Repeat(value, before), line, slices.Repeat(value, after))
		})}
	},
	"Tile": func(g *grower, w twin, axis, n int) twin {
		times := g.between(1, 4)
		if g.oneIn(2) {
			return twin{w.Along(axis).Repeat(times), w.moved(axis, n*times, func(i int) int { return i / times })}
		}
		return twin{w.Tile(replaced(slices.Repeat([]int{1}, len(w.shape)-axis), 0, times)...), w.moved(axis, n*times, func(i int) int { return i % n })}
	},
	"Stack": func(g *grower, w twin, axis, n int) twin {
		other := g.partner(w.shape)
		both := tensorOf(replaced(w.shape, axis, 2, n), func(p []int) int32 { return []twin{w, other}[p[axis]].at(replaced(p, axis)) })
		if g.oneIn(2) {
			return twin{array.Concat(axis, w.integers, other.BroadcastTo(w.shape...)), tensor{replaced(w.shape, axis, 2*n), both.data}}
		}
		return twin{array.Stack(axis, w.integers, other.BroadcastTo(w.shape...)), both}
	},
	"Windows": func(g *grower, w twin, axis, n int) twin {
		window := g.between(1, min(n, 5))
		return twin{w.Along(axis).Windows(window), tensorOf(append(replaced(w.shape, axis, n-window+1), window), func(p []int) int32 {
			p[axis] += p[len(p)-1]
			return w.at(p[:len(p)-1])
		})}
	},
	"Mul": func(g *grower, w twin, _, _ int) twin {
		other := g.partner(w.shape)
		return twin{other.Mul(w.integers).Sub(w.integers), tensorOf(w.shape, func(p []int) int32 { return other.at(p)*w.at(p) - w.at(p) })}
	},
	"Reduce": func(g *grower, w twin, _, _ int) twin {
		axes, kind := g.Perm(len(w.shape))[:g.between(1, len(w.shape))], g.IntN(3)
		g.notef("of kind %d along %v", kind, axes)
		made := twin{
			[]func(array.Axes[int32]) integers{array.Axes[int32].Sum, array.Axes[int32].Min, array.Axes[int32].ArgMax}[kind](w.Along(axes...).Keep()),
			w.reduced(axes, []func([]int32) int32{total, slices.Min[[]int32], func(all []int32) int32 { return int32(slices.Index(all, slices.Max(all))) }}[kind]),
		}
		if g.oneIn(2) {
			return made
		}
		return twin{w.Add(made.integers), tensorOf(w.shape, func(p []int) int32 { return w.at(p) + made.at(p) })}
	},
	"CumSum": func(_ *grower, w twin, axis, n int) twin {
		return twin{w.Along(axis).CumSum(), w.lines(axis, n, func(line []int32) []int32 {
			for i := 1; i < n; i++ {
				line[i] += line[i-1]
			}
			return line
		})}
	},
}

// with returns m with values at some places of an axis. The last for a place stays.
func (m tensor) with(axis int, places []int, values tensor) tensor {
	last := map[int]int{}
	for i, place := range places {
		last[place] = i
	}
	return tensorOf(m.shape, func(p []int) int32 {
		i, ok := last[p[axis]]
		if !ok {
			return m.at(p)
		}
		p[axis] = i
		return values.at(p)
	})
}

func (g *grower) grow() {
	name := pick(g.dice, append(slices.Sorted(maps.Keys(graphOperations)), "Mul", "Mul", "Permute", "Reshape", "Select", "Reduce")...)
	from := max(0, len(g.twins)-1-pick(g.dice, 0, 0, 0, 1, 2))
	w := g.twins[from]
	axis := g.IntN(len(w.shape))
	g.notef("%d: %s of %d %v, perhaps along %d", len(g.twins), name, from, w.shape, axis)
	if len(w.shape) < 8 && len(w.data) <= mostElements {
		w = graphOperations[name](g, w, axis, w.shape[axis])
	}
	if g.twins = append(g.twins, w); g.oneIn(10) {
		g.notef("started")
		w.Start()
	}
}

func TestRandomGraphs(t *testing.T) {
	eachSeed(t, 16, func(t *testing.T, d dice) {
		g := &grower{dice: d, dev: pick(d, Devices(t)...)}
		g.twins = []twin{g.fresh(g.shape(), -999, 999)}
		for range d.between(3, 10) {
			g.grow()
		}
		defer func() {
			if t.Failed() {
				t.Logf("on the %v path:\n%s", g.dev.Path(), strings.Join(g.log, "\n"))
			}
		}()
		for _, w := range []twin{g.twins[len(g.twins)-1], pick(d, g.twins...)} {
			got, err := w.ToSlice()
			Must(t, err)
			if Same(t, got, w.data); !slices.Equal(w.Shape(), w.shape) {
				t.Errorf("the shape is %v, want %v", w.Shape(), w.shape)
			}
		}
	})
}
