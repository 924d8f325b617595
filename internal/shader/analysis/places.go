package analysis

import (
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/tree"
)

// Origin is a set of things that a value of a compute shader is computed from.
type Origin uint8

// The origins: each axis of the invocation's place in the dispatch, and what it has read from memory.
const (
	FromX Origin = 1 << iota
	FromY
	FromZ
	FromMemory
)

// Own reports whether a position is worked out from the invocation's place alone.
func (o Origin) Own() bool { return o&FromX != 0 && o&FromMemory == 0 }

// Places says where a compute shader reads and writes one of its images, samplers or blocks.
type Places struct {
	Own       Origin // those of all the positions that are Own; zero if none is
	StoredOwn bool   // an image is written at such a position
}

// components holds the Origin of each component of a vector. Anything else has its Origin in all.
type components [4]Origin

func (c components) all() Origin { return c[0] | c[1] | c[2] | c[3] }
func spread(o Origin) components { return components{o, o, o, o} }

type tracer struct {
	values  map[origin]components
	changed bool
}

// FindPlaces follows the invocation's place through a native shader's variables, in whatever order they run.
func FindPlaces(live *Live) map[*tree.Var]Places {
	const mostRounds = 16 // each follows all that flows forward, so few are needed
	t := &tracer{values: map[origin]components{}, changed: true}
	for round := 0; t.changed && round < mostRounds; round++ {
		t.changed = false
		for _, s := range live.Globals {
			t.statement(s, nil)
		}
		for _, f := range slices.Backward(live.Funcs) {
			t.statement(f.Body, f)
		}
	}
	all := map[*tree.Var]Places{}
	live.WalkExprs(func(e *tree.Expr) {
		if e.Op != tree.Index && !usesTexels(e) || !inMemory(e.Args[0].Root().Var) {
			return
		}
		if v, o := e.Args[0].Root().Var, t.of(e.Args[1]).all(); o.Own() {
			all[v] = Places{all[v].Own | o, all[v].StoredOwn || e.Text == "imageStore" || strings.HasPrefix(e.Text, "imageAtomic")}
		}
	})
	return all
}

func usesTexels(e *tree.Expr) bool {
	return e.Op == tree.Call && e.Func == nil && len(e.Args) > 1 && (strings.HasPrefix(e.Text, "image") || strings.HasPrefix(e.Text, "tex")) && !strings.HasSuffix(e.Text, "Size")
}

func inMemory(v *tree.Var) bool {
	return v != nil && (v.Storage == tree.External || v.Type.Base().Opaque != "")
}

func (t *tracer) flow(to origin, c components) {
	old := t.values[to]
	for i := range c {
		c[i] |= old[i]
	}
	t.values[to], t.changed = c, t.changed || c != old
}

func (t *tracer) statement(body *tree.Stmt, f *tree.Func) {
	body.Walk(func(s *tree.Stmt) {
		if s.Kind == tree.Return && s.X != nil {
			t.flow(origin{f: f}, t.of(s.X))
		}
		for i := 0; s.Kind == tree.Declaration && i < len(s.Decl.Names); i++ {
			if d := s.Decl.Names[i]; d.Init != nil {
				t.flow(origin{v: d.Var}, t.of(d.Init))
			}
		}
		s.Parts(func(*tree.Stmt) {}, func(e *tree.Expr) { e.Walk(t.effects) })
	})
}

func (t *tracer) effects(e *tree.Expr) {
	switch {
	case e.Op == tree.Assign && e.Args[0].Op == tree.Name:
		t.flow(origin{v: e.Args[0].Var}, t.of(e.Args[1]))
	case e.Op == tree.Assign:
		t.flow(origin{v: e.Args[0].Root().Var}, spread(t.of(e.Args[1]).all()))
	case e.Func != nil && !e.Func.BuiltIn:
		for i, p := range e.Func.Params {
			if t.flow(origin{v: p}, t.of(e.Args[i])); p.Access&tree.Out != 0 {
				t.flow(origin{v: e.Args[i].Root().Var}, t.values[origin{v: p}])
			}
		}
	}
}

func (t *tracer) of(e *tree.Expr) (c components) {
	switch {
	case e.Const || e.Op == tree.Length || e.Op == tree.Call && strings.HasSuffix(e.Text, "Size"):
		return c
	case e.Op == tree.Name && (e.Text == "gl_GlobalInvocationID" || e.Text == "gl_WorkGroupID"):
		return components{FromX, FromY, FromZ}
	case e.Op == tree.Name && inMemory(e.Var):
		return spread(FromMemory)
	case e.Op == tree.Name:
		return t.values[origin{v: e.Var}]
	case e.Func != nil && !e.Func.BuiltIn:
		return t.values[origin{f: e.Func}]
	case e.Op == tree.Swizzle:
		from := t.of(e.Args[0])
		for i, part := range tree.Components(e.Text) {
			c[i] = from[part]
		}
		return c
	}
	for _, arg := range e.Args {
		from := t.of(arg)
		if e.Op == tree.Call || !e.Type.Basic() || e.Type.IsScalar() || arg.Type.With(e.Type.Scalar) != e.Type {
			from = spread(from.all()) // or else the operation is one on each component
		}
		for i := range c {
			c[i] |= from[i]
		}
	}
	return c
}

// OwnBeyondX reports whether a position comes from an axis that a dispatch along x alone leaves at zero.
func (p Places) OwnBeyondX() bool { return p.Own&(FromY|FromZ) != 0 }
