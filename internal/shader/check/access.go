package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// accessor is a built-in whose first argument is an image.
type accessor struct {
	usage   string
	trusted bool
	reads   bool
	scatter tree.Operation
}

var accessors = map[string]accessor{
	"near":   {usage: "near(image, dx, dy) or near(image, offset)", reads: true},
	"at":     {usage: "at(image, x, y), at(image, position) or at(image, index)", reads: true},
	"lerpAt": {usage: "lerpAt(image, position)", reads: true},
	"size":   {usage: "size(image)"},
	"addAt":  {usage: "addAt(image, position, value) or addAt(image, index, value)", scatter: tree.Add},
	"minAt":  {usage: "minAt(image, position, value) or minAt(image, index, value)", scatter: tree.Min},
	"maxAt":  {usage: "maxAt(image, position, value) or maxAt(image, index, value)", scatter: tree.Max},
	"quad":   {usage: "quad(image, q, y)", reads: true, trusted: true},
	"fetch":  {usage: "fetch(image, texel)", reads: true, trusted: true},
	"store":  {usage: "store(image, q, y, cells) or store(image, position, cell)", trusted: true},
}

// forms returns an accessor's overloads, without the image, for one of type t with the given axes.
func (c *checker) forms(name string, t types.Type, axes int) []*tree.Func {
	form := func(result types.Type, params ...types.Type) *tree.Func {
		f := &tree.Func{Result: result, BuiltIn: true}
		for _, p := range params {
			f.Params = append(f.Params, &tree.Var{Type: p, Access: tree.In})
		}
		return f
	}
	integer, position, four := types.Int.Type(), types.Int.Vector(axes), t.Scalar.Vector(4)
	coordinates := slices.Repeat([]types.Type{integer}, axes)
	switch name {
	case "near":
		return []*tree.Func{form(t, coordinates...), form(t, position)}
	case "at":
		return []*tree.Func{form(t, coordinates...), form(t, position), form(t, integer)}
	case "lerpAt":
		if t.Scalar.Integer() {
			t.Scalar = types.Float
		}
		if c.Doubles {
			return []*tree.Func{form(t, types.Float.Vector(axes)), form(t, types.Double.Vector(axes))}
		}
		return []*tree.Func{form(t, types.Float.Vector(axes))}
	case "size":
		return []*tree.Func{form(position)}
	case "quad":
		return []*tree.Func{form(four, integer, integer)}
	case "fetch":
		return []*tree.Func{form(four, position)}
	case "store":
		return []*tree.Func{form(types.Void, integer, integer, four), form(types.Void, position, t)}
	}
	return []*tree.Func{form(types.Void, position, t), form(types.Void, integer, t), form(types.Void, append(coordinates, t)...)}
}

// access checks a call such as near(a, 1, 0).
func (c *checker) access(e *tree.Expr, a accessor) *tree.Expr {
	if len(e.Args) == 0 || e.Args[0].Op != tree.Name {
		hint := ""
		if len(e.Args) > 0 && (e.Args[0].Op == tree.Index || e.Args[0].Op == tree.Field) {
			hint = "; it works on all channels, so " + map[bool]string{false: "pick one from its result", true: "scatter zeros to the others"}[a.scatter != ""]
		}
		c.errorf(e.Position, "%s is called as %s, with the name of an image%s", e.Text, a.usage, hint)
		return e
	}
	e.Op, e.Var, e.Args = tree.Access, c.imageNamed(e.Text, e.Args[0]), e.Args[1:]
	v := e.Var
	if v != nil && e.Text == "near" && v.Access == tree.In {
		c.readsLocally(e.Position, v)
	}
	if !c.operands(e) || v == nil || !v.Type.Known() {
		return e
	}
	switch scatter := v.Traits.Scatter; {
	case a.reads && scatter != "":
		c.errorf(e.Position, "%s cannot read %s, which is declared layout(%s) and is complete only after the run; read it in another kernel, "+
			"or give the same image as an in image too for its old cells", e.Text, v.Name, scatter)
	case a.reads && v.Access == tree.Out:
		c.errorf(e.Position, "%s cannot read %s, which is declared out; declare it inout for its old cells, or read its new ones in a second kernel", e.Text, v.Name)
	case a.scatter != "" && scatter == "":
		c.errorf(e.Position, "%s needs an image that is declared layout(%s) out or inout, and %s is not", e.Text, a.scatter, v.Name)
	case a.scatter != "" && a.scatter != scatter:
		c.errorf(e.Position, "%s is declared layout(%s), so it takes %[2]sAt and not %s", v.Name, scatter, e.Text)
	}
	all := c.forms(e.Text, v.Type, v.Traits.Axes())
	if f, _ := c.choose(all, e.Args); f != nil {
		return c.bind(e, f)
	}
	usage, hint := a.usage, ""
	if v.Traits.Volume {
		usage = strings.NewReplacer("dy", "dy, dz", "x, y", "x, y, z").Replace(usage)
	}
	if f, _ := c.choose(c.forms(e.Text, v.Type, 5-v.Traits.Axes()), e.Args); f != nil {
		hint = fmt.Sprintf("; %s is %s, with %d axes", v.Name, kindOf(v), v.Traits.Axes())
		if !v.Traits.Volume {
			hint += ", unless it is declared layout(volume)"
		}
	}
	c.errorf(e.Position, "%s is called as %s; after the image it takes %s, not %s%s", e.Text, usage, signatures(all), typesOf(e.Args), hint)
	return e
}

// imageNamed returns the image that is an accessor's first argument, or nil.
func (c *checker) imageNamed(accessor string, name *tree.Expr) *tree.Var {
	for s := c.visible[name.Text]; s != nil; s = s.hidden {
		switch {
		case s.variable != nil && !s.variable.Type.Known():
			return nil
		case s.variable != nil && s.variable.Storage == tree.Parameter && s.hidden == nil:
			c.errorf(name.Position, "%s needs an image, and the parameter %s takes one cell's value; declare it image %v %[2]s", accessor, name.Text, s.variable.Type)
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
