package dense

import "github.com/texel/texel/internal/graph"

// mostReflections is how many are applied together.
const mostReflections = 128

// reflections is a QR factorisation in place. Each column of v is the vector of a reflection, I - v vᵀ, and is zero above its diagonal.
type reflections struct{ r, v block }

// reflectionsOf cuts matrices in two: R, which has the given rows, and the vectors below it.
func reflectionsOf(packed block, rows int) reflections {
	return reflections{packed.down(0, rows), packed.down(rows, packed.rows)}
}

// factor turns some columns of v into vectors, and fills those of r. The diagonal of r is 1 from the padding's first column on.
func (f reflections) factor(from, to, padding int) {
	rest := f.v.down(from, f.v.rows)
	width, reflectAll := panelsOf(rest)
	if to-from > width {
		middle := from + min(half(to-from), mostReflections)
		f.factor(from, middle, padding)
		f.reflect(f.v.across(middle, to), from, middle, true)
		f.factor(middle, to, padding)
		return
	}
	v, panel := f.v.across(from, to), reflectAll(rest.across(from, to))
	for i, target := range []block{f.r.across(from, to).down(0, to), v} {
		target.changeEach(kernel{file: "reflected", defines: graph.Flag("VECTORS", i == 1), reads: []block{panel, v}, ints: []int{from, panel.rows - 1, padding}})
	}
	panel.free()
}

// panelsOf returns how many columns of some rows are factored at once, and the function that makes a panel of reflect.glsl from them.
func panelsOf(rest block) (width int, reflectAll func(v block) (panel block)) {
	switch t := teamFor(rest); {
	case tuned(rest.node) && t.rows <= mostUnrolled:
		t.width = min(t.width, 64/rest.Kind.Bytes()) // so that the members' sums fit in shared memory
		return t.width, t.reflect
	case rest.Shape[0] >= 1<<16 || rest.Graph.Device.Caps.Software: // the passes over a panel cost more than their launches
		return 8, reflectByColumns
	}
	return 32, reflectByColumns
}

func (t team) reflect(v block) (panel block) {
	return v.blank(v.batch(), v.rows+1, v.columns).fill(kernel{
		file: "reflect_tuned", defines: t.defines() + graph.Functions("divide", v.Kind), reads: []block{v}, groups: t.groups(v.batch()),
	})
}

func reflectByColumns(v block) (panel block) {
	panel = v.extract(v.rows+1, v.columns)
	for column := range v.columns {
		old, sums := panel, panel.down(0, panel.rows-1).fold(column+1, column, false)
		panel = old.blank(old.batch(), old.rows, old.columns).fill(kernel{
			file: "reflect", defines: graph.Functions("divide", v.Kind), reads: []block{old, sums}, ints: []int{column},
		})
		old.free()
		sums.free()
	}
	return panel
}

// reflect applies some reflections to x, forward or in reverse. Their product is I - V S⁻¹ Vᵀ, where S is the
// upper triangle of Vᵀ V with ones on its diagonal.
func (f reflections) reflect(x block, from, to int, forward bool) {
	v := f.v.across(from, to).down(from, f.v.rows)
	x = x.down(from, x.rows)
	s, shares := product{a: v, b: v, transposed: true}.computed(), product{a: v, b: x, transposed: true}.computed()
	triangle{block: s, upper: !forward, unit: true}.solve(shares)
	x.subtract(product{a: v, b: shares})
	s.free()
	shares.free()
}

// timesTranspose replaces x with Qᵀ x.
func (f reflections) timesTranspose(x block) {
	for from := 0; from < f.r.rows; from += mostReflections {
		f.reflect(x, from, min(from+mostReflections, f.r.rows), true)
	}
}

// times replaces x with Q x. If x is diagonal, each reflection skips the columns that it leaves alone.
func (f reflections) times(x block, diagonal bool) {
	for from := (f.r.rows - 1) / mostReflections * mostReflections; from >= 0; from -= mostReflections {
		f.reflect(x.across(from*number(diagonal), x.columns), from, min(from+mostReflections, f.r.rows), false)
	}
}
