package token

import (
	"fmt"
	"strings"
	"unicode"
)

// excerptWidth is the most characters of a line that a message shows.
const excerptWidth = 100

// Sources holds the text of each file that was read, by the name in its positions.
type Sources map[string]string

// Quote gives e, and the faults after it, their source lines.
func (s Sources) Quote(e *Error) *Error {
	n := 0
	for line := range strings.Lines(newlines.Replace(s[e.File])) {
		if n++; n == e.Line {
			e.SourceLine = strings.TrimRight(line, " \t\n")
			break
		}
	}
	for i, next := range e.More {
		e.More[i] = s.Quote(next)
	}
	return e
}

// excerpt returns the lines that follow a message: its column, the source, and a caret.
func (e *Error) excerpt() string {
	if e.SourceLine == "" {
		return ""
	}
	line := []rune(e.SourceLine)
	for i, r := range line {
		if !unicode.IsPrint(r) { // a tab would move the caret, and other controls could command a terminal
			line[i] = ' '
		}
	}
	caret := min(max(e.Column-1, 0), len(line))
	from := min(caret, len(line)-len([]rune(strings.TrimLeft(string(line), " "))))
	before, after := "", ""
	if caret-from >= excerptWidth {
		from, before = caret-excerptWidth/2, "..."
	}
	if len(line)-from > excerptWidth {
		line, after = line[:from+excerptWidth], "..."
	}
	shown := "\n    " + before + string(line[from:]) + after
	if e.Column == 0 {
		return shown
	}
	return fmt.Sprintf("\n  at %v:%d%s\n    %*s^", e.Position, e.Column, shown, len(before)+caret-from, "")
}
