package check

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

var borders = []string{"clamp", "wrap", "mirror", "zero"}

// portable checks what a portable kernel's declaration says before its names, and reports whether
// those can be checked too.
func (c *checker) portable(s *tree.Stmt, storage tree.Storage) bool {
	d := s.Decl
	switch sound := c.layout(d); {
	case !sound:
	case d.Spec == nil:
		c.errorf(s.Position, "this declaration lacks a type and a name")
	case storage == tree.Image && (d.Has("uniform") || d.Has("const")):
		c.errorf(s.Position, "an image is declared with in, out or inout alone")
	case storage != tree.Image && d.Has("layout"):
		c.errorf(s.Position, "layout qualifiers belong to an in, out or inout image")
	case storage == tree.Uniform && (d.Spec.Fields != nil || opaqueType.MatchString(d.Spec.Name) || c.visible[d.Spec.Name] != nil):
		c.errorf(d.Spec.Position, "a uniform is a scalar, a vector, a matrix or an array of them, not %s; "+
			"an image is declared like: in vec4 name;", d.Spec.Name)
	case d.Spec.Block && d.Has("buffer"): // the qualifier has been reported
	case d.Spec.Block:
		c.report.Add(NeedsNative(d.Spec.Position, "the block "+d.Spec.Name))
	default:
		return !d.Has("precision")
	}
	return false
}

// layout reports whether d's layout qualifiers are ones that a portable kernel has.
func (c *checker) layout(d *tree.Decl) bool {
	border := ""
	for _, item := range d.Layout() {
		switch isBorder := slices.Contains(borders, item.Word); {
		case item.Word == "quads" && c.Trusted:
			c.quads = true
		case !isBorder && item.Word != "unorm":
			c.errorf(item.Position, "unknown layout qualifier %s: a portable kernel has clamp, wrap, mirror, zero and unorm%s",
				item.Word, suggest(item.Word, append(slices.Clone(borders), "unorm")))
			return false
		case item.Value != nil:
			c.errorf(item.Position, "the layout qualifier %s takes no value", item.Word)
		case isBorder && border != "" && border != item.Word:
			c.errorf(item.Position, "an image has one border rule, not both %s and %s", border, item.Word)
		case isBorder:
			border = item.Word
		}
	}
	return true
}

func (c *checker) image(d *tree.Decl, name *tree.Declarator) {
	v := name.Var
	unorm := slices.ContainsFunc(d.Layout(), func(item tree.Qualifier) bool { return item.Word == "unorm" })
	switch t := v.Type; {
	case !t.Known():
	case t.IsArray() || name.Init != nil:
		c.errorf(v.Position, "image %s cannot be an array or have an initial value", v.Name)
		v.Type = types.Type{}
	case !t.Basic() || t.IsMatrix() || t.Scalar == types.Bool:
		c.errorf(d.Spec.Position, "an image is float, int, uint, double or a vector of one of them, not %v", t)
		v.Type = types.Type{}
	case unorm && t.Scalar != types.Float:
		c.errorf(d.Spec.Position, "a layout(unorm) image is seen as floats; declare it %v", types.Float.Vector(t.Rows))
	}
	v.Access, v.Index = direction(d), len(c.images)
	v.ReadOnly, c.images = v.Access == tree.In, append(c.images, v)
}

// cellsOf returns the type of a bare image. Under layout(quads) an output holds four cells.
func (c *checker) cellsOf(image *tree.Var) types.Type {
	if c.quads && image.Access != tree.In {
		return image.Type.Scalar.Vector(4)
	}
	return image.Type
}

func (c *checker) uniform(name *tree.Declarator) {
	switch t := name.Var.Type; {
	case t.IsArray() && (t.Open() || t.Elem().IsArray() || t.Len() > MaxUniformLength):
		c.errorf(name.Position, "uniform %s needs one length from 1 to %d", name.Name, MaxUniformLength)
		name.Var.Type = types.Type{}
	case name.Init != nil && name.Init.Type.Known() && !name.Init.Const:
		c.errorf(name.Init.Start(), "the initial value of uniform %s must be a constant", name.Name)
	}
}

// accessor is a built-in whose first argument is an image.
type accessor struct {
	usage   string
	trusted bool
	reads   bool
}

