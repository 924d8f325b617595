package gpgpu

import (
	"fmt"
	"image"
	"os"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// CheckLevel says what a device checks in portable kernels. A checked step is many times slower, and
// computes the same. Native shaders and the operations of package array are never checked.
type CheckLevel int

// The levels, each of which includes those before it.
const (
	// CheckOff checks nothing: assert and trace only evaluate their arguments.
	CheckOff CheckLevel = iota
	// CheckOn reports a failed assert, a read outside an image that declares no border rule, an index outside an
	// array, and an operation on integers that GLSL leaves undefined. It also allows [Kernel.TraceCell].
	CheckOn
	// CheckFinite reports a NaN or an infinity that a cell leaves in an output.
	CheckFinite
)

// WithCheck sets what the device checks. The default follows the environment variable TEXEL_CHECK:
// 1 is CheckOn, finite is CheckFinite, and 0 or nothing is CheckOff. A fault is a [*CheckError].
func WithCheck(c CheckLevel) Option { return func(o *deviceOptions) { o.check = &c } }

// resolveCheck returns the level that was chosen, or else the environment's.
func resolveCheck(chosen *CheckLevel) (CheckLevel, error) {
	if chosen != nil {
		if *chosen < CheckOff || *chosen > CheckFinite {
			return 0, fault.Argumentf("a check is CheckOff, CheckOn or CheckFinite, not CheckLevel(%d)", int(*chosen))
		}
		return *chosen, nil
	}
	text := os.Getenv("TEXEL_CHECK")
	c, ok := map[string]CheckLevel{"": CheckOff, "0": CheckOff, "1": CheckOn, "finite": CheckFinite}[strings.ToLower(text)]
	if !ok {
		return 0, fault.Argumentf("TEXEL_CHECK is 0, 1 or finite, not %q", text)
	}
	return c, nil
}

// The kinds of [*CheckError], for errors.Is.
var (
	// ErrAssert is an assert whose condition is false.
	ErrAssert = fault.ErrAssert
	// ErrOutside is a read outside an image that declares no border rule, or an index outside an
	// array, a vector or a matrix.
	ErrOutside = fault.ErrOutside
	// ErrNotFinite is a NaN or an infinity in an output, or a NaN in the value given to [Until].
	ErrNotFinite = fault.ErrNotFinite
	// ErrUndefined is an operation on integers that GLSL leaves undefined: a division by zero, % with
	// a negative operand, or a shift by less than 0 or more than 31.
	ErrUndefined = fault.ErrUndefined
)

// CheckError is a fault that checked mode found: the first of the first cell that has one, in
// row-major order, in the first step that has one. A stream reports from its first band that has
// one. Like any error found after Run has returned, it stays with the outputs.
type CheckError struct {
	File    string      // the kernel or one of its includes
	Line    int         // from 1
	Cell    image.Point // in the whole array, under Region and Stream too
	Z       int         // of the cell, in a volume
	Step    int         // the kernel's iteration: from 0, and 0 under Run
	Message string
	kind    error
	volume  bool
}

// Error returns "file.glsl:12: cell (3, 4), step 0: message".
func (e *CheckError) Error() string {
	return fmt.Sprintf("%s:%d: cell %s, step %d: %s", e.File, e.Line, layout.Point{X: e.Cell.X, Y: e.Cell.Y, Z: e.Z}.Text(e.volume), e.Step, e.Message)
}

// Unwrap returns ErrAssert, ErrOutside, ErrUndefined or ErrNotFinite.
func (e *CheckError) Unwrap() error { return e.kind }
