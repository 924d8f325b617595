package march

import (
	"fmt"
	"strings"
)

// writer writes the function that walks down a strip. Every value has a variable of its own, so that
// no driver keeps any in memory.
type writer struct {
	*flow
	strings.Builder
	turn      int
	declared  map[string]bool
	exchanges int // through shared memory, which take turns with the two halves of the board
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.Builder, format+"\n", args...) }

// once declares a variable, unless it is declared already, and returns its name.
func (w *writer) once(kind, name, format string, args ...any) string {
	if !w.declared[name] {
		w.declared[name] = true
		w.line("    %s %s = %s;", kind, name, fmt.Sprintf(format, args...))
	}
	return name
}

// value names a row of some age in the present turn. One from before the loop's body is carried.
func (w *writer) value(v *version, p place, age int) string {
	kind, n := 't', w.turn-age+v.needed[p].first
	if n < 0 {
		kind, n = 'c', age-w.turn
	}
	return fmt.Sprintf("%c%d_%s_%s_%d", kind, v.number, signed(p[X]), signed(p[Across]), n)
}

// eachCarried visits what lasts from one run of the body to the next, the oldest rows first.
func (f *flow) eachCarried(visit func(v *version, p place, age int)) {
	for _, v := range f.versions {
		for _, p := range v.places() {
			for age := v.needed[p].last; age > v.needed[p].first; age-- {
				visit(v, p, age)
			}
		}
	}
}

func (w *writer) function(name string) {
	w.declared = map[string]bool{}
	w.line("void %s(ivec2 corner, int top, int bottom, int start, int shift, bool stores) {", name)
	for _, v := range w.versions {
		for _, p := range v.places() {
			w.coordinate(X, p[X]-modulo(p[X], v.Lanes))
			w.coordinate(X, p[X])
			w.coordinate(Across, p[Across])
		}
	}
	w.eachCarried(func(v *version, p place, age int) { w.line("    %s %s = %s;", v.Type, w.value(v, p, age), v.Zero) })
	w.line("    for (int turn = start; turn < bottom + %d; turn += %d) {", w.lag, w.Unroll)
	for w.turn = 0; w.turn < w.Unroll; w.turn++ {
		for _, v := range w.fetched {
			w.fetch(v)
		}
	}
	for w.turn = 0; w.turn < w.Unroll; w.turn++ {
		w.borrow(w.fetched)
		for _, st := range w.stages {
			w.compute(st)
			w.borrow(st.out)
		}
		w.store()
	}
	w.eachCarried(func(v *version, p place, age int) {
		w.turn = w.Unroll
		next := w.value(v, p, age)
		w.turn = 0
		w.line("    %s = %s;", w.value(v, p, age), next)
	})
	if w.exchanges%2 == 1 {
		w.line("    barrier();")
	}
	w.line("    }\n}")
}

// placed returns the code of the coordinate in the image for one that may lie past its ends.
func (w *writer) placed(axis int, code string) string {
	if !w.edge {
		return code
	}
	return fmt.Sprintf("txl_place_%s(%s, txl_sides.%c)", w.rule(axis), code, w.letter(axis))
}

func (w *writer) rule(axis int) string {
	return map[bool]string{false: "clamp", true: "wrap"}[w.Cyclic[axis]]
}

func (w *writer) coordinate(axis, offset int) {
	if axis == X || w.Volume {
		w.once("int", coordinateName(axis, offset), "%s", w.placed(axis, fmt.Sprintf("corner.%c + %d", w.letter(axis), offset)))
	}
}

// row returns the code of the row among those of all slices, given that of the coordinate Along.
func (w *writer) row(along, across string) string {
	if w.Volume {
		return fmt.Sprintf("%s * txl_sides.y + %s", along, across)
	}
	return along
}

func (w *writer) fetch(v *version) {
	along := w.once("int", fmt.Sprint("fetched", w.turn), "%s", w.placed(Along, fmt.Sprint("turn + ", w.turn)))
	for _, p := range v.places() {
		if _, _, distance := w.lender(p); distance != 0 {
			continue
		}
		row, lane := w.row(along, coordinateName(Across, p[Across])), modulo(p[X], v.Lanes)
		if v.Lanes == 1 || w.edge && !w.aligned(X, v.Lanes) {
			w.line("    %s %s = txl_whole%d(%s, %s);", v.Type, w.value(v, p, 0), v.Image, coordinateName(X, p[X]), row)
			continue
		}
		first := place{p[X] - lane, p[Across]}
		texel := w.once(fmt.Sprint("txl_Texel", v.Image), fmt.Sprintf("texel%d_%s_%s_%d", v.number, signed(first[X]), signed(first[Across]), w.turn),
			"txl_holding%d(%s, %s)", v.Image, coordinateName(X, first[X]), row)
		w.line("    %s %s = txl_pick%d(%s, %d);", v.Type, w.value(v, p, 0), v.Image, texel, lane)
	}
}

