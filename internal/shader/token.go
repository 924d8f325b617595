package shader

import (
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	identifier
	number
	wideNumber // a float64 constant from Go, which is a double in a kernel that has doubles
	punctuation
	quoted
	stray // a character that GLSL lacks; an error unless the preprocessor drops it
)

type token struct {
	Position
	text    string
	probed  string // what a probe has in place of text, if that differs
	kind    tokenKind
	spaced  bool // white space comes before it
	library bool // it comes from the embedded library
	hidden  *hideSet
}

func (t token) with(text string) token {
	t.text = text
	return t
}

var operators = strings.Fields("<<= >>= ++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^= ##")

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// scan splits source into logical lines of tokens, without comments or empty lines.
func scan(file, source string) [][]token {
	var lines [][]token
	var line []token
	at, spaced := Position{file, 1}, false
	for rest := newlines.Replace(source) + "\n"; rest != ""; {
		n := blankLength(rest, at)
		switch {
		case n > 0:
			at.Line += strings.Count(rest[:n], "\n")
			spaced = true
		case rest[0] == '\n':
			if line != nil {
				lines = append(lines, line)
			}
			n, line, spaced = 1, nil, true
			at.Line++
		default:
			var kind tokenKind
			kind, n = nextToken(rest)
			line = append(line, token{Position: at, text: rest[:n], kind: kind, spaced: spaced})
			spaced = false
		}
		rest = rest[n:]
	}
	if line != nil {
		lines = append(lines, line)
	}
	return lines
}

// blankLength returns the length of the space, comment or line continuation that starts s, if any.
func blankLength(s string, at Position) int {
	switch {
	case strings.IndexByte(" \t\v\f", s[0]) >= 0:
		return 1
	case strings.HasPrefix(s, "\u00a0"): // the no-break space of code pasted from a web page
		return len("\u00a0")
	case strings.HasPrefix(s, "//"):
		return strings.IndexByte(s, '\n')
	case strings.HasPrefix(s, "/*"):
		n := strings.Index(s[2:], "*/")
		if n < 0 {
			at.failf("this comment is never closed")
		}
		return n + 4
	case s[0] == '\\':
		if after := strings.TrimLeft(s[1:], " \t"); after[0] == '\n' {
			return len(s) - len(after) + 1
		}
	}
	return 0
}

// nextToken measures the token that starts s, which ends in a newline.
func nextToken(s string) (tokenKind, int) {
	switch c := s[0]; {
	case isDigit(c) || c == '.' && isDigit(s[1]):
		return number, numberLength(s)
	case isLetter(c):
		n := 1
		for isLetter(s[n]) || isDigit(s[n]) {
			n++
		}
		return identifier, n
	case c == '"':
		if n := 1 + strings.IndexAny(s[1:], "\"\n"); s[n] == '"' {
			return quoted, n + 1
		}
	case strings.IndexByte("+-*/%<>=!&|^~?:;,.()[]{}#", c) >= 0:
		for _, op := range operators {
			if strings.HasPrefix(s, op) {
				return punctuation, len(op)
			}
		}
		return punctuation, 1
	}
	_, n := utf8.DecodeRuneInString(s)
	return stray, n
}

func numberLength(s string) int {
	hex := strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0X")
	for n := 1; ; n++ {
		c := s[n]
		exponentSign := (c == '+' || c == '-') && !hex && (s[n-1] == 'e' || s[n-1] == 'E')
		if !isDigit(c) && !isLetter(c) && c != '.' && !exponentSign {
			return n
		}
	}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsFreeName reports whether s has the form of a name that a user may declare.
func IsFreeName(s string) bool {
	kind, n := nextToken(s + "\n")
	return kind == identifier && n == len(s) && !strings.HasPrefix(s, prefix) && !strings.HasPrefix(s, "gl_")
}

// join writes tokens as they were spaced.
func join(tokens []token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// splitList cuts the tokens that follow an opening parenthesis at the commas outside any inner
// brackets. It returns the parts and the count of tokens up to and with the closing parenthesis,
// which is 0 if that is missing.
func splitList(tokens []token) (parts [][]token, length int) {
	start, depth := 0, 0
	for i, t := range tokens {
		switch {
		case depth == 0 && t.text == ")":
			return append(parts, tokens[start:i]), i + 1
		case depth == 0 && t.text == ",":
			parts, start = append(parts, tokens[start:i]), i+1
		case t.text == "(":
			depth++
		case t.text == ")":
			depth--
		}
	}
	return nil, 0
}
