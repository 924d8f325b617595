package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/npz"
	"github.com/texel/texel/internal/shader"
)

// wholeCells is the most cells of an output that gathers in memory, as a picture or a table does.
const wholeCells = 1 << 28

// output is a file of --out that has not appeared yet.
type output struct {
	place
	name    string        // of its image, or its part of the file
	shape   arrayio.Shape // of a volume, that of its rows
	volume  image3d.Point // zero for an image
	options []arrayio.Option
	columns []string // of a table
	madeUp  bool     // their names are

	writer io.WriterAt
	file   pending // nil if it gathers in memory, as one of the next two
	block  block
	member npz.Entry
}

// pending is an arrayio.File.
type pending interface {
	Commit() error
	Close() error
}

// abandon leaves the file as it was, unless the output has been saved.
func (out *output) abandon() {
	if out != nil && out.file != nil {
		_ = out.file.Close() // the run's own error, if any, is the one to report
	}
}

// describeOutput says how o goes into a file, and settles o's type. It refuses before the run what could not be saved after it.
func (t *task) describeOutput(o *operand, text string) (out *output, err error) {
	out = &output{shape: o.shape.file(o.Type.Components())}
	if out.place, err = t.files.output(text); err != nil {
		return nil, err
	}
	if out.name = cmp.Or(out.part, o.Name); o.Volume {
		out.volume = image3d.Point(o.shape.Sides)
	}
	s, levels := out.shape, t.picture.inLevels(out.format)
	switch onDisk := out.format == arrayio.NPY || out.format == arrayio.TIFF && !levels; {
	case (levels || out.format == arrayio.CSV) && o.Volume, levels && s.Channels > 4:
		return nil, fmt.Errorf("a %s file%s cannot hold a %s of %v; use .npy, or .tif without --range, --depth or --colormap", out.format,
			map[bool]string{true: " of levels"}[out.format == arrayio.TIFF], o.shape.Noun(), o.Type)
	case out.format == arrayio.CSV && s.Channels > 1 && min(s.Width, s.Height) > 1:
		return nil, fmt.Errorf("a table takes a vector, or a matrix of one channel, not %d×%d cells of %v; use .npy", s.Width, s.Height, o.Type)
	case !onDisk && s.Width*s.Height > wholeCells:
		return nil, fmt.Errorf("%d×%d cells are too many for a %s file; use .npy", s.Width, s.Height, out.format)
	case levels:
		err = t.inLevels(o, out)
	case out.format == arrayio.CSV:
		width, inherited := s.Channels, []string(nil)
		if min(s.Width, s.Height) > 1 || s.Channels == 1 && slices.ContainsFunc(t.operands, func(in *operand) bool { return in.isMatrixLike(o) }) {
			width = s.Width
		}
		if o.in != nil {
			inherited = o.in.names
		}
		out.columns, out.madeUp, err = columnNames(out.place, o.Name, width, inherited)
		err = cmp.Or(err, t.labels.checkKept(out.path, s.Width*s.Height*s.Channels/width))
	}
	return out, err
}

// isMatrixLike reports whether o is a table that is read as a matrix of another's size.
func (o *operand) isMatrixLike(other *operand) bool {
	return o.in != nil && o.in.format == arrayio.CSV && o.in.Axes == 2 && o.shape.Sides == other.shape.Sides
}

var narrowTops = map[arrayio.Type]float64{arrayio.Uint8: math.MaxUint8, arrayio.Uint16: math.MaxUint16}