func (w *writer) compute(st *stage) {
	offset, code := w.turn-st.lag, "turn + shift + %d"
	if w.edge {
		code = fmt.Sprintf("txl_step_%s(txl_origin, turn + %%d, txl_whole.%c)", w.rule(Along), w.letter(Along))
	}
	row := w.once("int", "row"+signed(offset), code, offset)
	for _, p := range st.places {
		spot := fmt.Sprintf("ivec2(%s, %s)", coordinateName(X, p[X]), row)
		if w.Volume {
			spot = fmt.Sprintf("ivec3(%s, %s, %s)", coordinateName(X, p[X]), coordinateName(Across, p[Across]), row)
		}
		read, kept := w.inputs(st, p, w.value, row)
		w.line("    txl_run%d((txl_pass + %d) * %d + %d, %s);", st.Kernel, st.step, st.Scale, st.First, strings.Join(append([]string{spot}, read...), ", "))
		for i, v := range st.out {
			if v == nil {
				continue
			}
			result := fmt.Sprintf("txl_result%d()", st.Uses[i].Image)
			if kept != nil {
				result, kept = fmt.Sprintf("txl_inRegion%d(%s) ? %s : %s", st.Kernel, spot, result, kept[0]), kept[1:]
			}
			if _, needed := v.needed[p]; needed {
				w.line("    %s %s = %s;", v.Type, w.value(v, p, 0), result)
			}
		}
	}
}

// borrow gets the cells beside the block from other invocations. Those Across come second, and bring the corners.
func (w *writer) borrow(versions []*version) {
	for _, along := range []int{X, Across} {
		var takes []string
		slot := 0
		w.eachLoan(versions, func(v *version, p, source place, axis, distance int) {
			age := v.needed[p].first
			switch target, lent := v.Type+" "+w.value(v, p, age), w.value(v, source, age); {
			case axis != along:
			case w.Exchange[axis] == Shuffle:
				w.line("    %s = txl_%s%d(%s, %du);", target, map[bool]string{true: "left", false: "right"}[distance < 0], v.Image, lent, max(distance, -distance))
			default:
				at := fmt.Sprintf("%d + %d * txl_half", slot, w.exchanges%2)
				w.line("    txl_post%d(%s, %s);", v.Image, at, lent)
				takes = append(takes, fmt.Sprintf("    %s = txl_take%d(%s, %d);", target, v.Image, at, distance*[]int{1, w.Group[X]}[axis]))
				slot += v.Words
			}
		})
		if takes != nil {
			w.line("    memoryBarrierShared(); barrier();\n%s", strings.Join(takes, "\n"))
			w.exchanges++
		}
	}
}

func (w *writer) store() {
	for i, v := range w.results {
		if v == w.fetched[i] {
			continue
		}
		along, image := fmt.Sprintf("(turn + %d)", w.turn-v.lag), w.Fields[i].Image
		w.line("    if (stores && %s >= top && %[1]s < bottom) {", along)
		value := func(p place) string { return w.value(v, p, 0) }
		if w.Burst > 0 {
			stash := func(p place, row string) string {
				return fmt.Sprintf("txl_stash%d[((%s & %d) * %d + %d) * %d + txl_member]", image, row, w.Burst-1, w.Block[X], p[X], w.Members())
			}
			for x := range w.Block[X] {
				w.line("        %s = %s;", stash(place{x}, along), value(place{x}))
			}
			w.line("        if ((%s & %d) == %[2]d || %[1]s == bottom - 1) for (int row = max(top, %[1]s & ~%[2]d); row <= %[1]s; row++) {", along, w.Burst-1)
			along, value = "row", func(p place) string { return stash(p, "row") }
		}
		for y := range w.Block[Across] {
			for x := 0; x < w.Block[X]; x += v.Lanes {
				column, across, guard := fmt.Sprint("corner.x + ", x), fmt.Sprint("corner.y + ", y), ""
				if w.edge {
					guard = fmt.Sprintf("if (%s < txl_high.x && %s < txl_high.y) ", column, across)
				}
				cells := make([]string, v.Lanes)
				for lane := range cells {
					cells[lane] = value(place{x + lane, y})
				}
				w.line("        %stxl_put%d(%s, %s, %s);", guard, image, column, w.row(along, across), strings.Join(cells, ", "))
			}
		}
		w.line("    %s", strings.Repeat("}", 1+min(w.Burst, 1)))
	}
}
