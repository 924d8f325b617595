// Package shader translates a portable kernel into GLSL that a path can wrap in its own main.
//
// Parse reads a kernel once: it runs the preprocessor, collects the declarations of images and
// uniforms, and rewrites the built-ins. Kernel.Passes then writes the code for the images of a run.
// The package works on text alone and needs no device. It follows declarations and scopes, and
// leaves types and expressions to the driver, whose complaints Text.Locate maps back to the source.
package shader

// Limits on a kernel, well above real use and below what crashes a driver.
const (
	MaxSourceBytes  = 1 << 20 // the kernel and its includes together
	maxIncludeDepth = 32
	maxTokens       = 1 << 20 // after macros are expanded
	maxNesting      = 200     // of brackets, statements and macro calls
	maxOperators    = 2000    // in one expression
	maxLinks        = 1000    // in a chain of else-ifs
	maxArrayLength  = 1 << 16 // of a uniform
	maxNameLength   = 1000
	MaxOutputs      = 8
)

// prefix starts every name that the translator adds.
const prefix = "txl_"
