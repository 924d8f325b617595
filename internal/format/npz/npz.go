// Package npz reads and writes NumPy's .npz format: a ZIP archive with a .npy file for each array.
package npz

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
)

// Magic starts an archive, and Empty one that has no files.
const (
	Magic = "PK\x03\x04"
	Empty = "PK\x05\x06"
)

// MaxBytes is the most that one deflated array may expand to.
const MaxBytes = 4 << 30

// maxRatio is more than deflate can make of a byte.
const maxRatio = 1040

// Member is an array of an archive.
type Member struct {
	Name string
	file *zip.File
}

// Members returns the arrays of an archive, of which there is at least one.
func Members(r *io.SectionReader) ([]Member, error) {
	archive, err := zip.NewReader(r, r.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no name is used as a path
		return nil, damaged(err)
	}
	var all []Member
	for _, f := range archive.File {
		// macOS adds a shadow of each file to the archives that it makes.
		if name, ok := strings.CutSuffix(f.Name, ".npy"); ok && !strings.HasPrefix(name, "__MACOSX/") {
			if f.CompressedSize64 > uint64(r.Size()) || f.UncompressedSize64/maxRatio > f.CompressedSize64 ||
				f.Method == zip.Store && f.UncompressedSize64 > f.CompressedSize64 {
				return nil, fault.Argumentf("the archive is damaged: %.60q claims %d bytes, which a file of %d cannot hold", name, f.UncompressedSize64, r.Size())
			}
			all = append(all, Member{name, f})
		}
	}
	if all == nil {
		return nil, fault.Unsupportedf("this ZIP archive has no .npy file; of an .xlsx or .ods workbook, save one sheet as CSV")
	}
	return all, nil
}

// Find returns the member with a name or, if that is empty, the only one.
func Find(all []Member, name string) (Member, error) {
	var names []string
	var found []Member
	for _, m := range all {
		if names = append(names, m.Name); name == "" || m.Name == name {
			found = append(found, m)
		}
	}
	list := fault.List(names)
	switch {
	case len(found) == 1:
		return found[0], nil
	case name == "":
		return Member{}, fault.Argumentf("the file has several arrays, so one must be named: %s", list)
	case len(found) > 1:
		return Member{}, fault.Argumentf("%d arrays are named %q", len(found), name)
	}
	return Member{}, fault.Argumentf("no array is named %q; the file has %s%s", name, list, fault.Suggest(name, names))
}

// Open returns m's header and a reader of its data. Their checksum is tested as the last of them are read.
func (m Member) Open() (npy.Array, io.Reader, error) {
	switch f := m.file; {
	case f.Flags&1 != 0:
		return npy.Array{}, nil, fault.Unsupportedf("the archive is encrypted")
	case f.Method != zip.Store && f.Method != zip.Deflate:
		return npy.Array{}, nil, fault.Unsupportedf("the archive uses compression method %d; stored and deflated arrays are read", f.Method)
	case f.Method == zip.Deflate && f.UncompressedSize64 > MaxBytes:
		return npy.Array{}, nil, fault.Unsupportedf("the array expands to %d bytes, and the limit is %d; unzip it, and read the .npy file", f.UncompressedSize64, int64(MaxBytes))
	}
	r, err := m.file.Open() // closing it would only return its buffers to a pool
	if err != nil {
		return npy.Array{}, nil, damaged(err)
	}
	c := &checked{r, int64(m.file.UncompressedSize64)}
	size := c.left
	a, err := npy.ReadArray(c, size)
	if err == nil && a.End() != size {
		err = fault.Argumentf("the archive is damaged: an array of %v takes %d bytes, but has %d", a, a.End(), size)
	}
	return a, c, err
}

// Held returns m's .npy file, which is read into memory when it is first needed.
func (m Member) Held() io.ReaderAt {
	return held(sync.OnceValues(func() ([]byte, error) {
		a, data, err := m.Open()
		if err != nil {
			return nil, err
		}
		file := make([]byte, a.End()) // nothing reads the header again
		if _, err := io.ReadFull(data, file[a.Offset:]); err != nil {
			return nil, err
		}
		return file, nil
	}))
}

type held func() ([]byte, error)

func (h held) ReadAt(p []byte, offset int64) (int, error) {
	file, err := h()
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(file).ReadAt(p, offset)
}

// checked reads past the last byte as soon as it has that, since only then does package zip test the checksum.
type checked struct {
	r    io.Reader
	left int64
}

func (c *checked) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.left -= int64(n); err == nil && c.left == 0 {
		_, err = io.Copy(io.Discard, c.r)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, damaged(err) // io.ReadFull would drop an error that came with enough bytes
	}
	return n, err
}

func damaged(err error) error {
	if _, system := errors.AsType[*fs.PathError](err); system {
		return err
	}
	return fault.Argumentf("the archive is damaged or truncated: %v", err)
}

// Entry is an array to write.
type Entry struct {
	Name  string
	Write func(io.Writer) error // a .npy file
}

// Write writes an archive. The same entries give the same bytes.
func Write(w io.Writer, entries []Entry, deflate bool) error {
	archive := zip.NewWriter(w)
	// Numbers gain little from a longer search, which takes several times as long.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, e := range entries {
		if e.Name == "" || !utf8.ValidString(e.Name) || strings.ContainsFunc(e.Name, unicode.IsControl) || strings.ContainsRune(e.Name, '\\') ||
			slices.ContainsFunc(strings.Split(e.Name, "/"), func(part string) bool { return part == "" || part == ".." }) {
			return fault.Argumentf("%q cannot name an array, since it is also the name of a file inside the archive", e.Name)
		}
		header := &zip.FileHeader{Name: e.Name + ".npy", Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		if deflate {
			header.Method = zip.Deflate
		}
		member, err := archive.CreateHeader(header)
		if err == nil {
			err = e.Write(member)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
	}
	return archive.Close()
}