var accessors = map[string]accessor{
	"near":   {usage: "near(image, dx, dy)", reads: true},
	"at":     {usage: "at(image, x, y), at(image, position) or at(image, index)", reads: true},
	"lerpAt": {usage: "lerpAt(image, position)", reads: true},
	"size":   {usage: "size(image)"},
	"quad":   {usage: "quad(image, q, y)", reads: true, trusted: true},
	"fetch":  {usage: "fetch(image, texel)", reads: true, trusted: true},
	"store":  {usage: "store(image, q, y, cells) or store(image, position, cell)", trusted: true},
}

// forms returns an accessor's overloads for an image of type t, without the image.
func forms(name string, t types.Type) []*tree.Func {
	form := func(result types.Type, params ...types.Type) *tree.Func {
		f := &tree.Func{Result: result, BuiltIn: true}
		for _, p := range params {
			f.Params = append(f.Params, &tree.Var{Type: p, Access: tree.In})
		}
		return f
	}
	integer, position, four := types.Int.Type(), types.Int.Vector(2), t.Scalar.Vector(4)
	switch name {
	case "near":
		return []*tree.Func{form(t, integer, integer)}
	case "at":
		return []*tree.Func{form(t, integer, integer), form(t, position), form(t, integer)}
	case "lerpAt":
		if t.Scalar.Integer() {
			t.Scalar = types.Float
		}
		return []*tree.Func{form(t, types.Float.Vector(2))}
	case "size":
		return []*tree.Func{form(position)}
	case "quad":
		return []*tree.Func{form(four, integer, integer)}
	case "fetch":
		return []*tree.Func{form(four, position)}
	}
	return []*tree.Func{form(types.Void, integer, integer, four), form(types.Void, position, t)}
}

// access checks a call such as near(a, 1, 0).
func (c *checker) access(e *tree.Expr, a accessor) *tree.Expr {
	if len(e.Args) == 0 || e.Args[0].Op != tree.Name {
		c.errorf(e.Position, "%s is called as %s, with the name of an image", e.Text, a.usage)
		return e
	}
	e.Op, e.Var, e.Args = tree.Access, c.imageNamed(e.Text, e.Args[0]), e.Args[1:]
	if !c.operands(e) || e.Var == nil || !e.Var.Type.Known() {
		return e
	}
	if a.reads && e.Var.Access == tree.Out {
		c.errorf(e.Position, "%s cannot read %s, which is declared out; declare it inout", e.Text, e.Var.Name)
	}
	all := forms(e.Text, e.Var.Type)
	if f, _ := c.choose(all, e.Args); f != nil {
		return c.bind(e, f)
	}
	c.errorf(e.Position, "%s is called as %s; after the image it takes %s, not %s", e.Text, a.usage, signatures(all), typesOf(e.Args))
	return e
}

// imageNamed returns the image that is an accessor's first argument, or nil.
func (c *checker) imageNamed(accessor string, name *tree.Expr) *tree.Var {
	for s := c.visible[name.Text]; s != nil; s = s.hidden {
		switch {
		case s.variable != nil && !s.variable.Type.Known():
			return nil
		case s.variable == nil || s.variable.Storage != tree.Image:
		case s == c.visible[name.Text]:
			return s.variable
		default:
			c.errorf(name.Position, "%s cannot reach the image %s, which a local variable or parameter hides; rename one of them", accessor, name.Text)
			return nil
		}
	}
	if !c.report.Full() {
		var known []string
		for _, m := range c.images {
			known = append(known, m.Name)
		}
		c.errorf(name.Position, "%s needs an image, and %s is not one%s", accessor, name.Text, suggest(name.Text, known))
	}
	return nil
}

// diagnostic checks a call of assert or trace.
func (c *checker) diagnostic(e *tree.Expr) *tree.Expr {
	switch {
	case len(e.Args) != 1:
		c.errorf(e.Position, "%s is called as %[1]s(%s)", e.Text, map[string]string{"assert": "condition", "trace": "value"}[e.Text])
	case e.Text == "assert":
		e.Args[0], e.Type = c.condition(e.Args[0]), types.Void
	case !c.operands(e):
	case !e.Args[0].Type.Basic() || e.Args[0].Type.IsMatrix():
		c.errorf(e.Args[0].Start(), "trace takes a scalar or a vector, not %v", e.Args[0].Type)
	default:
		e.Type = e.Args[0].Type
	}
	return e
}
