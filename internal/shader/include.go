package shader

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/shaders"
)

const libraryDir = "lib"

// file names one of the user's files or one of the library's.
type file struct {
	name    string
	library bool
}

func (f file) String() string {
	if f.library && path.Dir(f.name) == libraryDir {
		return "<" + path.Base(f.name) + ">"
	}
	return f.name
}

// Disk is the machine's files by their own paths, which unlike those of other file systems may be
// absolute or start with "..". Messages then name a file as the user does.
type Disk struct{}

// Open opens the named file.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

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

func (p *preprocessor) decode(from Position, content []byte) string {
	if p.bytes += len(content); p.bytes > MaxSourceBytes {
		from.failf("the kernel is too long: with its includes it may have %d bytes", MaxSourceBytes)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		from.failf("%v", err)
	}
	return string(text)
}

// include handles #include with the given operand.
func (p *preprocessor) include(at Position, operand string) {
	f := p.resolve(at, operand)
	if first := slices.Index(p.open, f); first >= 0 {
		var cycle []string
		for _, link := range p.open[first:] {
			cycle = append(cycle, link.String())
		}
		at.failf("include cycle: %s includes %v", strings.Join(cycle, " includes "), f)
	}
	if len(p.open) > maxIncludeDepth {
		at.failf("includes are nested more than %d deep", maxIncludeDepth)
	}
	if p.once[f] {
		return
	}
	p.once[f] = f.library && path.Dir(f.name) == libraryDir

	start, topLevel := len(p.out), p.braces == 0
	p.read(f, at, p.load(at, f))
	if !topLevel {
		return
	}
	// Two files may include a third without guards: the same declarations again are dropped.
	own := slices.DeleteFunc(slices.Clone(p.out[start:]), func(t token) bool { return t.File != f.String() })
	same := func(earlier []token) bool {
		return slices.EqualFunc(earlier, own, func(a, b token) bool { return a.text == b.text })
	}
	if slices.ContainsFunc(p.included[f], same) {
		kept := slices.DeleteFunc(p.out[start:], func(t token) bool { return t.File == f.String() })
		p.out = p.out[:start+len(kept)]
		return
	}
	p.included[f] = append(p.included[f], own)
}

func (p *preprocessor) resolve(at Position, operand string) file {
	if len(operand) > 2 {
		name, from := strings.ReplaceAll(operand[1:len(operand)-1], `\`, "/"), p.open[len(p.open)-1]
		switch operand[:1] + operand[len(operand)-1:] {
		case "<>":
			return file{libraryDir + "/" + name, true}
		case `""`:
			if path.IsAbs(name) {
				at.failf("cannot include %s: give a path relative to this file", operand)
			}
			return file{beside(from.name, operand), from.library}
		}
	}
	at.failf(`#include needs "file.glsl" or <file.glsl>, not %.80q`, operand)
	return file{}
}

// beside returns the path of the file that an include in from names with a quoted operand.
func beside(from, operand string) string {
	return path.Join(path.Dir(from), strings.ReplaceAll(operand[1:len(operand)-1], `\`, "/"))
}

func (p *preprocessor) load(at Position, f file) []byte {
	if f.library {
		content, err := ReadFile(shaders.FS, f.name)
		if err != nil {
			known, _ := fs.Glob(shaders.FS, libraryDir+"/*") // the pattern is valid
			for i := range known {
				known[i] = path.Base(known[i])
			}
			at.failf("the library has no %v; it has %s", f, strings.Join(known, ", "))
		}
		return content
	}
	if p.files == nil {
		at.failf("cannot include %q: a kernel compiled from text has no files beside it; use Load", f.name)
	}
	switch p.files.(type) {
	case Disk, Files:
	default:
		if !fs.ValidPath(f.name) {
			at.failf("cannot include %q: it lies outside the file system given to Load", f.name)
		}
	}
	content, err := ReadFile(p.files, f.name)
	if err != nil {
		panic(&Error{at, "cannot include: " + err.Error(), errors.Join(err, fault.ErrBadArgument)})
	}
	return content
}
