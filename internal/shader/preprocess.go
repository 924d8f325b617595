package shader

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// The translator runs the preprocessor itself, so that declarations and accessors may come from
// macros and conditions, and every driver is given the same tokens.
type preprocessor struct {
	files    fs.FS // nil if the kernel was given as text
	macros   map[string]macro
	out      []token
	open     []file             // the chain of includes
	included map[file][][]token // what each file has expanded to at the top level
	once     map[file]bool
	braces   int // open in out
	bytes    int
	tokens   int
	native   *Native // nil for a portable kernel
}

// condition is an open #if.
type condition struct {
	Position
	active  bool // this branch is kept
	decided bool // no later branch may be
	inElse  bool
}

func preprocess(src Source, dialect Dialect) []token {
	p := preprocessor{files: src.Files, macros: map[string]macro{}, included: map[file][][]token{}, once: map[file]bool{}}
	p.predefine(Define{Name: "__VERSION__", Value: "130"})
	p.predefine(Define{Name: prefix + "version", Value: strconv.Itoa(dialect.Version)})
	p.predefine(Define{Name: "TEXEL_DOUBLES", Value: map[bool]string{false: "0", true: "1"}[dialect.Doubles]})
	for _, d := range src.Defines {
		p.predefine(d)
	}
	p.read(file{name: src.Name, library: src.Trusted}, Position{src.Name, 1}, src.Text)
	return p.out
}

func (p *preprocessor) predefine(d Define) {
	body := scan("", d.Value)[0]
	for i := range body {
		if d.Wide && body[i].kind == number {
			body[i].kind = wideNumber
		}
	}
	p.macros[d.Name] = macro{body: body, external: true}
}

// read appends a file's tokens to the output.
func (p *preprocessor) read(f file, from Position, content []byte) {
	p.open = append(p.open, f)
	var conditions []condition
	var code []token
	for _, line := range scan(f.String(), p.decode(from, content)) {
		for i := range line {
			line[i].library = f.library
		}
		active := len(conditions) == 0 || conditions[len(conditions)-1].active
		switch {
		case line[0].text != "#":
			if active {
				code = append(code, line...)
			}
		case len(line) > 1:
			p.emit(code)
			code = nil
			conditions = p.directive(line[1], line[2:], conditions, active)
		}
	}
	p.emit(code)
	if len(conditions) > 0 {
		conditions[len(conditions)-1].failf("this #if lacks its #endif")
	}
	p.open = p.open[:len(p.open)-1]
}

func (p *preprocessor) emit(code []token) {
	for _, t := range p.expand(code, 0) {
		switch {
		case t.text == "\x00":
			t.failf("unexpected NUL byte; save the file as UTF-8")
		case t.kind == stray || t.kind == quoted || t.text == "#" || t.text == "##":
			t.failf("unexpected %+.40q outside a comment", t.text)
		case len(t.text) > maxNameLength:
			t.failf("%.20s… is longer than %d characters", t.text, maxNameLength)
		case strings.HasPrefix(t.text, prefix) && !t.library:
			t.failf("%s: names that start with %s are reserved", t.text, prefix)
		}
		p.braces += int(truth(t.text == "{") - truth(t.text == "}"))
		p.out = append(p.out, t)
	}
}

// directive handles one # line and returns the conditions that are open after it.
func (p *preprocessor) directive(name token, rest []token, open []condition, active bool) []condition {
	switch name.text {
	case "if", "ifdef", "ifndef":
		holds := active && p.holds(name, rest)
		return append(open, condition{Position: name.Position, active: holds, decided: holds || !active})
	case "elif", "else", "endif":
		if len(open) == 0 {
			name.failf("#%s without #if", name.text)
		}
		c := &open[len(open)-1]
		if name.text == "endif" {
			return open[:len(open)-1]
		}
		if c.inElse {
			name.failf("#%s after #else", name.text)
		}
		c.inElse = name.text == "else"
		c.active = !c.decided && (c.inElse || p.holds(name, rest))
		c.decided = c.decided || c.active
	default:
		if active && !p.nativeDirective(name, rest) {
			p.command(name, rest)
		}
	}
	return open
}

func (p *preprocessor) command(name token, rest []token) {
	switch name.text {
	case "define":
		p.define(name.Position, rest)
	case "undef":
		delete(p.macros, join(rest))
	case "include":
		p.include(name.Position, join(rest))
	case "error":
		name.failf("#error %s", join(rest))
	case "pragma":
		if join(rest) == "once" {
			p.once[p.open[len(p.open)-1]] = true
		}
	case "line": // errors name the real line
	case "version":
		panic(&Error{name.Position, "#version comes first in a native shader, and a portable kernel has none", fault.ErrUnsupported})
	case "extension":
		if len(rest) == 0 || rest[0].text != "GL_ARB_gpu_shader_fp64" {
			refuseNative(name.with("#extension"))
		}
	default:
		name.failf("unknown directive #%s", name.text)
	}
}

// holds evaluates the condition of an #if, #ifdef, #ifndef or #elif.
func (p *preprocessor) holds(name token, rest []token) bool {
	if name.text == "ifdef" || name.text == "ifndef" {
		if len(rest) != 1 || rest[0].kind != identifier {
			name.failf("#%s needs one name", name.text)
		}
		_, defined := p.macros[rest[0].text]
		return defined == (name.text == "ifdef")
	}
	var tokens []token
	for i := 0; i < len(rest); i++ {
		t := rest[i]
		if t.text == "defined" && i+1 < len(rest) {
			i++
			operand := rest[i]
			if operand.text == "(" && i+2 < len(rest) && rest[i+2].text == ")" {
				operand, i = rest[i+1], i+2
			}
			_, defined := p.macros[operand.text]
			t.text, t.kind = map[bool]string{false: "0", true: "1"}[defined], number
		}
		tokens = append(tokens, t)
	}
	v, ok := evaluate(p.expand(tokens, 0), func(string) (int64, bool) { return 0, true })
	if !ok {
		name.failf("#%s needs an integer expression, not %.80q", name.text, join(rest))
	}
	return v != 0
}
