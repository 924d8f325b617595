// Package glcontext makes OpenGL contexts: through EGL, which needs no display, or a hidden window.
//
// A context must be created and destroyed on a goroutine that is locked to its thread.
package glcontext

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"
)

// Context is a context that is current on the thread that made it.
type Context interface {
	// Destroy ends the context, on that thread.
	Destroy()
}

type destroyFunc func()

func (f destroyFunc) Destroy() { f() }

var errNotCurrent = errors.New("its context did not become current")

// Candidate is a place where a context might be made.
type Candidate struct {
	Platform string // such as "EGL device"
	Label    string // tells it from the platform's others
	Fallback bool   // it repeats an earlier candidate, so it counts only if none of those work
	Shared   bool   // an application's context shares its objects, which so outlive it
	create   func() (Context, error)
	lookup   func(name string) unsafe.Pointer
}

// Candidates lists where a context might be made, cards first, and why any platform offers nothing.
func Candidates() (found []Candidate, failures []error) {
	found, failures = eglCandidates()
	return append(found, hiddenWindows()...), failures
}

// Offered reports whether a GL function is loaded. Tests replace it, before the first context is
// made, so that a call of a function which an old driver lacks cannot pass unnoticed.
var Offered = func(string) bool { return true }

// Wrap returns what to call in place of a GL function. Tests replace it likewise, to make calls fail.
var Wrap = func(_ string, function unsafe.Pointer) unsafe.Pointer { return function }

// go-gl keeps its function pointers in globals. They lead to a dispatcher that serves every
// context, so they are loaded once.
var functions struct {
	sync.Once
	err    error
	lookup func(name string) unsafe.Pointer
}

// Function returns the address of a GL function, for a call that go-gl cannot make. A context must have been made.
func Function(name string) unsafe.Pointer { return functions.lookup(name) }

// Create makes a context of the newest version on offer, at least GL 3.0, and makes it current.
func (c Candidate) Create() (Context, error) {
	context, err := c.create()
	if err != nil {
		return nil, err
	}
	functions.Do(func() {
		functions.lookup = func(name string) unsafe.Pointer {
			if function := c.lookup(name); function != nil && Offered(name) {
				return Wrap(name, function)
			}
			return nil
		}
		functions.err = gl.InitWithProcAddrFunc(functions.lookup)
	})
	if functions.err != nil {
		context.Destroy()
		return nil, fmt.Errorf("loading OpenGL: %w", functions.err)
	}
	if err := checkVersion(); err != nil {
		context.Destroy()
		return nil, err
	}
	return context, nil
}

func checkVersion() error {
	text := gl.GetString(gl.VERSION)
	if text == nil {
		return errNotCurrent
	}
	var major int
	if _, err := fmt.Sscanf(gl.GoStr(text), "%d.", &major); err != nil || major < 3 {
		return fmt.Errorf("its version is %q, not desktop OpenGL 3.0 or later", gl.GoStr(text))
	}
	return nil
}
