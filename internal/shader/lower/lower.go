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
	Software  bool                // it compiles for the CPU
	LooseNaNs bool                // see comparisons
	Fenced    map[*tree.Stmt]bool // see fence
	Unrolled  analysis.Unrolling
	Gather    bool // see analysis.Strain
	Zeroed    bool // a native shader's variables start at zero
	Early     bool // its GLSL is older than 1.20, and has no ?: of arrays
	ES        bool // it is GLSL ES
	Probe     bool // write the checks of checked mode
	Scope     Scope
}

// Program is a lowered file, with what it needs of the generated code before it.
type Program struct {
	Globals  *tree.Stmt
	Zero     bool         // it reads txl_zero
	Divisors []types.Type // it calls txl_divisor for these
	Compared []types.Type // it calls txl_atMost for these
	Resets   bool         // it defines txl_reset, which gives the globals their initial values
	Sites    []Site       // of a probe; those of the images' declarations come first
	Guards   bool         // a probe checks an operator or an index
}

type lowerer struct {
	Options
	Program
	structs  map[*types.Struct]string
	spelt    map[string]string
	twins    map[*tree.Var]bool     // see twinned
	precise  map[*tree.Var]bool     // see redeclarations
	changed  map[*tree.Func]changes // the globals that each function writes
	names    map[string]int         // see countNames
	held     []*tree.Stmt           // declares the variables of hold
	resets   []*tree.Stmt
	counters map[*tree.Var]tree.Value // of the unrolled loops around a statement
	flags    int                      // how many variables the switches have needed
}

// Portable lowers a portable kernel.
func Portable(f *tree.File, o Options) *Program {
	l := &lowerer{Options: o, structs: map[*types.Struct]string{}, counters: map[*tree.Var]tree.Value{}}
	s := l.loops(l.prune(f.Globals)).MapExprs(l.builtIns)
	if o.Probe {
		s = l.probe(s)
	}
	if s = l.avoidTraps(s.MapExprs(fold)); o.LooseNaNs {
		s = s.MapExprs(l.comparisons)
	}
	l.Globals = l.declare(s)
	return &l.Program
}

// Native lowers a native shader, which stays as it is written wherever no driver's fault is in the way.
func Native(f *tree.File, o Options) *Program {
	l := &lowerer{Options: o}
	if l.Globals = l.avoidTraps(l.loops(f.Globals)); o.Zeroed {
		l.Globals = zeroed(l.Globals)
	}
	return &l.Program
}

// prune drops the functions that are never called, and notes the images.
func (l *lowerer) prune(globals *tree.Stmt) *tree.Stmt {
	for _, s := range l.Live.Globals {
		for _, d := range s.Decl.Names {
			if d.Var != nil && d.Var.Storage == tree.Image {
				l.site(Site{Position: d.Position, Image: d.Var.Index})
			}
		}
	}
	return sequence(slices.DeleteFunc(slices.Clone(globals.List), func(s *tree.Stmt) bool { return s.Kind == tree.Function && !l.Live.Called[s.Func] })...)
}

func generated(format string, args ...any) string { return token.Prefix + fmt.Sprintf(format, args...) }
