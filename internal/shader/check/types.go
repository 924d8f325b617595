package check

import (
	"maps"
	"slices"

	"github.com/texel/texel/internal/shader/syntax"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// typeOf resolves a type as it is written, and declares the struct that it may define.
func (c *checker) typeOf(spec *tree.TypeSpec) types.Type {
	if spec.Fields == nil {
		spec.Type = c.typeNamed(spec.Position, spec.Name)
	} else if spec.Type = c.structure(spec); spec.Name != "" && !spec.Block {
		c.declare(spec.Name, &symbol{Position: spec.Position, structure: spec.Type})
	}
	return c.arrayOf(spec.Type, spec.Lengths)
}

func (c *checker) typeNamed(at token.Position, name string) types.Type {
	t, builtIn := types.Named[name]
	switch s := c.visible[name]; {
	case builtIn && t.Scalar == types.Double:
		c.needsDoubles(at, name)
	case builtIn:
	case s != nil && s.isType():
		return s.structure
	case s != nil:
		c.errorf(at, "%s is %s, not a type", name, s.kind())
	case c.Native && opaqueType.MatchString(name):
		return types.Type{Opaque: name}
	case !c.Native && (name == "image" || name == "volume"):
		c.errorf(at, "there is no type named %q; a parameter that takes one is written with its type, as in %[1]s float f", name)
	default:
		c.undeclared(at, name, "type", (*symbol).isType, slices.Sorted(maps.Keys(types.Named)))
	}
	return t
}

func (c *checker) structure(spec *tree.TypeSpec) types.Type {
	s := &types.Struct{Name: spec.Name}
	if spec.Name == "" {
		s.Name = "struct"
	}
	for _, d := range spec.Fields {
		if !spec.Block {
			c.qualifiers(d, "a field", nil)
		}
		base := c.typeOf(d.Spec)
		for i, name := range d.Names {
			t := c.arrayOf(base, name.Lengths)
			d.Names[i].Var = &tree.Var{Position: name.Position, Name: name.Name, Type: t}
			switch {
			case !s.Add(name.Name, t):
				c.errorf(name.Position, "%s already has a field named %s", s.Name, name.Name)
			case name.Init != nil:
				c.errorf(name.Position, "a field cannot have an initial value")
			case t.Open() && !spec.Block:
				c.errorf(name.Position, "the array %s needs a length", name.Name)
			case t.Base() == types.Void:
				c.errorf(name.Position, "a field cannot be void")
			}
		}
	}
	switch {
	case s.Fields == nil:
		c.errorf(spec.Position, "a struct needs a field")
		return types.Type{}
	case s.Depth > syntax.MaxNesting:
		spec.Failf("structs are nested more than %d deep", syntax.MaxNesting)
	}
	return bounded(spec.Position, types.Type{Struct: s})
}

func bounded(at token.Position, t types.Type) types.Type {
	if t.Components() > maxComponents {
		at.Failf("%v is too large: a type may hold %d numbers", t, maxComponents)
	}
	return t
}

// arrayOf returns the type of an array of t, or t if there are no lengths.
func (c *checker) arrayOf(t types.Type, lengths []*tree.Expr) types.Type {
	for i, length := range slices.Backward(lengths) {
		if length == nil {
			t = t.Array(0)
			continue
		}
		length = c.expr(length)
		lengths[i] = length
		if t.IsArray() {
			c.needsVersion(length.Start(), "an array of arrays", 430)
		}
		n, ok := length.Int()
		switch {
		case n > 0:
			t = bounded(length.Start(), t.Array(n))
			continue
		case ok:
			c.errorf(length.Start(), "an array's length must be at least 1, not %d", n)
		case length.Type.Known() && !length.Type.Scalar.Integer():
			c.errorf(length.Start(), "an array's length must be an integer, not %v", length.Type)
		case length.Type.Known():
			c.errorf(length.Start(), "an array's length must be a constant, such as a const int or a macro")
		}
		t = types.Type{}
	}
	return t
}

// closed returns want with its open lengths taken from got, if they differ in nothing else.
func closed(want, got types.Type) types.Type {
	if !want.Open() || !got.IsArray() {
		return want
	}
	n := want.Len()
	if n == 0 {
		n = got.Len()
	}
	return closed(want.Elem(), got.Elem()).Array(n)
}
