// Package shaders holds Texel's embedded GLSL.
package shaders

import (
	"embed"
	"io/fs"
)

//go:embed lib array builtin
var files embed.FS

// FS holds the include library in its folder "lib": #include <integer.glsl> reads lib/integer.glsl.
// The folders "array" and "builtin" have the kernels of package array and the compiler's own functions,
// which may change in any release. Do not assign to FS.
var FS fs.FS = files
