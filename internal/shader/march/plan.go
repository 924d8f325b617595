package march

// Plan is a pass of some shape over a step.
type Plan struct {
	Shape
	step *Step
	edge *flow
}

// NewPlan returns nil if a tile of that shape would be all halo.
func NewPlan(s *Step, shape Shape) *Plan {
	p := &Plan{shape, s, newFlow(s, shape, true)}
	if p.Inner(X) < 1 || p.Inner(Across) < 1 {
		return nil
	}
	return p
}

// Span is the cells of a tile along X or Across.
func (p *Plan) Span(axis int) int { return p.Group[axis] * p.Block[axis] }

// Halo is those at each side of a tile that are thrown away, or Along the rows above and below a strip that are fetched.
func (p *Plan) Halo(axis int) int {
	switch {
	case axis == Along:
		return p.edge.halo[axis]
	case p.Exchange[axis] == Private:
		return 0
	}
	return ceilDiv(p.edge.halo[axis], p.Block[axis]) * p.Block[axis]
}

// Inner is the cells from one tile to the next.
func (p *Plan) Inner(axis int) int { return p.Span(axis) - 2*p.Halo(axis) }

// Margin is how far outside its tile an invocation reads. Along, that is how far past a strip's last row.
func (p *Plan) Margin(axis int) int {
	switch {
	case axis == Along:
		return p.edge.lag + p.Unroll
	case p.Exchange[axis] == Private:
		return p.edge.halo[axis]
	}
	return 0
}

// Code returns the functions txl_atEdge and, for a Twofold shape, txl_inside.
func (p *Plan) Code() string {
	w := &writer{flow: p.edge}
	if w.function("txl_atEdge"); p.Twofold {
		w.flow, w.exchanges = newFlow(p.step, p.Shape, false), 0
		w.function("txl_inside")
	}
	return w.String()
}

// Board is the most words that an invocation posts to shared memory at once. The board has two halves with room for that.
func (p *Plan) Board() (most int) {
	count := func(versions []*version) {
		var words [2]int
		p.edge.eachLoan(versions, func(v *version, _, _ place, axis, _ int) {
			if p.Exchange[axis] == Shared {
				words[axis] += v.Words
			}
		})
		most = max(most, words[X], words[Across])
	}
	count(p.edge.fetched)
	for _, st := range p.edge.stages {
		count(st.out)
	}
	return most
}

// Writes reports whether the pass stores new cells of a field.
func (p *Plan) Writes(field int) bool { return p.edge.results[field] != p.edge.fetched[field] }

// Tiling is how one launch covers a box.
type Tiling struct {
	Low, High Point // the box; it starts at a block
	Start     Point // of the first tile
	Tiles     Point
	Rows      int // in a strip
}

// Count is the number of tiles.
func (t Tiling) Count() int { return t.Tiles[X] * t.Tiles[Across] * t.Tiles[Along] }

// Tile covers the cells from low up to high, in images with the given sides, with strips of at most the given rows. A tile needs no halo where the image ends.
func (p *Plan) Tile(sides, low, high Point, rows int) Tiling {
	t := Tiling{Low: low, High: high}
	for axis := range p.Block {
		t.Low[axis] -= low[axis] % p.Block[axis]
		start, end := t.Low[axis]-p.Halo(axis), high[axis]+p.Halo(axis)
		if !p.step.Cyclic[axis] {
			start, end = max(start, 0), min(end, sides[axis])
		}
		t.Start[axis], t.Tiles[axis] = start, 1+ceilDiv(max(0, end-start-p.Span(axis)), p.Inner(axis))
	}
	t.Tiles[Along] = ceilDiv(high[Along]-low[Along], rows)
	t.Rows = ceilDiv(high[Along]-low[Along], t.Tiles[Along])
	return t
}

// Sample returns the least sides, and the rows of a strip, at which a pass has tiles of every kind and the same code.
func (p *Plan) Sample() (sides Point, rows int) {
	for axis := range p.Block {
		least := 2*p.Span(axis) + 2*p.Margin(axis)
		if p.Twofold {
			least += p.Inner(axis) - p.Halo(axis)
		}
		sides[axis] = ceilDiv(least, p.Block[axis])*p.Block[axis] + p.step.Sides[axis]%p.Block[axis]
	}
	if rows = max(p.Margin(Along), 4) + 1; !p.step.Volume {
		sides[Across] = 1
	}
	sides[Along] = 3 * rows
	return sides, rows
}
