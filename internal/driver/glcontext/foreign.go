package glcontext

import (
	"errors"
	"unsafe"
)

// Foreign returns the candidate for a context that an application has made, and goes on owning.
func Foreign(makeCurrent, release func(), lookup func(name string) unsafe.Pointer) Candidate {
	create := func() (Context, error) {
		if makeCurrent == nil || release == nil || lookup == nil {
			return nil, errors.New("it needs MakeCurrent, Release and ProcAddress, and one is nil")
		}
		makeCurrent()
		if lookup("glGetString") == nil { // loading from it would leave every device without functions
			release()
			return nil, errors.New("its ProcAddress does not find glGetString")
		}
		return destroyFunc(release), nil
	}
	return Candidate{Platform: "application", Label: "the application's context", Shared: true, create: create, lookup: lookup}
}
