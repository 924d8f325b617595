// Package lower rewrites a checked tree into one that every driver compiles alike: plain GLSL 1.30 that
// calls the generated accessors and steps around the drivers' faults. Each pass makes a copy.
package lower

import (
	"fmt"
	"slices"

	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// Options says what is known of a file, and what is wanted of it.
type Options struct {
	Live      *analysis.Live
	Uses      *analysis.Uses
	LoopLimit bool                // the driver ends long loops in silence
	Fenced    map[*tree.Stmt]bool // see fence
	Gather    bool                // see analysis.Strain
	Probe     bool                // write the checks of checked mode
}

// Program is a lowered file, with what it needs of the generated code before it.
type Program struct {
	Globals  *tree.Stmt
	Zero     bool         // it reads txl_zero
	Divisors []types.Type // it calls txl_divisor for these
	Resets   bool         // it defines txl_reset, which gives the globals their initial values
	Sites    []Site       // of a probe; those of the images' declarations come first
	Guards   bool         // a probe checks an operator or an index
}

type lowerer struct {
	Options
	Program
	bordered map[*tree.Var]bool // the images that declare a border rule
	structs  map[*types.Struct]string
	spelt    map[string]string
	twins    map[*tree.Var]bool // see twinned
	precise  map[*tree.Var]bool // see redeclarations
	resets   []*tree.Stmt
	flags    int // how many variables the switches have needed
}

// Portable lowers a portable kernel.
func Portable(f *tree.File, o Options) *Program {
	l := &lowerer{Options: o, bordered: map[*tree.Var]bool{}, structs: map[*types.Struct]string{}}
	s := l.fences(l.prune(f.Globals)).MapExprs(l.builtIns)
	if o.Probe {
		s = l.probe(s)
	}
	s = l.avoidTraps(s.MapExprs(fold))
	l.Globals = l.declare(s)
	return &l.Program
}

// Native lowers a native shader, which stays as it is written wherever no driver's fault is in the way.
func Native(f *tree.File, o Options) *Program {
	l := &lowerer{Options: o}
	l.Globals = l.avoidTraps(l.fences(f.Globals))
	return &l.Program
}

// prune drops the functions that are never called, and notes the images.
func (l *lowerer) prune(globals *tree.Stmt) *tree.Stmt {
	for _, s := range l.Live.Globals {
		for _, d := range s.Decl.Names {
			if d.Var != nil && d.Var.Storage == tree.Image {
				l.bordered[d.Var] = slices.ContainsFunc(s.Decl.Layout(), func(q tree.Qualifier) bool { return q.Word != "unorm" && q.Word != "quads" })
				l.site(Site{Position: d.Position, Image: d.Var.Index})
			}
		}
	}
	return sequence(slices.DeleteFunc(slices.Clone(globals.List), func(s *tree.Stmt) bool { return s.Kind == tree.Function && !l.Live.Called[s.Func] })...)
}

// builtIns turns images, accessors and the cell's variables into the generated code's names and calls.
func (l *lowerer) builtIns(e *tree.Expr) *tree.Expr {
	planned := l.Uses.Planned[e]
	e = e.Map(l.builtIns)
	switch v := e.Var; {
	case e.Op == tree.Access:
		guarded := l.Probe && !l.bordered[v] && (e.Text == "near" || e.Text == "at" || e.Text == "lerpAt")
		e.Op, e.Text, e.Func = tree.Call, generated("%s%d", e.Text, v.Index), nil
		if guarded {
			e.Text, e.Args = e.Text+"_guarded", slices.Insert(e.Args, 0, l.site(Site{Position: e.Position, Image: v.Index}))
		} else if planned && l.Gather && analysis.FixedOffset(e) != nil {
			e.Text, e.Args = fmt.Sprint(e.Text, "_fixed", slices.Index(l.Uses.Images[v].Fixed, *analysis.FixedOffset(e))), nil
		} else if planned {
			e.Text += "_known"
		}
	case e.Op == tree.Call && e.Func == nil:
		// Outside a probe, assert and trace are empty functions, so the argument keeps its side effects.
		if e.Text = generated("%s", e.Text); l.Probe {
			e.Args = slices.Insert(e.Args, 0, l.site(Site{Position: e.Position, Quote: e.Source}))
		}
	case e.Op != tree.Name || v == nil:
	case v.Storage == tree.Image && v.Access == tree.In:
		e.Op, e.Text = tree.Call, generated("here%d", v.Index)
	case v.Storage == tree.Image:
		e.Text = generated("value%d", v.Index)
	case v.Storage == tree.BuiltIn && v.Name[:3] != "gl_":
		e.Op, e.Text = tree.Call, generated("%s", v.Name)
	}
	return e
}

func generated(format string, args ...any) string { return token.Prefix + fmt.Sprintf(format, args...) }
