package lower

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// maxZeroed is the most numbers in a variable that zeroed gives a value.
const maxZeroed = 1024

// zeroed starts each variable and out parameter at zero, as WebGL does and its shaders rely on.
func zeroed(s *tree.Stmt) *tree.Stmt {
	s = s.MapStmts(zeroed)
	switch {
	case s.Kind == tree.Declaration:
		for i, d := range s.Decl.Names {
			if v := d.Var; v != nil && d.Init == nil && (v.Storage == tree.Local || v.Storage == tree.Global) {
				s.Decl.Names[i].Init = zeroOf(v.Type)
			}
		}
	case s.Kind == tree.Function && s.Body != nil:
		for _, p := range s.Func.Params {
			if zero := zeroOf(p.Type); p.Access == tree.Out && p.Name != "" && zero != nil {
				s.Body.List = slices.Insert(s.Body.List, 0, assign(name(p.Name), zero))
			}
		}
	}
	return s
}

// zeroOf returns nil for a type that has no constructor, or is too large.
func zeroOf(t types.Type) *tree.Expr {
	var parts []*tree.Expr
	switch {
	case t.Basic():
		parts = append(parts, number(0))
	case t.Components() == 0 || t.Components() > maxZeroed || t.Struct != nil && t.Struct.Name == "struct":
		return nil
	case t.IsArray():
		parts = slices.Repeat([]*tree.Expr{zeroOf(t.Elem())}, t.Len())
	default:
		for _, f := range t.Struct.Fields {
			parts = append(parts, zeroOf(f.Type))
		}
	}
	if slices.Contains(parts, nil) {
		return nil
	}
	return construct(t, parts...)
}
