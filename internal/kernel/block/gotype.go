package block

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/texel/texel/internal/fault"
)

// blank is the name of a field that is padding.
const blank = "_"

func isScalar(t reflect.Type) bool { return t.Kind() != reflect.Struct && t.Kind() != reflect.Array }

// Storable returns an error unless the bytes of a t can stand in a block.
func Storable(t reflect.Type) error {
	if t.Size() == 0 {
		return fault.Argumentf("a %v holds nothing", t)
	}
	return storable(t, t.String(), false)
}

func storable(t reflect.Type, name string, padding bool) error {
	switch kind := t.Kind(); {
	case kind == reflect.Float32 || kind == reflect.Float64 || kind == reflect.Int32 || kind == reflect.Uint32:
	case padding && kind >= reflect.Bool && kind <= reflect.Complex128:
	case kind == reflect.Array:
		return storable(t.Elem(), name, padding)
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if err := storable(f.Type, name+"."+f.Name, padding || f.Name == blank); err != nil {
				return err
			}
		}
	default:
		return fault.Argumentf("%s holds %v, which GLSL lacks; use float32, float64, int32 and uint32, in arrays and structs", name, t)
	}
	return nil
}

// MadeOf reports whether all the numbers in t, apart from padding, are of the kind with the given name.
func MadeOf(t reflect.Type, kind string) bool {
	return !slices.ContainsFunc(fieldsOf(t, "", 0), func(f field) bool {
		found, _ := scalarAt(f.typ, 0, "")
		return found.String() != kind
	})
}

// field is a scalar in a Go type, or an array of them at any depth.
type field struct {
	name   string
	typ    reflect.Type
	offset int
}

// fieldsOf lists the fields of t that are not padding. Of an array of structs it takes two elements.
func fieldsOf(t reflect.Type, name string, offset int) (fields []field) {
	inner := t
	for inner.Kind() == reflect.Array {
		inner = inner.Elem()
	}
	switch {
	case inner.Kind() != reflect.Struct:
		return []field{{name, t, offset}}
	case t.Kind() == reflect.Array:
		for i := range min(2, t.Len()) {
			fields = append(fields, fieldsOf(t.Elem(), fmt.Sprintf("%s[%d]", name, i), offset+i*int(t.Elem().Size()))...)
		}
		return fields
	case name != "":
		name += "."
	}
	for f := range t.Fields() {
		if f.Name != blank {
			fields = append(fields, fieldsOf(f.Type, name+f.Name, offset+int(f.Offset))...)
		}
	}
	return fields
}

// scalarAt returns the kind of the scalar that starts at an offset within t, and a phrase for what
// lies there, which is blank for a padding field.
func scalarAt(t reflect.Type, offset int, name string) (reflect.Kind, string) {
	switch {
	case t.Kind() == reflect.Array:
		return scalarAt(t.Elem(), offset%int(t.Elem().Size()), name)
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			if within := offset - int(f.Offset); within >= 0 && within < int(f.Type.Size()) {
				if f.Name == blank {
					return reflect.Invalid, blank
				}
				return scalarAt(f.Type, within, name+"."+f.Name)
			}
		}
		return reflect.Invalid, "a gap in " + name
	case offset != 0:
		return reflect.Invalid, "the middle of " + name
	case name == t.String():
		return t.Kind(), name
	}
	return t.Kind(), fmt.Sprintf("the %v of %s", t, name)
}
