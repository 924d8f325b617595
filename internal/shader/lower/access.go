package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// builtIns turns images, accessors and the cell's variables into the generated code's names and calls.
func (l *lowerer) builtIns(e *tree.Expr) *tree.Expr {
	switch {
	case e.Op == tree.Access:
		return l.access(e, nil)
	case e.Op == tree.Index && readsPlanes(e.Args[0]):
		channel := construct(types.Int.Type(), l.builtIns(e.Args[1]))
		if l.Probe && !e.Args[1].Const {
			channel = l.guardIndex(e, channel)
		}
		one := l.access(e.Args[0], channel)
		one.Type = e.Type
		return one
	}
	e = e.Map(l.builtIns)
	switch v := e.Var; {
	case e.Op == tree.Call && e.Func == nil:
		// Outside a probe, assert and trace are empty functions, so the argument keeps its side effects.
		if e.Text = generated("%s", e.Text); l.Probe {
			e.Args = slices.Insert(e.Args, 0, l.site(Site{Position: e.Position, Quote: e.Source}))
		}
	case e.Op != tree.Name || v == nil:
	case v.Storage == tree.Image && v.Access == tree.In:
		e.Op, e.Text = tree.Call, generated("here%d", l.Scope.FirstImage+v.Index)
	case v.Storage == tree.Image:
		e.Text = generated("value%d", l.Scope.FirstImage+v.Index)
	case v.Storage == tree.BuiltIn && v.Name[:3] != "gl_":
		e.Op, e.Text = tree.Call, generated("%s", v.Name)
	}
	return e
}

// windows turns each read in a march whose offset is known into the variable that has its cell.
func (l *lowerer) windows(e *tree.Expr) *tree.Expr {
	if e.Op == tree.Access && e.Text == "near" {
		if d := analysis.OffsetAt(e, l.counters); d != nil {
			cell := name(WindowName(l.Scope.FirstImage+e.Var.Index, *d))
			cell.Type = e.Type
			return cell
		}
	}
	return e.Map(l.windows)
}

// WindowName returns the variable of a march that has an image's cell at an offset.
func WindowName(image int, d layout.Point) string {
	return strings.ReplaceAll(generated("window%d_%d_%d_%d", image, d.X, d.Y, d.Z), "-", "m")
}

func readsCells(e *tree.Expr) bool {
	return e.Op == tree.Access && (e.Text == "near" || e.Text == "at" || e.Text == "lerpAt")
}

func readsPlanes(e *tree.Expr) bool { return readsCells(e) && e.Var.Planar() }

// access turns an accessor into a call. Of a planar image it reads one channel, or all if that is nil.
func (l *lowerer) access(original, channel *tree.Expr) *tree.Expr {
	e, v := original.Map(l.builtIns), original.Var
	e.Op, e.Text, e.Func = tree.Call, generated("%s%d", e.Text, l.Scope.FirstImage+v.Index), nil
	site := func() *tree.Expr { return l.site(Site{Position: e.Position, Image: v.Index}) }
	switch planned := l.Uses.Planned[original]; {
	case l.Probe && original.Scatters() && v.Type.Scalar.Floating():
		value := &e.Args[len(e.Args)-1]
		*value = call(v.Type, fmt.Sprint("finite", v.Index), site(), *value)
	case l.Probe && readsCells(original) && !v.Traits.Bordered():
		e.Text, e.Args = e.Text+"_guarded", slices.Insert(e.Args, 0, site())
	case planned && l.Gather && !v.Planar() && analysis.FixedOffset(original) != nil:
		e.Text, e.Args = fmt.Sprint(e.Text, "_fixed", slices.Index(l.Uses.Images[v].Fixed, *analysis.FixedOffset(original))), nil
	case planned:
		e.Text += "_known"
	}
	switch {
	case channel != nil:
		e.Text, e.Args = e.Text+"_one", append(e.Args, channel)
	case readsPlanes(original):
		e.Text += "_all"
	}
	return e
}
