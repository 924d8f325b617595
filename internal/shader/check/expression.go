package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/constant"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// expr checks e and returns what takes its place. After a fault its type is unknown.
func (c *checker) expr(e *tree.Expr) *tree.Expr {
	if c.checked[e] {
		return e
	}
	switch e.Op {
	case tree.Literal:
		return c.literal(e)
	case tree.Name:
		if c.name(e); c.implied[e.Var] > 0 {
			c.errorf(e.Position, "%s declares no length, so it can only be indexed; give it one", e.Text)
			e.Type = types.Type{}
		}
		return e
	case tree.Index:
		return c.index(e)
	case tree.Call:
		return c.call(e)
	case tree.Construct:
		return c.construct(e, c.typeOf(e.Spec))
	case tree.Bind:
		e.Var = &tree.Var{Position: e.Position, Name: e.Text, Type: c.typeOf(e.Spec)}
		e.Args[0], e.Type = c.initial(e.Args[0], e.Var.Type), e.Var.Type
		c.declare(e.Text, &symbol{Position: e.Position, variable: e.Var})
		return e
	}
	if known := c.operands(e); e.Op == tree.Assign || e.Op == tree.Prefix || e.Op == tree.Postfix {
		if !c.assignable(e.Args[0], "assigned") || !known {
			return e
		}
	} else if !known {
		return e
	}
	return c.operation(e)
}

// operation checks an expression whose operands have known types.
func (c *checker) operation(e *tree.Expr) *tree.Expr {
	switch e.Op {
	case tree.Binary:
		return c.binary(e)
	case tree.Assign:
		return c.assign(e)
	case tree.Choice:
		return c.either(e)
	case tree.Comma:
		e.Type = e.Args[len(e.Args)-1].Type
		return e
	case tree.Field:
		return c.field(e)
	case tree.Length:
		return c.length(e)
	}
	return c.unary(e)
}

// operands checks e's operands, and reports whether all their types are known.
func (c *checker) operands(e *tree.Expr) bool {
	known := true
	for i, arg := range e.Args {
		e.Args[i] = c.expr(arg)
		known = known && e.Args[i].Type.Known()
	}
	return known
}

// typed gives e its type and, if its operands are constants, its value.
func (c *checker) typed(e *tree.Expr, t types.Type) *tree.Expr {
	e.Type, e.Value, e.Undefined = t, nil, nil
	if e.Const = !slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool { return !arg.Const }); !e.Const {
		return e
	}
	values := make([]tree.Value, len(e.Args))
	for i, arg := range e.Args {
		if values[i] = arg.Value; e.Op != tree.Index && e.Op != tree.Field {
			c.folded += len(arg.Value)
		}
		if arg.Value == nil || c.folded > maxFolded {
			return e
		}
		untaken := e.Op == tree.Choice && i == 1+int(values[0][0]) || i == 1 && (e.Text == "&&" && values[0][0] == 0 || e.Text == "||" && values[0][0] != 0)
		if e.Undefined == nil && (i == 0 || !untaken) {
			e.Undefined = arg.Undefined
		}
	}
	var defined bool
	if e.Value, defined = constant.Fold(e, values); !defined && e.Undefined == nil && e.Op == tree.Binary {
		e.Undefined = e
	}
	return e
}

func (c *checker) name(e *tree.Expr) {
	switch s := c.visible[e.Text]; {
	case s != nil && s.variable == nil:
		c.errorf(e.Position, "%s is %s, not a value", e.Text, s.kind())
	case s != nil:
		e.Var = s.variable
	default:
		e.Var = c.builtInVariable(e.Text)
	}
	v := e.Var
	if v == nil {
		c.noVariable(e)
		return
	}
	if e.Type = v.Type; v.Storage == tree.Image {
		c.bareImage(e)
	}
	if v.Constant != nil {
		e.Const, e.Value, e.Undefined = true, v.Constant.Value, v.Constant.Undefined
	}
}

func (c *checker) noVariable(e *tree.Expr) {
	_, isType := types.Named[e.Text]
	switch a, isAccessor := accessors[e.Text]; {
	case c.visible[e.Text] != nil:
	case isType:
		c.errorf(e.Position, "%s is a type, not a value", e.Text)
	case isAccessor && !a.trusted && !c.Native:
		c.errorf(e.Position, "%s is called as %s, with the name of an image", e.Text, a.usage)
	default:
		builtIn := slices.Sorted(maps.Keys(cellVariables))
		if c.Native {
			builtIn = nil
		}
		c.undeclared(e.Position, e.Text, "variable", func(s *symbol) bool { return s.variable != nil }, builtIn)
	}
}

