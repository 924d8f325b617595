package token

import (
	"strings"
	"unicode/utf8"
)

var operators = strings.Fields("<<= >>= ++ -- << >> <= >= == != && || ^^ += -= *= /= %= &= |= ^= ##")

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Scan splits source into logical lines of tokens, without comments or empty lines. It may Fail.
func Scan(file, source string) [][]Token {
	var lines [][]Token
	var line []Token
	at, spaced := Position{file, 1, 1}, false
	for rest := newlines.Replace(source) + "\n"; rest != ""; {
		n := blankLength(rest, at)
		switch {
		case n > 0:
			spaced = true
		case rest[0] == '\n':
			if line != nil {
				lines = append(lines, line)
			}
			n, line, spaced = 1, nil, true
		default:
			var kind Kind
			kind, n = measure(rest)
			line = append(line, Token{at, rest[:n], kind, spaced})
			spaced = false
		}
		at, rest = at.After(rest[:n]), rest[n:]
	}
	if line != nil {
		lines = append(lines, line)
	}
	return lines
}

// KindOf returns the kind of text if that is exactly one token, and End otherwise.
func KindOf(text string) Kind {
	if kind, n := measure(text + "\n"); n == len(text) {
		return kind
	}
	return End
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
			at.Failf("this comment is never closed")
		}
		return n + 4
	case s[0] == '\\':
		if after := strings.TrimLeft(s[1:], " \t"); after[0] == '\n' {
			return len(s) - len(after) + 1
		}
	}
	return 0
}

// measure returns the kind and length of the token that starts s, which ends in a newline.
func measure(s string) (Kind, int) {
	switch c := s[0]; {
	case isDigit(c) || c == '.' && isDigit(s[1]):
		return Number, numberLength(s)
	case isLetter(c):
		n := 1
		for isLetter(s[n]) || isDigit(s[n]) {
			n++
		}
		return Word, n
	case c == '"':
		if n := 1 + strings.IndexAny(s[1:], "\"\n"); s[n] == '"' {
			return Quoted, n + 1
		}
	case strings.IndexByte("~?:;,.()[]{}", c) >= 0:
		return Punctuation, 1
	case strings.IndexByte("+-*/%<>=!&|^#", c) >= 0:
		for _, op := range operators {
			if strings.HasPrefix(s, op) {
				return Punctuation, len(op)
			}
		}
		return Punctuation, 1
	}
	_, n := utf8.DecodeRuneInString(s)
	return Stray, n
}

func numberLength(s string) int {
	hex := strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0X")
	for n := 1; ; n++ {
		c := s[n]
		exponentSign := (c == '+' || c == '-') && !hex && (s[n-1] == 'e' || s[n-1] == 'E')
		swizzle := c == '.' && isLetter(s[n+1]) && strings.Contains(s[:n], ".")
		if !isDigit(c) && !isLetter(c) && c != '.' && !exponentSign || swizzle {
			return n
		}
	}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
