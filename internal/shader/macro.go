package shader

import (
	"slices"
	"strconv"
)

type macro struct {
	params   []string // nil for a macro without parentheses
	body     []token
	external bool // given by the caller, not by a #define
}

// hideSet lists the macros that produced a token, none of which may expand it again.
type hideSet struct {
	name  string
	next  *hideSet
	depth int
}

func (h *hideSet) has(name string) bool {
	for ; h != nil; h = h.next {
		if h.name == name {
			return true
		}
	}
	return false
}

// define handles what follows #define.
func (p *preprocessor) define(at Position, line []token) {
	if len(line) == 0 || line[0].kind != identifier {
		at.failf("#define needs a name")
	}
	name, m := line[0].text, macro{body: line[1:]}
	if len(m.body) > 0 && m.body[0].text == "(" && !m.body[0].spaced {
		params, n := splitList(m.body[1:])
		if n == 0 {
			at.failf("the parameters of macro %s lack their )", name)
		}
		m.params, m.body = []string{}, m.body[1+n:]
		for _, param := range params {
			switch {
			case len(param) == 1 && param[0].kind == identifier:
				m.params = append(m.params, param[0].text)
			case n > 1:
				at.failf("each parameter of macro %s must be a name", name)
			}
		}
	}
	old, exists := p.macros[name]
	if exists && old.external {
		at.failf("%s is defined both here and by the caller; to make this a default, put it under #ifndef %[1]s", name)
	}
	if exists && (join(old.body) != join(m.body) || !slices.Equal(old.params, m.params)) {
		at.failf("macro %s is already defined differently; #undef it first", name)
	}
	p.macros[name] = m
}

// expand replaces the macros in tokens. What a macro produces has the position of its use.
func (p *preprocessor) expand(tokens []token, depth int) []token {
	var out []token
	pending := slices.Clone(tokens) // a stack, the next token last
	slices.Reverse(pending)
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if p.tokens++; p.tokens > maxTokens {
			t.failf("the kernel is too long: its macros expand to more than %d tokens", maxTokens)
		}
		if t.text == "__LINE__" {
			t.text, t.kind = strconv.Itoa(t.Line), number
		}
		m, isMacro := p.macros[t.text]
		called := len(pending) > 0 && pending[len(pending)-1].text == "("
		if !isMacro || t.hidden.has(t.text) || m.params != nil && !called {
			out = append(out, t)
			continue
		}
		var args [][]token
		if m.params != nil {
			args, pending = takeArguments(t, len(m.params), pending)
		}
		replacement := p.substitute(t, m, args, depth)
		slices.Reverse(replacement)
		pending = append(pending, replacement...)
	}
	return out
}

// takeArguments pops the parenthesised arguments of a macro call from the stack.
func takeArguments(call token, want int, pending []token) (args [][]token, rest []token) {
	i, depth := len(pending)-1, 1
	for depth > 0 {
		if i--; i < 0 {
			call.failf("the call of macro %s lacks its )", call.text)
		}
		depth += int(truth(pending[i].text == "(") - truth(pending[i].text == ")"))
	}
	list := slices.Clone(pending[i : len(pending)-1])
	slices.Reverse(list)
	if len(list) > 1 || want > 0 {
		args, _ = splitList(list)
	}
	if len(args) != want {
		call.failf("macro %s takes %d arguments, not %d", call.text, want, len(args))
	}
	return args, pending[:i]
}

func (p *preprocessor) substitute(call token, m macro, args [][]token, depth int) []token {
	hidden := &hideSet{name: call.text, next: call.hidden}
	if call.hidden != nil {
		hidden.depth = call.hidden.depth + 1
	}
	if depth+hidden.depth > maxNesting {
		call.failf("macros are nested more than %d deep", maxNesting)
	}
	var out []token
	for i, t := range m.body {
		if t.text == "##" {
			continue
		}
		pastes := i > 0 && m.body[i-1].text == "##"
		t.Position, t.hidden = call.Position, hidden
		part := []token{t}
		if param := slices.Index(m.params, t.text); param >= 0 {
			part = args[param]
			if p.tokens += len(part); !pastes && (i+1 == len(m.body) || m.body[i+1].text != "##") {
				part = p.expand(part, depth+1)
			}
		}
		if pastes && len(out) > 0 && len(part) > 0 {
			out[len(out)-1], part = paste(out[len(out)-1], part[0]), part[1:]
		}
		for _, t := range part {
			t.hidden = hidden
			out = append(out, t)
		}
	}
	if len(out) > 0 {
		out[0].spaced = call.spaced
	}
	return out
}

func paste(a, b token) token {
	text := a.text + b.text
	kind, n := nextToken(text + "\n")
	if n != len(text) || n > maxNameLength {
		a.failf("## cannot join %.40s and %.40s into one token", a.text, b.text)
	}
	a.text, a.kind = text, kind
	return a
}
