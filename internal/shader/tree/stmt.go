package tree

import "github.com/texel/texel/internal/shader/token"

// Kind is a kind of statement.
type Kind uint8

// The kinds of statement.
const (
	Sequence    Kind = iota // List, with no braces and no scope; a lone semicolon is an empty one
	Block                   // List, in braces
	Expression              // X
	Declaration             // Decl
	Function                // Decl has the result, and Params the parameters; Body is nil in a prototype
	If                      // X, Body and perhaps Else
	Switch                  // X and Body, in whose List the labels stand
	Case                    // X, which is nil for default
	For                     // Init, Body, and perhaps X and Step
	While                   // X and Body
	Do                      // Body and X
	Break
	Continue
	Discard
	Return  // perhaps X
	Precise // X names a variable that was declared before
)

// Stmt is a statement, or a declaration at the top level. A Body is always a Block.
type Stmt struct {
	token.Position
	Kind       Kind
	X, Step    *Expr
	Init       *Stmt
	Body, Else *Stmt
	List       []*Stmt
	Decl       *Decl
	Params     []*Decl
	Attributes string // such as [[unroll]], which the printer passes on
	Func       *Func  // what a Function declares; the checker finds it
}

// IsLoop reports whether s is a loop.
func (s *Stmt) IsLoop() bool { return s.Kind == For || s.Kind == While || s.Kind == Do }

// File is a whole shader.
type File struct {
	Globals *Stmt          // a Sequence
	End     token.Position // of the last token
	Doubles bool           // it names a double outside the library

	// The checker fills in the rest.
	Main     *Func
	Outsides []*Func // those of the images' borders, which the accessors call
}
