package graph

import (
	"fmt"
	"strconv"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Define returns a macro for Call.Defines.
func Define[T int | string](name string, value T) string {
	if n, ok := any(value).(int); ok {
		return "#define " + name + " " + strconv.Itoa(n) + "\n"
	}
	return "#define " + name + " " + any(value).(string) + "\n"
}

// Flag returns a macro that is 1 or 0.
func Flag(name string, set bool) string {
	if set {
		return "#define " + name + " 1\n"
	}
	return "#define " + name + " 0\n"
}

// Functions returns GLSL that reads a file of functions for one type.
func Functions(file string, kind layout.Element) string {
	return typeMacros[shader.ScalarFor(kind)] + include(file) + "#undef F\n#undef K\n#undef WIDE\n#undef REAL\n"
}

var typeMacros = func() map[shader.Scalar]string {
	of := map[shader.Scalar]string{}
	for _, t := range []shader.Scalar{shader.Float, shader.Double, shader.Int, shader.Uint} {
		literal := map[bool]string{false: "x", true: "x##lf"}[t == shader.Double]
		of[t] = Define("F", t.String()) + Define("K(x)", literal) + Flag("WIDE", t == shader.Double) + Flag("REAL", t.Floating())
	}
	return of
}()

func include(file string) string { return `#include "array/` + file + ".glsl\"\n" }

// GLSLType returns the name of the type that computes an element.
func GLSLType(kind layout.Element) string { return shader.ScalarFor(kind).String() }

// wrapped gives a narrow integer the value that storing it would.
func wrapped(kind layout.Element, code string) string {
	spare := 32 - 8*kind.Bytes()
	if spare <= 0 || kind == layout.Float16 {
		return code
	}
	return fmt.Sprintf("((%s) << %d >> %[2]d)", code, spare)
}
