package shader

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
// for (int i = CONSTANT; i < CONSTANT; i++). They are a guess if the body might change it.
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
		s.wayward = condition[1].text != "<" && condition[1].text != "<=" || doubtful(start[3:]) || doubtful(condition[2:])
	}
}

// doubtful reports whether a constant may have another value in the shader than for evaluate, which
// knows neither unsigned numbers nor what surrounds the tokens.
func doubtful(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool {
		level := precedence[t.text]
		return level > 0 && level <= precedence["<"] || t.text == "%" || t.text == "uint" ||
			t.kind == number && strings.ContainsAny(t.text, "uU")
	})
}

// counterUse is a loop's counter in the offsets of an image.
type counterUse struct {
	image   *Image
	counter *symbol
}

// noteDoubts records what could make the offsets in tokens a mere guess.
func (p *parser) noteDoubts(m *Image, tokens []token) {
	m.Guessed = m.Guessed || doubtful(tokens)
	for _, t := range tokens {
		if s := p.lookup(t.text); s != nil && s.turns > 0 {
			p.counters = append(p.counters, counterUse{m, s})
		}
	}
}

// mayChange reports whether the variable just taken is assigned, or might be an out argument.
func (p *parser) mayChange() bool {
	before, after := p.out[len(p.out)-1].text, p.peek(0).text
	alone := (before == "(" || before == ",") && (after == ")" || after == ",")
	return assignments[after] || after == "." || before == "++" || before == "--" || alone && !p.copying
}

// copiesArguments reports whether name is a constructor, or a usual function with no out parameter.
func (p *parser) copiesArguments(name string) bool {
	_, constructs := types[name]
	return constructs || p.lookup(name) == nil && slices.Contains([]string{"abs", "sign", "min", "max", "clamp"}, name)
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
