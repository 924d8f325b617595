// Package preprocess runs GLSL's preprocessor, with includes. Texel does this itself, so that
// declarations and accessors may come from macros and conditions, and every driver gets the same code.
package preprocess

import (
	"io/fs"
	"strings"

	"github.com/texel/texel/internal/shader/token"
)

// Limits on a source, well above real use.
const (
	MaxSourceBytes  = 1 << 20 // the kernel and its includes together
	maxIncludeDepth = 32
	maxTokens       = 1 << 20 // after macros are expanded
	maxMacroDepth   = 200
	maxNameLength   = 1000
)

// Preprocessor reads one source. Its methods may Fail.
type Preprocessor struct {
	Files   fs.FS         // where the includes are; nil if the kernel was given as text
	Sources token.Sources // what it has read

	// Directive handles #version, #extension and #pragma, whose meaning depends on the kind of shader.
	Directive func(name token.Token, rest []token.Token)

	macros   map[string]macro
	used     map[token.Position]string // the macro that was expanded at each place
	out      []item
	open     []file                   // the chain of includes
	included map[file]map[string]bool // the declarations that each file has made
	once     map[file]bool
	unit     int // see item
	units    int
	brackets int // open in out
	bytes    int
	tokens   int
}

// item is a token on its way through the preprocessor.
type item struct {
	token.Token
	library bool       // it comes from the embedded library
	final   bool       // it names a macro from within that macro, and so is never expanded
	within  *expansion // the macros that produced it
	unit    int        // tells apart the includes that stand between declarations
}

func plain(items []item) []token.Token {
	tokens := make([]token.Token, len(items))
	for i, it := range items {
		tokens[i] = it.Token
	}
	return tokens
}

func join(items []item) string { return token.Join(plain(items)) }

// New returns a preprocessor with no macros.
func New(files fs.FS) *Preprocessor {
	return &Preprocessor{
		Files: files, Sources: token.Sources{},
		macros: map[string]macro{}, used: map[token.Position]string{}, included: map[file]map[string]bool{}, once: map[file]bool{},
	}
}

// Define adds a macro that the source may not define again. If wide, its number is a token.Wide.
func (p *Preprocessor) Define(name, value string, wide bool) {
	m := macro{external: true}
	for _, t := range token.Scan("", value)[0] {
		if wide && t.Kind == token.Number {
			t.Kind = token.Wide
		}
		m.body = append(m.body, item{Token: t})
	}
	p.macros[name] = m
}

// Run returns the tokens of a file. A trusted one includes from package shaders, and may use reserved names.
func (p *Preprocessor) Run(name string, content []byte, trusted bool) []token.Token {
	p.read(file{name, trusted}, token.Position{File: name, Line: 1}, content)
	return plain(p.out)
}

// read appends a file's tokens to the output.
func (p *Preprocessor) read(f file, from token.Position, content []byte) {
	p.open = append(p.open, f)
	var open conditions
	var code []item
	for _, tokens := range p.scan(f.String(), from, content) {
		line := make([]item, len(tokens))
		for i, t := range tokens {
			line[i] = item{Token: t, library: f.library}
		}
		switch {
		case line[0].Text != "#":
			if open.active() {
				code = append(code, line...)
			}
		case len(line) > 1:
			p.emit(code)
			if code = nil; !p.conditional(&open, line[1], line[2:]) && open.active() {
				p.command(line[1], line[2:])
			}
		}
	}
	p.emit(code)
	if len(open) > 0 {
		open[len(open)-1].Failf("this #if lacks its #endif")
	}
	p.open = p.open[:len(p.open)-1]
}

func (p *Preprocessor) emit(code []item) {
	for _, t := range p.expand(code, 0) {
		switch {
		case t.Text == "\x00":
			t.Failf("unexpected NUL byte; save the file as UTF-8")
		case t.Kind == token.Stray || t.Kind == token.Quoted || t.Text == "#" || t.Text == "##":
			t.Failf("unexpected %+.40q outside a comment", t.Text)
		case len(t.Text) > maxNameLength:
			t.Failf("%.20s… is longer than %d characters", t.Text, maxNameLength)
		case strings.HasPrefix(t.Text, token.Prefix) && !t.library:
			t.Failf("%s: names that start with %s are reserved", t.Text, token.Prefix)
		case t.Text == "{" || t.Text == "(":
			p.brackets++
		case t.Text == "}" || t.Text == ")":
			p.brackets--
		}
		t.unit = p.unit
		p.out = append(p.out, t)
	}
}

// command handles a directive that is no condition.
func (p *Preprocessor) command(name item, rest []item) {
	switch name.Text {
	case "define":
		p.define(name.Position, rest)
	case "undef":
		delete(p.macros, join(rest))
	case "include":
		p.include(name.Position, join(rest))
	case "error":
		name.Failf("#error %s", join(rest))
	case "line": // errors name the real line
	case "pragma":
		if join(rest) == "once" {
			p.once[p.open[len(p.open)-1]] = true
			return
		}
		fallthrough
	case "version", "extension":
		p.Directive(name.Token, plain(rest))
	default:
		name.Failf("unknown directive #%s", name.Text)
	}
}

// Defined reports whether name is a macro at this point.
func (p *Preprocessor) Defined(name string) bool {
	_, ok := p.macros[name]
	return ok
}

// Expand returns tokens with the macros that are defined at this point expanded.
func (p *Preprocessor) Expand(tokens []token.Token) []token.Token {
	code := make([]item, len(tokens))
	for i, t := range tokens {
		code[i].Token = t
	}
	return plain(p.expand(code, 0))
}
