package analysis

import "github.com/texel/texel/internal/shader/tree"

// Usage says what a native shader does with one of its variables.
type Usage struct {
	Used   bool
	Stored bool // it is used other than by imageLoad and imageSize
	Loaded bool // it is used other than by imageStore and imageSize
}

// FindUsage reads all of a native shader, including the lengths of its arrays.
func FindUsage(globals *tree.Stmt) map[*tree.Var]Usage {
	all := map[*tree.Var]Usage{}
	passedTo := map[*tree.Expr]string{} // the function that has each name as its first argument
	visit := func(e *tree.Expr) {
		if e.Op == tree.Call && e.Func == nil && e.Args != nil {
			passedTo[e.Args[0].Root()] = e.Text
		}
		if u, f := all[e.Var], passedTo[e]; e.Op == tree.Name && e.Var != nil {
			all[e.Var] = Usage{true, u.Stored || f != "imageLoad" && f != "imageSize", u.Loaded || f != "imageStore" && f != "imageSize"}
		}
	}
	globals.WalkExprs(visit)
	globals.Walk(func(s *tree.Stmt) {
		for i := 0; s.Kind == tree.Declaration && i < len(s.Decl.Names); i++ {
			for _, length := range s.Decl.Names[i].Lengths {
				length.Walk(visit)
			}
		}
	})
	return all
}
