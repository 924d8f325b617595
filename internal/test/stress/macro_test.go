package stress

import (
	"fmt"
	"slices"
	"strings"
)

// fixedMacros are in every program.
const fixedMacros = `#define JOIN(a, b) a ## b
#define NEGATED(a, b) - a ## b
#define APPLY(f, arguments) f arguments
#define NEAR(image, dx, dy) near(image, dx, dy)
#define REPEAT(i, first, last) for (int i = first; i <= (last); i++)
#define TWO 2
#define TWICE(x) ((x) * TWO)
`

// macro stands for an expression, which is constant if its arguments are.
type macro struct {
	name       string
	parameters []*symbol // nil if it is like an object
	body       *expression
}

// macroDefinition must come before any other declaration, so that the body names nothing that a
// later one could hide. It may use the macros before it.
func (w *writer) macroDefinition() string {
	m := &macro{name: w.freshName("M")}
	leave := w.enter()
	t := pick(w.dice, intType, intType, uintType, w.basicType())
	var names []string
	for i := range w.IntN(3) {
		s := w.newSymbol(t, constants)
		names = append(names, []string{"x", "y"}[i]+"_")
		s.name, s.pinned = "("+names[i]+")", true
		m.parameters = append(m.parameters, w.declare(s))
	}
	m.body = w.constantExpression(t, 2)
	for _, s := range m.parameters {
		if t.integral() {
			m.body = infix(m.body, pick(w.dice, "+", "-", "^"), s.read())
		}
	}
	leave()
	w.macros = append(w.macros, m)
	head := m.name
	if names != nil {
		head += "(" + strings.Join(names, ", ") + ")"
	}
	return fmt.Sprintf("#define %s %s%s\n", head, pick(w.dice, "", "", "\\\n\t"), m.body.code)
}

// selfNamingMacro declares a constant, and hides it behind a macro that uses it.
func (w *writer) selfNamingMacro() string {
	name, first := w.freshName("M"), w.anyLiteral(ints)
	body := mix(first.spelled(name, postfixLevel), integer(1))
	w.macros = append(w.macros, &macro{name: name, body: body})
	return fmt.Sprintf("const int %s = %s;\n#define %[1]s %[3]s\n", name, first.code, body.code)
}

// macroCall returns a t from a macro, or nil if none gives one. The result binds as the macro's body does.
func (w *writer) macroCall(t *glslType, depth int) *expression {
	suitable := slices.DeleteFunc(slices.Clone(w.macros), func(m *macro) bool { return !m.body.typ.is(t) })
	if len(suitable) == 0 {
		return nil
	}
	m := pick(w.dice, suitable...)
	if m.parameters == nil {
		return w.pasted(m.body.spelled(m.name, m.body.level))
	}
	arguments := make([]*expression, len(m.parameters))
	for i := range arguments {
		w.copies *= 2
		if depth >= 0 && w.oneIn(3) {
			arguments[i] = w.macroCall(t, depth-1)
		} else {
			arguments[i] = w.expression(t, depth)
		}
		w.copies /= 2
	}
	return &expression{callCode(m.name, arguments...), m.body.level, t, func(v *invocation) []int32 {
		v.pass(m.parameters, arguments)
		return m.body.value(v)
	}}
}

// pasted now and then makes the name that is e's code from two tokens.
func (w *writer) pasted(e *expression) *expression {
	digits := strings.IndexAny(e.code, "0123456789")
	if digits < 1 || w.hash == nil || !w.oneIn(16) {
		return e
	}
	if e.typ.integral() && e.level == postfixLevel && w.oneIn(2) {
		return e.spelled("NEGATED(, -"+e.code+")", prefixLevel)
	}
	cut := pick(w.dice, 0, digits, digits, len(e.code))
	return e.spelled(fmt.Sprintf(pick(w.dice, "JOIN(%s, %s)", "JOIN(%s,%s)", "APPLY(JOIN, (%s, %s))"), e.code[:cut], e.code[cut:]), e.level)
}

// directiveNumber returns an expression for #if. It is too small to overflow, and is never negative.
func (w *writer) directiveNumber(depth int) *expression {
	if depth == 0 {
		return pick(w.dice, integer(w.IntN(6)), integer(w.IntN(2)), integer(2).spelled("TWO", postfixLevel), integer(6).spelled("TWICE(3)", postfixLevel),
			integer(1).spelled("defined(JOIN)", prefixLevel), integer(1).spelled("defined TWO", prefixLevel), integer(0).spelled("defined(ABSENT)", prefixLevel))
	}
	a, b := w.directiveNumber(depth-1), w.directiveNumber(depth-1)
	switch n := w.IntN(8); {
	case n == 0:
		return prefix("!", converted(bools, a).spelled(a.code, a.level))
	case n < 3:
		return logical(converted(bools, a).spelled(a.code, a.level), pick(w.dice, "&&", "||"), converted(bools, b).spelled(b.code, b.level))
	case n == 3:
		return choice(a, b, w.directiveNumber(0))
	}
	return infix(a, pick(w.dice, "+", "*", "&", "^", "|", ">>", "<", ">=", "==", "!="), b)
}

// conditionalText is a chain of #if, #elif and #else, of which one block counts.
func (w *writer) conditionalText(depth int) *statement {
	var code string
	var chosen *statement
	for i, directive := range pick(w.dice, []string{"#if", "#else"}, []string{"#if", "#elif", "#else"}) {
		holds := true
		if directive != "#else" {
			e := w.directiveNumber(2)
			directive, holds = directive+" "+e.code, w.evaluate(e)[0] != 0
		}
		if i == 0 && w.oneIn(4) {
			n := w.IntN(4)
			directive, holds = []string{"#ifdef TWO", "#ifndef ABSENT", "#ifdef ABSENT", "#ifndef JOIN"}[n], n < 2
		}
		if !holds || chosen != nil {
			code += directive + "\n" + pick(w.dice, w.hash.name+"++;\n", "#error This is skipped.\n", "#if 1\nreturn } (\n#endif\n")
			continue
		}
		chosen = w.block(1, depth-1)
		code += directive + "\n" + chosen.code
	}
	return &statement{code + "#endif\n", chosen.run}
}
