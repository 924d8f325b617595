package tree

// Clone returns a copy of a statement that has not been checked, which shares nothing with it.
func (s *Stmt) Clone() *Stmt {
	c := s.Map((*Stmt).Clone, (*Expr).Clone)
	c.Decl, c.Params = mapOne(s.Decl, (*Decl).clone), mapAll(s.Params, (*Decl).clone)
	return c
}

// Clone is Stmt.Clone for an expression, which may be nil.
func (e *Expr) Clone() *Expr {
	if e == nil {
		return nil
	}
	c := e.Map((*Expr).Clone)
	c.Spec = mapOne(e.Spec, (*TypeSpec).clone)
	return c
}

func (d *Decl) clone() *Decl {
	c := &Decl{Qualifiers: d.Qualifiers, Spec: mapOne(d.Spec, (*TypeSpec).clone)}
	for _, name := range d.Names {
		name.Lengths, name.Init = mapAll(name.Lengths, (*Expr).Clone), name.Init.Clone()
		c.Names = append(c.Names, name)
	}
	return c
}

func (spec *TypeSpec) clone() *TypeSpec {
	c := *spec
	c.Fields, c.Lengths = mapAll(spec.Fields, (*Decl).clone), mapAll(spec.Lengths, (*Expr).Clone)
	return &c
}
