package csvcolumn

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// rows calls visit with each row of data. It refuses rows in which t's column is in doubt.
func (t *table) rows(visit func(record) error) error {
	previous, width := t.header.last, 0
	for row, err := range records(t.text, t.separator) {
		if row.first <= t.header.first {
			continue
		}
		if err != nil {
			return err
		}
		if row.comment() {
			previous += row.last - row.first + 1
			continue
		}
		if len(t.header.cells) == 1 && width > 0 && row.first > previous+1 {
			return t.errorf(previous+1, `in a file of one column, a blank line may be a missing value or a gap; write "" or NaN there, or delete it`)
		}
		if width == 0 {
			width = len(row.cells)
		}
		// Rows may all have more or fewer empty cells at their end than the header has.
		n, columns := len(row.cells), len(t.header.cells)
		if n != columns && (n != width || n < t.header.used() || row.used() > columns) {
			hint := ""
			if n > columns && t.separator == ',' {
				hint = "; a cell that contains a comma must be in quotes"
			}
			return t.errorf(row.first, "the row that starts with %.40q ends at column %d, but the header at %d%s", row.label(), n, columns, hint)
		}
		if err := visit(row); err != nil {
			return err
		}
		previous = row.last
	}
	if width == 0 {
		return t.errorf(t.header.first, "there are no rows below the header")
	}
	return nil
}

// Labels that mark a row as a summary of others: anywhere, and in the last row alone.
var (
	totalLabel = regexp.MustCompile(`^(?i)(grand |sub-?)?totals?:?$`)
	lastLabel  = regexp.MustCompile(`^(?i)((grand )?total\w*\b.*|(sum|summe|gesamt\w*|somme|suma|totaal|average|mean|итого|合計|合计):?)$`)
)

// summary watches a column for rows that sum up others, which would pass for data.
type summary struct {
	rows, unlabelled int
	sum              float64 // of the rows before the last
	last             float64
	line             int
	label            string
	lastUnlabelled   bool
}

// add takes the next row, whose value is given in canonical form.
func (s *summary) add(t *table, row record, number string) error {
	if !math.IsNaN(s.last) {
		s.sum += s.last
	}
	s.last, _ = strconv.ParseFloat(number, 64) // the conversion to an element reports an overflow
	s.rows, s.line, s.label, s.lastUnlabelled = s.rows+1, row.first, row.label(), t.column > 0 && row.cells[0] == ""
	if s.lastUnlabelled {
		s.unlabelled++
	}
	if s.label != "" && !isDigit(s.label[0]) && totalLabel.MatchString(s.label) {
		return s.labelled(t)
	}
	return nil
}

func (s *summary) labelled(t *table) error {
	return t.errorf(s.line, "the row labelled %.40q looks like a summary, not data; delete it or change its label", s.label)
}

// end checks the last row.
func (s *summary) end(t *table) error {
	if lastLabel.MatchString(s.label) {
		return s.labelled(t)
	}
	if s.rows > 2 && s.lastUnlabelled && s.unlabelled == 1 && s.last != 0 && math.Abs(s.last-s.sum) < 1e-6*math.Abs(s.last) {
		return t.errorf(s.line, "the last row has no label and holds the sum of the others; delete it or give it a label")
	}
	return nil
}

// decimalMark returns the mark of t's column. Only a number such as 1,234 or 1.234 can be read
// with both. The rest of its column settles it, or else the other columns and the separator do.
func (t *table) decimalMark() (marks, error) {
	type example struct {
		cell string
		line int
	}
	var examples [either + 1]example // the first cell that can be read with just these marks
	err := t.rows(func(row record) error {
		if cell := row.cells[t.column]; strings.ContainsAny(cell, ".,") {
			if m := readings(cell); examples[m].line == 0 {
				examples[m] = example{cell, row.first}
			}
		}
		return nil
	})
	p, c, doubt := examples[point], examples[comma], examples[either]
	switch {
	case err != nil:
		return 0, err
	case p.line > 0 && c.line > 0:
		return 0, t.errorf(max(p.line, c.line), "%.40q on line %d needs a decimal point, but %.40q on line %d a decimal comma", p.cell, p.line, c.cell, c.line)
	case c.line > 0:
		return comma, nil
	case p.line > 0 || doubt.line == 0:
		return point, nil
	}

	var written, others marks // the marks in this column, and those that others use for decimals
	err = t.rows(func(row record) error {
		for i, cell := range row.cells {
			for _, m := range []marks{point, comma} {
				if !strings.ContainsRune(cell, m.rune()) {
					continue
				} else if i == t.column {
					written |= m
				} else if others&m == 0 && readings(cell) == m {
					others |= m
				}
			}
		}
		return nil
	})
	usual := point
	if t.separator == ';' && len(t.header.cells) > 1 {
		usual = comma
	}
	switch {
	case err != nil || written == usual && others != either^usual:
		return usual, err
	case (others == point || others == comma) && (others == usual || written == others || t.separator != ','):
		return others, nil
	}
	with, _ := canonical(doubt.cell, point)
	without, _ := canonical(doubt.cell, comma)
	return 0, t.errorf(doubt.line, "%q may be %s or %s; state the decimal mark, or save the file without thousands separators",
		doubt.cell, strings.TrimSuffix(with, "."), strings.TrimSuffix(without, "."))
}
