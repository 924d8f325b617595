package shader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// expression copies operands and the commas between them.
func (p *parser) expression() {
	for p.operand(); p.accept(","); {
		p.operand()
	}
}

// operand copies tokens up to a comma, a semicolon or a closing bracket.
func (p *parser) operand() {
	for !slices.Contains([]string{",", ";", ")", "]", "}"}, p.peek(0).text) {
		p.term()
	}
}

// term copies one token, or a pair of brackets with what they hold.
func (p *parser) term() {
	t := p.take()
	switch {
	case closers[t.text] != "":
		outer := p.copying
		p.copying = t.text == "[" || len(p.out) > 0 && p.copiesArguments(p.out[len(p.out)-1].text)
		p.write(t)
		p.nested(p.expression)
		p.copying = outer
		p.expect(closers[t.text])
	case t.text == "." && p.peek(0).kind == identifier:
		p.write(t, own(p.take()))
	case t.kind == identifier:
		p.use(t)
	default:
		p.write(t)
	}
}

// use writes a name that an expression refers to. What the user declared wins over a built-in.
func (p *parser) use(t token) {
	s := p.lookup(t.text)
	switch {
	case s == nil:
		p.builtin(t)
		return
	case s.image > 0:
		p.bareImage(t, s.image-1)
		return
	case s.twinned && p.indexVaries():
		p.write(twin(t))
		return
	case s.turns > 0:
		s.wayward = s.wayward || p.mayChange()
	case s.uniform != nil:
		s.uniform.Used = true
	case s.function != nil:
		p.within.calls = append(p.within.calls, s.function)
	}
	p.write(own(t))
}

func (p *parser) builtin(t token) {
	switch t.text {
	case "cell", "cellIndex", "iteration":
		p.refuseAssignment(t, "is a built-in")
		p.kernel.UsesCell = p.kernel.UsesCell || t.text == "cell"
		p.kernel.UsesCellIndex = p.kernel.UsesCellIndex || t.text == "cellIndex"
		p.write(t.with(prefix + t.text + "()"))
	case "near", "at", "lerpAt", "size":
		p.accessor(t)
	case "assert", "trace":
		p.diagnostic(t)
	case "quad", "store":
		if t.library {
			p.accessor(t)
		} else {
			p.write(t)
		}
	default:
		if !p.kernel.Grouped && (nativeOnly[t.text] || strings.HasPrefix(t.text, "gl_")) {
			refuseNative(t)
		}
		p.write(t)
	}
}

func (p *parser) bareImage(t token, index int) {
	m := p.kernel.Images[index]
	if m.Access&Out != 0 {
		p.noteWrite(index)
		p.write(t.with(fmt.Sprintf("%svalue%d", prefix, index)))
		return
	}
	p.refuseAssignment(t, "is declared in, not inout,")
	m.Here = true
	p.write(t.with(fmt.Sprintf("%shere%d()", prefix, index)))
}

// refuseAssignment reports an assignment to t or a component of it. Not every driver would.
func (p *parser) refuseAssignment(t token, why string) {
	next := 0
	switch p.peek(0).text {
	case ".":
		next = 2
	case "[":
		next = 3
	}
	before := ""
	if len(p.out) > 0 {
		before = p.out[len(p.out)-1].text
	}
	if assignments[p.peek(next).text] || before == "++" || before == "--" {
		t.failf("%s %s and cannot be assigned", t.text, why)
	}
}

// accessors gives each built-in's usage, and how many arguments may follow the image.
var accessors = map[string]struct {
	usage       string
	least, most int
}{
	"near":   {"near(image, dx, dy)", 2, 2},
	"at":     {"at(image, x, y), at(image, position) or at(image, index)", 1, 2},
	"lerpAt": {"lerpAt(image, position)", 1, 1},
	"quad":   {"quad(image, q, y)", 2, 2},
	"store":  {"store(image, q, y, cells) or store(image, position, cell)", 2, 3},
	"size":   {"size(image)", 0, 0},
}

// accessor turns a call such as near(a, 1, 0) into a call of the function generated for that image.
func (p *parser) accessor(call token) {
	form := accessors[call.text]
	if after := p.peek(2).text; p.peek(0).text != "(" || after != "," && after != ")" {
		call.failf("%s is called as %s, with the name of an image", call.text, form.usage)
	}
	open := p.take()
	index := p.imageNamed(call, p.take())
	m := p.kernel.Images[index]
	if m.Access&In == 0 && call.text != "size" && call.text != "store" {
		call.failf("%s cannot read %s, which is declared out; declare it inout", call.text, m.Name)
	}
	callAt := len(p.out)
	p.write(call.with(fmt.Sprintf("%s%s%d", prefix, call.text, index)), open)
	var args [][]token
	outer := p.copying
	p.copying = true
	for p.peek(0).text == "," {
		if comma := p.take(); len(args) > 0 {
			p.write(comma)
		}
		args = append(args, p.written(func() { p.nested(p.operand) }))
	}
	p.copying = outer
	p.expect(")")
	if len(args) < form.least || len(args) > form.most {
		call.failf("%s is called as %s", call.text, form.usage)
	}
	if call.text == "near" {
		m.Near = true
		if offsets := p.offsets(args[0], args[1]); offsets != nil {
			m.Offsets = append(m.Offsets, offsets...)
			p.out[callAt].text = fmt.Sprintf("%snear%d_known", prefix, index)
			p.noteDoubts(m, slices.Concat(args...))
		} else {
			m.Guessed = true
		}
	}
	p.guardRead(call.text, index, p.out[callAt:])
	m.Quad = m.Quad || call.text == "quad"
	m.Lerp = m.Lerp || call.text == "lerpAt"
	m.At = m.At || m.Lerp || call.text == "at"
	m.Measured = m.Measured || call.text == "size"
}

// imageNamed returns the index of the image that is an accessor's first argument.
func (p *parser) imageNamed(call, name token) int {
	if s := p.lookup(name.text); s != nil && s.image > 0 {
		return s.image - 1
	}
	if s := p.scopes[0][name.text]; s != nil && s.image > 0 {
		name.failf("%s cannot reach the image %s, which a local variable or parameter hides; rename one of them", call.text, name.text)
	}
	var known []string
	for _, m := range p.kernel.Images {
		known = append(known, m.Name)
	}
	name.failf("%s needs an image, and %s is not one%s", call.text, name.text, fault.Suggest(name.text, known))
	return 0
}
