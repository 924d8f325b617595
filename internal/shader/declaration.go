package shader

import (
	"fmt"
	"slices"
	"strings"
)

// variable is one declared name with its type.
type variable struct {
	name    token
	typ     token
	fields  []variable // if the type is a struct
	arrays  [][]token  // the length in each pair of brackets; empty where it is left out
	initial []token
}

// startsDeclaration reports whether a statement is a declaration.
func (p *parser) startsDeclaration() bool {
	first, next := p.peek(0), 1
	if first.kind != identifier {
		return false
	}
	if first.text == "struct" {
		return true
	}
	if p.peek(1).text == "[" {
		next = slices.IndexFunc(p.in, func(t token) bool { return t.text == "]" || t.text == ";" }) + 1
		if p.peek(max(0, next-1)).text != "]" {
			return false
		}
	}
	return p.peek(next).kind == identifier
}

// qualifiers copies the qualifiers of a variable or parameter and reports whether const is one.
func (p *parser) qualifiers() (constant bool) {
	for p.peek(1).kind == identifier {
		switch t := p.peek(0); {
		case t.text == "const":
			constant = true
		case nativeOnly[t.text] && p.lookup(t.text) == nil:
			refuseNative(t)
		case !hints[t.text] && accesses[t.text] == 0 && t.text != "uniform":
			return constant
		}
		p.write(p.take())
	}
	return constant
}

// typeSpecifier copies a type, and returns a variable of it with no name yet.
func (p *parser) typeSpecifier() variable {
	var v variable
	switch s := p.lookup(p.peek(0).text); {
	case p.accept("struct"):
		v.typ, v.fields = p.structure()
	case p.peek(0).kind != identifier:
		p.peek(0).failf("expected a declaration, not %s", p.peek(0).text)
	case s != nil:
		v.typ, v.fields = own(p.take()), s.fields
		p.write(v.typ)
	default:
		v.typ = p.take()
		p.write(v.typ)
	}
	v.arrays = p.brackets()
	return v
}

func (p *parser) structure() (name token, fields []variable) {
	named := p.peek(0).text != "{"
	if named {
		name = p.name()
		p.write(own(name))
	}
	p.expect("{")
	for !p.accept("}") {
		p.nested(func() {
			p.qualifiers()
			p.declarators(p.typeSpecifier(), func(v variable) { fields = append(fields, v) })
		})
	}
	if named {
		p.declare(name, &symbol{fields: fields})
	}
	return own(name), fields
}

// brackets copies any array lengths and returns them.
func (p *parser) brackets() (lengths [][]token) {
	for p.accept("[") {
		length := slices.Clone(p.written(p.expression))
		p.expect("]")
		lengths = append(lengths, length)
	}
	return lengths
}

// declarators copies the names after a type, up to and with the semicolon. Each is passed to
// found after its initialiser, which is where its scope starts.
func (p *parser) declarators(base variable, found func(variable)) {
	for more := p.peek(0).text != ";"; more; more = p.accept(",") {
		found(p.declarator(base))
	}
	p.expect(";")
}

func (p *parser) declarator(v variable) variable {
	v.name = p.name()
	p.write(own(v.name))
	v.arrays = append(p.brackets(), v.arrays...)
	if p.accept("=") {
		if v.initial = p.detached(p.operand); len(v.initial) == 0 {
			v.name.failf("%s lacks a value after =", v.name.text)
		}
		p.write(v.initial...)
	}
	return v
}

// declareVariable puts v in scope, with its value if it is an integer constant.
func (p *parser) declareVariable(v variable, constant bool) {
	s := &symbol{}
	if constant && (v.typ.text == "int" || v.typ.text == "uint") {
		s.value, s.constant = p.constant(v.initial)
	}
	p.declare(v.name, s)
}

// zeroing returns statements that set target, of v's type, to zero.
func (p *parser) zeroing(target string, v variable, depth int) string {
	if p.zeroed++; p.zeroed > maxOperators*10 {
		p.last.failf("the global variables have too many fields")
	}
	switch {
	case len(v.arrays) > 0:
		p.startup.loops = true
		i := fmt.Sprintf("%si%d", prefix, depth)
		v.arrays = v.arrays[1:]
		return fmt.Sprintf("for (int %[1]s = 0; %[1]s < %[2]s.length(); %[1]s++) { %[3]s }", i, target, p.zeroing(target+"["+i+"]", v, depth+1))
	case v.fields != nil:
		var all []string
		for _, f := range v.fields {
			all = append(all, p.zeroing(target+"."+own(f.name).text, f, depth))
		}
		return strings.Join(all, " ")
	}
	return fmt.Sprintf("%s = %s(0);", target, v.typ.text)
}
