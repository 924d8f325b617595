// Package csvcolumn reads a column of numbers from a CSV file as spreadsheets save it, and writes
// columns that spreadsheets open safely. What could be read in two ways is an error.
package csvcolumn

import (
	"bytes"
	"io"
	"math"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// MaxBytes is the size of the largest file that Read takes.
const MaxBytes = 1 << 30

// Read returns the column with a name or, if that is empty, the only one. Decimal is '.' or ',',
// or 0 to take it from the file.
func Read[T layout.Value](file *io.SectionReader, name string, decimal rune) ([]T, error) {
	if file.Size() > MaxBytes {
		return nil, fault.Unsupportedf("the file has %d bytes; the limit for CSV is %d, so convert it to .npy", file.Size(), MaxBytes)
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, '\r') >= 0 { // encoding/csv does not end a line at a bare CR
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if i := bytes.IndexByte(text, 0); i >= 0 {
		return nil, fault.Argumentf("line %d has a zero byte, so this is not text; save the file as CSV in UTF-8", 1+bytes.Count(text[:i], []byte("\n")))
	}
	t, err := find(text, name)
	if err != nil {
		return nil, err
	}
	mark := point
	switch decimal {
	case ',':
		mark = comma
	case 0:
		if mark, err = t.decimalMark(); err != nil {
			return nil, err
		}
	}
	return values[T](t, mark)
}

func values[T layout.Value](t *table, mark marks) ([]T, error) {
	to, bits := scalar.Of[T](), 64
	if to == scalar.Float32 {
		bits = 32 // rounds once
	}
	var column []T
	var totals summary
	wide := make([]float64, 1)
	err := t.rows(func(row record) error {
		cell := row.cells[t.column]
		number, ok := canonical(cell, mark)
		if !ok && isNumber(cell) {
			return t.errorf(row.first, "%.40q is not a number with the decimal mark %q", cell, mark.rune())
		} else if !ok {
			return t.errorf(row.first, "%.40q is not a number; a missing value is an empty cell", cell)
		}
		if err := totals.add(t, row, number); err != nil {
			return err
		}
		var overflow error
		wide[0], overflow = strconv.ParseFloat(number, bits)
		column = append(column, 0)
		if overflow == nil && scalar.Convert(layout.Bytes(column[len(column)-1:]), to, layout.Bytes(wide), scalar.Float64) == 1 {
			return nil
		}
		if math.IsNaN(wide[0]) {
			return t.errorf(row.first, "the value is missing, and %v has no NaN; use a float type", to)
		}
		return t.errorf(row.first, "%.40s does not fit %v", cell, to)
	})
	if err == nil {
		err = totals.end(t)
	}
	if err != nil {
		return nil, err
	}
	return column, nil
}
