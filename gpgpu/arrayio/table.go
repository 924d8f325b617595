package arrayio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/format/table"
	"github.com/texel/texel/internal/layout"
)

// Table is a CSV file in the CPU's memory: its numbers as one matrix, and its text beside them.
type Table[T image2d.Element] struct {
	Names         []string // of the columns of numbers; nil if the file has no header
	Rows, Columns int      // at least 1
	Cells         []T      // Rows × Columns elements, row-major
	Labels        []Series // the columns of text, such as dates, in the file's order
	Rounded       Rounding // the zero value if T kept the digits of every number
}

// Rounding is the first number of a file that a float type changed within the digits that the file
// gives, as float32 does to 16777217 but not to 0.1. Float64 counts whole numbers alone.
type Rounding struct {
	Line, Column int    // in the file, from 1
	Name         string // of the column, if it has one
	From, To     string // the cell, and the number that it became
}

// String returns a note for the user, or "" for the zero value.
func (r Rounding) String() string {
	if r.Line == 0 {
		return ""
	}
	name := ""
	if r.Name != "" {
		name = fmt.Sprintf(" (%.40q)", r.Name)
	}
	return fmt.Sprintf("line %d, column %d%s: %.40s is read as %s", r.Line, r.Column, name, r.From, r.To)
}

// LoadTable reads a file named .csv, .tsv, .txt or .dat in one pass. A column is numbers or labels by
// what it holds, and one that holds both is an error. Under a header, codes such as 007, dates such
// as 20240131 and an unnamed first column are labels.
//
// Its options are [Columns] or [Column], [LabelColumns], [Separator], [DecimalMark],
// [SpacedThousands] and [Header]. It takes up to 4 GiB, 65,536 columns, 4 MiB in a row, and fewer
// than 2³¹ numbers.
func LoadTable[T image2d.Element](path string, opts ...Option) (_ Table[T], err error) {
	defer blame(path, &err)
	s, err := openSource(path, opts, false)
	if err != nil {
		return Table[T]{}, err
	}
	defer s.release()
	if s.Format != CSV {
		return Table[T]{}, fault.Unsupportedf("a table is read from a .csv, .tsv, .txt or .dat file, not a %s file; use Load", s.Format)
	}
	s.read.KeepLabels = true
	return readTable[T](s)
}

func readTable[T image2d.Element](s *source) (Table[T], error) {
	t, err := table.Read(s.content, scalar.Of[T](), s.read)
	if err != nil {
		return Table[T]{}, err
	}
	var labels []Series
	for _, c := range t.Labels {
		labels = append(labels, Series{c})
	}
	// With no spare capacity, each append to Labels makes a slice of its own.
	return Table[T]{t.Names, t.Rows, t.Columns, layout.Values[T](t.Cells), slices.Clip(labels), Rounding(t.Rounded)}, nil
}

// loadColumns is Load for a CSV file.
func loadColumns[T image2d.Element](s *source) (Grid[T], error) {
	s.read.Single = !s.matrix
	t, err := readTable[T](s)
	if s.matrix {
		return t.Grid(), err
	}
	return Grid[T]{Shape{t.Rows, 1, 1, 1}, t.Cells}, err
}

// Grid returns t's numbers as a grid of two axes, which shares Cells.
func (t Table[T]) Grid() Grid[T] { return Grid[T]{Shape{t.Columns, t.Rows, 1, 2}, t.Cells} }

// Column returns a copy of the column of numbers with a name, which matches as for the option [Column].
func (t Table[T]) Column(name string) ([]T, error) {
	column, err := table.Find(t.Names, name)
	if at := slices.IndexFunc(t.Labels, func(s Series) bool { return strings.EqualFold(s.Name(), name) }); err != nil && at >= 0 {
		return nil, fault.Argumentf("the column %q holds labels, not numbers; Labels[%d].Strings returns them", name, at)
	} else if err != nil {
		return nil, err
	}
	if column >= t.Columns || len(t.Cells) != t.Rows*t.Columns {
		return nil, fault.Argumentf("a table of %d rows and %d columns has %d names and %d cells", t.Rows, t.Columns, len(t.Names), len(t.Cells))
	}
	values := make([]T, t.Rows)
	for row := range values {
		values[row] = t.Cells[row*t.Columns+column]
	}
	return values, nil
}
