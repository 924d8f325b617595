package csvcolumn

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/texel/texel/internal/fault"
)

// record is one row of a file.
type record struct {
	cells       []string // without the spaces around them; the next record reuses the slice
	first, last int      // lines
	quoted      bool     // whether it has a quotation mark
}

// blank reports whether r holds nothing. A quoted empty cell is something: a missing value.
func (r record) blank() bool { return !r.quoted && r.used() == 0 }

// used returns the number of cells up to the last that is not empty.
func (r record) used() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// label returns the first cell that is not empty.
func (r record) label() string {
	if i := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" }); i >= 0 {
		return r.cells[i]
	}
	return ""
}

// comment reports whether r is a remark. A spreadsheet's error value, such as #DIV/0!, is not.
func (r record) comment() bool {
	return !r.quoted && r.used() == 1 && (r.cells[0] == "#" || strings.HasPrefix(r.cells[0], "# "))
}

// records yields the records of text that are not blank. It goes on after one that is malformed.
func records(text []byte, separator rune) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		r := csv.NewReader(bytes.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
		r.TrimLeadingSpace = !unicode.IsSpace(separator)
		for {
			start := r.InputOffset()
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			row := record{cells: cells, quoted: bytes.IndexByte(text[start:r.InputOffset()], '"') >= 0}
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				row.first = bad.StartLine
				err = fault.Argumentf("line %d, column %d: %v", bad.StartLine, len(cells)+1, bad.Err)
			} else if err == nil {
				row.first, _ = r.FieldPos(0)
				row.last = row.first
				for i, cell := range cells {
					row.last += strings.Count(cell, "\n")
					cells[i] = strings.TrimSpace(cell)
				}
			}
			if (err != nil || !row.blank()) && !yield(row, err) {
				return
			}
		}
	}
}
