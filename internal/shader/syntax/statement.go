package syntax

import (
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

var jumps = map[string]tree.Kind{"break": tree.Break, "continue": tree.Continue, "discard": tree.Discard}

func (p *parser) block() *tree.Stmt {
	s := &tree.Stmt{Position: p.peek(0).Position, Kind: tree.Block}
	p.expect("{")
	p.enter(&p.statements)
	for !p.accept("}") {
		s.List = append(s.List, p.recovering(p.statement))
	}
	p.statements--
	return s
}

// body parses what a loop or a condition governs, as a block.
func (p *parser) body() *tree.Stmt {
	if p.peek(0).Text == "{" {
		return p.block()
	}
	p.enter(&p.statements)
	s := p.statement()
	p.statements--
	return &tree.Stmt{Position: s.Position, Kind: tree.Block, List: []*tree.Stmt{s}}
}

func (p *parser) statement() *tree.Stmt {
	attributes := p.attributes()
	t := p.peek(0)
	s := &tree.Stmt{Position: t.Position, Attributes: attributes}
	switch {
	case t.Text == "{":
		return p.block()
	case p.accept("if"):
		p.conditional(s)
	case p.accept("switch"):
		s.Kind, s.X = tree.Switch, p.parenthesised()
		s.Body = p.block()
	case p.accept("case"):
		s.Kind = tree.Case
		s.X, _ = p.expression()
		p.expect(":")
	case p.accept("default"):
		s.Kind = tree.Case
		p.expect(":")
	case t.Text == "for" || t.Text == "while" || t.Text == "do":
		p.loop(s)
	case p.accept("return"):
		if s.Kind = tree.Return; p.peek(0).Text != ";" {
			s.X, _ = p.expression()
		}
		p.semicolon()
	case jumps[t.Text] != 0 && (keywords[t.Text] || p.peek(1).Text == ";"):
		s.Kind = jumps[p.take().Text]
		p.semicolon()
	case t.Text == "else":
		t.Failf("this else follows no if")
	default:
		return p.simple()
	}
	return s
}

// attributes takes what stands in double square brackets.
func (p *parser) attributes() string {
	start := p.next
	if p.peek(0).Text == "[" && p.peek(1).Text == "[" {
		p.next += p.pastLengths(0)
	}
	return token.Join(p.tokens[start:p.next])
}

// simple parses a declaration, an expression or nothing, and the semicolon after it.
func (p *parser) simple() *tree.Stmt {
	s := &tree.Stmt{Position: p.peek(0).Position}
	switch {
	case p.accept(";"):
	case p.startsDeclaration():
		return p.declaration()
	default:
		s.Kind = tree.Expression
		s.X, _ = p.expression()
		p.semicolon()
	}
	return s
}

// conditional parses an if with its chain of else-ifs.
func (p *parser) conditional(s *tree.Stmt) {
	for links := 0; ; links++ {
		if links > maxLinks {
			p.refusef("a chain of else-ifs may have %d links", maxLinks)
		}
		s.Kind, s.X = tree.If, p.parenthesised()
		if s.Body = p.body(); !p.accept("else") {
			return
		}
		if p.peek(0).Text != "if" {
			s.Else = p.body()
			return
		}
		s.Else = &tree.Stmt{Position: p.take().Position}
		s = s.Else
	}
}

func (p *parser) parenthesised() *tree.Expr {
	p.expect("(")
	e, _ := p.bracketed(")")
	return e
}

func (p *parser) loop(s *tree.Stmt) {
	switch p.take().Text {
	case "do":
		s.Kind, s.Body = tree.Do, p.body()
		p.expect("while")
		s.X = p.parenthesised()
		p.semicolon()
		return
	case "while":
		p.expect("(")
		s.Kind, s.X = tree.While, p.condition()
	default:
		p.expect("(")
		if s.Kind, s.Init = tree.For, p.simple(); p.peek(0).Text != ";" {
			s.X = p.condition()
		}
		if p.expect(";"); p.peek(0).Text != ")" {
			s.Step, _ = p.expression()
		}
	}
	p.expect(")")
	s.Body = p.body()
}

// condition parses a loop's condition, which may declare a variable.
func (p *parser) condition() *tree.Expr {
	if !p.startsDeclaration() {
		e, _ := p.expression()
		return e
	}
	p.qualifiers()
	spec, name := p.typeSpec(), p.name()
	p.expect("=")
	value, _ := p.assignment()
	return &tree.Expr{Position: name.Position, Op: tree.Bind, Text: name.Text, Spec: spec, Args: []*tree.Expr{value}}
}
