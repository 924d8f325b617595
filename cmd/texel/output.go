package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/format/atomicfile"
)

// wholeCells is the most cells of an output that gathers in memory, as a picture or a table does.
const wholeCells = 1 << 28

// output is a file of --out that has not appeared yet.
type output struct {
	path, column string
	format       arrayio.Format
	shape        arrayio.Shape // of a volume, that of its rows
	volume       image3d.Point // zero for an image
	options      []arrayio.Option
	writer       io.WriterAt
	file         io.Closer // nil if it is saved whole
	series       arrayio.Series
	save         func() error
}

// startOutput refuses before the run what could not be saved after it.
func (t *task) startOutput(o *operand, text string) (err error) {
	out := &output{shape: o.shape.file(o.Type.Components())}
	if o.Volume {
		out.volume = image3d.Point(o.shape.Sides)
	}
	out.path, out.column, _ = splitColumn(text)
	out.column = cmp.Or(out.column, o.Name)
	if out.format, err = arrayio.FormatOf(out.path); err != nil || out.format == arrayio.JPEG {
		return usagef("%s: an output's name ends in .npy, .png or .csv", out.path)
	}
	switch s := out.shape; {
	case out.format != arrayio.NPY && (o.Volume || s.Channels > 4):
		return fmt.Errorf("a %s file cannot hold a %s of %v; use .npy", out.format, o.shape.Noun(), o.Type)
	case out.format == arrayio.CSV && (s.Channels > 1 || min(s.Width, s.Height) > 1):
		return fmt.Errorf("a CSV column takes a vector of one channel, not %d×%d cells of %v; use .npy", s.Width, s.Height, o.Type)
	case out.format != arrayio.NPY && s.Width*s.Height > wholeCells:
		return fmt.Errorf("%d×%d cells are too many for a %s file; use .npy", s.Width, s.Height, out.format)
	}
	if err := t.checkPath(out); err != nil {
		return err
	}
	var preferred arrayio.Type
	if out.format == arrayio.PNG {
		if preferred, out.options, err = t.picture.style(o, t.operands); err != nil {
			return err
		}
	}
	if o.in == nil {
		o.element = elementFor(o.Image, preferred)
	}
	o.out = out
	return o.element.create(out)
}

func (t *task) checkPath(out *output) error {
	for _, o := range t.operands {
		if o.in != nil && o.in.column != "" && sameFile(o.in.path, out.path) {
			return fmt.Errorf("writing %s would drop its other columns; name another file", out.path)
		}
		if o.out != nil && sameFile(o.out.path, out.path) && (out.format != arrayio.CSV || strings.EqualFold(o.out.column, out.column)) {
			return usagef("%q goes to %s too; outputs share only a CSV file, each with its own column", o.Name, out.path)
		}
	}
	trial, err := atomicfile.Create(out.path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", out.path, err)
	}
	return trial.Close()
}

// sameFile reports whether two paths lead to one file, which need not exist.
func sameFile(a, b string) bool {
	same := func(a, b string) bool {
		x, errX := os.Stat(a)
		y, errY := os.Stat(b)
		return errX == nil && errY == nil && os.SameFile(x, y)
	}
	return same(a, b) || filepath.Base(a) == filepath.Base(b) && same(filepath.Dir(a), filepath.Dir(b))
}

// saveOutputs makes the files appear. Those that are still to be written go first, as the likeliest to fail.
func (t *task) saveOutputs() error {
	var left []*output
	for _, o := range t.operands {
		if o.out != nil && o.out.file == nil {
			left = append(left, o.out)
		}
	}
	for _, o := range t.operands {
		if o.out != nil && o.out.file != nil {
			left = append(left, o.out)
		}
	}
	for len(left) > 0 {
		first := left[0]
		var columns []arrayio.Series
		left = slices.DeleteFunc(left, func(out *output) bool {
			shares := out == first || sameFile(out.path, first.path)
			if shares {
				columns = append(columns, out.series)
			}
			return shares
		})
		save := first.save
		if first.format == arrayio.CSV {
			save = func() error { return arrayio.SaveCSV(first.path, columns...) }
		}
		if err := save(); err != nil {
			return err
		}
	}
	return nil
}
