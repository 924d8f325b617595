package stress

import (
	"fmt"
	"math"
	"strings"
)

// level is how tightly an operator binds. Code has only the brackets that these call for, so that
// both the compiler's parser and its output must know them.
type level int

const (
	commaLevel level = iota
	assignmentLevel
	choiceLevel
	orLevel
	xorLevel
	andLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	equalityLevel
	orderLevel
	shiftLevel
	sumLevel
	productLevel
	prefixLevel
	postfixLevel
)

// expression is GLSL, and the same in Go. The slice that value returns must not be changed.
type expression struct {
	code  string
	level level
	typ   *glslType
	value func(*invocation) []int32
}

// operand returns e's code for a position that needs the level l or a tighter one.
func (e *expression) operand(l level) string {
	if e.level < l {
		return "(" + e.code + ")"
	}
	return e.code
}

func (e *expression) scalar(v *invocation) int32 { return e.value(v)[0] }

// spelled returns e under other code that means the same.
func (e *expression) spelled(code string, l level) *expression {
	return &expression{code, l, e.typ, e.value}
}

func intExpression(code string, l level, f func(*invocation) int32) *expression {
	return &expression{code, l, intType, func(v *invocation) []int32 { return append(v.fresh(1)[:0], f(v)) }}
}

func literal(k kind, x int32) *expression {
	code, l, value := fmt.Sprint(x), postfixLevel, []int32{x}
	switch {
	case k == bools:
		code = fmt.Sprint(x != 0)
	case k == uints:
		code = fmt.Sprint(uint32(x), "u")
	case k == floats:
		code += ".0"
	case x == math.MinInt32:
		code = "int(0x80000000u)"
	}
	if code[0] == '-' {
		l = prefixLevel
	}
	return &expression{code, l, scalarTypes[k], func(*invocation) []int32 { return value }}
}

func integer(x int) *expression { return literal(ints, int32(x)) }

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// operators gives each operator on two scalars. The operands are widened as their type says, and the
// result is cut to 32 bits.
var operators = map[string]struct {
	level level
	f     func(x, y int64) int64
}{
	"*":  {productLevel, func(x, y int64) int64 { return x * y }},
	"/":  {productLevel, func(x, y int64) int64 { return x / y }},
	"%":  {productLevel, func(x, y int64) int64 { return x % y }},
	"+":  {sumLevel, func(x, y int64) int64 { return x + y }},
	"-":  {sumLevel, func(x, y int64) int64 { return x - y }},
	"<<": {shiftLevel, func(x, y int64) int64 { return x << y }},
	">>": {shiftLevel, func(x, y int64) int64 { return x >> y }},
	"<":  {orderLevel, func(x, y int64) int64 { return int64(truth(x < y)) }},
	"<=": {orderLevel, func(x, y int64) int64 { return int64(truth(x <= y)) }},
	">":  {orderLevel, func(x, y int64) int64 { return int64(truth(x > y)) }},
	">=": {orderLevel, func(x, y int64) int64 { return int64(truth(x >= y)) }},
	"==": {equalityLevel, func(x, y int64) int64 { return int64(truth(x == y)) }},
	"!=": {equalityLevel, func(x, y int64) int64 { return int64(truth(x != y)) }},
	"&":  {bitAndLevel, func(x, y int64) int64 { return x & y }},
	"^":  {bitXorLevel, func(x, y int64) int64 { return x ^ y }},
	"|":  {bitOrLevel, func(x, y int64) int64 { return x | y }},
	"^^": {xorLevel, func(x, y int64) int64 { return x ^ y }},
}

func widen(k kind, x int32) int64 {
	if k == uints {
		return int64(uint32(x))
	}
	return int64(x)
}

// pairwise applies f to each pair of components. A scalar is paired with all of the other operand's.
func pairwise(a, b *expression, f func(x, y int64) int64) func(*invocation) []int32 {
	return func(v *invocation) []int32 {
		x, y := a.value(v), b.value(v)
		result := v.fresh(max(len(x), len(y)))
		for i := range result {
			result[i] = int32(f(widen(a.typ.kind, x[min(i, len(x)-1)]), widen(b.typ.kind, y[min(i, len(y)-1)])))
		}
		return result
	}
}

func infixCode(a *expression, op string, l level, b *expression) string {
	return a.operand(l) + " " + op + " " + b.operand(l+1)
}

// infix applies an operator to each component. A comparison takes only scalars.
func infix(a *expression, op string, b *expression) *expression {
	o, t := operators[op], a.typ
	if o.level == orderLevel || o.level == equalityLevel {
		t = boolType
	} else if b.typ.scalars > t.scalars {
		t = b.typ
	}
	return &expression{infixCode(a, op, o.level, b), o.level, t, pairwise(a, b, o.f)}
}

