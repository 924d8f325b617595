package stress

import (
	"fmt"
	"slices"
	"strings"
)

// function is one that a program declares. Since GLSL has no recursion, its variables have fixed slots.
type function struct {
	name       string
	result     *glslType // nil for void
	parameters []*symbol
	qualifiers []string
	pure       bool
	body       *statement
	cost       int // the allowance that a call takes
	called     bool
}

func (f *function) writes(i int) bool { return strings.HasSuffix(f.qualifiers[i], "out") }

func (f *function) takesTheSameAs(g *function) bool {
	return slices.EqualFunc(f.parameters, g.parameters, func(a, b *symbol) bool { return a.typ.is(b.typ) })
}

// pass evaluates all the arguments, and then gives each to its parameter.
func (v *invocation) pass(parameters []*symbol, arguments []*expression) {
	values := make([][]int32, len(arguments))
	for i, e := range arguments {
		values[i] = e.value(v)
	}
	for i, s := range parameters {
		v.scatter(s.slots, values[i])
	}
}

// begin starts a function's body by declaring its hash.
func (w *writer) begin(result *glslType, pure bool, allowance int) *statement {
	w.frame = frame{result: result, pure: pure, copies: 1, allowance: allowance}
	first := pick(w.dice, cellIndex, cellIndex, w.anyLiteral(ints))
	hash := w.newSymbol(intType, readOnly)
	hash.name, hash.pinned = "hash", true
	w.hash = hash
	return w.definition(hash, first)
}

// functionDefinition returns a function's text, and a prototype for it.
func (w *writer) functionDefinition(allowance int) (prototype, definition string) {
	f := &function{name: w.freshName("f"), result: pick(w.dice, intType, intType, w.basicType(), w.anyType(8)), pure: w.oneIn(3)}
	if !f.pure && w.oneIn(3) {
		f.result = nil
	}
	defer w.enter()()
	statements := []*statement{w.begin(f.result, f.pure, allowance)}
	var named, unnamed []string
	for i := range w.between(0, 3) {
		statements = append(statements, w.parameter(f))
		s := f.parameters[i]
		named = append(named, strings.TrimSpace(f.qualifiers[i]+" "+w.declarator(s.typ, s.name)))
		unnamed = append(unnamed, strings.TrimSpace(f.qualifiers[i]+" "+s.typ.name))
	}
	if len(w.functions) > 0 && w.oneIn(2) {
		name := pick(w.dice, w.functions...).name
		if !slices.ContainsFunc(w.functions, func(g *function) bool { return g.name == name && f.takesTheSameAs(g) }) {
			f.name = name
		}
	}
	statements = append(statements, w.statements(3, 2), w.absorbScope())
	if !f.pure {
		statements = append(statements, w.publish())
	}
	if f.result != nil {
		statements = append(statements, w.exit())
	}
	f.body, f.cost = sequential(statements...), allowance-w.allowance
	w.functions, w.frame = append(w.functions, f), frame{}
	head := func(parameters []string) string {
		result, list := "void", strings.Join(parameters, ", ")
		if f.result != nil {
			result = f.result.name
		}
		if list == "" {
			list = pick(w.dice, "", "void")
		}
		return fmt.Sprintf("%s %s(%s)", result, f.name, list)
	}
	return head(pick(w.dice, named, unnamed)) + ";\n", head(named) + " " + braced(f.body).code
}

// parameter adds one to f, and returns what gives it a value if it starts with none.
func (w *writer) parameter(f *function) *statement {
	qualifier, r := pick(w.dice, "", "", "in", "const in"), mutable
	if !f.pure && !w.oneIn(3) {
		qualifier = pick(w.dice, "out", "inout", "inout")
	}
	if qualifier == "const in" {
		r = readOnly
	}
	// An out parameter and those after it hide no name, since its first value may use any.
	s := w.newSymbol(pick(w.dice, intType, w.basicType(), w.anyType(8)), r)
	if slices.Contains(f.qualifiers, "out") || qualifier == "out" {
		s.name = w.freshName("v")
	}
	f.parameters, f.qualifiers = append(f.parameters, s), append(f.qualifiers, qualifier)
	defer w.declare(s)
	if qualifier == "out" {
		return evaluation(assignment(s.place(), w.expression(s.typ, 1)))
	}
	return inert("")
}

