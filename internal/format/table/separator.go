package table

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// candidate is the head of a file as it reads with one separator.
type candidate struct {
	*form
	doubt, limit error // whether the first row is a header; a limit that the head is past

	first        record // row of data
	cells, used  int    // the commonest number of cells in a row, and of those up to the last that is filled
	rows, ragged int    // the rows of data, and those among them of another number of cells
	texts, stray int    // the cells that are not numbers, and the digits in them
	spaced       bool   // a number has a space in it
	padded       bool   // a whole number has a leading zero
}

// splits reports whether most rows have the same number of cells, and more than one.
func (c *candidate) splits() bool { return c.cells > 1 && 2*c.ragged < c.rows }

// clean reports whether the rows are alike, and hold numbers alone.
func (c *candidate) clean() bool { return c.rows > 0 && c.texts == 0 && c.ragged == 0 }

// named reports whether a header has a cell for each column.
func (c *candidate) named() bool {
	return c.hasHeader() && (len(c.header.cells) == c.cells || c.header.used() == c.used && c.used > 1)
}

func (c *candidate) beats(other *candidate) bool {
	switch {
	case other == nil || c.clean() && other.stray > 0:
		return true
	case other.clean() && c.stray > 0:
		return false
	case c.named() != other.named():
		return c.named()
	}
	return c.stray < other.stray
}

// survey reads the head with a separator.
func (h *head) survey(separator byte, header Header) *candidate {
	rows := h.rows(separator)
	c := &candidate{limit: pastLimit(rows)}
	c.cells, c.used = commonWidths(rows)
	c.findHeader(rows, separator, header)
	for _, row := range rows {
		if row.start < c.start || row.comment {
			continue
		}
		if c.rows++; c.rows == 1 {
			c.first = row
		}
		if row.err != nil || len(row.cells) != c.cells {
			c.ragged++
		}
		for _, cell := range row.cells {
			if readings(cell) == 0 {
				c.texts, c.stray = c.texts+1, c.stray+countDigits(cell)
			} else {
				c.spaced, c.padded = c.spaced || strings.Contains(cell, " "), c.padded || isCode(cell)
			}
		}
	}
	return c
}

// choose returns the reading of the head that makes the most sense of it.
func (h *head) choose(o Options) (*candidate, error) {
	if o.Separator != 0 {
		c := h.survey(o.Separator, o.Header)
		return c, c.limit
	}
	var best *candidate
	var limit error
	for _, separator := range []byte{'\t', ';', '|', ','} {
		c := h.survey(separator, o.Header)
		if limit = cmp.Or(limit, c.limit); (c.splits() || c.rows == 0 && c.named() && c.cells > 1) && c.beats(best) {
			best = c
		}
	}
	one, spaces := h.survey(wholeLine, o.Header), h.survey(blanks, o.Header)
	if limit = cmp.Or(limit, spaces.limit); best == nil && limit != nil {
		return nil, limit
	}
	if o.SpacedThousands || !spaces.splits() {
		spaces = nil
	}
	switch {
	case best != nil && best.named():
		return best, nil
	case one.clean():
		return chooseForNumbers(one, best, spaces, o)
	case best == nil || spaces == nil:
		return cmp.Or(best, spaces, one), nil
	case spaces.stray < best.stray && (spaces.named() || spaces.clean()), spaces.named() && spaces.clean():
		return spaces, nil
	case spaces.stray < best.stray, best.spaced && spaces.clean():
		return nil, twoReadings(spaces, best)
	}
	return best, nil
}

// chooseForNumbers decides for a file in which each line reads as one number, such as 1,5 or 1 200.
// Commas and spaces are the readings in which those marks separate cells, where there are any.
func chooseForNumbers(one, commas, spaces *candidate, o Options) (*candidate, error) {
	titled := one.hasHeader() && !one.header.remark()
	if spaces != nil && spaces.ragged == 0 {
		switch {
		case len(o.Columns) > 0 && matches(spaces.header.cells, strings.TrimSpace(o.Columns[0])) != nil && spaces.named():
			return spaces, nil
		case !titled || !one.header.quoted && strings.ContainsAny(one.header.cells[0], " \t"):
			return nil, twoReadings(spaces, one)
		}
	}
	switch {
	case commas == nil || commas.separator != ',' || titled || one.spaced || o.Decimal == ',' || len(commas.first.cells) == 1:
		return one, nil
	case commas.used == 1:
		return commas, nil
	case commas.ragged > 0 || commas.padded:
		return nil, twoReadings(commas, one)
	}
	return commas, nil
}

// twoReadings returns the error for a file that reads as well with either of two separators.
func twoReadings(a, b *candidate) error {
	other, fix := fmt.Sprintf("%d separated by %s", b.cells, separatorName(b.separator)), ""
	switch {
	case b.separator == wholeLine && a.separator == blanks:
		other, fix = "one number with a space as its thousands mark", ", or that a space is a thousands mark"
	case b.separator == wholeLine:
		other, fix = "one number with a decimal comma", ", or that the decimal mark is a comma"
	case b.spaced:
		other += " with a space as a thousands mark"
	}
	return fault.StateSeparator.For(fault.Argumentf("line %d: %.60q may be %d cells separated by %s, or %s; state the separator%s",
		a.first.first, trim(a.first.text), a.cells, separatorName(a.separator), other, fix))
}

func separatorName(separator byte) string {
	names := map[byte]string{blanks: "spaces", '\t': "tabs", ',': "commas", ';': "semicolons"}
	return cmp.Or(names[separator], fmt.Sprintf("%q", separator))
}

func countDigits(s string) (n int) {
	for i := range len(s) {
		if isDigit(s[i]) {
			n++
		}
	}
	return n
}