// inLevels gives a picture its options. A uint is computed in 32 bits, so that a level past the top is clipped and does not wrap around.
// That does not hold for the frames of an image whose --out keeps its type.
func (t *task) inLevels(o *operand, out *output) (err error) {
	inputs, f := 0, &t.picture
	for _, other := range t.operands {
		if other.in != nil && other.in.Type == arrayio.Uint16 {
			inputs = 16
		}
	}
	bits, top := f.bits(inputs), 1.0
	if o.Unorm && o.in == nil && o.out == nil && !f.paints(out.shape.Channels) {
		o.element = elementFor(o.Image, map[int]arrayio.Type{8: arrayio.Uint8, 16: arrayio.Uint16}[bits])
	}
	switch own := o.element.scalar(); {
	case o.Type.Scalar == shader.Int && f.span == nil && !f.paints(out.shape.Channels):
		return fmt.Errorf("%q is declared %v, which has no natural range of brightness here; give --range LOW,HIGH or --colormap", o.Name, o.Type)
	case own.Kind == 'u' && own.Bytes < 4:
		if top = math.Exp2(float64(8*own.Bytes)) - 1; !o.Unorm && o.Only == nil && o.in != nil && (o.out == nil || f.inLevels(o.out.format)) {
			o.in.reader, o.element = widened{o.in.reader, own}, elements[arrayio.Uint32]
		}
	case o.in != nil && narrowTops[o.in.Type] > 0 && own.Kind == 'u': // an earlier output has widened it
		top = narrowTops[o.in.Type]
	case own.Kind == 'u':
		top = math.Exp2(float64(bits)) - 1
	}
	out.options, err = f.style(out.place, out.shape.Channels, bits, top)
	return err
}

// checkPath refuses a file that another output would replace.
func (t *task) checkPath(out *output) error {
	var inputs []place
	for _, o := range t.operands {
		if o.in != nil {
			inputs = append(inputs, o.in.place)
		}
	}
	for _, other := range t.claimed {
		shares := out.format == other.format && (out.format == arrayio.CSV || out.format == arrayio.NPZ)
		if sameFile(other.path, out.path) && (!shares || strings.EqualFold(other.name, out.name)) {
			return usagef("%q goes to %s too; outputs share only a table or a .npz file, each under its own name", other.name, out.path)
		}
	}
	t.claimed = append(t.claimed, out)
	return checkWritable(out.path, inputs)
}

// checkArchives refuses to replace a .npz file that has other arrays than the outputs which name their places in it.
func (t *task) checkArchives() error {
	for _, out := range t.claimed {
		var names []string
		for _, other := range t.claimed {
			if sameFile(other.path, out.path) {
				names = append(names, other.name)
			}
		}
		if err := checkMembers(out.place, names); err != nil {
			return err
		}
	}
	return nil
}

// saveOutputs makes the files appear. Those that are still to be written go first, as the likeliest to fail.
func (t *task) saveOutputs() error {
	var left []*output
	for _, written := range []bool{false, true} {
		for _, o := range t.operands {
			if o.out != nil && (o.out.file != nil && o.out.options == nil) == written {
				left = append(left, o.out)
			}
		}
	}
	for len(left) > 0 {
		first, shared := left[0], []*output(nil)
		left = slices.DeleteFunc(left, func(out *output) bool {
			shares := out == first || sameFile(out.path, first.path)
			if shares {
				shared = append(shared, out)
			}
			return shares
		})
		if err := t.save(shared...); err != nil {
			return err
		}
	}
	return nil
}

// save makes the file of some outputs appear.
func (t *task) save(shared ...*output) error {
	first := shared[0]
	if first.file != nil {
		return first.file.Commit()
	}
	var blocks []block
	var members []npz.Entry
	for _, out := range shared {
		blocks, members = append(blocks, out.block), append(members, out.member)
	}
	if first.format == arrayio.NPZ {
		return atomicfile.Write(first.path, func(w io.Writer) error { return npz.Write(w, members, false) })
	}
	rows := first.block.columns[0].Len()
	if t.tables.labels != nil && len(t.labels.beside(rows)) == 0 {
		t.files.note("%s has %d rows, unlike the inputs, so it gets none of their labels", first.path, rows)
	} else if name := t.labels.unkept(rows); name != "" {
		t.files.note("%s lacks the input's column %q; --label %[2]q copies it", first.path, name)
	}
	return saveTable(first.path, t.labels.beside(rows), blocks...)
}
