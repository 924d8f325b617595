package stress

import (
	"fmt"
	"slices"
)

// writer makes up the parts of a program. Nothing that it writes is undefined in GLSL.
type writer struct {
	dice
	frame
	parameters []parameter
	reach      reach
	scopes     [][]*symbol
	structs    []*glslType
	functions  []*function
	macros     []*macro
	terse      bool // it keeps expressions small, and spends its allowance on control flow
	steady     bool // it writes only counted loops
	constant   bool // it is writing a constant expression
	names      int  // how many it has made up
	slots      int  // the size of invocation.memory
}

// frame is where the writer stands in a function.
type frame struct {
	hash     *symbol   // the local variable that sums up what the function has computed
	result   *glslType // nil for void
	pure     bool      // the function may change only its own variables
	looping  bool
	switches int // how many lie between here and the innermost loop
	copies   int // how often a driver that unrolls every loop repeats this place
	// allowance is about how many more operations the function may have once it is unrolled and its
	// calls are inlined. Compiling those is what the tests spend their time on.
	allowance int
}

// role says what may be done with a symbol, apart from reading it.
type role int

const (
	mutable   role = iota // it may be assigned
	readOnly              // nothing
	constants             // it may be part of a constant expression
	folding               // and of one that is scalar arithmetic alone
	radius                // and it may be an offset, from which the halo is inferred
	counted               // it counts a loop, and may be such an offset too
	counting              // it counts a loop from which no halo is inferred
)

// symbol is a variable, a constant or a parameter.
type symbol struct {
	name           string
	typ            *glslType
	role           role
	global, pinned bool    // no declaration may hide one that is pinned
	slots          []int32 // where invocation.memory has its scalars
	known          []int32 // the value of a constant
}

func (s *symbol) isConstant() bool { return s.role >= constants && s.role <= radius }

func (s *symbol) place() *place {
	value := func(v *invocation) []int32 { return v.gather(v.memory, s.slots) }
	if s.known != nil {
		value = func(*invocation) []int32 { return s.known }
	}
	return &place{&expression{s.name, postfixLevel, s.typ, value}, func(*invocation) []int32 { return s.slots }, s}
}

func (s *symbol) read() *expression { return s.place().expression }

func (w *writer) freshName(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

// newSymbol returns a symbol that is not yet in scope. Its name may be one that it will hide.
func (w *writer) newSymbol(t *glslType, r role) *symbol {
	s := &symbol{name: w.freshName("v"), typ: t, role: r, global: len(w.scopes) == 1}
	if outer := w.find(func(s *symbol) bool { return !s.pinned }); outer != nil && w.oneIn(4) && !slices.Contains(w.scopes[len(w.scopes)-1], outer) {
		s.name = outer.name
	}
	for range t.scalars {
		s.slots = append(s.slots, int32(w.slots))
		w.slots++
	}
	return s
}

func (w *writer) declare(s *symbol) *symbol {
	w.scopes[len(w.scopes)-1] = append(w.scopes[len(w.scopes)-1], s)
	return s
}

// enter opens a scope, and returns what closes it.
func (w *writer) enter() (leave func()) {
	w.scopes = append(w.scopes, nil)
	return func() { w.scopes = w.scopes[:len(w.scopes)-1] }
}

// find returns one of the symbols that suit and are not hidden, or nil.
func (w *writer) find(suits func(*symbol) bool) *symbol {
	var found []*symbol
	seen := map[string]bool{}
	for _, s := range slices.Backward(slices.Concat(w.scopes...)) {
		if !seen[s.name] && (!w.constant || s.isConstant()) && suits(s) {
			found = append(found, s)
		}
		seen[s.name] = true
	}
	if found == nil {
		return nil
	}
	return pick(w.dice, found...)
}

func (w *writer) spend(operations int) {
	if !w.constant {
		w.allowance -= operations * w.copies
	}
}

// oneOf calls the makers in a random order, and returns the first result that is not nil.
func oneOf[T any](d dice, makers ...func() *T) *T {
	for _, i := range d.Perm(len(makers)) {
		if made := makers[i](); made != nil {
			return made
		}
	}
	return nil
}
