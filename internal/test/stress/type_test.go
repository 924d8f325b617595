package stress

import (
	"fmt"
	"slices"
	"strings"
)

// kind is what a scalar holds. The model keeps each as an int32: a bool as 0 or 1, a uint as its
// bits, and a float as its value, which is always a small whole number.
type kind int

const (
	bools kind = iota
	ints
	uints
	floats
)

type shape int

const (
	scalarShape shape = iota
	vectorShape
	matrixShape
	arrayShape
	structShape
)

// glslType is a type of the kernel language. A value of it is its scalars, in order.
type glslType struct {
	name    string
	shape   shape
	kind    kind        // of a scalar, vector or matrix
	parts   []*glslType // its components, columns, elements or fields
	fields  []string
	scalars int
}

var (
	boolType    = &glslType{name: "bool", kind: bools, scalars: 1}
	intType     = &glslType{name: "int", kind: ints, scalars: 1}
	uintType    = &glslType{name: "uint", kind: uints, scalars: 1}
	floatType   = &glslType{name: "float", kind: floats, scalars: 1}
	scalarTypes = [...]*glslType{boolType, intType, uintType, floatType}
)

func repeated(name string, s shape, part *glslType, n int) *glslType {
	return &glslType{name: name, shape: s, kind: part.kind, parts: slices.Repeat([]*glslType{part}, n), scalars: n * part.scalars}
}

// vectorType returns a vector of n components, or a scalar if n is 1.
func vectorType(k kind, n int) *glslType {
	if n == 1 {
		return scalarTypes[k]
	}
	return repeated(fmt.Sprint([...]string{"bvec", "ivec", "uvec", "vec"}[k], n), vectorShape, scalarTypes[k], n)
}

func matrixType(columns, rows int) *glslType {
	name := fmt.Sprintf("mat%dx%d", columns, rows)
	if columns == rows {
		name = fmt.Sprint("mat", rows)
	}
	return repeated(name, matrixShape, vectorType(floats, rows), columns)
}

func arrayType(element *glslType, n int) *glslType {
	return repeated(fmt.Sprintf("%s[%d]", element.name, n), arrayShape, element, n)
}

func (t *glslType) is(u *glslType) bool { return t.name == u.name }

// basic reports whether t is a scalar or a vector.
func (t *glslType) basic() bool { return t.shape <= vectorShape }

func (t *glslType) integral() bool { return t.basic() && (t.kind == ints || t.kind == uints) }

// holds reports whether fields, indices and swizzles lead from t to a u.
func (t *glslType) holds(u *glslType) bool {
	if t.shape == vectorShape {
		return u.basic() && u.kind == t.kind && u.scalars <= t.scalars
	}
	return t.is(u) || slices.ContainsFunc(t.parts, func(part *glslType) bool { return part.holds(u) })
}

func (w *writer) basicType() *glslType {
	return vectorType(pick(w.dice, bools, ints, ints, ints, uints, uints, floats), pick(w.dice, 1, 1, 1, 2, 2, 3, 4))
}

// anyType returns a type of at most so many scalars.
func (w *writer) anyType(scalars int) *glslType {
	for {
		t := w.basicType()
		if n := w.IntN(10); n < 3 && len(w.structs) > 0 {
			t = pick(w.dice, w.structs...)
		} else if n == 3 {
			t = matrixType(w.between(2, 3), w.between(2, 3))
		}
		if w.oneIn(4) {
			t = arrayType(t, w.between(1, 4))
		}
		if t.scalars <= scalars {
			return t
		}
	}
}

// declarator is a type and a name, in either of the ways that an array may be written.
func (w *writer) declarator(t *glslType, name string) string {
	if t.shape != arrayShape || w.oneIn(3) {
		return t.name + " " + name
	}
	return fmt.Sprintf("%s %s[%d]", t.parts[0].name, name, len(t.parts))
}

// structure declares a struct. Some fields have names that mean something else outside it.
func (w *writer) structure() string {
	t := &glslType{name: w.freshName("S"), shape: structShape}
	names := []string{"a", "b", "x", "xy", "cell", "size", "near", "knob", "m0"}
	var members []string
	for _, i := range w.Perm(len(names))[:w.between(1, 3)] {
		part := w.anyType(4)
		if len(w.structs) > 0 && t.parts == nil {
			part = pick(w.dice, w.structs...)
		}
		t.parts, t.fields, t.scalars = append(t.parts, part), append(t.fields, names[i]), t.scalars+part.scalars
		members = append(members, w.declarator(part, names[i])+";")
	}
	w.structs = append(w.structs, t)
	return fmt.Sprintf("struct %s { %s };\n", t.name, strings.Join(members, " "))
}
