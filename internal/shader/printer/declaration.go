package printer

import (
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// separated writes the items with commas between them.
func separated[T any](p *printer, items []T, write func(T)) {
	for i, item := range items {
		if i > 0 {
			p.put(", ")
		}
		write(item)
	}
}

func (p *printer) function(s *tree.Stmt) {
	p.declaration(s.Decl)
	p.put("(")
	separated(p, s.Params, p.declaration)
	if s.Body == nil {
		p.put(");")
		return
	}
	p.put(") ")
	p.inline(s.Body)
}

func (p *printer) declaration(d *tree.Decl) {
	for i, q := range d.Qualifiers {
		if p.qualifier(q); d.Spec != nil || i+1 < len(d.Qualifiers) {
			p.put(" ")
		}
	}
	if d.Spec == nil {
		return
	}
	if p.typeSpec(d.Spec); d.Names != nil && d.Names[0].Name != "" {
		p.put(" ")
	}
	separated(p, d.Names, func(name tree.Declarator) {
		p.follow(name.Position)
		p.put(name.Name)
		if p.lengths(name.Lengths); name.Init != nil {
			p.put(" = ")
			p.expression(name.Init, assignLevel)
		}
	})
}

func (p *printer) qualifier(q tree.Qualifier) {
	p.put(q.Word)
	if q.Items != nil {
		p.put("(")
		separated(p, q.Items, p.qualifier)
		p.put(")")
	}
	if q.Value != nil {
		p.put(" = ")
		p.expression(q.Value, choiceLevel)
	}
}

func (p *printer) typeSpec(spec *tree.TypeSpec) {
	if spec.Fields != nil && !spec.Block {
		p.put("struct ")
	}
	if p.put(spec.Name); spec.Fields != nil {
		p.put(" {")
		p.depth++
		for _, field := range spec.Fields {
			p.line(field.Spec.Position)
			p.declaration(field)
			p.put(";")
		}
		p.depth--
		p.line(token.Position{})
		p.put("}")
	}
	p.lengths(spec.Lengths)
}

func (p *printer) lengths(all []*tree.Expr) {
	for _, length := range all {
		if p.put("["); length != nil {
			p.expression(length, choiceLevel)
		}
		p.put("]")
	}
}
