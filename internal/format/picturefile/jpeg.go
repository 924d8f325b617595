package picturefile

import (
	"bytes"
	"image"
	"image/jpeg"
	"io"
	"slices"
	"sync"

	"github.com/bep/imagemeta"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
)

// JPEGMagic starts every JPEG file.
const JPEGMagic = "\xff\xd8\xff"

// maxScans is the most scans that a JPEG file may have. One of a few bytes can visit every pixel.
const maxScans = 256

// OpenJPEG reads the headers of a JPEG file.
func OpenJPEG(file *io.SectionReader) (*Picture, error) {
	header, err := readSegments(file, true)
	if err != nil {
		return nil, classify(err)
	}
	f, err := readFrame(header)
	if err != nil {
		return nil, err
	}
	// However flat it is, each block of 8×8 pixels takes a bit.
	least := int64(f.size.X) * int64(f.size.Y) / 64 / 8
	if file.Size() < least {
		return nil, tooShort(f.size.X, f.size.Y)
	}
	if err := checkLimit(f.size.X, f.size.Y); err != nil {
		return nil, err
	}
	p := &Picture{Size: f.size, Pages: 1, Channels: min(3, len(f.components)), Type: scalar.Uint8}
	p.orient(file, imagemeta.JPEG)
	p.decodeWith(func() (image.Image, error) {
		segments, err := readSegments(file, false)
		if err != nil {
			return nil, classify(err)
		}
		var coded, scans int64
		for _, s := range segments {
			if s.marker == startOfScan {
				coded, scans = coded+s.coded.end-s.coded.start, scans+1
			}
		}
		if coded < least {
			return nil, tooShort(f.size.X, f.size.Y)
		}
		if scans > maxScans {
			return nil, fault.Unsupportedf("the picture has %d scans; the limit is %d", scans, maxScans)
		}
		// Motion JPEG leaves out its tables, which are then the usual ones.
		var tables []byte
		if !slices.ContainsFunc(header, func(s segment) bool { return s.marker == defineHuffman }) {
			tables = appendSegment(nil, defineHuffman, usualTables())
			segments = slices.Insert(segments, 0, segment{marker: defineHuffman, data: usualTables()})
		}
		var m image.Image
		if f.decodesWhole(segments) {
			m, err = jpeg.Decode(io.MultiReader(io.NewSectionReader(file, 0, 2), bytes.NewReader(tables), from(file, 2)))
		} else {
			m, err = f.decodeApart(file, segments)
		}
		return m, classify(err)
	})
	return p, nil
}

// usualTables returns the Huffman tables of the standard's annex K, which image/jpeg writes in
// every colour picture.
var usualTables = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil) // neither call can fail in memory
	segments, _ := readSegments(io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len())), true)
	return segments[slices.IndexFunc(segments, func(s segment) bool { return s.marker == defineHuffman })].data
})

// WriteJPEG writes a page of 8-bit levels without its alpha. The quality is from 1 to 100.
func WriteJPEG(w io.Writer, r *Raster, quality int) error {
	if r.Channels == 2 && r.Colors == nil {
		grey := &Raster{Size: r.Size, Channels: 1, Type: r.Type, Cells: make([]byte, len(r.Cells)/2)}
		if err := Reader[uint8](r, 1)(grey.Cells, 0); err != nil {
			return err
		}
		r = grey
	}
	return jpeg.Encode(w, r.image(false), &jpeg.Options{Quality: quality})
}
