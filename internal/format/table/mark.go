package table

import "github.com/texel/texel/internal/fault"

// mark returns the decimal mark of a column, and whether the file settles it. Only a number such
// as 1,234 or 1.234 reads with both. The rest of its column settles it, or else the marks that
// other columns use for decimals and the separator do.
func (r *request) mark(t *tally, others marks) (m marks, settled bool) {
	usual := point
	if r.separator == ';' && len(r.header.cells) > 1 {
		usual = comma
	}
	switch {
	case r.decimal != 0:
		return r.decimal, true
	case t.marked[comma].line > 0:
		return comma, true
	case t.marked[point].line > 0:
		return point, true
	case t.marked[either].line == 0 || t.written == usual && others != either^usual:
		return usual, true
	case (others == point || others == comma) && (others == usual || t.written == others || r.separator != ','):
		return others, true
	}
	return usual, false
}

// checkMarks returns an error if a column of numbers has two decimal marks, or may have either.
func (r *request) checkMarks(c census) error {
	others := c.decimals()
	for i := range c {
		t := &c[i]
		if r.decimal != 0 || r.use(i, c) != asNumbers {
			continue
		}
		if p, c := t.marked[point], t.marked[comma]; p.line > 0 && c.line > 0 {
			return r.errorf(max(p.line, c.line), i, "%.40q on line %d needs a decimal point, but %.40q on line %d a decimal comma", p.cell, p.line, c.cell, c.line)
		}
		if _, settled := r.mark(t, others); !settled {
			doubt := t.marked[either]
			with, _ := appendCanonical(nil, doubt.cell, point)
			without, _ := appendCanonical(nil, doubt.cell, comma)
			return fault.StateDecimalMark.For(r.errorf(doubt.line, i, "%q may be %s or %s; state the decimal mark, or save the file without thousands separators", doubt.cell, with, without))
		}
	}
	return nil
}
