package shader

import (
	"fmt"
	"slices"

	"github.com/texel/texel/internal/fault"
)

var accesses = map[string]Access{"in": In, "out": Out, "inout": InOut}

// global handles one declaration at the top level.
func (p *parser) global() {
	switch p.peek(0).text {
	case ";":
		p.take()
		return
	case "shared":
		if p.kernel.Grouped {
			p.write(p.take())
			p.declarators(p.typeSpecifier(), func(v variable) { p.declareVariable(v, false) })
			return
		}
	case "precision":
		for p.take().text != ";" {
			continue // it means nothing on desktop GL
		}
		return
	}
	var m Image
	var uniform, constant bool
	qualifiers := p.detached(func() {
		for {
			constant = p.qualifiers() || constant
			if p.peek(0).text != "layout" || p.peek(1).text != "(" {
				return
			}
			p.layout(&m)
		}
	})
	for _, q := range qualifiers {
		m.Access |= accesses[q.text]
		uniform = uniform || q.text == "uniform"
	}
	switch {
	case m.Access != 0 && (uniform || constant):
		p.last.failf("an image is declared with in, out or inout alone")
	case m.Access != 0:
		p.images(m)
		return
	case m.Line != 0:
		m.failf("layout qualifiers belong to an in, out or inout image")
	}
	p.write(qualifiers...)
	base := p.typeSpecifier()
	switch {
	case uniform:
		p.uniforms(base)
	case p.peek(1).text == "(":
		p.function(base)
	case constant:
		p.constants(base)
	default:
		p.variables(base)
	}
}

// layout consumes a layout qualifier.
func (p *parser) layout(m *Image) {
	m.Position = p.take().Position
	for separator := p.take(); separator.text != ")"; separator = p.take() {
		t := p.take()
		switch border := Border(t.text); {
		case separator.text != "(" && separator.text != ",":
			separator.failf("expected , or ) before %s", separator.text)
		case t.text == "quads" && t.library:
			p.kernel.Quads = true
		case t.text == "unorm":
			m.Unorm = true
		case !slices.Contains([]Border{Clamp, Wrap, Mirror, Zero}, border):
			hint := fault.Suggest(t.text, []string{"clamp", "wrap", "mirror", "zero", "unorm"})
			t.failf("unknown layout qualifier %s: a portable kernel has clamp, wrap, mirror, zero and unorm%s", t.text, hint)
		case m.Border != "" && m.Border != border:
			t.failf("an image has one border rule, not both %s and %s", m.Border, border)
		default:
			m.Border, m.HasBorder = border, true
		}
	}
}

// images consumes the declaration of one or more images. The generated code declares them.
func (p *parser) images(m Image) {
	p.detached(func() {
		base := p.typeSpecifier()
		t, ok := types[base.typ.text]
		switch {
		case !ok || t.Columns > 1 || t.Scalar == Bool:
			p.last.failf("an image is float, int, uint, double or a vector of one of them, not %s", base.typ.text)
		case m.Unorm && t.Scalar != Float:
			p.last.failf("a layout(unorm) image is seen as floats; declare it %v", Float.Vector(t.Rows))
		case m.Border == "":
			m.Border = Clamp
		}
		p.declarators(base, func(v variable) {
			if len(v.arrays) > 0 || v.initial != nil {
				v.name.failf("image %s cannot be an array or have an initial value", v.name.text)
			}
			image := m
			image.Position, image.Name, image.Type, image.Here = v.name.Position, v.name.text, t, m.Access == InOut
			image.Site = p.kernel.addSite(site{Position: image.Position, image: len(p.kernel.Images)})
			p.kernel.Images = append(p.kernel.Images, &image)
			p.declare(v.name, &symbol{image: len(p.kernel.Images)})
		})
	})
}

func (p *parser) uniforms(base variable) {
	t, ok := types[base.typ.text]
	if !ok {
		p.last.failf("a uniform is a scalar, a vector, a matrix or an array of them, not %s; "+
			"an image is declared like: in vec4 name;", base.typ.text)
	}
	p.declarators(base, func(v variable) {
		k := p.kernel
		u := &Uniform{Name: v.name.text, Linked: own(v.name).text, Type: t, HasDefault: v.initial != nil, Offset: k.Words}
		if len(v.arrays) > 0 {
			u.Length = p.arrayLength(v)
		}
		k.Words += (u.Words() + 1) &^ 1
		k.Uniforms = append(k.Uniforms, u)
		p.declare(v.name, &symbol{uniform: u})
	})
}

func (p *parser) arrayLength(v variable) int {
	n, ok := p.constant(v.arrays[0])
	if open := slices.IndexFunc(v.initial, func(t token) bool { return t.text == "(" }); len(v.arrays[0]) == 0 && open >= 0 {
		values, _ := splitList(v.initial[open+1:])
		n, ok = int64(len(values)), true
	}
	if !ok || len(v.arrays) > 1 || n < 1 || n > maxArrayLength {
		v.name.failf("uniform %s needs one length from 1 to %d, written with integers, integer constants and operators", v.name.text, maxArrayLength)
	}
	return int(n)
}

// variables handles global variables. One invocation computes several cells, so each variable
// gets its initial value from a function that runs before every cell.
func (p *parser) variables(base variable) {
	var reset []token
	p.declarators(base, func(v variable) {
		name := own(v.name)
		name.spaced = true
		if v.initial == nil {
			reset = append(reset, name.with(p.zeroing(name.text, v, 0)))
		} else {
			reset = append(append(append(reset, name, name.with("=")), v.initial...), name.with(";"))
			if !slices.ContainsFunc(v.arrays, func(length []token) bool { return len(length) == 0 }) {
				p.out = p.out[:len(p.out)-len(v.initial)-1] // GLSL 1.30 allows only constants here
			}
		}
		p.declareVariable(v, false)
	})
	if reset != nil {
		p.write(reset[0].with(fmt.Sprintf("void %sreset%d() {", prefix, p.kernel.resets)))
		p.write(reset...)
		p.write(reset[len(reset)-1].with("}"))
		p.kernel.resets++
	}
}

func (p *parser) function(result variable) {
	name := p.name()
	s := p.lookup(name.text)
	if s == nil || s.function == nil {
		s = &symbol{function: &function{}}
		p.declare(name, s)
	}
	p.within = s.function
	p.write(own(name))
	p.scoped(func() {
		parameters := p.parameters()
		if p.accept(";") {
			return
		}
		if name.text == "main" {
			if result.typ.text != "void" || parameters > 0 {
				name.failf("main must be declared void main()")
			}
			p.kernel.main = name.Position
		}
		p.block()
	})
}

// parameters copies a parameter list and returns the count of names in it.
func (p *parser) parameters() (count int) {
	p.expect("(")
	for more := p.peek(0).text != ")"; more; more = p.accept(",") {
		p.qualifiers()
		if v := p.typeSpecifier(); p.peek(0).kind == identifier {
			p.declareVariable(p.declarator(v), false)
			count++
		}
	}
	p.expect(")")
	return count
}
