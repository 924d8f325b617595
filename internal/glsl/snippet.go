package glsl

import (
	"slices"
	"strings"
)

// Expression checks that text is one expression and nothing more, so that it can be put into
// generated code. It returns it on one line without comments, and the names that it mentions.
// If wide is set, its float constants become doubles.
func Expression(name, text string, wide bool) (clean string, names []string, err error) {
	defer catch(&err)
	at := Position{name, 1}
	if len(text) > MaxSourceBytes/16 {
		at.failf("the expression is longer than %d bytes", MaxSourceBytes/16)
	}
	tokens := slices.Concat(scan(name, text)...)
	for i, t := range tokens {
		switch {
		case t.kind == stray || t.kind == quoted || strings.ContainsAny(t.text, ";{}#") || t.kind == identifier && !IsFreeName(t.text):
			t.failf("unexpected %+.40q in an expression", t.text)
		case t.kind == identifier && (i == 0 || tokens[i-1].text != "."):
			names = append(names, t.text)
		case wide && t.kind == number && strings.ContainsAny(t.text, ".eE") && !strings.ContainsAny(t.text, "xXfF"):
			tokens[i].text += "lf"
		}
	}
	if parts, n := splitList(append(tokens, token{text: ")"})); n != len(tokens)+1 || len(parts) != 1 || n == 1 {
		at.failf("%.80q is not one expression with balanced parentheses", text)
	}
	return join(tokens), names, nil
}
