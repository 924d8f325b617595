package table

import (
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
)

// use is what becomes of a column.
type use uint8

const (
	byContent use = iota // not yet known
	unread
	asNumbers
	asLabels
)

// request is what is asked of a file of a known form.
type request struct {
	*form
	to         scalar.Type
	decimal    marks // if it is stated
	stated     []use // for each column
	chosen     []int // the columns of numbers, in their order, if they are stated
	keepLabels bool
}

func newRequest(f *form, to scalar.Type, o Options) (*request, error) {
	r := &request{form: f, to: to, decimal: marksIn(string(o.Decimal)), stated: make([]use, f.columns()), keepLabels: o.KeepLabels}
	if o.Single && len(o.Columns) == 0 {
		r.stated[0], r.chosen = asNumbers, []int{0}
	}
	header := index{cells: f.header.cells}
	for i, name := range slices.Concat(o.Columns, o.LabelColumns) {
		name = strings.TrimSpace(name)
		found := header.matches(name)
		switch {
		case found == nil:
			return nil, f.missing(name)
		case len(found) > 1:
			return nil, f.errorf(f.header.first, found[0], "column %d has the same name; rename one", found[1]+1)
		case r.stated[found[0]] != byContent:
			return nil, fault.Argumentf("the column %q is asked for twice; name it once, as numbers or as labels", name)
		case i < len(o.Columns):
			r.stated[found[0]], r.chosen = asNumbers, append(r.chosen, found[0])
		default:
			r.stated[found[0]] = asLabels
		}
	}
	return r, nil
}

// use returns what becomes of a column, as far as the census shows.
func (r *request) use(column int, c census) use {
	t, name := &c[column], r.header.cells[column]
	switch edge := column == 0 || column == len(c)-1; {
	case r.stated[column] != byContent:
		return r.stated[column]
	case t.empty() && name == "" && (r.hasHeader() || edge && len(c) > 1):
		return unread
	case r.isIndex(column) || r.hasHeader() && t.coded() || t.counts[textCell] > t.numbers():
		return asLabels
	case r.chosen != nil:
		return unread
	}
	return asNumbers
}

// isIndex reports whether a column is the one in which pandas and R write the names of rows.
func (r *request) isIndex(column int) bool {
	name := r.header.cells[0]
	return column == 0 && len(r.header.cells) > 1 && r.hasHeader() && (name == "" || name == "Unnamed: 0")
}

// checkKinds returns an error if a column that goes by its content has both numbers and text.
func (r *request) checkKinds(c census) error {
	for i := range c {
		t := &c[i]
		if t.text.line == 0 || t.number.line == 0 || r.chosen != nil || r.stated[i] != byContent || r.isIndex(i) || r.hasHeader() && t.coded() {
			continue
		}
		if t.counts[textCell] > t.numbers() {
			return fault.NameLabels.For(r.errorf(t.number.line, i, "%.40q is a number, but line %d has the text %.40q; %s", t.number.cell, t.text.line, t.text.cell, r.labelHint()))
		}
		return fault.NameLabels.For(r.errorf(t.text.line, i, "%.40q is not a number, but line %d has %.40q; a missing value is an empty cell, or else %s", t.text.cell, t.number.line, t.number.cell, r.labelHint()))
	}
	return nil
}

func (r *request) labelHint() string {
	if r.hasHeader() {
		return "name the column as labels"
	}
	return "add a header and name the column as labels"
}

// step is what a pass does with the cells of a column.
type step struct {
	use  use
	slot int // among the columns of numbers, or those of labels
	mark marks
}

// plan is what a pass does.
type plan struct {
	*request
	steps           []step
	numbers, labels []int // the columns, by slot
	unkept          []int // the columns of labels that are passed over
	final           bool  // no later cell can change a decimal mark
}

func (r *request) plan(c census, final bool) *plan {
	p := &plan{request: r, steps: make([]step, len(c)), numbers: r.chosen, final: final || r.decimal != 0}
	others := c.decimals()
	for i := range c {
		s := &p.steps[i]
		s.mark, _ = r.mark(&c[i], others)
		switch s.use = r.use(i, c); {
		case s.use == asLabels && r.keepLabels:
			s.slot, p.labels = len(p.labels), append(p.labels, i)
		case s.use == asLabels:
			s.use, p.unkept = unread, append(p.unkept, i)
		case s.use == asNumbers && r.chosen == nil:
			p.numbers = append(p.numbers, i)
		}
	}
	for slot, i := range p.numbers {
		p.steps[i].slot = slot
	}
	return p
}

// preview returns the census of the rows in the first size bytes, and of one row at least.
func (r *request) preview(h *head, size int) census {
	b := newBatch(&plan{request: r, steps: make([]step, len(r.stated))})
	s := scanner{text: h.text, at: r.start, line: r.line, separator: r.separator}
	for (b.rows.count == 0 || s.at < r.start+size) && s.next() && b.add(&s.row) == nil { // the pass reports an error
	}
	return b.census
}