// logical is && or ||, which evaluates b only if it must.
func logical(a *expression, op string, b *expression) *expression {
	l, settled := andLevel, int32(0)
	if op == "||" {
		l, settled = orLevel, 1
	}
	return &expression{infixCode(a, op, l, b), l, boolType, func(v *invocation) []int32 {
		if x := a.value(v); x[0] == settled {
			return x
		}
		return b.value(v)
	}}
}

func choice(condition, a, b *expression) *expression {
	code := condition.operand(orLevel) + " ? " + a.operand(assignmentLevel) + " : " + b.operand(choiceLevel)
	return &expression{code, choiceLevel, a.typ, func(v *invocation) []int32 {
		if condition.scalar(v) != 0 {
			return a.value(v)
		}
		return b.value(v)
	}}
}

// mapped applies f to each of e's components.
func mapped(e *expression, f func(int32) int32) func(*invocation) []int32 {
	return func(v *invocation) []int32 {
		result := v.fresh(e.typ.scalars)
		for i, x := range e.value(v) {
			result[i] = f(x)
		}
		return result
	}
}

var prefixOperators = map[string]func(int32) int32{
	"+": unchanged,
	"-": func(x int32) int32 { return -x },
	"~": func(x int32) int32 { return ^x },
	"!": func(x int32) int32 { return 1 - x },
}

func prefix(op string, e *expression) *expression {
	code := e.operand(prefixLevel)
	if code[0] == op[0] || code[0] >= 'A' && code[0] <= 'Z' {
		code = " " + code // two signs must not join, nor a sign and the start of a macro
	}
	return &expression{op + code, prefixLevel, e.typ, mapped(e, prefixOperators[op])}
}

func callCode(name string, arguments ...*expression) string {
	codes := make([]string, len(arguments))
	for i, e := range arguments {
		codes[i] = e.operand(assignmentLevel)
	}
	return name + "(" + strings.Join(codes, ", ") + ")"
}

// builtIn calls a function that works on each pair of components.
func builtIn(name string, t *glslType, a, b *expression, f func(x, y int64) int64) *expression {
	return &expression{callCode(name, a, b), postfixLevel, t, pairwise(a, b, f)}
}

// construct fills a t with the scalars of the arguments, or a vector with one scalar.
func construct(t *glslType, arguments ...*expression) *expression {
	return &expression{callCode(t.name, arguments...), postfixLevel, t, func(v *invocation) []int32 {
		result := v.fresh(t.scalars)[:0]
		for _, e := range arguments {
			result = append(result, e.value(v)...)
		}
		for len(result) < t.scalars {
			result = append(result, result[0])
		}
		return result[:t.scalars]
	}}
}

// converted turns a scalar or a vector into one of the kind k. A float keeps only four bits of an integer.
func converted(k kind, e *expression) *expression {
	t := vectorType(k, e.typ.scalars)
	switch from := e.typ.kind; {
	case k == from:
		return e
	case k == bools:
		return &expression{callCode(t.name, e), postfixLevel, t, mapped(e, func(x int32) int32 { return truth(x != 0) })}
	case k == floats && from != bools:
		e = masked(converted(ints, e), 15, 8)
	case k == uints && from == floats:
		e = converted(ints, e)
	}
	return construct(t, e)
}

func bitAnd(e *expression, mask int32) *expression { return infix(e, "&", literal(e.typ.kind, mask)) }

// masked is (e & mask) - less.
func masked(e *expression, mask, less int32) *expression {
	return infix(bitAnd(e, mask), "-", literal(e.typ.kind, less))
}

// mix depends on every bit of both operands.
func mix(a, b *expression) *expression { return infix(infix(a, "*", integer(31)), "+", b) }

// defined returns operands for which an operator on integers has a defined result.
func defined(a *expression, op string, b *expression) (left, right *expression) {
	switch op {
	case "<<", ">>":
		b = bitAnd(b, 31)
	case "/", "%":
		b = infix(bitAnd(b, 15), "+", literal(b.typ.kind, 1))
		if op == "%" && a.typ.kind == ints {
			a = bitAnd(a, math.MaxInt32)
		}
	}
	return a, b
}

func quotient[T int32 | int64](x, y T) T {
	if y == 0 {
		return 0
	}
	return x / y
}

func remainder[T int32 | int64](x, y T) T {
	if y == 0 {
		return 0
	}
	return x % y
}
