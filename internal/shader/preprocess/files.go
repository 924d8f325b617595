package preprocess

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/texel/texel/internal/shader/token"
)

// Disk is the machine's files by their own paths, which unlike those of other file systems may be
// absolute or start with "..". Messages then name a file as the user does.
type Disk struct{}

// Open opens the named file.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Files is source files in memory, by paths that may start with "..". Only ReadFile and ReadUpTo can read them.
type Files map[string][]byte

// Open makes Files an fs.FS, and always fails.
func (Files) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// ReadFile reads a source file, though no more of it than shows that it is over the limit.
func ReadFile(fsys fs.FS, name string) ([]byte, error) { return ReadUpTo(fsys, name, MaxSourceBytes+1) }

// ReadUpTo reads a file, or its first limit bytes.
func ReadUpTo(fsys fs.FS, name string, limit int64) ([]byte, error) {
	if files, _ := fsys.(Files); files[name] != nil {
		return files[name], nil
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(f, limit))
	return content, errors.Join(err, f.Close())
}

// Decode returns the text of a file, which is UTF-8 unless a byte-order mark says otherwise.
func Decode(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return text, err
}

// scan returns the lines of a file that was asked for at from.
func (p *Preprocessor) scan(name string, from token.Position, content []byte) [][]token.Token {
	if p.bytes += len(content); p.bytes > MaxSourceBytes {
		from.Failf("the kernel is too long: with its includes it may have %d bytes", MaxSourceBytes)
	}
	text, err := Decode(content)
	if err != nil {
		from.Failf("%v", err)
	}
	p.Sources[name] = string(text)
	return token.Scan(name, p.Sources[name])
}
