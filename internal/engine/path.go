package engine

import (
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/shader"
)

// Path is one kind of shader that a device can run work as: fragment or compute. It knows nothing of
// arguments or images. Its caller has set the uniforms and bound what is read before each launch.
type Path interface {
	Passes

	// Tuned returns what runs the passes of kernels that are written for whole work groups, or nil if the
	// path has no groups. See shader.Kernel.Grouped.
	Tuned() Passes

	// Report returns GLSL that defines txl_report, which an invocation of n calls to make LaunchNative
	// report a cut. It returns "" if n leaves no way for that. It needs no context.
	Report(n *shader.Native) string

	// CompileNative links source, which is the code of n. Its error is a driver.Log or a *shader.Error. GL thread.
	CompileNative(n *shader.Native, source string) (*driver.Program, error)

	// LaunchNative runs the current program, which came from CompileNative. If the launch is watched, it
	// waits, and reports whether any invocation called txl_report. GL thread.
	LaunchNative(l NativeLaunch) (cut bool)
}

// Passes runs the passes of portable kernels.
type Passes interface {
	// Source wraps the pass in the path's own main. It needs no context.
	Source(pass *shader.Pass) shader.Text

	// Compile links what Source returned. Its error is a driver.Log. GL thread.
	Compile(pass *shader.Pass, source string) (*driver.Program, error)

	// Launch runs the current program for the texels in box of targets, one for each of the pass's
	// outputs. If watched, it waits, and reports whether any invocation set txl_cut. GL thread.
	Launch(targets []*driver.Texture, box image.Rectangle, watched bool) (cut bool)
}

// NativeLaunch is the extent of one launch of a native shader.
type NativeLaunch struct {
	Targets []*driver.Texture // of a draw, one for each draw buffer
	Region  image.Rectangle   // of a draw
	Groups  [3]int            // of a dispatch

	Watched       bool // the code has what Report returned
	ReportBinding int  // of the storage block in that, if it declares one
}

// Path returns the path that kernels take unless they choose.
func (d *Device) Path() Path {
	if d.Computes {
		return d.Compute
	}
	return d.Fragment
}
