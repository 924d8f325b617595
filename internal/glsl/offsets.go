package glsl

import (
	"image"
	"maps"
	"slices"
	"strings"
)

// The translator works out which offsets a call of near can have, so that an invocation can fetch
// each texel once for all its lanes. NVIDIA's compiler does not find that by itself.
const (
	maxCounterValues = 17 // more turns than this a compiler may not unroll
	maxOffsetsOfCall = 17 * 17
	maxOffset        = 1 << 20
	maxSharedTexels  = 40 // of one image; each takes four registers
)

// noteCounter records the values of a loop's counter, if the loop has the form
// for (int i = CONSTANT; i < CONSTANT; i++). The body might change it, so they are only a guess.
func (p *parser) noteCounter(start, condition, step []token) {
	if len(start) < 5 || len(condition) < 3 || start[0].text != "int" || start[2].text != "=" || condition[0].text != start[1].text {
		return
	}
	name := start[1].text
	first, ok := p.constant(start[3 : len(start)-1])
	last, okLast := p.constant(condition[2:])
	if condition[1].text == "<" {
		last--
	}
	rises := slices.Contains([]string{name + "++", "++" + name, name + "+=1"}, strings.ReplaceAll(join(step), " ", ""))
	if s := p.lookup(name); s != nil && ok && okLast && rises && strings.HasPrefix(condition[1].text, "<") && uint64(last-first) < maxCounterValues {
		s.value, s.turns = first, last-first+1
	}
}

// offsets lists the values of (dx, dy), if those depend on constants and loop counters alone.
func (p *parser) offsets(dx, dy []token) (all []image.Point) {
	worlds := []map[string]int64{{}}
	for _, t := range slices.Concat(dx, dy) {
		s := p.lookup(t.text)
		if _, seen := worlds[0][t.text]; s == nil || s.turns == 0 || seen {
			continue
		}
		if len(worlds)*int(s.turns) > maxOffsetsOfCall {
			return nil
		}
		var more []map[string]int64
		for _, w := range worlds {
			for turn := range s.turns {
				w[t.text] = s.value + turn
				more = append(more, maps.Clone(w))
			}
		}
		worlds = more
	}
	for _, w := range worlds {
		x, okX := p.constantIn(w, dx)
		y, okY := p.constantIn(w, dy)
		if !okX || !okY || max(x, -x, y, -y) > maxOffset {
			return nil
		}
		all = append(all, image.Pt(int(x), int(y)))
	}
	return all
}

// Shared lists the texels, relative to an invocation's own, that its lanes are known to read.
func (b Binding) Shared() []image.Point {
	if b.Lanes() == 1 || b.PhaseMask() != 0 {
		return nil
	}
	var texels []image.Point
	offsets := b.Offsets
	if b.Here {
		offsets = append([]image.Point{{}}, offsets...)
	}
	for _, d := range offsets {
		for lane := range b.grid.Lanes() {
			t := image.Pt((lane+d.X)>>b.LaneBits(), d.Y)
			if len(texels) < maxSharedTexels && !slices.Contains(texels, t) {
				texels = append(texels, t)
			}
		}
	}
	return texels
}
