package arrayio

import (
	"io"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/csvcolumn"
)

// Series is a named column of numbers for [SaveCSV].
type Series struct{ column csvcolumn.Column }

// NewSeries returns a column that refers to values, and does not copy them. Spaces around the
// name are dropped.
func NewSeries[T image2d.Element](name string, values []T) Series {
	return Series{csvcolumn.Of(name, values)}
}

// SaveCSV writes columns side by side, with commas between them and a header above. They need
// different names and one length, of at least 1, and may differ in type.
//
// A number read back as its own type has the same bits, and NaN is an empty cell. A name that a
// spreadsheet would take for a formula, a number or a date gets an apostrophe before it;
// [Column] still finds it by the name given here.
func SaveCSV(path string, columns ...Series) (err error) {
	defer blame(path, &err)
	inner := make([]csvcolumn.Column, len(columns))
	for i, s := range columns {
		inner[i] = s.column
	}
	return saveColumns(path, inner...)
}

func saveColumns(path string, columns ...csvcolumn.Column) error {
	if err := csvcolumn.Check(columns); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error { return csvcolumn.Write(w, columns) })
}
