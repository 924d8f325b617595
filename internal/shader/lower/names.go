package lower

import (
	"regexp"

	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

var (
	// reserved are the words that some version of GLSL keeps for itself.
	reserved = token.Set(`main sample patch subroutine precise buffer shared coherent volatile restrict readonly writeonly resource layout
		attribute varying highp mediump lowp superp precision invariant flat smooth noperspective centroid discard common partition
		active asm class union enum typedef template this packed goto inline noinline public static extern external interface long short
		half fixed unsigned input output filter sizeof cast namespace using row_major char demote`)

	// vendorWord matches the types and macros that some driver adds.
	vendorWord = regexp.MustCompile(`^(?:(?:half|fixed|float|double|u?int|bool)(?:[1-4](?:x[1-4])?|\d+_t)|(?:[hf]|[fiu]\d+)(?:vec|mat)[2-4]\w*|GL_\w+)$`)
)

// Spell returns a name that the user declared as the generated code has it.
func Spell(text string) string {
	if reserved[text] || check.IsBuiltIn(text) || vendorWord.MatchString(text) {
		return generated("own_%s", text)
	}
	return text
}

// Scope sets a kernel apart from the others in one shader. The zero Scope is that of a kernel alone.
type Scope struct {
	Kernel     int // from 1
	FirstImage int // is added to the index of each of its images
}

// Name returns a spelt name as it is in the scope.
func (s Scope) Name(spelt string) string {
	if s.Kernel == 0 {
		return spelt
	}
	return generated("k%dn%s", s.Kernel, spelt)
}

// spell remembers what Spell returns.
func (l *lowerer) spell(text string) string {
	if l.spelt[text] == "" {
		l.spelt[text] = Spell(text)
	}
	return l.spelt[text]
}

// variableName gives a variable that hides another name one of its own. An expression then means the
// same wherever a pass, or a driver, moves it.
func (l *lowerer) variableName(v *tree.Var) string {
	if v.Hides > 0 {
		return l.Scope.Name(generated("%d%s", v.Hides, v.Name))
	}
	return l.Scope.Name(l.spell(v.Name))
}

func (l *lowerer) functionName(f *tree.Func) string {
	if f.Instance > 0 {
		return l.Scope.Name(generated("call%d_%s", f.Instance, f.Name))
	}
	return l.Scope.Name(l.spell(f.Name))
}

func (l *lowerer) typeName(t types.Type) string {
	if t.Struct != nil {
		return l.structs[t.Struct] + t.Lengths()
	}
	return t.String()
}

// expression spells the names in e, and writes what GLSL 1.30 lacks with constructors: most implicit
// conversions, values in braces, and swizzles of scalars.
func (l *lowerer) expression(e *tree.Expr) *tree.Expr {
	table := e.Op == tree.Index && l.twinned(e)
	switch e = e.Map(l.expression); {
	case table:
		e.Args[0].Text = l.twinName(e.Args[0].Var)
	case e.Op == tree.Name && e.Var != nil && e.Var.Storage != tree.Image && e.Var.Storage != tree.BuiltIn:
		e.Text = l.variableName(e.Var)
	case e.Op == tree.Bind:
		e.Text, e.Spec = l.variableName(e.Var), &tree.TypeSpec{Name: l.typeName(e.Var.Type)}
	case e.Func != nil && !e.Func.BuiltIn:
		e.Text = l.functionName(e.Func)
	case e.Op == tree.Field:
		e.Text = l.spell(e.Text)
	case e.Op == tree.Swizzle && e.Args[0].Type.IsScalar() && e.Type.IsScalar():
		return e.Args[0]
	case e.Op == tree.Convert || e.Op == tree.List || e.Op == tree.Construct || e.Op == tree.Swizzle && e.Args[0].Type.IsScalar():
		e.Op, e.Text, e.Spec = tree.Construct, l.typeName(e.Type), nil
	}
	return e
}

// twinned reports whether an Index reads a constant table of doubles at a place known only at run
// time. NVIDIA's compiler would round such a table to floats, but not a variable that nothing writes.
// The read therefore goes to a twin of the table.
func (l *lowerer) twinned(index *tree.Expr) bool {
	table := index.Args[0]
	return table.Op == tree.Name && table.Const && !index.Const && table.Type.Scalar == types.Double && table.Type.IsArray() && table.Type.Elem().Basic()
}

func (l *lowerer) twinName(table *tree.Var) string {
	return l.Scope.Name(generated("table%d%s", table.Hides, table.Name))
}

// RenameMain returns a native shader's globals with main spelt as in a portable kernel, so that it can be wrapped.
func RenameMain(globals *tree.Stmt) *tree.Stmt {
	return globals.MapStmts(func(s *tree.Stmt) *tree.Stmt {
		if s.Kind == tree.Function && s.Decl.Names[0].Name == "main" {
			s = s.MapStmts(func(body *tree.Stmt) *tree.Stmt { return body })
			s.Decl.Names[0].Name = Spell("main")
		}
		return s
	})
}
