package arrayio

import (
	"cmp"
	"image"
	"io"
	"math"
	"sync"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/format/picturefile"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// canvas turns numbers into the cells of a picture.
type canvas struct {
	picturefile.Raster // has no cells until they are needed
	*options
	format   Format
	scale    colormap.Range
	fitted   bool // the scale is still to be taken from the first numbers
	verbatim bool // the numbers are the picture's cells

	counting sync.Mutex
	tally    colormap.Tally
}

// naturalRanges holds what is black and white in each type that has a brightness.
var naturalRanges = map[scalar.Type]colormap.Range{
	scalar.Uint8: {High: math.MaxUint8}, scalar.Uint16: {High: math.MaxUint16},
	scalar.Float16: {High: 1}, scalar.Float32: {High: 1}, scalar.Float64: {High: 1},
}

// newCanvas returns an error unless the options suit the format and numbers of type t.
func newCanvas(format Format, sides pictureSides, t scalar.Type, o *options) (*canvas, error) {
	if err := o.checkDepth(format); err != nil {
		return nil, err
	}
	if err := sides.check(format); err != nil {
		return nil, err
	}
	c := &canvas{options: o, format: format}
	c.Raster = picturefile.Raster{Size: image.Pt(sides.width, sides.height), Pages: sides.pages, Channels: sides.channels, Type: t}
	if o.keepsType(format) {
		c.verbatim = true
		return c, nil
	}
	scale, natural := naturalRanges[t]
	if c.scale, c.Type = *cmp.Or(o.span, &scale), scalar.Uint8; o.colors != nil {
		if sides.channels != 1 {
			return nil, fault.Argumentf("a colour map takes one channel, not %d", sides.channels)
		}
		c.Colors, c.Channels, c.fitted = o.colors, 2, o.span == nil
		return c, nil
	}
	if !natural && o.span == nil {
		return nil, fault.Argumentf("%v has no natural range of brightness; give a range or a colour map", t)
	}
	if o.depth == 16 || o.depth == 0 && t != scalar.Uint8 && (format == PNG || format == TIFF) {
		c.Type = scalar.Uint16
	}
	c.verbatim = c.Type == t && c.scale == scale
	return c, nil
}

func (o *options) checkDepth(format Format) error {
	switch {
	case o.depth != 16:
	case o.colors != nil:
		return fault.Argumentf("a colour map has 8 bits; for 16 bits of grey, give a range without a map")
	case format == JPEG || format == GIF:
		return fault.Argumentf("a %s file has 8 bits; for 16, write PNG or TIFF", format)
	}
	return nil
}

func (s pictureSides) check(format Format) error {
	switch {
	case format == TIFF:
	case s.channels > 4:
		return fault.Argumentf("a picture has 1 to 4 channels, not %d; a TIFF file may have more", s.channels)
	case s.pages > 1:
		return fault.Argumentf("a %s file has one page, not %d; write TIFF or .npy", format, s.pages)
	case format != PNG && max(s.width, s.height) > math.MaxUint16:
		return fault.Unsupportedf("a %s file has at most 65535 pixels a side, not %d×%d; write PNG or TIFF", format, s.width, s.height)
	}
	return nil
}

func (c *canvas) allocate() {
	c.Cells = make([]byte, c.Size.X*c.Size.Y*c.Pages*c.Channels*c.Type.Bytes)
}

// draw sets the cells for values, the first of which has an index among all. Calls may overlap in time.
func draw[T image2d.Element](c *canvas, values []T, index int) {
	var tally colormap.Tally
	switch {
	case c.Colors != nil:
		tally = colormap.Index(c.Cells[2*index:], values, c.scale)
	case c.Type == scalar.Uint8:
		tally = colormap.Quantize(c.Cells[index:], values, c.scale)
	default:
		tally = colormap.Quantize(layout.Values[uint16](c.Cells)[index:], values, c.scale)
	}
	c.counting.Lock()
	defer c.counting.Unlock()
	c.tally.Add(tally)
}

// drawAll makes c show values, whose memory it may share.
func drawAll[T image2d.Element](c *canvas, values []T) {
	if c.verbatim {
		c.Cells = layout.Bytes(values)
		return
	}
	if c.fitted {
		c.scale, c.fitted = colormap.Extent(values), false
	}
	if c.Cells == nil {
		c.allocate()
	}
	draw(c, values, 0)
}

func (c *canvas) encode(w io.Writer) error {
	switch c.format {
	case JPEG:
		return picturefile.WriteJPEG(w, &c.Raster, cmp.Or(c.quality, 90))
	case TIFF:
		return picturefile.WriteTIFF(w, &c.Raster)
	case GIF:
		return picturefile.WriteGIF(w, &c.Raster)
	}
	return picturefile.WritePNG(w, &c.Raster)
}

// report calls OnClip's function if there is cause.
func (c *canvas) report() {
	t := c.tally
	if c.Colors != nil && c.format != JPEG { // NaN is transparent
		t.NaN = 0
	}
	if t.Finite == 0 {
		t.Extent = colormap.Range{Low: math.NaN(), High: math.NaN()}
	}
	if c.onClip != nil && t.Clipped+t.NaN > 0 {
		c.onClip(Clipped{Count: t.Clipped + t.NaN, NaN: t.NaN, Min: t.Extent.Low, Max: t.Extent.High})
	}
}

func (s Shape) onePage() pictureSides { return pictureSides{1, s.Height, s.Width, s.Channels} }

// savePages is Save for a picture of any format, with options from saveOptions. Only TIFF takes
// several pages. Each side must be at least 1, and their product the length of cells.
func savePages[T image2d.Element](path string, format Format, sides pictureSides, cells []T, o *options) error {
	c, err := newCanvas(format, sides, scalar.Of[T](), o)
	if err != nil {
		return err
	}
	drawAll(c, cells)
	if err := atomicfile.Write(path, c.encode); err != nil {
		return err
	}
	c.report()
	return nil
}

// keepsType reports whether a picture stores the numbers themselves, and not levels.
func (o *options) keepsType(format Format) bool {
	return format == TIFF && o.depth == 0 && o.span == nil && o.colors == nil
}

// pictureSides holds the lengths of a picture's axes, the slowest first.
type pictureSides struct{ pages, height, width, channels int }
