package check

import (
	"slices"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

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

func (c *checker) image(d *tree.Decl, name *tree.Declarator) {
	v := name.Var
	v.Access, v.Index = direction(d), len(c.images)
	v.Traits = c.traits(d, v)
	switch t, each := v.Type, v.Type.Base(); {
	case !t.Known():
	case name.Init != nil:
		c.errorf(v.Position, "image %s cannot have an initial value", v.Name)
		v.Type = types.Type{}
	case !each.Basic() || each.IsMatrix() || t.Scalar == types.Bool:
		c.errorf(d.Spec.Position, "an image is float, int, uint, double or a vector of one of them, not %v", t)
		v.Type = types.Type{}
	case t.IsArray() && (!t.Elem().IsScalar() || t.Len() <= 4 || t.Len() > layout.MaxChannels):
		c.errorf(v.Position, "image %s cannot be an array like %v; a cell of up to 4 values is a vector, and only one of 5 to %d is an array, of scalars",
			v.Name, t, layout.MaxChannels)
		v.Type = types.Type{}
	case v.Traits.Unorm && t.Scalar != types.Float:
		c.errorf(d.Spec.Position, "a layout(unorm) image is seen as floats; declare it %v", t.With(types.Float))
	}
	if i := slices.IndexFunc(c.images, isOrdinaryOutput); i >= 0 && isOrdinaryOutput(v) && c.images[i].Traits.Volume != v.Traits.Volume {
		c.errorf(v.Position, "%s is %s and %s is %s, but all outputs have one size; write one of them in a kernel of its own, or by addAt",
			v.Name, kindOf(v), c.images[i].Name, kindOf(c.images[i]))
	}
	v.ReadOnly, c.images = v.Access == tree.In, append(c.images, v)
}

// isOrdinaryOutput reports whether each cell of the run writes its own cell of an image.
func isOrdinaryOutput(v *tree.Var) bool { return v.Access != tree.In && v.Traits.Scatter == "" }

func kindOf(image *tree.Var) string {
	if image.Traits.Volume {
		return "a volume"
	}
	return "a 2-D image"
}

// bareImage checks the name of an image as this cell's value.
func (c *checker) bareImage(e *tree.Expr) {
	v, passed := e.Var, c.visible[e.Text].passed
	switch {
	case v.Traits.Scatter != "":
		c.errorf(e.Position, "%s is declared layout(%s), so it has no value at this cell; write to it with %[2]sAt(%[3]s, position, value), and read it in another kernel",
			v.Name, v.Traits.Scatter, e.Text)
		e.Type = types.Type{}
	case passed && v.Access == tree.Out:
		c.errorf(e.Position, "%s cannot read %s, which is declared out; declare it inout for its old cells, or read its new ones in a second kernel", c.function.Name, v.Name)
	case passed && v.Access == tree.InOut: // like near, it sees the old image
		e.Op, e.Text = tree.Access, "before"
	case v.Access == tree.In:
		c.readsLocally(e.Position, v)
	case c.quads:
		e.Type = v.Type.Scalar.Vector(4)
	}
}

// readsLocally checks a read of an image at this cell or near it.
func (c *checker) readsLocally(at token.Position, v *tree.Var) {
	if c.local == nil {
		c.local = v
	}
	switch {
	case v.Traits.Volume == c.Volume:
	case c.Volume:
		c.errorf(at, "%s is a 2-D image, and this kernel's cells lie in a volume; read it with at(%[1]s, cell.xy), or declare it layout(volume)", v.Name)
	default:
		c.errorf(at, "%s is a volume, and this kernel's cells lie in a 2-D image; read it with at(%[1]s, cell.x, cell.y, z), or declare the outputs layout(volume)", v.Name)
	}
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