func (c *checker) index(e *tree.Expr) *tree.Expr {
	if e.Args[0].Op == tree.Name {
		c.name(e.Args[0])
	} else {
		e.Args[0] = c.expr(e.Args[0])
	}
	e.Args[1] = c.expr(e.Args[1])
	x, index := e.Args[0], e.Args[1]
	i, fixed := index.Int()
	switch t := x.Type; {
	case !t.Known() || !index.Type.Known():
	case x.Op == tree.Name && x.Var.Storage == tree.Image && t.IsScalar():
		c.errorf(e.Position, "%s is this cell's value, and has no index; read another cell with near or at", x.Text)
	case t.Len() <= 1 && !t.IsArray():
		c.errorf(e.Position, "%v has no index; only arrays, vectors and matrices do", t)
	case !index.Type.IsScalar() || !index.Type.Scalar.Integer():
		c.errorf(index.Start(), "an index must be int or uint, not %v", index.Type)
	case fixed && (i < 0 || i >= t.Len() && t.Len() > 0):
		c.errorf(index.Start(), "index %d is outside %v", i, t)
	case x.Op == tree.Name && c.implied[x.Var] > 0 && !fixed:
		c.errorf(index.Start(), "%s declares no length, so its indices must be constants; give it one", x.Text)
	default:
		if x.Op == tree.Name && c.implied[x.Var] > 0 {
			c.implied[x.Var] = max(c.implied[x.Var], i+1)
			bounded(e.Position, t.Elem().Array(i+1))
		}
		return c.typed(e, t.Elem())
	}
	return e
}

func (c *checker) field(e *tree.Expr) *tree.Expr {
	t := e.Args[0].Type
	switch {
	case t.Struct != nil && !t.IsArray():
		if f, ok := t.Struct.Field(e.Text); ok {
			return c.typed(e, f.Type)
		}
		if !c.report.Full() {
			var known []string
			for _, f := range t.Struct.Fields {
				known = append(known, f.Name)
			}
			c.errorf(e.Position, "%v has no field %q%s", t, e.Text, suggest(e.Text, known))
		}
	case !t.Basic() || t.IsMatrix():
		c.errorf(e.Position, "%v has no field %q", t, e.Text)
	default:
		if parts := tree.Components(e.Text); parts != nil && slices.Max(parts) < t.Rows {
			e.Op = tree.Swizzle
			return c.typed(e, t.Scalar.Vector(len(parts)))
		}
		if v := e.Args[0].Var; e.Args[0].Op == tree.Name && v.Storage == tree.BuiltIn && v.Name == "cell" && t.Rows == 2 && strings.Contains(e.Text, "z") {
			c.errorf(e.Position, "cell has no z, since the outputs are 2-D images; declare them layout(volume) for three axes")
			break
		}
		c.errorf(e.Position, "%v has no component %q; write up to four letters from %s or from %s", t, e.Text, "xyzw"[:t.Rows], "rgba"[:t.Rows])
	}
	return e
}

func (c *checker) length(e *tree.Expr) *tree.Expr {
	t := e.Args[0].Type
	switch {
	case t.Len() <= 1 && !t.IsArray():
		c.errorf(e.Position, "%v has no length(); only arrays, vectors and matrices do", t)
		return e
	case t.Len() > 0:
		e.Const, e.Value = true, tree.Value{float64(t.Len())}
	}
	if e.Type = types.Int.Type(); e.Const && !c.Native && e.Args[0].Has(func(e *tree.Expr) bool { return e.Targets() != nil }) {
		return &tree.Expr{Position: e.Position, Op: tree.Comma, Args: []*tree.Expr{e.Args[0], e}, Type: e.Type}
	}
	return e
}

// assignable reports whether e can be written to. If not, it says that e cannot be used as the verb has it.
func (c *checker) assignable(e *tree.Expr, verb string) bool {
	for part := e; part != e.Root(); part = part.Args[0] {
		if parts := tree.Components(part.Text); part.Op == tree.Swizzle && len(slices.Compact(slices.Sorted(slices.Values(parts)))) < len(parts) {
			c.errorf(part.Position, "%s names a component twice, and cannot be %s", part.Text, verb)
			return false
		}
	}
	root := e.Root()
	switch v := root.Var; {
	case !root.Type.Known():
		return true
	case root.Op == tree.Access && root.Text == "before":
		c.errorf(root.Position, "an image that a function takes cannot be %s; pass this cell's value as an inout %v, or return it", verb, v.Type)
	case root.Op == tree.Access && v.Access != tree.In:
		c.errorf(root.Position, "%s only reads, and cannot be %s; a kernel writes its own cell, as in %s = value", root.Text, verb, v.Name)
	case root.Op == tree.Access:
		c.errorf(root.Position, "%s only reads, and cannot be %s; a kernel writes its own cell of an out or inout image", root.Text, verb)
	case root.Op != tree.Name:
		c.errorf(root.Start(), "this is no variable, and cannot be %s", verb)
	case !v.ReadOnly:
		return true
	default:
		why := map[tree.Storage]string{tree.Image: "is declared in, not inout,", tree.BuiltIn: "is a built-in", tree.Uniform: "is a uniform"}[v.Storage]
		if why == "" {
			why = "is const"
		}
		c.errorf(root.Position, "%s %s and cannot be %s", v.Name, why, verb)
	}
	return false
}
