package arrayio

import (
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// Option changes how a file is read or written. One that does not apply to the call or to the
// file's format is an error.
type Option struct {
	name  string
	apply func(*options) error
}

type options struct {
	given []string // the names of the options

	channels, depth, axes int
	column                string
	decimal               rune
	colors                *colormap.Map
	span                  *colormap.Range
	raw                   *npy.Header
	writable, volume      bool
}

// The options that apply to each format.
var (
	readOptions = map[Format][]string{
		NPY: {"Channels"}, Raw: {"Channels", "AsRaw"}, PNG: {"Channels"}, JPEG: {"Channels"},
		CSV: {"Channels", "Column", "DecimalMark"},
	}
	writeOptions = map[Format][]string{NPY: {"Axes"}, PNG: {"Depth", "ColorMap", "Range"}, CSV: {"Column"}}
)

func gather(opts []Option) (*options, error) {
	o := new(options)
	for _, opt := range opts {
		if opt.apply == nil {
			return nil, fault.Argumentf("an option is the zero Option")
		}
		if err := opt.apply(o); err != nil {
			return nil, err
		}
		if opt.name != "" {
			o.given = append(o.given, opt.name)
		}
	}
	return o, nil
}

// allow returns an error if an option is given that is not among those named.
func (o *options) allow(doing string, f Format, names []string) error {
	for _, name := range o.given {
		if !slices.Contains(names, name) {
			return fault.Argumentf("the option %s does not apply to %s a %s file", name, doing, f)
		}
	}
	return nil
}

// Channels reads a file with n channels. A picture is converted to grey, grey and alpha, RGB or RGBA,
// as by image2d.FromPicture. Any other file must have that many. An image of 5 to 64 channels is read
// only with this option, since its shape might as well be a volume's.
func Channels(n int) Option {
	return Option{"Channels", func(o *options) error {
		if o.channels = n; n < 1 || n > layout.MaxChannels {
			return fault.Argumentf("an array has 1 to %d channels, not %d", layout.MaxChannels, n)
		}
		return nil
	}}
}

// Column names the CSV column to read or write. In reading, the name matches in any letter case
// unless a header has its exact spelling, and a file of one column needs no name. In writing, the
// default is "value".
func Column(name string) Option {
	return Option{"Column", func(o *options) error { o.column = name; return nil }}
}

// DecimalMark states the decimal mark of a CSV file to read, '.' or ',', for a file that leaves
// open whether 1,234 is more than a thousand.
func DecimalMark(mark rune) Option {
	return Option{"DecimalMark", func(o *options) error {
		if o.decimal = mark; mark != '.' && mark != ',' {
			return fault.Argumentf("a decimal mark is '.' or ',', not %q", mark)
		}
		return nil
	}}
}

// Axes writes a .npy file with at least n axes, from 0 to 3, as [Shape] describes. It lets
// [SaveImage] keep the shape of a file, which an image does not record.
func Axes(n int) Option {
	return Option{"Axes", func(o *options) error {
		o.axes = n
		return Shape{1, 1, 1, n}.header(scalar.Bool).Check()
	}}
}

// Depth writes a PNG file with 8 or 16 bits a channel, rounding to the nearest level. The default
// is 8 for uint8 and for a colour map, which has no other depth, and otherwise 16.
func Depth(bits int) Option {
	return Option{"Depth", func(o *options) error {
		if o.depth = bits; bits != 8 && bits != 16 {
			return fault.Argumentf("a PNG file is written with 8 or 16 bits, not %d", bits)
		}
		return nil
	}}
}

// ColorMap writes one channel of any type as a PNG file in the colours of a map, which is one of
// [ColorMaps]. The map spans the [Range], or else the least to the greatest finite value; a
// constant field takes the middle colour. NaN is transparent.
func ColorMap(name string) Option {
	return Option{"ColorMap", func(o *options) (err error) { o.colors, err = colormap.Named(name); return err }}
}

// ColorMaps returns the names that [ColorMap] takes, sorted.
func ColorMaps() []string { return colormap.Names() }

// Range sets the values that a PNG file shows as the two ends of its [ColorMap] or, without one,
// as the least and greatest level of every channel. Values beyond them saturate. They must be
// finite and differ; if low is the greater, the scale is reversed.
func Range(low, high float64) Option {
	return Option{"Range", func(o *options) error { o.span = &colormap.Range{Low: low, High: high}; return o.span.Check() }}
}

// RawLayout says how an array lies in a file without a header. The file may go on after it.
type RawLayout struct {
	Type Type
	Shape
	Offset    int64 // of the first element, in bytes
	BigEndian bool  // the most significant byte is first
	Fortran   bool  // rows vary fastest, then columns, then channels
}

// AsRaw reads or opens a file as bare numbers, whatever its name and first bytes.
func AsRaw(l RawLayout) Option {
	return Option{"AsRaw", func(o *options) error {
		t, ok := scalar.Named(string(l.Type))
		if !ok {
			return fault.Argumentf("a raw file's type is one of %v, not %q", scalar.Types, l.Type)
		}
		h := l.header(t)
		h.Offset, h.BigEndian, h.Fortran = l.Offset, l.BigEndian, l.Fortran
		o.raw = &h
		return h.Check()
	}}
}

// Writable makes [Open] allow writes, which change the file in place and at once.
func Writable() Option {
	return Option{"Writable", func(o *options) error { o.writable = true; return nil }}
}
