package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// symbol is what a name that the user declared stands for: a variable, functions, or else a struct.
type symbol struct {
	token.Position
	variable  *tree.Var
	overloads []*tree.Func
	structure types.Type
	passed    bool // the variable is an image, and the name that of a parameter

	scope  int     // how many scopes were open at its declaration
	hidden *symbol // of the same name, in a scope around it
	hides  int     // the length of that chain
}

func (s *symbol) isType() bool { return s.variable == nil && s.overloads == nil }

func (s *symbol) kind() string {
	switch {
	case s.isType():
		return "a type"
	case s.variable == nil:
		return "a function"
	case s.variable.Storage == tree.Image:
		return "an image"
	}
	return "a variable"
}

type scopes struct {
	visible  map[string]*symbol
	declared [][]string // the names of each open scope
}

func (s *scopes) push() { s.declared = append(s.declared, nil) }

func (s *scopes) pop() {
	last := len(s.declared) - 1
	for _, name := range s.declared[last] {
		if s.visible[name] = s.visible[name].hidden; s.visible[name] == nil {
			delete(s.visible, name)
		}
	}
	s.declared = s.declared[:last]
}

// here returns what the innermost scope has declared under name, or nil.
func (s *scopes) here(name string) *symbol {
	if found := s.visible[name]; found != nil && found.scope == len(s.declared) {
		return found
	}
	return nil
}

func (c *checker) declare(name string, s *symbol) {
	if !c.Native && strings.HasPrefix(name, "gl_") {
		c.report.Add(NeedsNative(s.Position, name))
	}
	if earlier := c.here(name); earlier != nil {
		c.errorf(s.Position, "%s is already declared, at %v", name, earlier.Position)
		return
	}
	if s.scope, s.hidden = len(c.declared), c.visible[name]; s.hidden != nil {
		s.hides = s.hidden.hides + 1
	}
	if s.variable != nil {
		s.variable.Hides = s.hides
	}
	c.visible[name], c.declared[s.scope-1] = s, append(c.declared[s.scope-1], name)
	c.remember(name, s)
}

// undeclared reports a name that nothing declares, once. The user's names that pass the test, and
// then the built-in ones, may be what was meant.
func (c *checker) undeclared(at token.Position, name, noun string, test func(*symbol) bool, builtIn []string) {
	if c.unknown[name] || c.report.Full() {
		return
	}
	c.unknown[name] = true
	if instead := advice(name); instead != "" && !c.Native {
		c.errorf(at, "there is no %s named %q; %s", noun, name, instead)
		return
	}
	if c.isNativeOnly(name) {
		c.report.Add(NeedsNative(at, name))
		return
	}
	for _, s := range c.file.Globals.List {
		if s.Decl == nil || s.File == at.File && s.Line <= at.Line {
			continue
		}
		if i := slices.IndexFunc(s.Decl.Names, func(d tree.Declarator) bool { return d.Name == name }); i >= 0 {
			c.errorf(at, "%q is used before its declaration at %v; move that up", name, s.Decl.Names[i].Position)
			return
		}
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(c.visible)), func(k string) bool { return !test(c.visible[k]) })
	c.errorf(at, "there is no %s named %q%s", noun, name, suggest(name, append(known, builtIn...)))
}

// suggest is fault.Suggest, less the names that are too long to compare with each other quickly.
func suggest(name string, known []string) string {
	const longest = 64
	if len(name) > longest {
		return ""
	}
	return fault.Suggest(name, slices.DeleteFunc(known, func(k string) bool { return len(k) > longest }))
}
