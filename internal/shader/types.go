package shader

import (
	"fmt"

	"github.com/texel/texel/internal/layout"
)

// Scalar is one of GLSL's scalar types.
type Scalar uint8

// The scalars.
const (
	Float Scalar = iota
	Double
	Int
	Uint
	Bool
)

func (s Scalar) String() string { return [...]string{"float", "double", "int", "uint", "bool"}[s] }

// letter starts the names of s's vectors and samplers.
func (s Scalar) letter() string { return [...]string{"", "d", "i", "u", "b"}[s] }

// ScalarFor returns the scalar that goes with an element.
func ScalarFor(e layout.Element) Scalar {
	switch {
	case e.Signed():
		return Int
	case e.Unsigned():
		return Uint
	case e == layout.Float64:
		return Double
	}
	return Float
}

// Type is a scalar, vector or matrix type. A vector has one column.
type Type struct {
	Scalar        Scalar
	Rows, Columns int
}

// Vector returns the type with n components, which is the scalar itself for 1.
func (s Scalar) Vector(n int) Type { return Type{s, n, 1} }

func (t Type) String() string {
	switch {
	case t.Rows == 1:
		return t.Scalar.String()
	case t.Columns == 1:
		return fmt.Sprintf("%svec%d", t.Scalar.letter(), t.Rows)
	case t.Columns == t.Rows:
		return fmt.Sprintf("%smat%d", t.Scalar.letter(), t.Rows)
	}
	return fmt.Sprintf("%smat%dx%d", t.Scalar.letter(), t.Columns, t.Rows)
}

// Components is the count of scalars in a value.
func (t Type) Components() int { return t.Rows * t.Columns }

// Words is the size of a value in 32-bit words.
func (t Type) Words() int {
	if t.Scalar == Double {
		return 2 * t.Components()
	}
	return t.Components()
}

var types = func() map[string]Type {
	all := map[string]Type{}
	for s := range Bool + 1 {
		for rows := 1; rows <= 4; rows++ {
			all[s.Vector(rows).String()] = s.Vector(rows)
			for columns := 2; columns <= 4 && rows > 1 && s <= Double; columns++ {
				t := Type{s, rows, columns}
				all[t.String()] = t
				all[fmt.Sprintf("%smat%dx%d", s.letter(), columns, rows)] = t
			}
		}
	}
	return all
}()