// hashed returns a t in which every scalar depends on the function's hash.
func (w *writer) hashed(t *glslType) *expression {
	if t.parts != nil {
		return w.assembled(t, w.hashed)
	}
	w.spend(1)
	bits := infix(w.hash.read(), "^", infix(w.hash.read(), ">>", integer(w.between(1, 20))))
	if t.kind == bools {
		return w.chance(bits)
	}
	return converted(t.kind, bits)
}

// publish leaves the function's hash in something that outlives the call.
func (w *writer) publish() *statement {
	total := w.scopes[0][slices.IndexFunc(w.scopes[0], func(s *symbol) bool { return s.name == "total" })]
	return evaluation(assignment(total.place(), mix(total.read(), w.hash.read())))
}

// exit returns from the function.
func (w *writer) exit() *statement {
	if w.result == nil {
		return &statement{"return;\n", func(*invocation) flow { return returned }}
	}
	e := w.hashed(w.result)
	return &statement{"return " + e.code + ";\n", func(v *invocation) flow {
		v.result = e.value(v)
		return returned
	}}
}

// callable returns a function that suits and that may be called here, or nil.
func (w *writer) callable(suits func(*function) bool) *function {
	found := slices.DeleteFunc(slices.Clone(w.functions), func(f *function) bool {
		return w.constant || !suits(f) || w.pure && !f.pure || f.cost*w.copies > w.allowance
	})
	if len(found) == 0 {
		return nil
	}
	return pick(w.dice, found...)
}

func (w *writer) pureCall(t *glslType, depth int) *expression {
	f := w.callable(func(f *function) bool { return f.pure && f.result.holds(t) })
	if f == nil {
		return nil
	}
	return w.within(w.call(f, depth), t, depth)
}

func (w *writer) impureCall(t *glslType) *expression {
	f := w.callable(func(f *function) bool { return !f.pure && f.result != nil && f.result.is(t) })
	if f == nil {
		return nil
	}
	return w.call(f, 1)
}

// call returns nil if an out parameter finds no variable of its own, since the order in which
// they are copied back is not defined.
func (w *writer) call(f *function, depth int) *expression {
	arguments, targets := make([]*expression, len(f.parameters)), make([]*place, len(f.parameters))
	var taken []*symbol
	for i, s := range f.parameters {
		if !f.writes(i) {
			continue
		}
		if targets[i] = w.target(s.typ, depth, taken...); targets[i] == nil {
			return nil
		}
		arguments[i], taken = targets[i].expression, append(taken, targets[i].root)
	}
	f.called = true
	w.spend(f.cost)
	for i, s := range f.parameters {
		if !f.writes(i) {
			arguments[i] = w.expression(s.typ, depth)
		}
	}
	return &expression{callCode(f.name, arguments...), postfixLevel, f.result, func(v *invocation) []int32 {
		slots := make([][]int32, len(targets))
		for i, p := range targets {
			if p != nil {
				slots[i] = p.slots(v)
			}
		}
		v.pass(f.parameters, arguments)
		f.body.run(v)
		for i, s := range f.parameters {
			v.scatter(slots[i], v.gather(v.memory, s.slots))
		}
		return v.result
	}}
}

// callStatement calls f in a block that declares a variable for each out parameter and for the result.
func (w *writer) callStatement(f *function) *statement {
	defer w.enter()()
	var statements []*statement
	for i, s := range f.parameters {
		if f.writes(i) {
			statements = append(statements, w.definition(w.newSymbol(s.typ, mutable), w.expression(s.typ, 0)))
		}
	}
	switch e := w.call(f, 1); {
	case e == nil:
	case f.result == nil:
		statements = append(statements, evaluation(e))
	default:
		statements = append(statements, w.definition(w.newSymbol(f.result, mutable), e))
	}
	return braced(sequential(append(statements, w.absorbScope())...))
}
