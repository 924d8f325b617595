package shader

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader/lower"
	"github.com/texel/texel/internal/shader/printer"
	"github.com/texel/texel/internal/shader/token"
)

// body is the user's code, lowered and printed.
type body struct {
	lower.Program
	code    string
	origins []Position
}

func newBody(p *lower.Program) *body {
	b := &body{Program: *p}
	b.code, b.origins = printer.Print(p.Globals)
	b.Globals = nil
	return b
}

// Text is generated GLSL that knows where its lines came from.
type Text struct {
	Code    string
	origins []Position // of each line; zero for a generated one
	main    Position
	sources token.Sources
	doubts  *Error // what the checker holds against a native shader, of which the driver is the judge
}

// Append returns t followed by generated code, which ends in a newline.
func (t Text) Append(code string) Text {
	t.Code += code
	t.origins = slices.Concat(t.origins, make([]Position, strings.Count(code, "\n")))
	return t
}

// appendBody returns t followed by the user's code. Precision starts each type in the code that supports it.
func (t Text) appendBody(b *body, precision string) Text {
	t = t.Append(execute(templates().Lookup("support.glsl"), struct {
		*body
		Precision string
	}{b, precision}))
	t.Code, t.origins = t.Code+b.code, append(t.origins, b.origins...)
	return t
}

var (
	// Mesa writes "0:12(5): error: …", NVIDIA "0(12) : error C1008: …", others "ERROR: 0:12: …".
	logLine = regexp.MustCompile(`(?m)^(?:\d+:(\d+)\(\d+\): (?:preprocessor )?error: |\d+\((\d+)\) : (?:fatal )?error \w+: |ERROR: \d+:(\d+): )(.*)$`)

	generatedName = regexp.MustCompile(token.Prefix + `(?:(?:own_|call\d+_|\d+)(\w+)|([a-zA-Z]+)\w*)`)
)

// Locate turns a driver's log into an error at the user's file and line. It keeps the first
// complaint, since later ones mostly follow from it. One without a line is placed at main. If the
// checker has found a fault on that line, the error is the checker's, and so the same on every driver.
func (t Text) Locate(log string) *Error {
	e := &Error{Position: t.main, Message: strings.Join(strings.Fields(log), " ")}
	if m := logLine.FindStringSubmatch(log); m != nil {
		line, _ := strconv.Atoi(m[1] + m[2] + m[3]) // digits only; too many leave it out of range
		if line >= 1 && line <= len(t.origins) && t.origins[line-1].Line > 0 {
			e.Position = t.origins[line-1]
		}
		e.Message = strings.TrimSuffix(strings.TrimSpace(m[4]), "; candidates are:")
	}
	if t.doubts != nil && (t.doubts.SameLine(e.Position) || !strings.Contains(t.Code, "#extension")) {
		return t.doubts
	}
	e.Column, e.Message = 0, generatedName.ReplaceAllString(e.Message, "$1$2")
	return t.sources.Quote(e)
}

// Unsupported returns an error, placed at main, for code that this driver cannot run.
func (t Text) Unsupported(why string) *Error { return t.main.Errorf(fault.ErrUnsupported, "%s", why) }
