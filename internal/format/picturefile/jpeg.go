package picturefile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"io"

	"github.com/bep/imagemeta"
)

// JPEGMagic starts every JPEG file.
const JPEGMagic = "\xff\xd8\xff"

// The markers of JPEG that matter here.
const (
	firstRestart = 0xd0
	startOfImage = 0xd8
	endOfImage   = 0xd9
)

// OpenJPEG reads the headers of a JPEG file.
func OpenJPEG(file *io.SectionReader) (*Picture, error) {
	config, err := jpeg.DecodeConfig(from(file, 0))
	if err != nil {
		return nil, classify(err)
	}
	// However flat it is, each block of 8×8 pixels takes a bit.
	least := int64(config.Width) * int64(config.Height) / 64 / 8
	if file.Size() < least {
		return nil, tooShort(config.Width, config.Height)
	}
	if err := checkLimit(config.Width, config.Height); err != nil {
		return nil, err
	}
	p := &Picture{Size: image.Pt(config.Width, config.Height), Channels: 3, Depth: 8}
	if config.ColorModel == color.GrayModel {
		p.Channels = 1
	}
	p.orient(file, imagemeta.JPEG)
	p.decode = func() (image.Image, error) {
		coded, err := jpegCodedBytes(from(file, 0))
		if err != nil {
			return nil, classify(err)
		}
		if coded < least {
			return nil, tooShort(config.Width, config.Height)
		}
		m, err := jpeg.Decode(from(file, 0))
		return m, classify(err)
	}
	return p, nil
}

// jpegCodedBytes reads up to the picture's end marker, and counts the bytes outside of segments.
// It skips each segment whole, since a thumbnail in one has an end marker of its own.
func jpegCodedBytes(r *bufio.Reader) (int64, error) {
	var coded int64
	for {
		run, err := r.ReadSlice(0xff)
		coded += int64(len(run))
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return 0, err
		}
		next, err := r.Peek(3)
		switch {
		case len(next) > 0 && next[0] == endOfImage:
			return coded, nil
		case err != nil:
			return 0, err
		case next[0] == 0 || next[0] == 0xff || next[0] >= firstRestart && next[0] <= startOfImage:
			continue // an escaped byte, padding, or a marker without a segment
		}
		if _, err := r.Discard(1 + int(binary.BigEndian.Uint16(next[1:]))); err != nil {
			return 0, err
		}
	}
}
