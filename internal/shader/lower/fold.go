package lower

import "github.com/texel/texel/internal/shader/tree"

// fold replaces each constant expression of integers or bools by its value. The driver then computes
// with the very numbers that the analyses saw. Floats stay as they are written.
func fold(e *tree.Expr) *tree.Expr {
	plain := e.Op == tree.Name || e.Op == tree.Literal && (e.Value == nil || e.Value[0] >= 0)
	if plain || e.Value == nil || !e.Type.Basic() || e.Type.Scalar.Floating() {
		return e.Map(fold)
	}
	return folded(e)
}

func folded(e *tree.Expr) *tree.Expr {
	value := literal(e.Type, e.Value)
	value.Position = e.Position
	return value
}
