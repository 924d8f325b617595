package kernel

import (
	"errors"
	"fmt"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// compileError returns err, which may be nil, as users see it. A pending GL error comes first, since
// it may be the cause. GL thread.
func (k *Kernel) compileError(err error) error {
	if failed := k.Device.Queue.Check(); failed != nil {
		return fmt.Errorf("compiling %s: %w", k.Name, failed)
	}
	if k.Source.Trusted {
		return ExpressionError(err)
	}
	return fault.Public(err)
}

// ErrNoDoubles is the error of a built-in operation on float64 where the device cannot do it.
var ErrNoDoubles = fault.Unsupportedf("float64 arithmetic needs doubles, which this device lacks; use float32, or have them emulated by gpgpu.WithEmulatedDoubles or TEXEL_DOUBLES=emulate")

// ExpressionError reports a fault in a built-in kernel's source as one in the only part that a user
// wrote, which is an expression. It returns any other error as it is.
func ExpressionError(err error) error {
	e, ok := errors.AsType[*shader.Error](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, shader.ErrNoDoubles):
		return ErrNoDoubles
	case e.File != shader.ExpressionFile:
		e = &shader.Error{Position: shader.Position{File: shader.ExpressionFile, Line: 1}, Message: e.Message, Kind: e.Kind}
	}
	return fault.Public(e)
}
