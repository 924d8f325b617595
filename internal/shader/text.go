package shader

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// Text is generated GLSL that knows where its lines came from.
type Text struct {
	Code    string
	kernel  *Kernel
	origins []Position // of each line; zero for a generated one
}

// Append returns t followed by generated code, which ends in a newline.
func (t Text) Append(code string) Text {
	t.Code += code
	t.origins = append(t.origins[:len(t.origins):len(t.origins)], make([]Position, strings.Count(code, "\n"))...)
	return t
}

// appendTokens returns t followed by the user's code, a line for each line of the source.
func (t Text) appendTokens(tokens []token) Text {
	var b strings.Builder
	depth := 0
	for i, tok := range tokens {
		depth += strings.Count(tok.text, "{") - strings.Count(tok.text, "}")
		switch {
		case i == 0 || tok.Position != tokens[i-1].Position:
			if i > 0 {
				b.WriteByte('\n')
			}
			b.WriteString(strings.Repeat("    ", max(0, depth-strings.Count(tok.text, "{"))))
			t.origins = append(t.origins, tok.Position)
		case tok.spaced || merges(tokens[i-1].text, tok.text):
			b.WriteByte(' ')
		}
		b.WriteString(tok.text)
	}
	t.Code += b.String() + "\n"
	return t
}

// merges reports whether two tokens would read differently with nothing between them.
func merges(a, b string) bool {
	x, y := a[len(a)-1], b[0]
	word := func(c byte) bool { return isLetter(c) || isDigit(c) }
	operator := func(c byte) bool { return strings.IndexByte("+-*/%<>=!&|^", c) >= 0 }
	return word(x) && word(y) || operator(x) && operator(y)
}

var (
	// Mesa writes "0:12(5): error: …", NVIDIA "0(12) : error C1008: …", others "ERROR: 0:12: …".
	logLine = regexp.MustCompile(`(?m)^(?:\d+:(\d+)\(\d+\): (?:preprocessor )?error: |\d+\((\d+)\) : (?:fatal )?error \w+: |ERROR: \d+:(\d+): )(.*)$`)

	generatedName = regexp.MustCompile(prefix + `(?:own_(\w+)|([a-zA-Z]+)(\d*)\w*)`)
)

// Locate turns a driver's log into an error at the user's file and line. It keeps the first
// complaint, since later ones mostly follow from it. One without a line is placed at main.
func (t Text) Locate(log string) *Error {
	e := &Error{Position: t.kernel.main, Message: strings.Join(strings.Fields(log), " ")}
	if m := logLine.FindStringSubmatch(log); m != nil {
		line, _ := strconv.Atoi(m[1] + m[2] + m[3]) // digits only; too many leave it out of range
		if line >= 1 && line <= len(t.origins) && t.origins[line-1].Line > 0 {
			e.Position = t.origins[line-1]
		}
		e.Message = strings.TrimSuffix(strings.TrimSpace(m[4]), "; candidates are:")
	}
	e.Message = generatedName.ReplaceAllStringFunc(e.Message, t.userName)
	return e
}

// Unsupported returns an error, placed at main, for code that this driver cannot run.
func (t Text) Unsupported(why string) *Error { return &Error{t.kernel.main, why, fault.ErrUnsupported} }

// userName returns what the user wrote where the generated code has name.
func (t Text) userName(name string) string {
	m := generatedName.FindStringSubmatch(name)
	if i, err := strconv.Atoi(m[3]); err == nil && i < len(t.kernel.Images) && (m[2] == "value" || m[2] == "here") {
		return t.kernel.Images[i].Name
	}
	return m[1] + m[2]
}
