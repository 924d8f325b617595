package gpgpu

import (
	"strings"

	"github.com/texel/texel/internal/shader"
)

// CompileError is a fault in a kernel's source. It is the first of up to ten that were found together.
type CompileError struct {
	File       string // the kernel or one of its includes
	Line       int    // from 1
	Message    string
	Column     int    // in characters from 1, or 0 if only the line is known
	SourceLine string // the text of the line, if it is known

	cause error
	next  *CompileError
}

func newCompileError(e *shader.Error) (first *CompileError) {
	link := &first
	for _, f := range append([]*shader.Error{e}, e.More...) {
		*link = &CompileError{File: f.File, Line: f.Line, Message: f.Message, Column: f.Column, SourceLine: f.SourceLine, cause: f.Kind}
		link = &(*link).next
	}
	return first
}

// All returns this fault and those that were found after it, each as an error of its own.
func (e *CompileError) All() (all []*CompileError) {
	for ; e != nil; e = e.next {
		alone := *e
		alone.next, all = nil, append(all, &alone)
	}
	return all
}

// Error returns a line "file.glsl:12: message" for each fault. Under that come its column, the line
// of source and a caret.
func (e *CompileError) Error() string {
	var faults []string
	for _, f := range e.All() {
		at := shader.Position{File: f.File, Line: f.Line, Column: f.Column}
		faults = append(faults, (&shader.Error{Position: at, Message: f.Message, SourceLine: f.SourceLine}).Error())
	}
	return strings.Join(faults, "\n")
}

// Unwrap returns what else the error is, if anything: ErrUnsupported if another device could
// compile the kernel, or the error from reading an include.
func (e *CompileError) Unwrap() error { return e.cause }
