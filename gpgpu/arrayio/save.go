package arrayio

import (
	"image"
	"io"
	"slices"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// Save writes g in the format that [FormatOf] gives for path.
//
//   - A .npy file has g's type, shape and bits, in C order. Its option is [Axes].
//   - A PNG file takes uint8 and uint16 over their range and floats from 0 to 1, with NaN as 0.
//     Other types need [Range] or [ColorMap]; it also takes [Depth] and [OnClip]. Grey with
//     alpha is stored as RGBA, and alpha is left out if every pixel is opaque.
//   - JPEG and GIF files are as PNG files of 8 bits. JPEG leaves alpha out, and takes [Quality].
//   - A TIFF file has g's type and bits, or is as a PNG file if [Depth], [Range] or [ColorMap] is given.
//   - A .csv, .tsv or .txt file takes one channel, with commas, tabs or spaces between its cells.
//     One row or column becomes a column named by [Column], as by [SaveCSV]. Any other grid, and
//     any with [Columns], is written as the matrix that it is, with NaN spelled out.
func Save[T image2d.Element](path string, g Grid[T], opts ...Option) (err error) {
	defer blame(path, &err)
	format, o, err := saveOptions(path, opts)
	if err != nil {
		return err
	}
	if err := g.check(); err != nil {
		return err
	}
	return save(path, format, g, o)
}

// SaveImage is [Save] from an image, once the work queued for it is done. A .npy file is written
// in parts, without a whole copy in the CPU's memory.
func SaveImage[T image2d.Element](path string, m *image2d.GpuImage2D[T], opts ...Option) (err error) {
	defer blame(path, &err)
	format, o, err := saveOptions(path, opts)
	if err != nil {
		return err
	}
	g := Grid[T]{Shape: Shape{m.Size().X, m.Size().Y, m.Channels(), o.axes}}
	if inner, err := engine.ImageOf(m); err == nil && !slices.Contains(o.given, "Axes") {
		g.Axes = inner.Axes
	}
	if format == NPY && g.Width > 0 {
		return saveNPY(path, g.header(scalar.Of[T]()), func(w io.Writer) error {
			return m.ReadMapped(func(_ image.Rectangle, cells []T) error { return writeCells(w, cells) })
		})
	}
	if g.Cells, err = m.ToSlice(); err != nil {
		return err
	}
	return save(path, format, g, o)
}

func saveOptions(path string, opts []Option) (Format, *options, error) {
	format := formatByName(path)
	if writeOptions[format] == nil {
		return "", nil, fault.Unsupportedf("the name of a file to write must end in .npy, .npz, .png, .jpg, .tif, .gif, .csv, .tsv or .txt")
	}
	o, err := gather(opts)
	if err != nil {
		return "", nil, err
	}
	return format, o, o.allow("writing", format, writeOptions[format])
}

func save[T image2d.Element](path string, format Format, g Grid[T], o *options) error {
	switch format {
	case PNG, JPEG, TIFF, GIF:
		return savePages(path, format, g.onePage(), g.Cells, o)
	case CSV:
		return saveTable(path, g, &o.tableOptions)
	}
	if g.Axes = max(g.Axes, o.axes); format == NPZ {
		return saveNumPy(path, format, o, numbersOf(g.Cells, g.header(scalar.Of[T]()).Shape(), false).write)
	}
	return saveNPY(path, g.header(scalar.Of[T]()), func(w io.Writer) error { return writeCells(w, g.Cells) })
}

func saveNPY(path string, h npy.Header, writeData func(io.Writer) error) error {
	return saveWithHeader(path, h.Encode(), writeData)
}

func saveWithHeader(path string, header []byte, writeData func(io.Writer) error) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if _, err := w.Write(header); err != nil {
			return err
		}
		return writeData(w)
	})
}

func writeCells[T image2d.Element](w io.Writer, cells []T) error {
	_, err := w.Write(layout.Bytes(cells))
	return err
}
