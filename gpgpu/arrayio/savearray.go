package arrayio

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/npz"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/graph"
)

// Array is an array.Array, an array.Complex or an array.Half.
type Array interface {
	Shape() []int
	Free()
}

// Arrays names the arrays of a .npz file.
type Arrays map[string]Array

// SaveArray computes a and writes it in the format that [FormatOf] gives for path.
//
// A .npy or .npz file has a's type, shape and bits, and a mask is bool. The options are [As], and for .npz [Member] and
// [Deflate]. Any other format takes a real array of a shape that [LoadArray] gives for it, with the options of [Save].
// In a TIFF file, a third axis of up to 4 is the channels. In a picture of levels, a mask is black and white.
func SaveArray(path string, a Array, opts ...Option) (err error) {
	defer blame(path, &err)
	o, err := gather(opts)
	if err != nil {
		return err
	}
	format := formatByName(path)
	allowed, numpy := map[Format][]string{NPY: {"As"}, NPZ: {"As", "Member", "Deflate"}}[format]
	if numpy {
		err = o.allow("writing an array to", format, allowed)
	} else {
		_, _, err = saveOptions(path, opts)
	}
	if err != nil {
		return err
	}
	if numpy {
		return saveNumPy(path, format, o, writerOf(a, o))
	}
	c, err := fetch(a)
	if err != nil {
		return err
	}
	if c.Type == scalar.Bool && format.isPicture() && !o.keepsType(format) {
		o.span = cmp.Or(o.span, &colormap.Range{High: 1})
	}
	return c.saveGrid(path, format, o)
}

// SaveArrays is [SaveArray] for the members of one .npz file, which has them in the order of their names. Only one is in the
// CPU's memory at a time. Its option is [Deflate].
func SaveArrays(path string, arrays Arrays, opts ...Option) (err error) {
	defer blame(path, &err)
	o, err := gather(opts)
	switch {
	case err != nil:
		return err
	case formatByName(path) != NPZ:
		return fault.Unsupportedf("the name of a file with several arrays must end in .npz")
	case len(arrays) == 0:
		return fault.Argumentf("there are no arrays to write")
	}
	if err := o.allow("writing several arrays to", NPZ, []string{"Deflate"}); err != nil {
		return err
	}
	var entries []npz.Entry
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		entries = append(entries, npz.Entry{Name: name, Write: writerOf(arrays[name], o)})
	}
	return saveMembers(path, o, entries...)
}

// writerOf returns the function that writes a as a .npy file.
func writerOf(a Array, o *options) func(io.Writer) error {
	return func(w io.Writer) error {
		c, err := fetch(a)
		if err != nil {
			return err
		}
		if c.Type = cmp.Or(o.stored, c.Type); c.Complex && c.Type != scalar.Float32 && c.Type != scalar.Float64 {
			return fault.Argumentf("the parts of a complex number are float32 or float64, not %v", c.Type)
		}
		return c.write(w)
	}
}

// copied is an array that has come from its device.
type copied struct {
	numbers
	saveGrid func(path string, format Format, o *options) error
}

func fetch(a Array) (copied, error) {
	switch a := a.(type) {
	case array.Array[float32]:
		return fetchReal(a)
	case array.Array[float64]:
		return fetchReal(a)
	case array.Array[int8]:
		return fetchReal(a)
	case array.Array[int16]:
		return fetchReal(a)
	case array.Array[int32]:
		return fetchReal(a)
	case array.Array[uint8]:
		c, err := fetchReal(a)
		if err == nil {
			err = graph.ValueOf(a).Use("SaveArray", func(n *graph.Node) {
				if n.Mask {
					c.Type = scalar.Bool
				}
			})
		}
		return c, err
	case array.Array[uint16]:
		return fetchReal(a)
	case array.Array[uint32]:
		return fetchReal(a)
	case array.Half:
		return fetchReal(a)
	case array.Complex[float32]:
		return fetchComplex(a)
	case array.Complex[float64]:
		return fetchComplex(a)
	}
	return copied{}, fault.Argumentf("a %T is not an array.Array, array.Complex or array.Half", a)
}

func fetchReal[T image2d.Element](a interface {
	Shape() []int
	ToSlice() ([]T, error)
}) (copied, error) {
	data, err := a.ToSlice()
	shape := a.Shape()
	return copied{numbersOf(data, shape, false), func(path string, format Format, o *options) error {
		return saveShaped(path, format, data, shape, o)
	}}, err
}

func fetchComplex[T array.Float](z array.Complex[T]) (copied, error) {
	if err := z.Err(); err != nil {
		return copied{}, err
	}
	data, part := make([]T, 2*z.Re.Len()), make([]T, z.Re.Len())
	for first, a := range []array.Array[T]{z.Re, z.Im} {
		if err := a.CopyToCPU(part); err != nil {
			return copied{}, err
		}
		for i, v := range part {
			data[2*i+first] = v
		}
	}
	return copied{numbersOf(data, z.Shape(), true), func(_ string, format Format, _ *options) error {
		return fault.Argumentf("a %s file cannot hold complex numbers; use .npy, or save the parts or Abs", format)
	}}, nil
}

// saveShaped writes a table or a picture.
func saveShaped[T image2d.Element](path string, format Format, data []T, shape []int, o *options) error {
	if len(shape) == 0 {
		shape = []int{1}
	}
	pages := format == TIFF && (len(shape) == 4 || len(shape) == 3 && shape[2] > 4)
	if len(data) == 0 || !pages && (len(shape) > 3 || len(shape) == 3 && (format == CSV || shape[2] > 4)) {
		return fault.Argumentf("a %s file cannot hold an array of the shape %s; use .npy", format, npy.Tuple(shape))
	}
	h, err := npy.Array{Shape: shape}.Header(npy.Expected{Volume: pages})
	if err != nil {
		return err
	}
	if o.matrix = o.matrix || len(shape) == 2 && o.read.Columns == nil; pages { // a table's one row stays a row
		return savePages(path, format, pictureSides{h.Depth, shape[1], h.Width, h.Channels}, data, o)
	}
	return save(path, format, Grid[T]{shapeOf(h), data}, o)
}
