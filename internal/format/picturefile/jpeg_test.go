package picturefile

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/pixels"
)

func sample(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// rareJPEGs names the samples that image/jpeg refuses.
var rareJPEGs = []string{"progressive-restarts", "three-wide", "unequal-chroma", "small-luma", "rgb", "cmyk", "no-tables"}

func TestRareJPEGsAgreeWithLibjpeg(t *testing.T) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for _, name := range rareJPEGs {
		file := sample(t, name+".jpg")
		_, got, err := load(file)
		_, want, wantErr := load(sample(t, name+".png"))
		if err := errors.Join(err, wantErr); err != nil || !slices.EqualFunc(got, want, near) {
			t.Errorf("%s differs: %v", name, err)
		}
		for n := 3; n < len(file); n += 5 {
			if _, _, err := load(file[:n]); !errors.Is(err, fault.ErrBadArgument) || !strings.Contains(err.Error(), "truncated") {
				t.Fatalf("%d bytes of %s give %v", n, name, err)
			}
		}
		if _, _, err := load(slices.Concat(file[:len(file)-12], file[len(file)-2:])); !errors.Is(err, fault.ErrBadArgument) {
			t.Errorf("%s with a short scan gives %v", name, err)
		}
	}
}

func TestTakingAJPEGApartLosesNothing(t *testing.T) {
	_, file := encode(t, &image.NRGBA{Pix: noise(80).Pix, Stride: 160, Rect: image.Rect(0, 0, 37, 21)})
	r := io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
	segments, err := readSegments(r, false)
	f, frameErr := readFrame(segments)
	if err := errors.Join(err, frameErr); err != nil {
		t.Fatal(err)
	}
	got, err := f.decodeApart(r, segments)
	want, wantErr := jpeg.Decode(bytes.NewReader(file))
	if err := errors.Join(err, wantErr); err != nil || !slices.Equal(pixels.Take[uint8](got, 3), pixels.Take[uint8](want, 3)) {
		t.Errorf("the levels differ: %v", err)
	}
}

func TestUnsupportedJPEGsAreNotCalledDamaged(t *testing.T) {
	file := sample(t, "small-luma.jpg")
	end := len(file) - 2
	lastScan := file[bytes.LastIndex(file, []byte{0xff, startOfScan}):end]
	for says, file := range map[string][]byte{
		"arithmetic coding": sample(t, "arithmetic.jpg"),
		"other than 8 bits": sample(t, "twelve-bits.jpg"),
		"scans; the limit":  slices.Concat(file[:end], bytes.Repeat(lastScan, maxScans), file[end:]),
	} {
		if _, _, err := load(file); !errors.Is(err, fault.ErrUnsupported) || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
