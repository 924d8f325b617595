package csvcolumn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/texel/texel/internal/fault"
)

// maxPreamble is how many rows down the header may be.
const maxPreamble = 1000

// sepLine is the first line with which a file tells Excel its separator.
var sepLine = regexp.MustCompile(`^(?i)"?sep=([\t -!#-/:-@\[-~])"?[,;\t ]*(?:\n|$)`)

// table is one column of a file.
type table struct {
	text      []byte
	separator rune
	header    record // at line 0 in a file of bare numbers
	column    int
}

// errorf returns an error about t's column at a line.
func (t *table) errorf(line int, format string, args ...any) error {
	place := fmt.Sprintf("line %d, column %d", line, t.column+1)
	if name := t.header.cells[t.column]; name != "" {
		place += fmt.Sprintf(" (%.40q)", name)
	}
	return fault.Argumentf("%s: %s", place, fmt.Sprintf(format, args...))
}

// find returns the column with a name or, if that is empty, the only one.
func find(text []byte, name string) (*table, error) {
	// A semicolon is first so that it wins a file of one column, where a comma is part of a number.
	separators := []rune{';', ',', '\t', '|'}
	if m := sepLine.FindSubmatch(text); m != nil {
		separators, text = []rune{rune(m[1][0])}, append([]byte{'\n'}, text[len(m[0]):]...)
	}
	if name = strings.TrimSpace(name); name == "" {
		return findOnly(text, separators)
	}
	var best *table
	var bestHasNumbers bool
	for _, separator := range separators {
		t, hasNumbers := findNamed(text, separator, name)
		if t != nil && (best == nil || hasNumbers && !bestHasNumbers ||
			hasNumbers == bestHasNumbers && len(t.header.cells) > len(best.header.cells)) {
			best, bestHasNumbers = t, hasNumbers
		}
	}
	if best == nil {
		return nil, missing(text, separators, fmt.Sprintf("no column is named %q", name), name)
	}
	if found := matches(best.header.cells, name); len(found) > 1 {
		return nil, best.errorf(best.header.first, "column %d has the same name; rename one", found[1]+1)
	}
	return best, nil
}

// findNamed takes for the header the last row that has the name before a number appears below it,
// since a title may have the name too. It also reports whether such a number appears.
func findNamed(text []byte, separator rune, name string) (t *table, hasNumbers bool) {
	seen := 0
	for row, err := range records(text, separator) {
		if seen++; seen > maxPreamble {
			break
		}
		if err != nil {
			continue
		}
		if t != nil && t.column < len(row.cells) && isNumber(row.cells[t.column]) {
			return t, true
		}
		// A row of data may have the name as a label; the cell under the header is then empty.
		data := t != nil && t.header.used() > 1 && len(row.cells) == len(t.header.cells) && row.cells[t.column] == ""
		if found := matches(row.cells, name); len(found) > 0 && !data {
			row.cells = slices.Clone(row.cells)
			t = &table{text, separator, row, found[0]}
		}
	}
	return t, false
}

// findOnly takes the first row for the header, unless it is a number.
func findOnly(text []byte, separators []rune) (*table, error) {
	var t *table
	for _, separator := range separators {
		for row, err := range records(text, separator) {
			if err != nil || row.comment() {
				continue
			}
			if row.used() > 1 {
				return nil, missing(text, separators, "the file has several columns, so one must be named", "")
			}
			if readings(row.cells[0]) != 0 {
				row = record{cells: []string{""}}
			}
			if t == nil || row.first < t.header.first || row.first == t.header.first && len(row.cells) > len(t.header.cells) {
				t = &table{text: text, separator: separator, header: row}
			}
			break
		}
	}
	if t == nil {
		return nil, missing(text, separators, "no column has numbers", "")
	}
	return t, nil
}

// matches returns the cells that have the name. The closest kind of match hides the others.
func matches(cells []string, name string) []int {
	guarded := guard(name)
	spellings := []string{loose(name), loose(guarded)}
	for _, match := range []func(string) bool{
		func(cell string) bool { return cell == guarded },
		func(cell string) bool { return cell == name },
		func(cell string) bool { return slices.Contains(spellings, loose(cell)) },
		func(cell string) bool { return loose(strings.TrimPrefix(cell, "#")) == spellings[0] }, // as numpy.savetxt writes
	} {
		var found []int
		for i, cell := range cells {
			if match(cell) {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// loose gives one spelling to names that differ in letter case, spacing or the encoding of accents.
func loose(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

// missing returns an error that states a problem and lists the names in the likeliest header:
// the widest row above the first number.
func missing(text []byte, separators []rune, problem, name string) error {
	var header record
	empty := true
	for _, separator := range separators {
		seen := 0
		for row, err := range records(text, separator) {
			if seen, empty = seen+1, false; seen > maxPreamble || slices.ContainsFunc(row.cells, isNumber) {
				break
			}
			if err == nil && row.used() > header.used() {
				header = record{cells: slices.Clone(row.cells[:row.used()]), first: row.first}
			}
		}
	}
	switch {
	case empty:
		return fault.Argumentf("the file is empty")
	case header.cells == nil:
		return fault.Argumentf("%s, and the file has no header; add a line of names above the numbers", problem)
	}
	names := header.cells[:min(len(header.cells), 40)]
	list, hint := fmt.Sprintf("%.40q", names), fault.Suggest(name, names)
	if len(names) < len(header.cells) {
		list += fmt.Sprintf(" and %d more", len(header.cells)-len(names))
	}
	if strings.ContainsRune(list, '\uFFFD') {
		hint = "; the file is not UTF-8, so save it as that"
	}
	return fault.Argumentf("%s; line %d has %s%s", problem, header.first, list, hint)
}
