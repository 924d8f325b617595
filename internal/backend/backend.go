// Package backend states what a path must do.
package backend

import (
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/shader"
)

// Path runs passes as one kind of shader.
type Path interface {
	// Source wraps the pass in the path's own main. It needs no context.
	Source(pass *shader.Pass) shader.Text

	// Compile links what Source returned. GL thread.
	Compile(pass *shader.Pass, source string) (*driver.Program, error)

	// Launch runs the current program for the texels in box of targets, one for each of the pass's
	// outputs. If watched, it waits, and reports whether any invocation set txl_cut. GL thread.
	Launch(targets []*driver.Texture, box image.Rectangle, watched bool) (cut bool)
}
