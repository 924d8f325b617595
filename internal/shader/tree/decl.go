package tree

import (
	"slices"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/types"
)

// Decl declares variables, fields or a parameter, or names a function and its result.
type Decl struct {
	Qualifiers []Qualifier
	Spec       *TypeSpec // nil if there are only qualifiers, as in layout(local_size_x = 8) in;
	Names      []Declarator
}

// Has reports whether d has the qualifier.
func (d *Decl) Has(word string) bool {
	return slices.ContainsFunc(d.Qualifiers, func(q Qualifier) bool { return q.Word == word })
}

// Layout returns the items of all d's layout qualifiers.
func (d *Decl) Layout() (items []Qualifier) {
	for _, q := range d.Qualifiers {
		items = append(items, q.Items...)
	}
	return items
}

// Qualifier is a word before a type, or an item in the parentheses of layout.
type Qualifier struct {
	token.Position
	Word  string
	Items []Qualifier
	Value *Expr // of an item such as binding = 1
}

// TypeSpec is a type as it is written.
type TypeSpec struct {
	token.Position
	Name    string  // "" for a struct that has none
	Fields  []*Decl // if it defines a struct or an interface block
	Block   bool
	Lengths []*Expr    // nil where the brackets are empty
	Type    types.Type // without Lengths; the checker finds it
}

// Declarator is one name in a declaration.
type Declarator struct {
	token.Position
	Name    string // "" for a parameter that has none
	Lengths []*Expr
	Init    *Expr
	Var     *Var // the checker makes it
}

// Storage says where a variable lives.
type Storage uint8

// The storages.
const (
	Local Storage = iota
	Parameter
	Global
	Uniform
	Image    // a portable kernel's in, out or inout
	External // shared, buffer, or a native shader's in or out
	BuiltIn
)

// Direction says whether an image or a parameter is read, written, or both.
type Direction uint8

// The directions.
const (
	In Direction = 1 << iota
	Out
	InOut = In | Out
)

// Var is a variable.
type Var struct {
	token.Position
	Name     string
	Type     types.Type
	Storage  Storage
	Access   Direction // of an image or a parameter
	ReadOnly bool
	Constant *Expr   // its initial value, if the variable is a constant expression
	Hides    int     // how many declarations of its name lie around it
	Index    int     // of an image among the kernel's
	Traits   *Traits // of an image
}

// Func is one overload of a function, which may be declared several times.
type Func struct {
	token.Position
	Name    string
	Result  types.Type
	Params  []*Var
	Body    *Stmt // nil for a built-in, or if it is never defined
	BuiltIn bool
	// Instance is from 1 in the copy of a function that the checker makes for the images that a call
	// gives it. Params then lacks those.
	Instance int
}
