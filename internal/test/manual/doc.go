// Package manual has only tests, which use Texel as its README and manual tell a newcomer to.
//
// In a page that they follow, a Go or GLSL block is a file, and the line before it ends with the
// file's name, as "`main.go`:". In a console block, a line that starts with "$ " is a command, and
// the lines below are all that it prints, with "…" for any text.
package manual
