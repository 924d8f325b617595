package picturefile

import (
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"io"

	"github.com/bep/imagemeta"
)

// PNGMagic starts every PNG file.
const PNGMagic = "\x89PNG\r\n\x1a\n"

// maxInflation is the most bytes that one byte of a deflate stream can stand for.
const maxInflation = 1032

// pngColours holds, for each colour type, the samples in a stored pixel and the channels they make.
var pngColours = map[byte]struct{ samples, channels int }{0: {1, 1}, 2: {3, 3}, 3: {1, 3}, 4: {2, 2}, 6: {4, 4}}

// OpenPNG reads the headers of a PNG file.
func OpenPNG(file *io.SectionReader) (*Picture, error) {
	var lead [26]byte // up to IHDR's colour type
	if _, err := file.ReadAt(lead[:], 0); err != nil {
		return nil, classify(err)
	}
	config, err := png.DecodeConfig(from(file, 0))
	if err != nil {
		return nil, classify(err)
	}
	if string(lead[12:16]) != "IHDR" {
		return nil, classify(png.FormatError("IHDR is not the first chunk"))
	}
	bits, colours := int(lead[24]), pngColours[lead[25]]
	p := &Picture{Size: image.Pt(config.Width, config.Height), Channels: colours.channels, Depth: max(8, bits)}

	var packed int64
	for at, name := int64(len(PNGMagic)), ""; name != "IEND"; {
		var length int64
		if name, length, err = pngChunk(file, at); err != nil {
			return nil, classify(err)
		}
		if name == "IDAT" {
			packed += length
		} else if name == "tRNS" && p.Channels%2 == 1 {
			p.Channels++
		}
		at += 12 + length
	}
	// Each row starts with a filter's byte, and interlacing only adds to them.
	row := 1 + (int64(config.Width)*int64(bits*colours.samples)+7)/8
	if row > packed*maxInflation/int64(config.Height) {
		return nil, tooShort(config.Width, config.Height)
	}
	if err := checkLimit(config.Width, config.Height); err != nil {
		return nil, err
	}
	p.orient(file, imagemeta.PNG)
	p.decode = func() (image.Image, error) {
		inflated, err := zlib.NewReader(&pngData{file: file, next: int64(len(PNGMagic))})
		if err == nil {
			_, err = io.CopyN(io.Discard, inflated, row*int64(config.Height))
		}
		if errors.Is(err, io.EOF) {
			return nil, tooShort(config.Width, config.Height)
		} else if err != nil {
			return nil, classify(err)
		}
		m, err := png.Decode(from(file, 0))
		return m, classify(err)
	}
	return p, nil
}

// pngChunk returns the name and data length of the chunk at an offset, if the file holds all of it.
func pngChunk(file *io.SectionReader, at int64) (name string, length int64, err error) {
	var head [8]byte
	if _, err := file.ReadAt(head[:], at); err != nil {
		return "", 0, err
	}
	if length = int64(binary.BigEndian.Uint32(head[:])); at+12+length > file.Size() {
		return "", 0, io.ErrUnexpectedEOF
	}
	return string(head[4:]), length, nil
}

// pngData reads the IDAT chunks as one stream.
type pngData struct {
	file           *io.SectionReader
	at, left, next int64 // the unread part of this chunk, and the start of the next
}

func (d *pngData) Read(p []byte) (int, error) {
	for d.left == 0 {
		name, length, err := pngChunk(d.file, d.next)
		if err != nil {
			return 0, err
		}
		if name == "IDAT" {
			d.at, d.left = d.next+8, length
		}
		d.next += 12 + length
	}
	n, err := d.file.ReadAt(p[:min(int64(len(p)), d.left)], d.at)
	d.at, d.left = d.at+int64(n), d.left-int64(n)
	return n, err
}
