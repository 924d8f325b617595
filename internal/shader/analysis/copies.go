package analysis

import "github.com/texel/texel/internal/shader/tree"

// FindCopies returns the outputs that main always leaves with the old cell of another image, as in before = u.
func FindCopies(live *Live, main *tree.Func) map[*tree.Var]*tree.Var {
	inMain, holds := map[*tree.Var]int{}, map[*tree.Var]*tree.Var{}
	CountWrites(main.Body, inMain)
	followed := func(v *tree.Var) bool { return v != nil && inMain[v] == live.Writes[v] }
	live.EachGlobal(func(d tree.Declarator) {
		if v := d.Var; v.Storage == tree.Image && v.Access&tree.In != 0 && followed(v) {
			holds[v] = v
		}
	})
	for _, s := range main.Body.List {
		ends := false
		if s.Walk(func(s *tree.Stmt) { ends = ends || s.Kind == tree.Return || s.Kind == tree.Discard }); ends {
			return nil
		}
		var target, source *tree.Var
		if to, from := assignment(s); followed(to) && from.Op == tree.Name {
			target, source = to, holds[from.Var]
		}
		written := map[*tree.Var]int{}
		CountWrites(s, written)
		for v := range written {
			delete(holds, v)
		}
		if source != nil {
			holds[target] = source
		}
	}
	for v, source := range holds {
		if v.Storage != tree.Image || v == source {
			delete(holds, v)
		}
	}
	return holds
}

// assignment returns the variable that s sets as a whole, and its value, if that is all that s does.
func assignment(s *tree.Stmt) (*tree.Var, *tree.Expr) {
	switch {
	case s.Kind == tree.Declaration && len(s.Decl.Names) == 1 && s.Decl.Names[0].Init != nil:
		return s.Decl.Names[0].Var, s.Decl.Names[0].Init
	case s.Kind == tree.Expression && s.X.Op == tree.Assign && s.X.Text == "=" && s.X.Args[0].Op == tree.Name:
		return s.X.Args[0].Var, s.X.Args[1]
	}
	return nil, nil
}
