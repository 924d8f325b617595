// Package printer writes a tree as GLSL, and keeps the place in the source of each line.
package printer

import (
	"strings"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// maxIndent keeps deep code from filling the output with spaces.
const maxIndent = 12

type printer struct {
	strings.Builder
	origins []token.Position // nil while an expression is printed on one line
	depth   int
}

// Print returns the code of a Sequence, and where each of its lines comes from.
func Print(globals *tree.Stmt) (code string, origins []token.Position) {
	p := &printer{}
	if p.statement(globals); p.origins != nil {
		p.put("\n")
	}
	return p.String(), p.origins
}

func (p *printer) put(texts ...string) {
	for _, text := range texts {
		p.WriteString(text)
	}
}

// line starts a line. One that is generated counts as part of the line before.
func (p *printer) line(at token.Position) {
	if p.origins != nil {
		if p.put("\n", strings.Repeat("    ", min(p.depth, maxIndent))); at.Line == 0 {
			at = p.origins[len(p.origins)-1]
		}
	}
	p.origins = append(p.origins, at)
}

// follow starts a line if the source does, so that a driver's complaint can be placed.
func (p *printer) follow(at token.Position) {
	if p.origins != nil && at.Line > 0 && !at.SameLine(p.origins[len(p.origins)-1]) {
		p.depth++
		p.line(at)
		p.depth--
	}
}

var keywords = map[tree.Kind]string{tree.Break: "break", tree.Continue: "continue", tree.Discard: "discard", tree.Return: "return", tree.Precise: "precise"}

func (p *printer) statement(s *tree.Stmt) {
	if s.Kind == tree.Sequence {
		for _, inner := range s.List {
			p.statement(inner)
		}
		return
	}
	if p.line(s.Position); s.Attributes != "" {
		p.put(s.Attributes, " ")
	}
	p.inline(s)
}

// inline writes s from where the line has got to.
func (p *printer) inline(s *tree.Stmt) {
	switch s.Kind {
	case tree.Sequence:
		p.put(";")
	case tree.Block:
		p.block(s.List)
	case tree.Expression:
		p.enclosed("", s.X, ";")
	case tree.Declaration:
		p.declaration(s.Decl)
		p.put(";")
	case tree.Function:
		p.function(s)
	case tree.If:
		p.enclosed("if (", s.X, ") ")
		if p.inline(s.Body); s.Else != nil {
			p.put(" else ")
			p.inline(s.Else)
		}
	case tree.Switch:
		p.enclosed("switch (", s.X, ") ")
		list := s.Body.List
		if n := len(list); n > 0 && (list[n-1].Kind == tree.Case || list[n-1].Kind == tree.Sequence) { // a label needs a statement
			list = append(list[:n:n], &tree.Stmt{Kind: tree.Break})
		}
		p.block(list)
	case tree.Case:
		if s.X == nil {
			p.put("default:")
		} else {
			p.enclosed("case ", s.X, ":")
		}
	case tree.For, tree.While, tree.Do:
		p.loop(s)
	default:
		if p.put(keywords[s.Kind]); s.X != nil {
			p.enclosed(" ", s.X, "")
		}
		p.put(";")
	}
}

func (p *printer) block(list []*tree.Stmt) {
	p.put("{")
	p.depth++
	for _, s := range list {
		p.statement(s)
	}
	p.depth--
	p.line(token.Position{})
	p.put("}")
}

// enclosed writes e, which may be nil, between two texts.
func (p *printer) enclosed(before string, e *tree.Expr, after string) {
	if p.put(before); e != nil {
		p.expression(e, commaLevel)
	}
	p.put(after)
}

func (p *printer) loop(s *tree.Stmt) {
	switch s.Kind {
	case tree.Do:
		p.put("do ")
		p.inline(s.Body)
		p.enclosed(" while (", s.X, ");")
		return
	case tree.While:
		p.enclosed("while (", s.X, ") ")
	default:
		p.put("for (")
		p.inline(s.Init)
		p.enclosed(" ", s.X, "; ")
		p.enclosed("", s.Step, ") ")
	}
	p.inline(s.Body)
}
