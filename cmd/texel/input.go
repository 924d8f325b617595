package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// input is an open file of --in.
type input struct {
	arrayio.Info
	place
	depth   int      // 0 unless it is a volume
	names   []string // of a table's columns
	options []arrayio.Option
	reader  io.ReaderAt
	file    io.Closer // nil if it was loaded whole
}

// stat describes the file, as a volume or else as an image that may have the given channels.
func (in *input) stat(volume bool, channels int) (err error) {
	opts := in.place.options()
	switch {
	case volume && in.format == arrayio.TIFF: // opening it would decode it
		info, err := arrayio.StatArray(in.path, opts...)
		if in.Info, in.depth = (arrayio.Info{Type: info.Type, Depth: info.Depth}), 1; err == nil {
			in.Channels = channels // opening it checks that
		}
		return err
	case volume:
		f, err := arrayio.OpenVolume[float32](in.path, opts...)
		if err != nil {
			return err
		}
		in.Info, in.depth = f.Info(), f.VolumeSize().Z
		return f.Close()
	case channels > 4:
		opts = append(opts, arrayio.Channels(channels))
	}
	if in.Info, err = arrayio.Stat(in.path, opts...); errors.Is(err, fault.ReadAsVolume) {
		err = fmt.Errorf("%w (a volume is declared layout(volume), many channels as an array, and a page is FILE:N)", err)
	}
	return err
}

func (t *task) openInput(o *operand, text string) (err error) {
	defer addSince(&t.upload, time.Now())
	in := new(input)
	if in.place, err = t.files.input(text); err != nil {
		return err
	}
	if in.format == arrayio.CSV && !o.Volume {
		err = t.openTable(o, in)
	} else {
		err = t.openArray(o, in)
	}
	o.shape = shape{layout.Sides{X: in.Width, Y: in.Height / max(1, in.depth), Z: in.depth}, in.Axes, fmt.Sprintf("%q (%s)", o.Name, in.path)}
	return err
}

func wrongChannels(o *operand, path string, channels int) error {
	return fmt.Errorf("%s has %d-channel cells, but %q is declared %v; declare it %v", path, channels, o.Name, o.Type, shader.CellType(o.Type.Scalar, channels))
}

func notLevels(o *operand, path string) error {
	return fmt.Errorf("%q is declared layout(unorm), which needs uint8 or uint16, and %s holds neither; drop the qualifier", o.Name, path)
}

func (t *task) openArray(o *operand, in *input) error {
	if err := in.stat(o.Volume, o.Type.Components()); err != nil {
		return err
	}
	switch {
	case in.Depth == 0 && in.Channels != o.Type.Components():
		return wrongChannels(o, in.path, in.Channels)
	case o.Unorm && in.Type != arrayio.Uint8 && in.Type != arrayio.Uint16:
		return notLevels(o, in.path)
	case in.Depth > 0 && o.Type.Scalar == shader.Int:
		return fmt.Errorf("%s is a picture, which has no negative levels; declare %q as %v or %v", in.path, o.Name, shader.Uint.Vector(o.Type.Rows), shader.Float.Vector(o.Type.Rows))
	case in.Type == arrayio.Float64 && o.Type.Scalar == shader.Float:
		t.files.note("%s holds float64, which is rounded to float32%s", in.path, t.keepDigits(o))
	}
	in.options = append(in.place.options(), arrayio.Channels(o.Type.Components()))
	o.in, o.element = in, elementFor(o.Image, in.Type)
	return o.element.open(in)
}

// keepDigits ends a note that the floats of o are rounded.
func (t *task) keepDigits(o *operand) string {
	emulate := map[bool]string{false: " and set TEXEL_DOUBLES=emulate"}[t.dev.Info().Features.Doubles]
	return fmt.Sprintf("; declare %q as %v%s to keep its digits", o.Name, o.Type.With(shader.Double), emulate)
}

// openTable reads columns as a vector's channels or, for an image of one channel, as a matrix.
func (t *task) openTable(o *operand, in *input) error {
	if o.Unorm {
		return notLevels(o, in.path)
	}
	o.element = elementFor(o.Image, "")
	read, err := t.tables.readPart(in.place, o.element.scalar(), t.tables.labels != nil)
	if err != nil {
		return err
	}
	switch in.Shape = (arrayio.Shape{Width: read.Rows, Height: 1, Channels: read.Columns, Axes: 1}); o.Type.Components() {
	case read.Columns:
	case 1:
		if in.Shape = (arrayio.Shape{Width: read.Columns, Height: read.Rows, Channels: 1, Axes: 2}); in.part == "" && read.Names != nil {
			t.files.note("%q is a matrix of all %d columns of numbers in %s; one of them is FILE:COLUMN", o.Name, read.Columns, in.path)
		}
	default:
		return wrongChannels(o, in.path, read.Columns)
	}
	if read.Rounded.Line > 0 {
		advice := map[bool]string{true: t.keepDigits(o)}[o.Type.Scalar == shader.Float]
		t.files.note("%s: %v%s", in.path, arrayio.Rounding(read.Rounded), advice)
	}
	o.in, in.names, in.reader = in, read.Names, bytes.NewReader(read.Cells)
	return t.labels.add(in.path, read, &t.files)
}

// widened shows the narrow integers of an input as uint32.
type widened struct {
	io.ReaderAt
	from scalar.Type
}

// ReadAt takes whole elements.
func (w widened) ReadAt(p []byte, offset int64) (int, error) {
	narrow := make([]byte, len(p)/4*w.from.Bytes)
	n, err := w.ReaderAt.ReadAt(narrow, offset/4*int64(w.from.Bytes))
	return 4 * scalar.Convert(p, scalar.Uint32, narrow[:n], w.from), err
}

func addSince(total *time.Duration, began time.Time) { *total += time.Since(began) }
