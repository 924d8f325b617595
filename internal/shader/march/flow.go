package march

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/texel/texel/internal/shader/tree"
)

// place is a cell of a row, relative to an invocation's block.
type place [2]int

// ages is for how long a place's values are kept. The age of a row is the turns since it was made.
type ages struct{ first, last int }

// version is a field as it is fetched, or as one stage leaves it.
type version struct {
	*Field
	number int
	lag    int   // in a turn, its new row is so many behind the fetched one
	halo   Point // how far away the fetched cells lie that one of its cells depends on
	needed map[place]ages
}

func (v *version) need(p place, age int) {
	a, ok := v.needed[p]
	if !ok {
		a.first = age
	}
	v.needed[p] = ages{min(a.first, age), max(a.last, age)}
}

func (v *version) places() []place { return sorted(v.needed) }

func sorted[T any](m map[place]T) []place {
	return slices.SortedFunc(maps.Keys(m), func(p, q place) int { return cmp.Or(p[1]-q[1], p[0]-q[0]) })
}

// stage is a run in one of the steps.
type stage struct {
	*Run
	step, lag int
	in, out   []*version // by use; out is nil for one that makes no new values
	places    []place    // that it computes
}

// flow is how the values of a pass move from stage to stage.
type flow struct {
	*Step
	Shape
	edge bool // the tile may touch a border

	stages           []*stage
	fetched, results []*version // by field
	versions         []*version
	halo             Point
	lag              int
}

func newFlow(s *Step, shape Shape, edge bool) *flow {
	f := &flow{Step: s, Shape: shape, edge: edge}
	for i := range s.Fields {
		f.fetched = append(f.fetched, f.newVersion(i, 0, Point{}))
	}
	f.results = slices.Clone(f.fetched)
	for step := range shape.Steps {
		for i := range s.Runs {
			f.addStage(&s.Runs[i], step)
		}
	}
	for i, v := range f.results {
		if v == f.fetched[i] {
			continue
		}
		f.lag = max(f.lag, v.lag)
		for axis := range f.halo {
			f.halo[axis] = max(f.halo[axis], v.halo[axis])
		}
		for n := range shape.Block[X] * shape.Block[Across] {
			v.need(place{n % shape.Block[X], n / shape.Block[X]}, 0)
		}
	}
	for _, st := range slices.Backward(f.stages) {
		f.demand(st)
	}
	for _, v := range f.fetched {
		f.lend(v)
	}
	return f
}

func (f *flow) newVersion(field, lag int, halo Point) *version {
	v := &version{&f.Fields[field], len(f.versions), lag, halo, map[place]ages{}}
	f.versions = append(f.versions, v)
	return v
}

func (f *flow) addStage(r *Run, step int) {
	st, halo := &stage{Run: r, step: step}, Point{}
	for _, u := range r.Uses {
		v, reach := f.results[u.Field], u.reach()
		if st.in = append(st.in, v); u.Offsets == nil && !r.Masked {
			continue
		}
		st.lag = max(st.lag, v.lag+reach[Along])
		for axis := range halo {
			halo[axis] = max(halo[axis], v.halo[axis]+reach[axis])
		}
	}
	for _, u := range r.Uses {
		if st.out = append(st.out, nil); u.Copies > 0 {
			f.results[u.Field] = st.in[u.Copies-1] // whose rows are in registers anyway
		} else if u.Writes {
			f.results[u.Field] = f.newVersion(u.Field, st.lag, halo)
			st.out[len(st.out)-1] = f.results[u.Field]
		}
	}
	f.stages = append(f.stages, st)
}

// demand works out what a stage computes for those after it, and so what it needs of those before.
func (f *flow) demand(st *stage) {
	own := map[place]bool{}
	for _, v := range st.out {
		if v != nil {
			for _, p := range f.lend(v) {
				own[p] = true
			}
		}
	}
	st.places = sorted(own)
	for _, p := range st.places {
		f.inputs(st, p, func(v *version, q place, age int) string {
			v.need(q, age)
			return ""
		}, "")
	}
}

// lender returns the place in another invocation that p is borrowed from, the axis along which that
// invocation lies and how far. The distance is 0 for a place of the invocation's own.
func (f *flow) lender(p place) (source place, axis, distance int) {
	for _, axis = range []int{Across, X} {
		if distance = floorDiv(p[axis], f.Block[axis]); distance != 0 && f.Exchange[axis] != Private {
			p[axis] -= distance * f.Block[axis]
			return p, axis, distance
		}
	}
	return p, X, 0
}

