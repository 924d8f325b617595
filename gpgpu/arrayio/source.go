package arrayio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/picturefile"
)

// source is an open file whose headers are sound. The Info of a CSV file has its Format alone.
type source struct {
	Info
	*options
	file    *os.File
	content *io.SectionReader
	array   npy.Header           // of a .npy or raw file
	picture *picturefile.Picture // of a PNG or JPEG file
}

// blame makes an error name its file.
func blame(path string, err *error) {
	if system, ok := errors.AsType[*fs.PathError](*err); *err != nil && (!ok || system.Path != path) {
		*err = fmt.Errorf("%s: %w", path, *err)
	}
}

// openSource opens a file to be loaded or, if viewed is true, to be seen through views.
func openSource(path string, opts []Option, viewed bool) (*source, error) {
	o, err := gather(opts)
	if err != nil {
		return nil, err
	}
	// Opening a named pipe would wait for its writer.
	if stat, err := os.Stat(path); err == nil && !stat.Mode().IsRegular() {
		return nil, fault.Argumentf("not a regular file")
	}
	s, flag := &source{options: o}, os.O_RDONLY
	if viewed && o.writable {
		flag = os.O_RDWR
	}
	if s.file, err = os.OpenFile(path, flag, 0); err != nil {
		return nil, err
	}
	if err := s.inspect(viewed); err != nil {
		s.release()
		return nil, err
	}
	return s, nil
}

// release closes a file that nothing has written to.
func (s *source) release() { _ = s.file.Close() }

func (s *source) inspect(viewed bool) error {
	stat, err := s.file.Stat()
	if err != nil {
		return err
	}
	s.content = io.NewSectionReader(s.file, 0, stat.Size())
	if s.Format, err = s.identify(); err != nil {
		return err
	}
	if s.volume && s.Format != NPY {
		return fault.Unsupportedf("a volume is read from a .npy file, not a %s file", s.Format)
	}
	allowed := readOptions[s.Format]
	if viewed {
		if s.Format != NPY && s.Format != Raw {
			return fault.Unsupportedf("a %s file cannot be read in parts; load it whole, or convert it to .npy", s.Format)
		}
		allowed = append(slices.Clip(allowed), "Writable")
	}
	if err := s.allow("reading", s.Format, allowed); err != nil {
		return err
	}

	channels := 1
	switch s.Format {
	case PNG:
		return s.inspectPicture(picturefile.OpenPNG)
	case JPEG:
		return s.inspectPicture(picturefile.OpenJPEG)
	case NPY, Raw:
		if err := s.inspectArray(); err != nil {
			return err
		}
		channels = s.Channels
	}
	if s.channels != 0 && s.channels != channels {
		return fault.Argumentf("%d channels are asked for, but the file has %d", s.channels, channels)
	}
	return nil
}

// identify goes by a file's first bytes, since a JPEG file is often named .png, and then by its name.
func (s *source) identify() (Format, error) {
	if s.raw != nil {
		return Raw, nil
	}
	lead, err := io.ReadAll(io.NewSectionReader(s.content, 0, 8))
	if err != nil {
		return "", err
	}
	if len(lead) == 0 {
		return "", fault.Argumentf("the file is empty")
	}
	named := formatByName(s.file.Name())
	for magic, format := range map[string]Format{npy.Magic: NPY, picturefile.PNGMagic: PNG, picturefile.JPEGMagic: JPEG} {
		if strings.HasPrefix(string(lead), magic) || format == named && strings.HasPrefix(magic, string(lead)) {
			return format, nil
		}
	}
	switch extension := strings.ToLower(filepath.Ext(s.file.Name())); {
	case strings.HasPrefix(string(lead), "PK\x03\x04"):
		return "", fault.Unsupportedf("this is a ZIP archive, as .npz and .xlsx files are; save one array as .npy, or one sheet as CSV")
	case named == CSV || extension == ".tsv" || extension == ".txt":
		return CSV, nil
	case named != "":
		return "", fault.Argumentf("not a %s file: it starts with %q", named, lead)
	}
	return "", fault.Unsupportedf("not a .npy, PNG or JPEG file, and not named .csv, .tsv or .txt")
}

func (s *source) inspectArray() (err error) {
	if s.raw != nil {
		s.array, err = *s.raw, s.raw.CheckSize(s.content.Size())
	} else {
		s.array, err = npy.Read(s.content, s.content.Size(), npy.Expected{Volume: s.volume, Channels: s.channels})
	}
	s.Type, s.Shape = Type(s.array.Type.String()), shapeOf(s.array)
	return err
}

func (s *source) inspectPicture(open func(*io.SectionReader) (*picturefile.Picture, error)) (err error) {
	if s.picture, err = open(s.content); err != nil {
		return err
	}
	if s.channels > 4 {
		return fault.Argumentf("a picture has 1 to 4 channels, not %d", s.channels)
	}
	s.Type, s.Depth = Uint8, s.picture.Depth
	if s.Depth == 16 {
		s.Type = Uint16
	}
	s.Shape = Shape{s.picture.Size.X, s.picture.Size.Y, s.picture.Channels, 2}
	if s.channels != 0 {
		s.Channels = s.channels
	}
	if s.Channels > 1 {
		s.Axes = 3
	}
	return nil
}
