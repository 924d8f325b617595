package check

import (
	"slices"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

var parameterQualifiers = token.Set("const in out inout image volume")

// declareFunction checks a prototype or a definition.
func (c *checker) declareFunction(s *tree.Stmt) {
	name := s.Decl.Names[0]
	if c.function != nil && !c.Native {
		c.errorf(name.Position, "a function cannot be declared inside another; is a } or an = missing before %s?", name.Name)
		return
	}
	var unchecked *tree.Stmt
	if !c.Native && slices.ContainsFunc(s.Params, declaresImage) {
		unchecked = s.Clone()
	}
	c.qualifiers(s.Decl, "a function", localQualifiers)
	f := &tree.Func{Position: name.Position, Name: name.Name, Result: c.typeOf(s.Decl.Spec)}
	if f.Result.Open() {
		c.errorf(s.Decl.Spec.Position, "the array that %s returns needs a length", f.Name)
		f.Result = types.Type{}
	}
	outer := c.function
	c.function = f
	for _, d := range s.Params {
		f.Params = append(f.Params, c.parameter(d))
	}
	if f.Name == "main" && (f.Result != types.Void || f.Params != nil) {
		c.errorf(f.Position, "main must be declared void main()")
	}
	if s.Func = c.overload(f); takesImages(f) {
		c.keep(s, unchecked, f)
	} else if s.Body != nil {
		c.define(s, f)
	}
	c.function = outer
}

func (c *checker) parameter(d *tree.Decl) *tree.Var {
	c.qualifiers(d, "a parameter", parameterQualifiers)
	name := &d.Names[0]
	v := &tree.Var{
		Position: name.Position, Name: name.Name, Type: c.arrayOf(c.typeOf(d.Spec), name.Lengths),
		Storage: tree.Parameter, Access: max(tree.In, direction(d)), ReadOnly: d.Has("const"),
	}
	switch {
	case v.Type.Open():
		c.errorf(v.Position, "an array that is a parameter needs a length")
		v.Type = types.Type{}
	case v.Type.Base() == types.Void:
		c.errorf(v.Position, "a parameter cannot be void")
		v.Type = types.Type{}
	case v.ReadOnly && v.Access != tree.In:
		c.errorf(v.Position, "a const parameter cannot be out or inout")
	}
	if !c.Native && declaresImage(d) {
		if v.Traits = (&tree.Traits{Volume: d.Has("volume")}); v.Access != tree.In {
			c.errorf(v.Position, "a parameter that takes an image cannot be out or inout; for this cell's value, declare it inout %v", v.Type)
		}
	}
	name.Var = v
	return v
}

func sameParameters(f, g *tree.Func) bool {
	return slices.EqualFunc(f.Params, g.Params, func(p, q *tree.Var) bool { return p.Type == q.Type && imageWord(p) == imageWord(q) })
}

// overload adds f to the functions of its name, or returns the one that it declares again.
func (c *checker) overload(f *tree.Func) *tree.Func {
	s := c.visible[f.Name]
	if s == nil || s.overloads == nil {
		c.declare(f.Name, &symbol{Position: f.Position, overloads: []*tree.Func{f}})
		return f
	}
	i := slices.IndexFunc(s.overloads, func(g *tree.Func) bool { return sameParameters(f, g) })
	if i < 0 {
		if s.overloads = append(s.overloads, f); len(s.overloads) > maxOverloads {
			f.Failf("a function may have %d overloads", maxOverloads)
		}
		c.remember(f.Name, s)
		return f
	}
	earlier := s.overloads[i]
	if earlier.Result != f.Result || !slices.EqualFunc(f.Params, earlier.Params, func(p, q *tree.Var) bool { return p.Access == q.Access }) {
		c.errorf(f.Position, "%s has another result, or other in and out qualifiers, than at %v", f.Name, earlier.Position)
	}
	return earlier
}

// define checks the body of s, whose own declaration gave the result and parameters in written.
func (c *checker) define(s *tree.Stmt, written *tree.Func) {
	if s.Func.Body != nil {
		c.errorf(written.Position, "%s is already defined, at %v", written.Name, s.Func.Position)
		s.Func = written
	}
	f := s.Func
	f.Position, f.Result, f.Params, f.Body = written.Position, written.Result, written.Params, s.Body
	if f.Name == "main" {
		c.file.Main = f
	}
	c.push()
	c.body(f)
}

// body checks that of f in the scope that is open, and closes that.
func (c *checker) body(f *tree.Func) {
	c.function, c.returns = f, false
	for _, p := range f.Params {
		if p.Name != "" {
			c.declare(p.Name, &symbol{Position: p.Position, variable: p})
		}
	}
	for _, inner := range f.Body.List {
		c.statement(inner)
	}
	c.pop()
	if !c.returns && f.Result.Known() && f.Result != types.Void {
		c.errorf(f.Position, "%s must return %v, but has no return statement", f.Name, f.Result)
	}
}
