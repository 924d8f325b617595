package shader

import "fmt"

// Position is a line of a user's file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Error is a fault in a kernel's source.
type Error struct {
	Position
	Message string
	Kind    error // a kind from package fault that the error also is, or nil
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %s", e.Position, e.Message) }
func (e *Error) Unwrap() error { return e.Kind }

// fail ends the translation. Parse recovers the error.
func (p Position) failf(format string, args ...any) {
	panic(&Error{Position: p, Message: fmt.Sprintf(format, args...)})
}

// catch stores the error given to failf in *err. It must be deferred.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}
