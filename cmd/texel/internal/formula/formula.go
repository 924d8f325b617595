// Package formula computes the expressions of texel eval. They are written as in GLSL, and mean what they do in NumPy: they
// broadcast, / divides exactly, and no integer wraps around. Each becomes a graph of package array.
package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/tree"
)

// Constants are the names that have a value without an input.
var Constants = map[string]float64{"pi": math.Pi, "nan": math.NaN(), "inf": math.Inf(1)}

// IsConstant reports whether a name is among Constants.
func IsConstant(name string) bool {
	_, is := Constants[name]
	return is
}

// Names returns those of the values in an expression, each once.
func Names(text string) (names []string, err error) {
	err = shader.WithExpression(text, func(e *tree.Expr) {
		e.Walk(func(e *tree.Expr) {
			if e.Op == tree.Assign {
				e.Failf("%q has no meaning in a formula, which has no assignments and no named arguments; an axis is written as in mean(x, 0)", e.Text)
			}
			if e.Op == tree.Name && !slices.Contains(names, e.Text) {
				names = append(names, e.Text)
			}
		})
	})
	for _, habit := range pythonHabits {
		if err != nil && habit.written.MatchString(text) {
			return nil, fmt.Errorf("%w\n%s", err, habit.advice)
		}
	}
	return names, err
}

// pythonHabits are likely causes of a fault in an expression's syntax.
var pythonHabits = []struct {
	written *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`\*\*`), "a power is written pow(x, 2)"},
	{regexp.MustCompile(`\[[^]?]*[:,]`), "there are no slices: x[i] picks one place of the first axis, and lag(x, 1) shifts the rows"},
	{regexp.MustCompile(`\b(np|numpy)\.`), "a function is called by its name alone, as in log(x)"},
	{regexp.MustCompile(`\b(and|or|not)\b`), "and, or and not are written &&, || and !"},
}

// Functions returns the names of the functions, sorted.
func Functions() []string {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(doubles)), func(name string) bool { return !isWord(name) })
	names = append(names, "min", "max", "clip", "float", "double", "size", "real", "imag", "angle")
	slices.Sort(names)
	return names
}

func isWord(name string) bool {
	return name[0] >= 'a' && name[0] <= 'z' && !strings.Contains(name, " ")
}

// Compute returns the value of an expression, which is real. It is not yet computed, unless that shows whether it is exact.
func Compute(dev *gpgpu.Device, text string, inputs map[string]Value) (v Value, err error) {
	if err := shader.WithExpression(text, func(e *tree.Expr) { v = scope{dev, inputs}.real(e) }); err != nil {
		return Value{}, err
	}
	if exact, err := v.exact(); err != nil {
		return Value{}, err
	} else if !exact {
		return Value{}, errors.New("an integer on the way to the result reaches 2⁵³, and is no longer exact; to compute with rounding, write double(x), or give a constant a decimal point")
	}
	return v, nil
}

type scope struct {
	dev    *gpgpu.Device
	inputs map[string]Value
}

func (s scope) real(e *tree.Expr) Value {
	v := s.value(e)
	if v.imaginary != nil {
		e.Failf("%s is complex; take its real, imag, abs or angle", e.Text)
	}
	return v
}

func (s scope) value(e *tree.Expr) Value {
	switch e.Op {
	case tree.Literal:
		return s.literal(e)
	case tree.Name:
		if v, given := s.inputs[e.Text]; given {
			return v
		} else if x, known := Constants[e.Text]; known {
			return Constant(s.dev, x, Real)
		}
		e.Failf("no input is named %q%s", e.Text, fault.Suggest(e.Text, slices.Sorted(maps.Keys(s.inputs))))
	case tree.Unary, tree.Binary:
		return s.operator(e)
	case tree.Choice:
		return s.apply(e, "where", s.reals(e.Args)...)
	case tree.Index:
		return s.apply(e, "first index", s.reals(e.Args)...)
	case tree.Field:
		v, places := s.real(e.Args[0]), tree.Components(e.Text)
		if shape := v.Shape(); len(places) != 1 || len(shape) < 2 || shape[len(shape)-1] > 4 {
			e.Failf("one of r, g, b and a picks from a last axis of up to 4 channels; this is .%s of the shape %v", e.Text, shape)
		}
		return s.apply(e, "last index", v, Constant(s.dev, float64(places[0]), Whole))
	case tree.Call, tree.Construct:
		return s.call(e)
	}
	e.Failf("%q has no meaning in a formula", e.Text)
	return Value{}
}

