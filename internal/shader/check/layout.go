package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

var (
	rules      = []tree.Rule{tree.Clamp, tree.Wrap, tree.Mirror, tree.Zero, tree.Outside}
	operations = []tree.Operation{tree.Add, tree.Min, tree.Max}
)

// allAxes stands for the axis of a rule that names none.
const allAxes = 3

// ruleOf returns the border rule that a layout qualifier names, or "", and its axis.
func ruleOf(word string) (rule tree.Rule, axis int) {
	name, letter, one := strings.Cut(word, "_")
	if axis = allAxes; one {
		axis = slices.Index([]string{"x", "y", "z"}, letter)
	}
	if axis < 0 || !slices.Contains(rules, tree.Rule(name)) {
		return "", 0
	}
	return tree.Rule(name), axis
}

// layout reports whether d's layout qualifiers are ones that a portable kernel has.
func (c *checker) layout(d *tree.Decl) bool {
	for _, item := range d.Layout() {
		switch rule, _ := ruleOf(item.Word); {
		case item.Word == "quads" && c.Trusted:
			c.quads = true
		case rule == "" && item.Word != "unorm" && item.Word != "volume" && !slices.Contains(operations, tree.Operation(item.Word)):
			known := []string{"volume", "unorm", "add", "min", "max"}
			for _, rule := range rules {
				known = append(known, string(rule), string(rule)+"_x", string(rule)+"_y", string(rule)+"_z")
			}
			c.errorf(item.Position, "unknown layout qualifier %s: a portable kernel has volume, unorm, add, min and max, and the border rules "+
				"clamp, wrap, mirror, zero and outside = value, each also with _x, _y or _z%s", item.Word, suggest(item.Word, known))
			return false
		case rule == tree.Outside && item.Value == nil:
			c.errorf(item.Position, "the layout qualifier %s needs a value, as in %[1]s = 1.0", item.Word)
			return false
		case rule != tree.Outside && item.Value != nil:
			c.errorf(item.Position, "the layout qualifier %s takes no value", item.Word)
		}
	}
	return true
}

// traits reads the layout qualifiers of the image v, which layout has passed.
func (c *checker) traits(d *tree.Decl, v *tree.Var) *tree.Traits {
	t := &tree.Traits{}
	var given [allAxes + 1]*tree.Qualifier
	for _, item := range d.Layout() {
		rule, axis := ruleOf(item.Word)
		switch operation := tree.Operation(item.Word); {
		case rule == tree.Outside && given[axis] != nil && given[axis].Word == item.Word:
			c.errorf(item.Position, "%s is given twice, and both ends of an axis have one border rule; for another value at one end, test cell in main", item.Word)
		case rule != "" && given[axis] != nil && given[axis].Word != item.Word:
			c.errorf(item.Position, "an image has one border rule on an axis, not both %s and %s%s", given[axis].Word, item.Word,
				map[bool]string{true: "; for one on each axis, end them with _x, _y or _z"}[axis == allAxes])
		case rule != "":
			given[axis] = &item
		case !slices.Contains(operations, operation):
			t.Volume, t.Unorm = t.Volume || item.Word == "volume", t.Unorm || item.Word == "unorm"
		case t.Scatter != "" && t.Scatter != operation:
			c.errorf(item.Position, "an image combines its values in one way, not both %s and %s", t.Scatter, operation)
		case v.Access == tree.In:
			c.errorf(item.Position, "layout(%s) is for an image that is written; declare %s out or inout", operation, v.Name)
		default:
			t.Scatter = operation
		}
	}
	if z := given[2]; z != nil && !t.Volume {
		c.errorf(z.Position, "%s is a 2-D image, which has no z for %s; declare it layout(volume), or drop the rule", v.Name, z.Word)
	}
	functions := map[*tree.Qualifier]*tree.Func{}
	for axis := range t.Borders {
		item := cmp.Or(given[axis], given[allAxes])
		if t.Borders[axis].Rule = tree.Clamp; item == nil || axis == t.Axes() {
			continue
		}
		rule, _ := ruleOf(item.Word)
		if t.Scatter != "" && rule != tree.Wrap && rule != tree.Zero {
			c.errorf(item.Position, "layout(%s) drops a value outside the image unless that wraps, so it cannot have %s; "+
				"adjust the position before the call", t.Scatter, item.Word)
		}
		if rule == tree.Outside && functions[item] == nil {
			functions[item] = &tree.Func{Position: item.Position, Name: fmt.Sprint(token.Prefix, "outer", len(c.outsides))}
			c.outsides = append(c.outsides, outside{functions[item], v, item.Value.Clone()})
		}
		t.Borders[axis] = tree.Border{Rule: rule, Written: true, Value: functions[item]}
	}
	return t
}

// outside is a value for the cells beyond an image.
type outside struct {
	*tree.Func
	image *tree.Var
	value *tree.Expr
}

// defineOutsides makes a function of each such value. It comes last, since uniforms often follow the images.
func (c *checker) defineOutsides() {
	for _, o := range c.outsides {
		value, t := c.expr(o.value), o.image.Type
		if value.Type.IsScalar() && t.Known() {
			t = t.Scalar.Type() // it serves for each channel
		}
		value = c.convert(value, t, "the value outside "+o.image.Name)
		if value.Has(func(e *tree.Expr) bool {
			return !e.Const && (e.Op == tree.Access || e.Op == tree.Call && (e.Func == nil || !e.Func.BuiltIn) || e.Var != nil && e.Var.Storage != tree.Uniform)
		}) {
			c.errorf(value.Start(), "the value outside %s must be made of constants and uniforms", o.image.Name)
		}
		o.Result, o.Body = t, &tree.Stmt{Kind: tree.Block, List: []*tree.Stmt{{Position: o.Position, Kind: tree.Return, X: value}}}
		head := &tree.Decl{Spec: &tree.TypeSpec{Type: t}, Names: []tree.Declarator{{Name: o.Name}}}
		c.file.Globals.List = append(c.file.Globals.List, &tree.Stmt{Position: o.Position, Kind: tree.Function, Decl: head, Body: o.Body, Func: o.Func})
		c.file.Outsides = append(c.file.Outsides, o.Func)
	}
}
