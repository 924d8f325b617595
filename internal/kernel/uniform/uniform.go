// Package uniform turns Go values into the words of a uniform, and refuses what would not arrive intact.
package uniform

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"reflect"
	"strings"

	"github.com/x448/float16"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

var (
	pointType = reflect.TypeFor[image.Point]()
	solidType = reflect.TypeFor[layout.Point]()
	halfType  = reflect.TypeFor[float16.Float16]()
)

// Encode writes v to words as a value for u. Vectors, matrices and arrays may be nested as they are
// declared, or flat.
func Encode(u *shader.Uniform, v reflect.Value, words []uint32) error {
	if !v.IsValid() {
		return fault.Argumentf("%q is declared %s, but its argument is nil", u.Name, u.Declared())
	}
	e := encoder{typ: u.Type, words: words[:u.Words()]}
	problem := e.value(v, 0)
	if want := u.Count() * u.Type.Components(); problem == "" && e.count != want {
		problem = fmt.Sprintf("it has %d numbers, not %d", e.count, want)
	}
	if problem != "" {
		return fault.Argumentf("%q is declared %s and cannot take this %v: %s", u.Name, u.Declared(), v.Type(), problem)
	}
	return nil
}

// encoder's methods return what is wrong, or "".
type encoder struct {
	typ   shader.Type
	words []uint32
	count int // of scalars seen
}

func (e *encoder) value(v reflect.Value, depth int) string {
	const deepest = 3 // an array of matrices as columns
	switch {
	case v.Kind() == reflect.Interface && !v.IsNil():
		return e.value(v.Elem(), depth)
	case v.Type() == pointType:
		return e.list(2, v.Field, depth)
	case v.Kind() == reflect.Struct && v.Type().ConvertibleTo(solidType):
		return e.list(3, v.Field, depth)
	case (v.Kind() == reflect.Array || v.Kind() == reflect.Slice) && depth < deepest:
		if problem := e.checkMatrix(v.Type()); problem != "" {
			return problem
		}
		return e.list(v.Len(), v.Index, depth)
	case v.Type() == halfType:
		return e.float(float64(float16.Float16(v.Uint()).Float32()))
	case v.Kind() == reflect.Bool:
		if e.typ.Scalar != shader.Bool {
			return "a bool is not a number"
		}
		return e.put(map[bool]uint64{true: 1}[v.Bool()])
	case v.CanFloat():
		return e.float(v.Float())
	case v.CanInt() || v.CanUint():
		return e.integer(v)
	}
	return "give a number, a bool, an image.Point, a mathgl vector or matrix, or an array or slice of them"
}

func (e *encoder) list(n int, item func(int) reflect.Value, depth int) string {
	start := e.count
	for i := range n {
		if problem := e.value(item(i), depth+1); problem != "" {
			return problem
		}
	}
	if got := e.count - start; depth > 0 && got != e.typ.Rows && got != e.typ.Components() {
		return fmt.Sprintf("a part of it has %d numbers, which do not make a %v", got, e.typ)
	}
	return ""
}

// checkMatrix compares shapes, since a matrix of the wrong one may have the right count of numbers.
// mathgl names a matrix by rows and then columns, and GLSL the other way round.
func (e *encoder) checkMatrix(t reflect.Type) string {
	shape, isMatrix := strings.CutPrefix(t.Name(), "Mat")
	if !isMatrix || shape == "" || !strings.Contains(t.PkgPath(), "go-gl/mathgl") {
		return ""
	}
	given := shader.Type{Scalar: e.typ.Scalar, Rows: int(shape[0] - '0'), Columns: int(shape[len(shape)-1] - '0')}
	if given != e.typ {
		return fmt.Sprintf("with %d rows and %d columns it is a GLSL %v", given.Rows, given.Columns, given)
	}
	return ""
}

func (e *encoder) integer(v reflect.Value) string {
	var f float64
	var exact big.Float
	if v.CanInt() {
		f = float64(v.Int())
	} else {
		f = float64(v.Uint())
	}
	if math.Abs(f) > 1<<24 && e.typ.Scalar <= shader.Double {
		if v.CanInt() {
			exact.SetInt64(v.Int())
		} else {
			exact.SetUint64(v.Uint())
		}
		_, single := exact.Float32()
		_, double := exact.Float64()
		if double != big.Exact || single != big.Exact && e.typ.Scalar == shader.Float {
			return fmt.Sprintf("a %v cannot hold %s exactly", e.typ.Scalar, exact.Text('f', 0))
		}
	}
	return e.float(f)
}

// float takes a float64 as the nearest float, since that is what an untyped constant such as 0.2 becomes.
func (e *encoder) float(f float64) string {
	switch s := e.typ.Scalar; {
	case s == shader.Bool:
		return "give true or false"
	case s == shader.Double:
		return e.put(math.Float64bits(f))
	case s == shader.Float:
		single := float32(f)
		if math.IsInf(float64(single), 0) != math.IsInf(f, 0) || (single == 0) != (f == 0) {
			return fmt.Sprintf("%v is outside the range of a float", f)
		}
		return e.put(uint64(math.Float32bits(single)))
	case f != math.Trunc(f):
		return fmt.Sprintf("%v is not a whole number", f)
	case s == shader.Int && (f < math.MinInt32 || f > math.MaxInt32), s == shader.Uint && (f < 0 || f > math.MaxUint32):
		return fmt.Sprintf("%.0f is outside the range of %v", f, s)
	}
	return e.put(uint64(int64(f)))
}

func (e *encoder) put(bits uint64) string {
	at := e.count
	e.count++
	switch {
	case e.typ.Scalar == shader.Double && 2*at < len(e.words):
		e.words[2*at], e.words[2*at+1] = uint32(bits), uint32(bits>>32)
	case e.typ.Scalar != shader.Double && at < len(e.words):
		e.words[at] = uint32(bits)
	}
	return ""
}
