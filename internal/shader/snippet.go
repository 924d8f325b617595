package shader

import (
	"slices"
	"strings"
)

// Expression checks that text is one expression and nothing more, so that it can be put into
// generated code. It returns it on one line without comments, with each name passed through rename.
// If wide is set, its float constants become doubles.
func Expression(text string, wide bool, rename func(string) (string, error)) (clean string, err error) {
	defer catch(&err)
	at := Position{"expression", 1}
	if len(text) > MaxSourceBytes/16 {
		at.failf("the expression is longer than %d bytes", MaxSourceBytes/16)
	}
	tokens := slices.Concat(scan(at.File, text)...)
	for i, t := range tokens {
		swizzle := i > 0 && tokens[i-1].text == "." && strings.Trim(t.text, "xyzw") == ""
		switch {
		case t.kind == stray || t.kind == quoted || strings.ContainsAny(t.text, ";{}#"):
			t.failf("unexpected %+.40q in an expression", t.text)
		case t.kind == identifier && !swizzle:
			if tokens[i].text, err = rename(t.text); err != nil {
				t.failf("%v", err)
			}
		case wide && t.kind == number && strings.ContainsAny(t.text, ".eE") && !strings.ContainsAny(t.text, "xXfF"):
			tokens[i].text += "lf"
		}
	}
	if parts, n := splitList(append(tokens, token{text: ")"})); n != len(tokens)+1 || len(parts) != 1 || n == 1 {
		at.failf("%.80q is not one expression with balanced parentheses", text)
	}
	return join(tokens), nil
}
