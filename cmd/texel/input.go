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
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// input is an open file of --in.
type input struct {
	arrayio.Info
	path, column string
	depth        int // 0 unless it is a volume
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

// stat describes a file, as a volume or else as an image that may have the given channels.
func stat(path string, volume bool, channels int) (info arrayio.Info, depth int, err error) {
	switch {
	case volume:
		f, err := arrayio.OpenVolume[float32](path)
		if err != nil {
			return info, 0, err
		}
		return f.Info(), f.VolumeSize().Z, f.Close()
	case channels > 4:
		info, err = arrayio.Stat(path, arrayio.Channels(channels))
	default:
		info, err = arrayio.Stat(path)
	}
	if err != nil && strings.Contains(err.Error(), "as a volume") {
		err = fmt.Errorf("%w (a volume is declared layout(volume), and many channels as an array)", err)
	}
	return info, 0, err
}

func (t *task) openInput(o *operand, text string) (err error) {
	defer addSince(&t.upload, time.Now())
	in, table := &input{options: []arrayio.Option{arrayio.Channels(o.Type.Components())}}, false
	if in.path, in.column, table = splitColumn(text); table && !o.Volume {
		in.Info, in.options = arrayio.Info{Format: arrayio.CSV}, append(in.options, arrayio.Column(in.column))
		if t.decimal != "" {
			if t.decimal != "." && t.decimal != "," {
				return usagef("--decimal is . or , and not %q", t.decimal)
			}
			in.options = append(in.options, arrayio.DecimalMark(rune(t.decimal[0])))
		}
	} else if in.Info, in.depth, err = stat(in.path, o.Volume, o.Type.Components()); err != nil {
		return err
	}
	switch {
	case in.Format == arrayio.NPY && in.Channels != o.Type.Components(), table && o.Type.Components() != 1:
		channels := max(in.Channels, 1)
		return fmt.Errorf("%s has %d-channel cells, but %q is declared %v; declare it %v", in.path, channels, o.Name, o.Type, shader.CellType(o.Type.Scalar, channels))
	case o.Unorm && in.Type != arrayio.Uint8 && in.Type != arrayio.Uint16:
		return fmt.Errorf("%q is declared layout(unorm), which needs uint8 or uint16, and %s holds neither; drop the qualifier", o.Name, in.path)
	case in.Depth > 0 && o.Type.Scalar == shader.Int:
		return fmt.Errorf("%s is a picture, which has no negative levels; declare %q as %v or %v", in.path, o.Name, shader.Uint.Vector(o.Type.Rows), shader.Float.Vector(o.Type.Rows))
	case in.Type == arrayio.Float64 && o.Type.Scalar == shader.Float:
		t.notes = append(t.notes, fmt.Sprintf("%s holds float64, which is rounded to float32; declare %q as %v to keep it", in.path, o.Name, o.Type.With(shader.Double)))
	}
	o.in, o.element = in, elementFor(o.Image, in.Type)
	err = o.element.open(in)
	o.shape = shape{layout.Sides{X: in.Width, Y: in.Height / max(1, in.depth), Z: in.depth}, in.Axes, fmt.Sprintf("%q (%s)", o.Name, in.path)}
	switch {
	case !table || !errors.Is(err, gpgpu.ErrBadArgument):
	case strings.Contains(err.Error(), "state the decimal mark"):
		return fmt.Errorf("%w (--decimal MARK)", err)
	case in.column == "":
		return fmt.Errorf("%w (a column is named as FILE:COLUMN)", err)
	}
	return err
}

func addSince(total *time.Duration, began time.Time) { *total += time.Since(began) }