func (s scope) reals(args []*tree.Expr) []Value {
	values := make([]Value, len(args))
	for i, arg := range args {
		values[i] = s.real(arg)
	}
	return values
}

// literal reads a number as decimal even after a 0, which GLSL would take for octal.
func (s scope) literal(e *tree.Expr) Value {
	if truth, err := strconv.ParseBool(e.Text); err == nil && len(e.Text) > 1 {
		return Constant(s.dev, map[bool]float64{true: 1}[truth], Truth)
	}
	if digits, hex := strings.CutPrefix(strings.ToLower(e.Text), "0x"); hex {
		if n, err := strconv.ParseUint(digits, 16, 53); err == nil {
			return Constant(s.dev, float64(n), Whole)
		}
	}
	text, kind := strings.TrimRight(e.Text, "uUlLfF"), Whole
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		e.Failf("%s is not a number that float64 holds", e.Text)
	}
	if strings.ContainsAny(text, ".eE") {
		kind = Real
	}
	return Constant(s.dev, x, kind)
}

func (s scope) operator(e *tree.Expr) Value {
	name, args := e.Text, s.reals(e.Args)
	onTruths := !slices.ContainsFunc(args, func(v Value) bool { return v.Kind != Truth })
	switch logical := map[string]string{"&": "&&", "|": "||", "^": "^^", "~": "!"}[name]; {
	case logical != "" && onTruths:
		name = logical
	case name == "^":
		e.Failf("a power is written pow(x, 2)")
	case logical != "" || name == "<<" || name == ">>":
		e.Failf("a formula has no operations on bits; a kernel has, with texel run")
	case strings.ContainsAny(name, "<>") && args[0].Kind == Truth && e.Args[0].Op == tree.Binary:
		e.Failf("comparisons do not chain; write a < x && x < b")
	}
	if e.Op == tree.Unary {
		name = "unary " + name
	}
	if x, y := args[0].constant, args[len(args)-1].constant; x != nil && y != nil {
		if result, folds := map[string]float64{"unary -": -*x, "+": *x + *y, "-": *x - *y, "*": *x * *y, "/": *x / *y}[name]; folds {
			return Constant(s.dev, result, doubles[name].yield.of(args))
		}
	}
	return s.apply(e, name, args...)
}

func (s scope) call(e *tree.Expr) Value {
	name := e.Text
	if e.Spec != nil {
		name = e.Spec.Name
	}
	if !slices.Contains(Functions(), name) {
		e.Failf("there is no function named %q%s", name, fault.Suggest(name, Functions()))
	}
	if slices.Contains([]string{"real", "imag", "angle", "abs", "float", "double", "size"}, name) {
		if len(e.Args) != 1 {
			e.Failf("%s takes one array, not %d", name, len(e.Args))
		}
		return s.aspect(e, name, s.value(e.Args[0]))
	}
	args := s.reals(e.Args)
	switch two := len(args) == 2; {
	case name == "clip":
		name = "clamp"
	case name == "atan" && two:
		name = "atan2"
	case (name == "min" || name == "max") && two:
		name += "imum"
	case name == "min" || name == "max":
		name = "a" + name
	case name == "pow" && two && args[1].constant != nil && args[1].Kind == Whole && *args[1].constant >= 0 && *args[1].constant <= 64:
		name = "whole power"
	}
	return s.apply(e, name, args...)
}

// aspect is a function of one value that may be complex.
func (s scope) aspect(e *tree.Expr, name string, v Value) Value {
	im, isComplex := Constant(s.dev, 0, Whole), v.imaginary != nil
	if isComplex {
		im, v.imaginary = *v.imaginary, nil
	}
	switch {
	case name == "size":
		return Constant(s.dev, float64(v.Single.Len()), Whole)
	case name == "real":
		return v
	case name == "imag":
		return s.apply(e, "where", Constant(s.dev, 1, Truth), im, v) // in the shape of v
	case name == "angle":
		return s.apply(e, "atan2", im, v)
	case name == "abs" && isComplex:
		return s.apply(e, "hypot", v, im)
	case name == "abs":
		return s.apply(e, name, v)
	case isComplex:
		e.Failf("%s takes no complex array; take its real, imag, abs or angle", name)
	}
	converted := Of(v.Double, Real, Double)
	if name == "float" {
		converted = Of(v.Single, Real, Single)
	}
	converted.InRows = v.InRows
	return converted
}
