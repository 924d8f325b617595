package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/shader"
)

// input is an open file of --in.
type input struct {
	arrayio.Info
	path, column string
	options      []arrayio.Option
	reader       io.ReaderAt
	file         io.Closer // nil if it was loaded whole
}

// A colon elsewhere is part of the path, or of the column's name.
var tableName = regexp.MustCompile(`(?is)^(.*?\.(?:csv|tsv|txt))(?::(.*))?$`)

// splitColumn splits FILE:COLUMN, and reports whether the file is a table.
func splitColumn(text string) (path, column string, table bool) {
	if m := tableName.FindStringSubmatch(text); m != nil {
		return m[1], m[2], true
	}
	return text, "", false
}

func (t *task) openInput(o *operand, text string) (err error) {
	defer addSince(&t.upload, time.Now())
	in, table := &input{options: []arrayio.Option{arrayio.Channels(o.Type.Rows)}}, false
	if in.path, in.column, table = splitColumn(text); table {
		in.Info, in.options = arrayio.Info{Format: arrayio.CSV}, append(in.options, arrayio.Column(in.column))
		if t.decimal != "" {
			if t.decimal != "." && t.decimal != "," {
				return usagef("--decimal is . or , and not %q", t.decimal)
			}
			in.options = append(in.options, arrayio.DecimalMark(rune(t.decimal[0])))
		}
	} else if in.Info, err = arrayio.Stat(in.path); err != nil {
		return err
	}
	switch {
	case in.Format == arrayio.NPY && in.Channels != o.Type.Rows, table && o.Type.Rows != 1:
		channels := max(in.Channels, 1)
		return fmt.Errorf("%s has %d-channel cells, but %q is declared %v; declare it %v", in.path, channels, o.Name, o.Type, o.Type.Scalar.Vector(channels))
	case o.Unorm && in.Type != arrayio.Uint8 && in.Type != arrayio.Uint16:
		return fmt.Errorf("%q is declared layout(unorm), which needs uint8 or uint16, and %s holds neither; drop the qualifier", o.Name, in.path)
	case in.Depth > 0 && o.Type.Scalar == shader.Int:
		return fmt.Errorf("%s is a picture, which has no negative levels; declare %q as %v or %v", in.path, o.Name, shader.Uint.Vector(o.Type.Rows), shader.Float.Vector(o.Type.Rows))
	case in.Type == arrayio.Float64 && o.Type.Scalar == shader.Float:
		t.notes = append(t.notes, fmt.Sprintf("%s holds float64, which is rounded to float32; declare %q as %v to keep it", in.path, o.Name, shader.Double.Vector(o.Type.Rows)))
	}
	o.in, o.element = in, elementFor(o.Image, in.Type)
	switch err = o.element.open(in); {
	case !table || !errors.Is(err, gpgpu.ErrBadArgument):
	case strings.Contains(err.Error(), "state the decimal mark"):
		return fmt.Errorf("%w (--decimal MARK)", err)
	case in.column == "":
		return fmt.Errorf("%w (a column is named as FILE:COLUMN)", err)
	}
	return err
}

func addSince(total *time.Duration, began time.Time) { *total += time.Since(began) }
