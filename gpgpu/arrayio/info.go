package arrayio

import (
	"path/filepath"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	NPY  Format = "npy"  // NumPy's array file
	PNG  Format = "png"  // a picture
	JPEG Format = "jpeg" // a picture, which can be read but not written
	CSV  Format = "csv"  // columns of text
	Raw  Format = "raw"  // numbers without a header; see [AsRaw]
)

// FormatOf returns the format that the extension of path stands for, in any letter case: .npy,
// .png, .jpg, .jpeg or .csv. It does not look at the file.
func FormatOf(path string) (Format, error) {
	if format := formatByName(path); format != "" {
		return format, nil
	}
	return "", fault.Unsupportedf("%s: the name does not end in .npy, .png, .jpg, .jpeg or .csv", path)
}

var extensions = map[string]Format{".npy": NPY, ".png": PNG, ".jpg": JPEG, ".jpeg": JPEG, ".csv": CSV}

// formatByName returns "" for an unknown extension.
func formatByName(path string) Format { return extensions[strings.ToLower(filepath.Ext(path))] }

// Type is the type of the numbers in a file, by its name in Go.
type Type string

// The types. Int64, Uint64 and Bool are not elements of an image, so they are always converted.
const (
	Float16 Type = "float16"
	Float32 Type = "float32"
	Float64 Type = "float64"
	Int8    Type = "int8"
	Int16   Type = "int16"
	Int32   Type = "int32"
	Int64   Type = "int64"
	Uint8   Type = "uint8"
	Uint16  Type = "uint16"
	Uint32  Type = "uint32"
	Uint64  Type = "uint64"
	Bool    Type = "bool"
)

// Info describes what a file holds.
type Info struct {
	Format Format
	Type   Type // Uint8 or Uint16 for a picture, and Float64 for CSV
	// Shape is that of the grid which [Load] returns with the same options. Unless [Channels] is
	// given, a picture has the channels that it is stored with; a palette counts as colour.
	Shape
	Depth int // the bits in a picture's channel, 8 or 16; 0 for other formats
}

// Stat describes the file at path. It takes the options of [Load], and reads the headers alone,
// so Load may still find the data damaged. A CSV file does not state its length, so Stat reads
// its column.
func Stat(path string, opts ...Option) (_ Info, err error) {
	defer blame(path, &err)
	s, err := openSource(path, opts, false)
	if err != nil {
		return Info{}, err
	}
	defer s.release()
	if s.Format == CSV {
		g, err := load[float64](s)
		if err != nil {
			return Info{}, err
		}
		s.Type, s.Shape = Float64, g.Shape
	}
	return s.Info, nil
}
