package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// form is how a table lies in its file.
type form struct {
	separator   byte
	header      record // at line 0, with empty cells, in a file that has none
	start, line int    // the offset and the line at which the rows start
	width       int    // the cells in the first row
}

func (f *form) hasHeader() bool { return f.header.first > 0 }

// columns leaves out the empty cells at the end of a header that the first row does not reach.
func (f *form) columns() int { return min(len(f.header.cells), max(f.width, f.header.used())) }

// errorf returns an error about a cell.
func (f *form) errorf(line, column int, format string, args ...any) error {
	place := fmt.Sprintf("line %d, column %d", line, column+1)
	if name := f.header.cells[column]; name != "" {
		place += fmt.Sprintf(" (%.40q)", name)
	}
	return fault.Argumentf("%s: %s", place, fmt.Sprintf(format, args...))
}

// below returns the form of the rows that follow a header.
func below(header record, separator byte, rows []record) *form {
	f := &form{separator: separator, header: header, start: header.end, line: header.last + 1, width: len(header.cells)}
	if i := slices.IndexFunc(rows, func(r record) bool { return r.first > header.last && !r.comment }); i >= 0 {
		f.width = len(rows[i].cells)
	}
	return f
}

// form finds the table that o asks for. A name that is asked for is the best guide to the header.
func (h *head) form(o Options) (*form, error) {
	if strings.TrimSpace(h.text[h.start:]) == "" {
		return nil, fault.Argumentf("the file is empty")
	}
	if o.Separator == blanks && o.SpacedThousands {
		return nil, fault.Argumentf("a space is stated to be both the separator and a thousands mark; state one")
	}
	o.Separator = cmp.Or(o.Separator, h.separator)
	if len(o.Columns) == 0 {
		return h.unnamedForm(o)
	}
	name := strings.TrimSpace(o.Columns[0])
	if o.Header == NoHeader {
		return nil, fault.NameColumn.For(fault.Argumentf("no column is named %q in a file that is stated to have no header", name))
	}
	named, hasNumbers := h.namedForm(name, o.Separator)
	if hasNumbers {
		return named, nil
	}
	c, err := h.choose(o)
	switch {
	case err == nil && matches(c.header.cells, name) != nil:
		return c.form, nil
	case named != nil:
		return named, nil
	case err != nil:
		return nil, err
	}
	return nil, c.missing(name)
}

func (h *head) unnamedForm(o Options) (*form, error) {
	c, err := h.choose(o)
	if err != nil {
		return nil, err
	}
	if columns := max(c.used, c.header.used()); o.Single && columns > 1 {
		return nil, fault.Argumentf("the file has %d columns separated by %s, so one must be named, or all read as a matrix with Columns%s",
			columns, separatorName(c.separator), c.listNames(""))
	}
	if o.Single && (!c.hasHeader() || c.header.remark()) {
		c.header.cells = c.header.cells[:1] // a separator at the end of each row makes no column
	}
	return c.form, c.doubt
}

// namedForm returns the form in which a header has the name, if any, and whether a number is below it.
func (h *head) namedForm(name string, stated byte) (best *form, bestHasNumbers bool) {
	// A semicolon is first so that it wins a file of one column, where a comma is part of a number.
	separators := []byte{';', ',', '\t', '|'}
	if stated != 0 {
		separators = []byte{stated}
	}
	for _, separator := range separators {
		rows := h.rows(separator)
		header, hasNumbers := findNamed(rows[:min(len(rows), maxPreamble)], name, separator)
		if header != nil && (best == nil || hasNumbers && !bestHasNumbers ||
			hasNumbers == bestHasNumbers && len(header.cells) > len(best.header.cells)) {
			best, bestHasNumbers = below(*header, separator, rows), hasNumbers
		}
	}
	return best, bestHasNumbers
}

// findNamed takes for the header the last row that has the name before a number appears below it,
// since a title may have the name too. It also reports whether such a number appears.
func findNamed(rows []record, name string, separator byte) (header *record, hasNumbers bool) {
	column := 0
	for _, row := range rows {
		if row.err != nil || row.comment && separator == blanks {
			continue
		}
		if header != nil && column < len(row.cells) && isNumber(row.cells[column]) {
			return header, true
		}
		// A row of data may have the name as a label; the cell under the header is then empty.
		if header != nil && header.used() > 1 && len(row.cells) == len(header.cells) && row.cells[column] == "" {
			continue
		}
		if found := matches(row.cells, name); len(found) > 0 {
			header, column = &row, found[0]
		}
	}
	return header, false
}

// pastLimit returns the first error of rows that is about a limit.
func pastLimit(rows []record) error {
	for _, row := range rows {
		if errors.Is(row.err, fault.ErrUnsupported) {
			return row.err
		}
	}
	return nil
}
