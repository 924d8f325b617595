// Package token cuts GLSL into tokens, and holds the positions and errors that every later stage uses.
package token

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Prefix starts every name that the compiler adds.
const Prefix = "txl_"

// Position is a place in a user's file. Both numbers start at 1, and the column counts characters.
type Position struct {
	File         string
	Line, Column int
}

// String returns the file and the line.
func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// SameLine reports whether p and q differ in their columns at most.
func (p Position) SameLine(q Position) bool { return p.Line == q.Line && p.File == q.File }

// InLibrary reports whether p lies in a file of the library, such as <integer.glsl>.
func (p Position) InLibrary() bool { return strings.HasPrefix(p.File, "<") }

// After returns the position that follows text, which starts at p.
func (p Position) After(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p.Line, p.Column, text = p.Line+strings.Count(text, "\n"), 1, text[last+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}

// Kind is a class of tokens.
type Kind uint8

// The kinds.
const (
	End Kind = iota
	Word
	Number
	Wide // a float64 constant from Go, which a float would round
	Punctuation
	Quoted
	Stray // a character that GLSL lacks; an error unless the preprocessor drops it
)

// Token is a word, a number or a mark.
type Token struct {
	Position
	Text   string
	Kind   Kind
	Spaced bool // white space comes before it
}

// Join writes tokens as they were spaced.
func Join(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// Set returns the words of a text, which are separated by white space.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
