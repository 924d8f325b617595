package syntax

import (
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

var (
	// keywords can never be names.
	keywords = token.Set("if else for while do switch case default break continue return struct const in out inout uniform true false")

	// qualifiers are qualifiers wherever a word follows. GLSL took the others, such as buffer, after
	// 1.30, so they may also name a user's type.
	qualifiers = token.Set(`const in out inout uniform attribute varying highp mediump lowp precision
		invariant flat smooth noperspective centroid`)
)

func (p *parser) global() *tree.Stmt {
	if p.accept(";") {
		return &tree.Stmt{}
	}
	if t := p.peek(0); t.Kind == token.Word && !p.startsDeclaration() && p.peek(1).Kind == token.Punctuation && t.Text != "layout" {
		t.Failf("expected a declaration, which starts with a type and a name; statements belong in a function")
	}
	return p.declaration()
}

// startsDeclaration reports whether a statement is a declaration.
func (p *parser) startsDeclaration() bool {
	first := p.peek(0)
	if first.Kind != token.Word || first.Text == "struct" || p.startsQualifier() {
		return first.Kind == token.Word
	}
	_, builtIn := types.Named[first.Text]
	name := p.pastLengths(1)
	if !builtIn && !p.peek(name).SameLine(p.peek(name-1).Position) && p.isWord(name+1) {
		return false // an expression that lacks its semicolon, and then a declaration
	}
	return !keywords[first.Text] && p.isWord(name) || builtIn && p.peek(name).Text == ";"
}

// startsQualifier reports whether the next token is a qualifier, and not a type or a name.
func (p *parser) startsQualifier() bool {
	word, after := p.peek(0).Text, p.peek(1).Text
	_, isType := types.Named[word]
	_, typeFollows := types.Named[after]
	switch {
	case !p.isWord(0) || isType:
		return false
	case keywords[word]:
		return qualifiers[word]
	case (word == "layout" || word == "subroutine") && after == "(":
		return p.closers[p.next+1] == 0 || p.isWord(p.closers[p.next+1]+1-p.next)
	case !p.isWord(1):
		return false
	case qualifiers[word] || after == "layout" && p.peek(2).Text == "(":
		return true
	}
	typed := typeFollows || qualifiers[after] && p.isWord(2) || p.isWord(p.pastLengths(2)) || p.peek(2).Text == "{"
	return typed && p.peek(1).SameLine(p.peek(2).Position) || typed && laterQualifiers[word]
}

var laterQualifiers = token.Set("buffer shared coherent volatile restrict readonly writeonly precise sample patch subroutine")

func (p *parser) qualifiers() (all []tree.Qualifier) {
	for p.startsQualifier() {
		t := p.take()
		q := tree.Qualifier{Position: t.Position, Word: t.Text}
		if p.accept("(") {
			for more := true; more; more = p.accept(",") {
				q.Items = append(q.Items, p.layoutItem())
			}
			p.expect(")")
		}
		all = append(all, q)
	}
	return all
}

func (p *parser) layoutItem() tree.Qualifier {
	if !p.isWord(0) {
		p.expected("a layout qualifier")
	}
	t := p.take()
	item := tree.Qualifier{Position: t.Position, Word: t.Text}
	if p.accept("=") {
		item.Value, _ = p.assignment()
	}
	return item
}

// declaration parses variables or a function.
func (p *parser) declaration() *tree.Stmt {
	s := &tree.Stmt{Position: p.peek(0).Position, Kind: tree.Declaration, Decl: &tree.Decl{Qualifiers: p.qualifiers()}}
	if s.Decl.Qualifiers != nil && p.accept(";") {
		return s
	}
	s.Decl.Spec = p.typeSpec()
	if !p.isWord(0) || p.peek(1).Text != "(" {
		p.declarators(s.Decl)
		return s
	}
	name := p.name()
	s.Kind, s.Decl.Names = tree.Function, []tree.Declarator{{Position: name.Position, Name: name.Text}}
	if s.Params = p.parameters(); p.peek(0).Text == "{" {
		if p.fatal = p.statements > 0; p.fatal {
			name.Failf("a function cannot be defined inside another; is a } missing before %s?", name.Text)
		}
		s.Body = p.block()
	} else if !p.accept(";") {
		p.expected("{")
	}
	return s
}

func (p *parser) parameters() (all []*tree.Decl) {
	if p.expect("("); p.peek(1).Text == ")" {
		p.accept("void")
	}
	for more := p.peek(0).Text != ")"; more; more = p.accept(",") {
		d := &tree.Decl{Qualifiers: p.qualifiers(), Spec: p.typeSpec()}
		name := token.Token{Position: d.Spec.Position}
		if p.isWord(0) {
			name = p.name()
		}
		d.Names = []tree.Declarator{{Position: name.Position, Name: name.Text, Lengths: p.lengths()}}
		all = append(all, d)
	}
	p.expect(")")
	return all
}

func (p *parser) typeSpec() *tree.TypeSpec {
	spec := &tree.TypeSpec{Position: p.peek(0).Position}
	switch {
	case p.accept("struct"):
		if p.peek(0).Text != "{" {
			name := p.name()
			spec.Position, spec.Name = name.Position, name.Text
		}
		p.fields(spec)
	case !p.isWord(0) || keywords[p.peek(0).Text]:
		p.expected("a type")
	default:
		if spec.Name = p.take().Text; p.peek(0).Text == "{" {
			spec.Block = true
			p.fields(spec)
		}
	}
	spec.Lengths = p.lengths()
	return spec
}

func (p *parser) fields(spec *tree.TypeSpec) {
	p.expect("{")
	p.enter(&p.brackets)
	for more := true; more; more = !p.accept("}") {
		d := &tree.Decl{Qualifiers: p.qualifiers(), Spec: p.typeSpec()}
		p.declarators(d)
		spec.Fields = append(spec.Fields, d)
	}
	p.brackets--
}

func (p *parser) lengths() (all []*tree.Expr) {
	for p.accept("[") {
		var length *tree.Expr
		if !p.accept("]") {
			length, _ = p.bracketed("]")
		}
		if all = append(all, length); len(all) > maxAxes {
			p.refusef("an array may have %d lengths", maxAxes)
		}
	}
	return all
}

// maxAxes is the most lengths that follow a type or a name.
const maxAxes = 16

// declarators parses the names after a type, and the semicolon.
func (p *parser) declarators(d *tree.Decl) {
	_, typeFollows := types.Named[p.peek(0).Text]
	if d.Spec.Fields != nil && (typeFollows || p.isWord(0) && p.isWord(1)) {
		p.report.Add(p.lacks(";"))
		return
	}
	for more := p.peek(0).Text != ";"; more; more = p.accept(",") {
		name := p.name()
		each := tree.Declarator{Position: name.Position, Name: name.Text, Lengths: p.lengths()}
		if p.accept("=") {
			each.Init = p.initial()
		}
		d.Names = append(d.Names, each)
	}
	p.semicolon()
}

// name takes a name that is being declared.
func (p *parser) name() token.Token {
	t := p.peek(0)
	if _, isType := types.Named[t.Text]; isType || keywords[t.Text] {
		t.Failf("expected a name, not %s, which is a word of GLSL", t.Text)
	}
	if t.Kind != token.Word {
		p.expected("a name")
	}
	return p.take()
}
