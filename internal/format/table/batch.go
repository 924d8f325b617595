package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
)

// batch is a chunk of text and what one core makes of it. All its memory serves the next chunk
// too, so a string from the text must be copied to be kept.
type batch struct {
	*plan
	text    []byte
	line    int
	scanner scanner
	digits  []byte // a number in canonical form

	low, end float64 // the range of an integer type

	values   []float64 // row-major; each fits the type
	packed   [][]byte  // each column's labels, with a zero byte after each
	census   census
	rows     rowSpan
	rounded  Rounding
	deferred bool // a number does not fit with a mark that may yet change
	err      error
}

func newBatch(p *plan) *batch {
	b := &batch{plan: p, packed: make([][]byte, len(p.labels)), census: make(census, len(p.steps)), end: math.Ldexp(1, 8*p.to.Bytes)}
	if p.to.Kind == 'i' {
		b.low, b.end = -b.end/2, b.end/2
	}
	return b
}

func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// parse reads the rows of the text, up to the first error.
func (b *batch) parse() {
	b.values, b.rows, b.rounded, b.err = b.values[:0], rowSpan{}, Rounding{}, nil
	clear(b.census)
	for i := range b.packed {
		b.packed[i] = b.packed[i][:0]
	}
	s := &b.scanner
	s.text, s.at, s.line, s.separator = asString(b.text), 0, b.line, b.separator
	next := b.line
	for b.err == nil && s.next() {
		b.rows.addGap(next, s.row.first)
		b.err, next = b.add(&s.row), s.row.last+1
	}
	if b.err == nil {
		b.rows.addGap(next, s.line)
	}
}

// add takes a record.
func (b *batch) add(row *record) error {
	if row.err != nil || row.comment {
		return row.err
	}
	if err := b.checkRow(row); err != nil {
		return err
	}
	b.rows.add(row)
	start := len(b.values)
	b.values = slices.Grow(b.values, len(b.numbers))[:start+len(b.numbers)]
	for i := range b.steps {
		cell, s := row.cells[i], &b.steps[i]
		if s.use == asLabels {
			if !utf8.ValidString(cell) {
				return b.errorf(row.first, i, "%.40q cannot be kept as text; %s", cell, notUTF8)
			}
			b.packed[s.slot] = append(append(b.packed[s.slot], unguardLabel(cell)...), 0)
		}
		f, err := b.cell(cell, row.first, i)
		if err != nil {
			return err
		}
		if s.use == asNumbers {
			b.values[start+s.slot] = f
		}
	}
	return nil
}

// cell counts a cell and, in a column of numbers, returns its value.
func (b *batch) cell(cell string, line, column int) (float64, error) {
	var p plain
	if !p.scan(cell) {
		return b.otherCell(trim(cell), line, column)
	}
	s, k, reads := &b.steps[column], numberCell, p.written
	if p.written == 0 || p.doubtful {
		if reads = either; p.count == len(cell) {
			k = kindOfDigits(cell, p.digits)
		}
	}
	b.census[column].addNumber(k, cell, line, p.written, reads)
	switch {
	case s.use != asNumbers:
		return 0, nil
	case p.written == 0 || p.written == point && s.mark == point:
		return b.number(&p, cell, cell, line, column)
	case p.written == s.mark:
		b.digits = append(b.digits[:0], cell...)
		b.digits[strings.IndexByte(cell, ',')] = '.'
		return b.number(&p, asString(b.digits), cell, line, column)
	}
	return b.markedNumber(cell, reads, line, column)
}

// otherCell is cell for one that is not plain.
func (b *batch) otherCell(cell string, line, column int) (float64, error) {
	t, wanted := &b.census[column], b.steps[column].use == asNumbers
	if meaning, ok := word(cell); ok {
		if cell != "" {
			t.counts[wordCell]++
		}
		if !wanted {
			return 0, nil
		}
		f, _ := strconv.ParseFloat(meaning, 64) // every word is a float
		if b.to.Kind != 'f' {
			return 0, b.misfit(f, cell, line, column)
		}
		return f, nil
	}
	if reads := readings(cell); reads != 0 {
		if t.addNumber(numberCell, cell, line, marksIn(cell), reads); !wanted {
			return 0, nil
		}
		return b.markedNumber(cell, reads, line, column)
	}
	amount := isAmount(cell)
	if amount {
		t.addNumber(amountCell, cell, line, 0, 0)
	} else {
		t.counts[textCell]++
		t.text.offer(cell, line)
	}
	switch {
	case wanted && b.stated[column] == asNumbers:
		return 0, b.errorf(line, column, "%.40q is not a number; a missing value is an empty cell", cell)
	case wanted && amount:
		return 0, fault.NameLabels.For(b.errorf(line, column, "%.40q is not a number; save the column without signs of currency or per cent, or %s", cell, b.labelHint()))
	}
	return 0, nil // the census shows whether the column is labels after all
}

// markedNumber returns the value of a number that reads with the given marks.
func (b *batch) markedNumber(cell string, reads marks, line, column int) (float64, error) {
	m := b.steps[column].mark
	if reads&m == 0 {
		if b.final {
			return 0, b.errorf(line, column, "%.40q is not a number with the decimal mark %q", cell, m.byte())
		}
		m = reads
	}
	b.digits, _ = appendCanonical(b.digits[:0], cell, m)
	var p plain
	p.scan(asString(b.digits))
	return b.number(&p, asString(b.digits), cell, line, column)
}

// number returns the value of p, rounded to the type. Canonical is p as strconv reads it.
func (b *batch) number(p *plain, canonical, cell string, line, column int) (float64, error) {
	f, ok := p.value()
	if !ok {
		f, _ = strconv.ParseFloat(canonical, 64) // an overflow gives an infinity
	}
	b.census[column].sum += f
	stored := f
	switch b.to {
	case scalar.Float64:
	case scalar.Float32:
		stored = nearestFloat32(f, canonical)
	case scalar.Float16:
		stored = b.to.Round(f)
	default:
		if f < b.low || f >= b.end || f != math.Trunc(f) {
			stored = math.Inf(1)
		}
	}
	if math.IsInf(stored, 0) {
		return 0, b.misfit(f, cell, line, column)
	}
	if b.rounded.Line == 0 && (stored != f || p.count > 15) && shows(b.to, p, canonical, f, stored) {
		b.rounded = Rounding{line, column + 1, b.name(column), cell, string(b.to.Append(nil, stored))}
	}
	return stored, nil
}

// misfit returns the error for a value that the type does not hold, or puts it off.
func (b *batch) misfit(f float64, cell string, line, column int) error {
	switch {
	case math.IsNaN(f):
		return b.errorf(line, column, "the value is missing, and %v has no NaN; use a float type", b.to)
	case !b.final && marksIn(cell) != 0 && readings(cell) == either:
		b.deferred = true
		return nil
	}
	return b.errorf(line, column, "%.40s does not fit %v", cell, b.to)
}
