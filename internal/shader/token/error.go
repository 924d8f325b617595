package token

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// maxErrors is how many faults of one source are reported.
const maxErrors = 10

// Error is a fault in a kernel's source.
type Error struct {
	Position
	Message    string
	Kind       error    // a kind from package fault that the error also is, or nil
	SourceLine string   // the text of the line, once Sources.Quote has added it
	More       []*Error // the faults that were found after it
}

// Error returns a line "file:line: message" for each fault, with an excerpt of the source under it.
func (e *Error) Error() string {
	var faults []string
	for _, each := range append([]*Error{e}, e.More...) {
		faults = append(faults, fmt.Sprintf("%v: %s%s", each.Position, each.Message, each.excerpt()))
	}
	return strings.Join(faults, "\n")
}

// Unwrap returns the kind.
func (e *Error) Unwrap() error { return e.Kind }

// Errorf returns an error at p, of a kind that may be nil.
func (p Position) Errorf(kind error, format string, args ...any) *Error {
	return &Error{Position: p, Message: fmt.Sprintf(format, args...), Kind: kind}
}

// Failf ends the compilation with an error at p, which Catch recovers.
func (p Position) Failf(format string, args ...any) { panic(p.Errorf(nil, format, args...)) }

// Unsupportedf is Failf for code that Texel or this device cannot run.
func (p Position) Unsupportedf(format string, args ...any) {
	panic(p.Errorf(fault.ErrUnsupported, format, args...))
}

// Catch runs f and returns the error with which it failed, or nil.
func Catch(f func()) (err *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

// Report gathers the faults of a stage that goes on after one.
type Report struct {
	Amend  func(*Error) // is applied to each fault, unless it is nil
	faults []*Error
}

// Add records e, unless the report is full or has it already.
func (r *Report) Add(e *Error) {
	if r.Amend != nil {
		r.Amend(e)
	}
	same := func(other *Error) bool { return other.SameLine(e.Position) && other.Message == e.Message }
	if !r.Full() && !slices.ContainsFunc(r.faults, same) {
		r.faults = append(r.faults, e)
	}
}

// Full reports whether further faults would be dropped.
func (r *Report) Full() bool { return len(r.faults) == maxErrors }

// First returns the first fault, which holds the others, or nil.
func (r *Report) First() *Error {
	if len(r.faults) == 0 {
		return nil
	}
	first := *r.faults[0]
	first.More = r.faults[1:]
	return &first
}
