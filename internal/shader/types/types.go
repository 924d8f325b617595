// Package types describes GLSL's types, and the conversions that it makes without being asked.
package types

import (
	"fmt"
	"strconv"
	"strings"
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

// Letter starts the names of s's vectors and samplers.
func (s Scalar) Letter() string { return [...]string{"", "d", "i", "u", "b"}[s] }

// Floating reports whether s is float or double.
func (s Scalar) Floating() bool { return s <= Double }

// Integer reports whether s is int or uint.
func (s Scalar) Integer() bool { return s == Int || s == Uint }

// Vector returns the type with n components, which is the scalar itself for 1.
func (s Scalar) Vector(n int) Type { return Type{Scalar: s, Rows: n, Columns: 1} }

// Type returns s as a type.
func (s Scalar) Type() Type { return s.Vector(1) }

// Widens reports whether GLSL converts s to another scalar, to, by itself.
func (s Scalar) Widens(to Scalar) bool {
	return s.Integer() && to.Floating() || s == Int && to == Uint || s == Float && to == Double
}

// Type is a GLSL type. Equal types compare equal. The zero Type is unknown: it belongs to a faulty
// expression, or to something in a native shader that only the driver knows.
type Type struct {
	Scalar        Scalar
	Rows, Columns int // both 1 for a scalar; a vector has one column; 0 for the types below
	Struct        *Struct
	Opaque        string // the name of void, a sampler or the like
	lengths       string // as GLSL writes them, such as "[2][3]", if this is an array of the above
}

// Void is the result of a function that has none.
var Void = Type{Opaque: "void"}

// Known reports whether t is not the unknown type.
func (t Type) Known() bool { return t != Type{} }

// Basic reports whether t is a scalar, a vector or a matrix.
func (t Type) Basic() bool { return t.Rows > 0 && !t.IsArray() }

// IsScalar reports whether t is a scalar.
func (t Type) IsScalar() bool { return t.Rows == 1 && !t.IsArray() }

// IsMatrix reports whether t is a matrix.
func (t Type) IsMatrix() bool { return t.Columns > 1 && !t.IsArray() }

// IsArray reports whether t is an array.
func (t Type) IsArray() bool { return t.lengths != "" }

// With returns t with s for its scalar.
func (t Type) With(s Scalar) Type {
	t.Scalar = s
	return t
}

// Widens reports whether GLSL converts t to another type, to, by itself.
func (t Type) Widens(to Type) bool {
	return t.Basic() && t.With(to.Scalar) == to && t.Scalar.Widens(to.Scalar)
}

// Array returns the type of n elements of t. For 0 the length is open.
func (t Type) Array(n int) Type {
	switch {
	case !t.Known():
	case n == 0:
		t.lengths = "[]" + t.lengths
	default:
		t.lengths = "[" + strconv.Itoa(n) + "]" + t.lengths
	}
	return t
}

// Open reports whether t is an array with a length left out.
func (t Type) Open() bool { return strings.Contains(t.lengths, "[]") }

// Len is the count of what an index selects: elements, columns or components. It is 0 if that is open.
func (t Type) Len() int {
	switch {
	case t.IsArray():
		n, _ := strconv.Atoi(t.lengths[1:strings.IndexByte(t.lengths, ']')]) // an open length gives 0
		return n
	case t.Columns > 1:
		return t.Columns
	}
	return t.Rows
}

// Elem is the type that an index selects.
func (t Type) Elem() Type {
	switch {
	case t.IsArray():
		t.lengths = t.lengths[strings.IndexByte(t.lengths, ']')+1:]
	case t.Columns > 1:
		t.Columns = 1
	default:
		t.Rows = 1
	}
	return t
}

// Base is t without its array lengths.
func (t Type) Base() Type {
	t.lengths = ""
	return t
}

// Lengths returns t's array lengths as GLSL writes them.
func (t Type) Lengths() string { return t.lengths }

// Components is the count of scalars in a value.
func (t Type) Components() int {
	switch {
	case t.IsArray():
		return t.Len() * t.Elem().Components()
	case t.Struct != nil:
		return t.Struct.components
	}
	return t.Rows * t.Columns
}

// Words is the size in 32-bit words of a value that holds no struct.
func (t Type) Words() int {
	if t.Scalar == Double {
		return 2 * t.Components()
	}
	return t.Components()
}

func (t Type) String() string {
	switch {
	case t.IsArray():
		return t.Base().String() + t.lengths
	case t.Struct != nil:
		return t.Struct.Name
	case t.Rows == 0:
		return t.Opaque
	case t.Rows == 1:
		return t.Scalar.String()
	case t.Columns == 1:
		return fmt.Sprintf("%svec%d", t.Scalar.Letter(), t.Rows)
	case t.Columns == t.Rows:
		return fmt.Sprintf("%smat%d", t.Scalar.Letter(), t.Rows)
	}
	return fmt.Sprintf("%smat%dx%d", t.Scalar.Letter(), t.Columns, t.Rows)
}

// Named holds void and the scalar, vector and matrix types by their names.
var Named = func() map[string]Type {
	all := map[string]Type{"void": Void}
	for s := range Bool + 1 {
		for rows := 1; rows <= 4; rows++ {
			all[s.Vector(rows).String()] = s.Vector(rows)
			for columns := 2; columns <= 4 && rows > 1 && s.Floating(); columns++ {
				t := Type{Scalar: s, Rows: rows, Columns: columns}
				all[t.String()] = t
				all[fmt.Sprintf("%smat%dx%d", s.Letter(), columns, rows)] = t
			}
		}
	}
	return all
}()
