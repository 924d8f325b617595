package npy

import (
	"encoding/binary"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// maxText bounds the text of a header. That of an array of plain numbers takes about 100 bytes.
const maxText = 1 << 16

// The text is a Python dictionary, whose keys come in any order and either kind of quotes.
var (
	entry      = regexp.MustCompile(`^\s*['"](\w+)['"]\s*:\s*(['"][^'"]*['"]|True|False|\([^()]*\))\s*(?:,|$)`)
	structured = regexp.MustCompile(`descr['"]\s*:\s*\[`)
	descr      = regexp.MustCompile(`^['"]([<>=|]?)([a-z])(\d\d?)['"]$`)
)

// Expected says how to take a shape of three axes, which might be a volume or an image with channels.
type Expected struct {
	Volume   bool
	Channels int // the most of an image, if that is more than 4
}

// Read returns the header of a file of the given size, which must hold all that the header claims.
func Read(r io.ReaderAt, size int64, e Expected) (Header, error) {
	var lead [12]byte
	if size < int64(len(lead)) {
		return Header{}, fault.Argumentf("truncated: %d bytes are too few for a .npy header", size)
	}
	if _, err := r.ReadAt(lead[:], 0); err != nil {
		return Header{}, err
	}
	start, length := int64(12), int64(binary.LittleEndian.Uint32(lead[8:]))
	switch version := lead[6]; {
	case string(lead[:6]) != Magic:
		return Header{}, fault.Argumentf("not a .npy file: it starts with %q", lead[:6])
	case version == 1:
		start, length = 10, length&0xffff
	case version != 2 && version != 3:
		return Header{}, fault.Unsupportedf(".npy version %d.%d is not supported; versions 1 to 3 are", version, lead[7])
	}
	if start+length > size {
		return Header{}, fault.Argumentf("truncated: the header claims %d bytes, but the file has %d", start+length, size)
	}
	if length > maxText {
		return Header{}, fault.Unsupportedf("the header has %d bytes; the limit is %d", length, maxText)
	}
	text := make([]byte, length)
	if n, err := r.ReadAt(text, start); n < len(text) {
		return Header{}, err
	}
	h, err := parse(strings.TrimSpace(string(text)), e)
	if err != nil {
		return Header{}, err
	}
	h.Offset = start + length
	return h, h.CheckSize(size)
}

func parse(text string, e Expected) (Header, error) {
	if structured.MatchString(text) {
		return Header{}, fault.Unsupportedf("the array has named fields; save one field as an array of its own")
	}
	rest, opens := strings.CutPrefix(text, "{")
	rest, closes := strings.CutSuffix(rest, "}")
	values := map[string]string{}
	for m := entry.FindStringSubmatch(rest); m != nil; m = entry.FindStringSubmatch(rest) {
		values[m[1]], rest = m[2], rest[len(m[0]):]
	}
	order, shape := values["fortran_order"], values["shape"]
	if !opens || !closes || strings.TrimSpace(rest) != "" || values["descr"] == "" ||
		order != "True" && order != "False" || !strings.HasPrefix(shape, "(") {
		return Header{}, fault.Argumentf("the header is damaged: %.100q", text)
	}

	h := Header{Fortran: order == "True"}
	if m := descr.FindStringSubmatch(values["descr"]); m != nil {
		size, _ := strconv.Atoi(m[3]) // one or two digits
		h.Type = scalar.Type{Kind: m[2][0], Bytes: size}
		h.BigEndian = m[1] == ">" || m[1] != "<" && scalar.BigEndian
	}
	if !slices.Contains(scalar.Types, h.Type) {
		return Header{}, fault.Unsupportedf("the type %.20s is not supported; integers, bool and floats of up to 64 bits are", values["descr"])
	}
	return h, h.setShape(shape, e)
}

func (h *Header) setShape(tuple string, e Expected) error {
	var axes []int
	for field := range strings.FieldsFuncSeq(tuple, func(r rune) bool { return strings.ContainsRune("(), \t\n", r) }) {
		n, err := strconv.Atoi(strings.TrimSuffix(field, "L")) // Python 2 marks its long integers
		if err != nil || n < 0 {
			return fault.Argumentf("the header is damaged: its shape is %.60q", tuple)
		}
		axes = append(axes, n)
	}
	h.Axes, h.Height, h.Channels = len(axes), 1, 1
	switch {
	case e.Volume:
		return h.setVolume(tuple, axes)
	case len(axes) == 3 && axes[2] > max(4, e.Channels):
		return fault.Argumentf("the shape %.60s has %d channels, where 1 to 4 are expected; read it as a volume, or ask for that many channels", tuple, axes[2])
	}
	switch len(axes) {
	case 1:
		h.Width = axes[0]
	case 2:
		h.Height, h.Width = axes[0], axes[1]
	case 3:
		h.Height, h.Width, h.Channels = axes[0], axes[1], axes[2]
	default:
		return fault.Unsupportedf("the shape %.60s has %d axes; reshape it to (W), (H, W) or (H, W, C), or read (D, H, W, C) as a volume", tuple, len(axes))
	}
	return nil
}

func (h *Header) setVolume(tuple string, axes []int) error {
	if len(axes) != 3 && len(axes) != 4 {
		return fault.Argumentf("the shape %.60s is no volume, which is (D, H, W) or (D, H, W, C)", tuple)
	}
	sides, err := layout.Solid(axes[2], axes[1], axes[0])
	if err == nil && sides.Exceeds(math.MaxInt64/16) {
		err = fault.Argumentf("the shape %.60s is more than any file holds", tuple)
	}
	if h.SetSides(sides); len(axes) == 4 {
		h.Channels = axes[3]
	}
	return err
}
