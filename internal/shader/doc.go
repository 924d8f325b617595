// Package shader is the compiler. It turns a portable kernel or a native shader into GLSL that a path
// can wrap in its own main, and needs no device.
//
// Parse runs the stages that do not depend on a run's images, each a package below this one:
// preprocess, syntax, check, analysis, lower and printer. They share the tree of package tree.
// Kernel.Passes then puts the accessors for the images of a run around the printed code.
package shader

import (
	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/preprocess"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// What the runtime needs of the stages, so that it imports this package alone.
type (
	// Position is a place in a user's file.
	Position = token.Position
	// Error is a fault in a kernel's source.
	Error = token.Error
	// Scalar is one of GLSL's scalar types.
	Scalar = types.Scalar
	// Type is a GLSL type.
	Type = types.Type
	// Access says whether a kernel reads an image, writes it, or both.
	Access = tree.Direction
	// Rule says what a read outside an image gives.
	Rule = tree.Rule
	// Operation is how a scatter combines values.
	Operation = tree.Operation
	// Places says where a compute shader reads and writes one of its images, samplers or blocks.
	Places = analysis.Places
	// Disk is the machine's files by their own paths.
	Disk = preprocess.Disk
	// Files is source files in memory.
	Files = preprocess.Files
)

// The scalars, the accesses, the operations, a rule, and the most outputs of a kernel.
const (
	Float  = types.Float
	Double = types.Double
	Int    = types.Int
	Uint   = types.Uint
	Bool   = types.Bool

	In    = tree.In
	Out   = tree.Out
	InOut = tree.InOut

	Add = tree.Add
	Min = tree.Min
	Max = tree.Max

	Wrap = tree.Wrap

	MaxOutputs = check.MaxOutputs
)

// ErrNoDoubles is the Kind of the Error for a double on a device that has none.
var ErrNoDoubles = check.ErrNoDoubles
