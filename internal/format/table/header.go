package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// isData reports whether a row has a number, or is only numbers with any separator, as 0 101.5 is.
func isData(r record) bool {
	if r.err != nil || r.remark() {
		return false
	}
	if r.used() == 0 || slices.ContainsFunc(r.cells, isNumber) {
		return true
	}
	for field := range strings.FieldsFuncSeq(r.text, func(c rune) bool { return strings.ContainsRune(" \t;,|", c) }) {
		if !isNumber(field) {
			return false
		}
	}
	return true
}

// commonWidths returns the commonest number of cells in the rows of data, and that of the cells up
// to the last that is filled. Where no row has a number, all rows count.
func commonWidths(rows []record) (cells, used int) {
	hasData := slices.ContainsFunc(rows, isData)
	cellCounts, usedCounts := map[int]int{}, map[int]int{}
	count := func(counts map[int]int, best, n int) int {
		if counts[n]++; counts[n] > counts[best] || counts[n] == counts[best] && n > best {
			return n
		}
		return best
	}
	for _, row := range rows {
		if isData(row) || !hasData && !row.remark() {
			cells, used = count(cellCounts, cells, len(row.cells)), count(usedCounts, used, row.used())
		}
	}
	return cells, used
}

// findHeader sets c's form without a name to look for.
func (c *candidate) findHeader(rows []record, separator byte, stated Header) {
	top := c.firstData(rows)
	if stated != NoHeader {
		if header := c.fullestRow(rows[:min(top, maxPreamble)]); header != nil {
			c.form = below(*header, separator, rows)
			return
		}
	}
	// Titles are skipped, but not a row that may be damaged data.
	top = min(top, indexOrEnd(rows, func(r record) bool { return isData(r) || stated == NoHeader && !r.remark() }))
	if top > 0 && rows[top-1].err != nil && !rows[top-1].remark() || top == len(rows) {
		top = indexOrEnd(rows, func(r record) bool { return !r.remark() })
	}
	if top == len(rows) {
		c.form = &form{separator: separator, header: record{cells: []string{""}}, line: 1, width: 1}
		return
	}
	first := rows[top]
	if stated != NoHeader && top > 0 {
		if header, ok := commentHeader(rows[top-1], separator, &first); ok {
			c.form = below(header, separator, rows)
			return
		}
	}
	if first.err == nil && (stated == WithHeader || stated == FindHeader && numbersColumns(first)) {
		c.form = below(first, separator, rows)
		return
	}
	width := max(1, len(first.cells))
	c.form = &form{separator, record{cells: make([]string, width)}, first.start, first.first, width}
	if stated == FindHeader && top+1 < len(rows) && mayBeHeader(first, rows[top+1]) {
		c.doubt = fault.StateHeader.For(fault.Argumentf("line %d: %.60q may be a header with numbers for names, or a row of data; state whether the file has a header", first.first, trim(first.text)))
	}
}

func indexOrEnd(rows []record, match func(record) bool) int {
	if i := slices.IndexFunc(rows, match); i >= 0 {
		return i
	}
	return len(rows)
}

// firstData returns the index of the first full row of data, or of the rows just above it whose
// numbers are missing. Narrower rows with numbers may be notes above the header.
func (c *candidate) firstData(rows []record) int {
	top := indexOrEnd(rows, func(r record) bool { return isData(r) && r.used() >= c.used })
	if top == len(rows) {
		return top
	}
	for full := rows[top]; top > 0; top-- {
		above := rows[top-1]
		if above.err != nil || above.remark() || above.last+1 != rows[top].first || len(above.cells) != len(full.cells) || full.used() == 0 {
			break
		}
		for i, cell := range above.cells {
			if cell != "" && (isNumber(full.cells[i]) || full.cells[i] == "") {
				return top
			}
		}
	}
	return top
}

// fullestRow returns the row of text with the most names, unless that is a title. Of equal rows
// the first wins, so that a row of units is refused, unless a blank line parts it from the next.
func (c *candidate) fullestRow(rows []record) (best *record) {
	most, adjacent := 0, false
	for i, row := range rows {
		if row.err != nil || row.remark() || isData(row) {
			adjacent = false
			continue
		}
		filled := 0
		for _, cell := range row.cells {
			filled += min(1, len(cell))
		}
		if filled > most || filled == most && adjacent && row.first > rows[i-1].last+1 {
			best, most = &rows[i], filled
		}
		adjacent = filled == most
	}
	if best == nil || best.used() < c.used && (most == 1 || 2*len(best.cells) < c.used) {
		return nil
	}
	return best
}

// commentHeader returns the names in a comment, as numpy.savetxt writes its header, if there is one
// for each cell of the row below. Spaces may separate them, whatever separates the numbers.
func commentHeader(comment record, separator byte, row *record) (record, bool) {
	if !comment.remark() {
		return record{}, false
	}
	for _, separator := range []byte{separator, blanks} {
		s := scanner{text: trim(comment.text)[1:], separator: separator}
		if separator != wholeLine && s.next() && s.row.err == nil && len(s.row.cells) == len(row.cells) {
			comment.cells, comment.quoted, comment.err = s.row.cells, true, nil
			return comment, true
		}
	}
	return record{}, false
}

// numbersColumns reports whether a row is ,0,1,2, as pandas heads an index and unnamed columns.
func numbersColumns(r record) bool {
	for i, cell := range r.cells[1:] {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(r.cells) > 1 && r.cells[0] == ""
}

// mayBeHeader reports whether a first row with numbers has text above a number, or is a word
// beside years or beside numbers that rise as those below do not.
func mayBeHeader(first, second record) bool {
	if len(first.cells) != len(second.cells) {
		return false
	}
	word := false
	for i, cell := range first.cells {
		if readings(cell) == 0 && isNumber(second.cells[i]) {
			return true
		}
		word = word || i == 0 && cell == "" || readings(cell) == 0 && !isDigit(cell[0])
	}
	names := numbersIn(first)
	years := len(names) > 0 && !slices.ContainsFunc(names, func(n float64) bool { return n < 1900 || n > 2100 || n != float64(int(n)) })
	return word && (years || len(names) > 2 && slices.IsSorted(names) && names[0] < names[1] && !slices.IsSorted(numbersIn(second)))
}

func numbersIn(r record) (numbers []float64) {
	for _, cell := range r.cells {
		if n, err := strconv.ParseFloat(cell, 64); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
