package preprocess

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/shader/token"
)

type macro struct {
	params   map[string]int // their places; nil for a macro without parentheses
	body     []item
	external bool // given by the caller, not by a #define
}

// expansion is a macro that is being replaced, within those around it. None of them expands again.
type expansion struct {
	name  string
	outer *expansion
	depth int
}

func (e *expansion) has(name string) bool {
	for ; e != nil; e = e.outer {
		if e.name == name {
			return true
		}
	}
	return false
}

// define handles what follows #define.
func (p *Preprocessor) define(at token.Position, line []item) {
	if len(line) == 0 || line[0].Kind != token.Word {
		at.Failf("#define needs a name")
	}
	name, m := line[0].Text, macro{body: line[1:]}
	if len(m.body) > 0 && m.body[0].Text == "(" && !m.body[0].Spaced {
		end := slices.IndexFunc(m.body, func(t item) bool { return t.Text == ")" })
		if end < 0 {
			at.Failf("the parameters of macro %s lack their )", name)
		}
		m.params = parameters(name, m.body[1:end+1])
		m.body = m.body[end+1:]
	}
	old, exists := p.macros[name]
	if exists && old.external {
		at.Failf("%s is defined both here and by the caller; to make this a default, put it under #ifndef %[1]s", name)
	}
	if exists && (join(old.body) != join(m.body) || !maps.Equal(old.params, m.params)) {
		at.Failf("macro %s is already defined differently; #undef it first", name)
	}
	p.macros[name] = m
}

// parameters reads a macro's parameters, up to and with the closing parenthesis.
func parameters(macro string, list []item) map[string]int {
	places := map[string]int{}
	for i := 0; i < len(list) && len(list) > 1; i += 2 {
		_, repeated := places[list[i].Text]
		if list[i].Kind != token.Word || repeated || list[i+1].Text != "," && list[i+1].Text != ")" {
			list[i].Failf("each parameter of macro %s must be a name of its own", macro)
		}
		places[list[i].Text] = i / 2
	}
	return places
}

// spend counts n more tokens of work.
func (p *Preprocessor) spend(at token.Position, n int) {
	if p.tokens += n; p.tokens > maxTokens {
		at.Failf("the kernel is too long: its macros expand to more than %d tokens", maxTokens)
	}
}

// expand replaces the macros in code. What a macro's body produces has the position of its use.
func (p *Preprocessor) expand(code []item, depth int) []item {
	out := make([]item, 0, len(code))
	pending := slices.Clone(code) // a stack, the next token last
	slices.Reverse(pending)
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if p.spend(t.Position, 1); t.Text == "__LINE__" {
			t.Text, t.Kind = strconv.Itoa(t.Line), token.Number
		}
		if t.Text == "__FILE__" { // GLSL numbers its sources, and gets all the files as one
			t.Text, t.Kind = "0", token.Number
		}
		m, isMacro := p.macros[t.Text]
		t.final = t.final || isMacro && t.within.has(t.Text)
		called := len(pending) > 0 && pending[len(pending)-1].Text == "("
		if !isMacro || t.final || m.params != nil && !called {
			out = append(out, t)
			continue
		}
		if p.used[t.Position] == "" && !m.external {
			p.used[t.Position] = t.Text
		}
		var args [][]item
		if m.params != nil {
			var closer int
			args, closer = arguments(t, len(m.params), pending)
			t.within, pending = pending[closer].within, pending[:closer] // the call may reach out of the macro that named it
		}
		replacement := p.substitute(t, m, args, depth)
		slices.Reverse(replacement)
		pending = append(pending, replacement...)
	}
	return out
}

// arguments reads a macro call's arguments from the stack, and finds its closing parenthesis there.
func arguments(call item, want int, pending []item) (args [][]item, closer int) {
	var arg []item
	depth := 1
	for closer = len(pending) - 2; closer >= 0; closer-- {
		t := pending[closer]
		switch t.Text {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth > 1 || depth == 1 && t.Text != "," {
			arg = append(arg, t)
			continue
		}
		if want > 0 || arg != nil || depth > 0 || args != nil {
			args, arg = append(args, arg), nil
		}
		if depth == 0 {
			break
		}
	}
	if closer < 0 {
		call.Failf("the call of macro %s lacks its )", call.Text)
	}
	if len(args) != want {
		call.Failf("macro %s takes %d arguments, not %d", call.Text, want, len(args))
	}
	return args, closer
}

func (p *Preprocessor) substitute(call item, m macro, args [][]item, depth int) []item {
	within := &expansion{name: call.Text, outer: call.within}
	if call.within != nil {
		within.depth = call.within.depth + 1
	}
	if depth+within.depth > maxMacroDepth {
		call.Failf("macros are nested more than %d deep", maxMacroDepth)
	}
	var out []item
	operand := 0 // where in out the left operand of a ## starts; it may be empty
	for i, t := range m.body {
		if t.Text == "##" {
			p.spend(call.Position, 1)
			continue
		}
		pastes := i > 0 && m.body[i-1].Text == "##"
		t.Position = call.Position
		part := []item{t}
		if place, isParam := m.params[t.Text]; isParam {
			part = args[place]
			if p.spend(call.Position, max(1, len(part))); !pastes && (i+1 == len(m.body) || m.body[i+1].Text != "##") {
				part = p.expand(part, depth+1)
			}
		}
		if !pastes {
			operand = len(out)
		} else if len(out) > operand && len(part) > 0 {
			p.spend(call.Position, 1)
			out[len(out)-1], part = paste(out[len(out)-1], part[0]), part[1:]
		}
		for _, t := range part {
			t.within = within
			out = append(out, t)
		}
	}
	if len(out) > 0 {
		out[0].Spaced = call.Spaced
	}
	return out
}

func paste(a, b item) item {
	kind := token.KindOf(a.Text + b.Text)
	if kind == token.End || len(a.Text)+len(b.Text) > maxNameLength {
		a.Failf("## cannot join %.40s and %.40s into one token", a.Text, b.Text)
	}
	a.Text, a.Kind, a.final = a.Text+b.Text, kind, false
	return a
}

// Explain gives e, and the faults after it, their source lines. A fault that points at the use of a
// macro lies in that macro's body, which the message then says.
func (p *Preprocessor) Explain(e *token.Error) *token.Error {
	for _, each := range append([]*token.Error{p.Sources.Quote(e)}, e.More...) {
		if name := p.used[each.Position]; name != "" && !strings.Contains(each.Message, "macro") {
			each.Message += " (in the macro " + name + ")"
		}
	}
	return e
}