// lend adds what other invocations borrow to the needs of v, and returns the places that an invocation makes itself.
func (f *flow) lend(v *version) (own []place) {
	for range 2 { // a corner comes by way of both axes
		for p, a := range maps.Clone(v.needed) {
			if source, _, distance := f.lender(p); distance != 0 {
				v.need(source, a.first)
			}
		}
	}
	for _, p := range v.places() {
		if _, _, distance := f.lender(p); distance == 0 {
			v.need(p, 0)
			own = append(own, p)
		}
	}
	return own
}

// eachLoan visits the places that are borrowed, of those versions that are not nil.
func (f *flow) eachLoan(versions []*version, visit func(v *version, p, source place, axis, distance int)) {
	for _, v := range versions {
		if v == nil {
			continue
		}
		for _, p := range v.places() {
			if source, axis, distance := f.lender(p); distance != 0 {
				visit(v, p, source, axis, distance)
			}
		}
	}
}

// valueOf returns the code for a place of a version's row of some age.
type valueOf func(v *version, p place, age int) string

// inputs returns the code of each value that a stage reads for p, and of each old value that it may have to keep.
// Row is the code of its coordinate Along.
func (f *flow) inputs(st *stage, p place, value valueOf, row string) (read, kept []string) {
	for i := range st.Uses {
		u, v := &st.Uses[i], st.in[i]
		r := reading{f, u, p, row, func(d Point) string {
			return value(v, place{p[X] + d[X], p[Across] + d[Across]}, st.lag-d[Along]-v.lag)
		}}
		for _, d := range u.Offsets {
			read = append(read, r.from(X, d))
		}
		if u.Writes && st.Masked && f.edge {
			kept = append(kept, r.cell(Point{}))
		}
	}
	return read, kept
}

// reading applies a use's border rules for one cell. A read past an edge takes a value that lies nearer
// to the cell, so it needs nothing that is not at hand.
type reading struct {
	*flow
	use  *Use
	p    place
	row  string
	cell func(d Point) string
}

// from returns the code for offset d, with the rules of an axis and of those after it.
func (r reading) from(axis int, d Point) string {
	if axis > Along || !r.edge {
		return r.cell(d)
	}
	code, rule, offset, side := r.from(axis+1, d), r.use.Rules[axis], d[axis], 1
	if offset < 0 {
		side = -1
	}
	for gap := 0; gap < side*offset && rule != tree.Wrap; gap++ { // the cells between this one and the edge
		condition, instead := r.atEdge(axis, side, gap), r.use.Outside[axis]
		if condition == "" {
			continue
		}
		if d[axis] = side * gap; rule == tree.Mirror {
			d[axis] = side*(2*gap+1) - offset
		}
		if instead == "" {
			instead = r.from(axis+1, d)
		}
		code = fmt.Sprintf("(%s ? %s : %s)", condition, instead, code)
	}
	return code
}

// atEdge returns the condition that the cell has gap others before an edge, or "" if it cannot have.
func (r reading) atEdge(axis, side, gap int) string {
	coordinate, number, code := r.row, gap, fmt.Sprint(gap)
	if side > 0 {
		number, code = r.Sides[axis]-1-gap, fmt.Sprintf("txl_whole.%c - %d", r.letter(axis), 1+gap)
	}
	if axis != Along {
		if coordinate = coordinateName(axis, r.p[axis]); r.aligned(axis, r.Block[axis]) && modulo(r.p[axis]-number, r.Block[axis]) != 0 {
			return ""
		}
	}
	return coordinate + " == " + code
}

// aligned reports whether each block starts at a coordinate that is a multiple of n, which divides its side.
func (f *flow) aligned(axis, n int) bool { return !f.Cyclic[axis] || f.Sides[axis]%n == 0 }

// letter is the axis's in GLSL's vectors, in which a 2-D image has no Across.
func (f *flow) letter(axis int) byte {
	if axis == Along && !f.Volume {
		return 'y'
	}
	return "xyz"[axis]
}

func coordinateName(axis, offset int) string { return fmt.Sprintf("%c%s", "xy"[axis], signed(offset)) }

// signed spells a number as a part of a name.
func signed(n int) string {
	if n < 0 {
		return fmt.Sprint("m", -n)
	}
	return fmt.Sprint(n)
}
