// Package tree is the typed tree of a shader. Package syntax builds it and package check gives it
// its types, names and constants. After that nothing changes it: a rewrite makes a copy.
package tree

import (
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/types"
)

// Op is a kind of expression.
type Op uint8

// The kinds of expression. The checker makes those from Swizzle on.
const (
	Literal   Op = iota // Text is a number, true or false
	Name                // Text names Var
	Unary               // Text is + - ! or ~
	Prefix              // Text is ++ or --
	Postfix             // likewise
	Binary              // Text is the operator
	Assign              // Text is = or an operator such as +=
	Choice              // Args[0] ? Args[1] : Args[2]
	Comma               // any number of Args
	Index               // Args[0][Args[1]]
	Field               // Args[0].Text
	Length              // Args[0].length()
	Call                // Text names Func
	Construct           // Text names the type, or Spec does if that is an array
	List                // an initial value in braces
	Bind                // a loop's condition that declares Var, of the type in Spec, as Args[0]
	Swizzle             // a Field of a vector or scalar
	Convert             // a conversion that the source leaves implicit
	Access              // Text is an accessor such as near; Var is the image, and Args are the rest
)

// Value is a constant's scalars in order, a matrix's by columns. A float64 holds each kind exactly.
type Value []float64

// Expr is an expression.
type Expr struct {
	token.Position // of its operator, or else of its first token
	Op             Op
	Wide           bool // a Literal is a float64 from Go
	Text           string
	Args           []*Expr
	Spec           *TypeSpec
	Source         string // the start of a call's arguments as written, if it is named assert or trace

	// The checker fills in the rest.
	Type      types.Type
	Var       *Var
	Func      *Func
	Const     bool  // GLSL counts it as a constant expression
	Value     Value // of a constant expression, unless only the driver can work it out
	Undefined *Expr // an operation with no defined result that Value rests on, or nil
}

// Start is the position of e's first token, apart from parentheses.
func (e *Expr) Start() token.Position {
	for {
		switch e.Op {
		case Postfix, Binary, Assign, Choice, Comma, Index, Field, Length, Swizzle, Convert:
			e = e.Args[0]
		default:
			return e.Position
		}
	}
}

// Int returns the value of an integer constant.
func (e *Expr) Int() (n int, ok bool) {
	if e == nil || e.Value == nil || !e.Type.IsScalar() || !e.Type.Scalar.Integer() {
		return 0, false
	}
	return int(e.Value[0]), true
}

// Operator returns the operator that a Binary or an Assign applies: "+" for both + and +=.
// It is "" for = and for any other expression.
func (e *Expr) Operator() string {
	switch e.Op {
	case Binary:
		return e.Text
	case Assign:
		return e.Text[:len(e.Text)-1]
	}
	return ""
}

// Root returns what e selects from with its fields, swizzles and indices.
func (e *Expr) Root() *Expr {
	for e.Op == Index || e.Op == Field || e.Op == Swizzle {
		e = e.Args[0]
	}
	return e
}

// Targets returns the operands that e itself writes to.
func (e *Expr) Targets() (targets []*Expr) {
	switch {
	case e.Op == Assign || e.Op == Prefix || e.Op == Postfix:
		return e.Args[:1]
	case e.Func != nil:
		for i, p := range e.Func.Params {
			if p.Access&Out != 0 {
				targets = append(targets, e.Args[i])
			}
		}
	}
	return targets
}

// Components returns the indices that a swizzle such as "zy" selects, or nil if it is none.
func Components(swizzle string) []int {
	for _, set := range []string{"xyzw", "rgba", "stpq"} {
		var indices []int
		for _, letter := range swizzle {
			for i, known := range set {
				if known == letter {
					indices = append(indices, i)
				}
			}
		}
		if len(indices) == len(swizzle) && len(indices) <= 4 {
			return indices
		}
	}
	return nil
}

// Precedence says how tightly each binary operator binds.
var Precedence = map[string]int{
	"||": 4, "^^": 5, "&&": 6, "|": 7, "^": 8, "&": 9, "==": 10, "!=": 10, "<": 11, ">": 11, "<=": 11, ">=": 11,
	"<<": 12, ">>": 12, "+": 13, "-": 13, "*": 14, "/": 14, "%": 14,
}
