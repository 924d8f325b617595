package stress

import (
	"fmt"
	"slices"
)

// flow is how a statement ends.
type flow int

const (
	onward flow = iota
	continued
	broken
	returned
)

// statement is GLSL, and the same in Go.
type statement struct {
	code string
	run  func(*invocation) flow
}

// inert is code that does nothing when it runs.
func inert(code string) *statement {
	return &statement{code, func(*invocation) flow { return onward }}
}

func evaluation(e *expression) *statement {
	return &statement{e.code + ";\n", func(v *invocation) flow {
		e.value(v)
		return onward
	}}
}

func sequential(statements ...*statement) *statement {
	var code string
	for _, s := range statements {
		code += s.code
	}
	return &statement{code, func(v *invocation) flow {
		for _, s := range statements {
			if f := s.run(v); f != onward {
				return f
			}
		}
		return onward
	}}
}

func braced(s *statement) *statement { return &statement{"{\n" + s.code + "}\n", s.run} }

// statements writes up to so many into the present scope, and fewer once the allowance is spent.
func (w *writer) statements(most, depth int) *statement {
	var all []*statement
	for len(all) < most && (len(all) == 0 || w.allowance > 0) {
		all = append(all, w.statement(depth))
	}
	return sequential(all...)
}

// block has a scope of its own.
func (w *writer) block(most, depth int) *statement {
	defer w.enter()()
	return braced(sequential(w.statements(most, depth), w.absorbScope()))
}

// absorbScope mixes the variables of the present scope into the hash, so that a wrong one shows.
func (w *writer) absorbScope() *statement {
	var all []*statement
	for _, s := range w.scopes[len(w.scopes)-1] {
		if s != w.hash {
			all = append(all, evaluation(w.absorption(s.read())))
		}
	}
	return sequential(all...)
}

func (w *writer) statement(depth int) *statement {
	if depth > 0 && w.allowance > 0 && (w.terse || w.oneIn(2)) && !w.oneIn(8) {
		return pick(w.dice, w.branch, w.branch, w.loop, w.loop, w.loop, w.selection, w.selection, w.conditionalText)(depth)
	}
	if (w.looping || w.switches > 0) && w.oneIn(4) {
		return w.jump()
	}
	change := func() *statement { return evaluation(w.anyEffect(2)) }
	absorb := func() *statement { return evaluation(w.absorption(w.expression(intType, 3))) }
	if w.terse {
		return oneOf(w.dice, absorb, absorb, w.jump, w.anyStore, w.anyCall)
	}
	return oneOf(w.dice, change, change, change, absorb, absorb, w.declaration, w.declaration, w.declaration, w.constantDeclaration,
		w.floatUpdate, w.jump, w.hiding, w.anyStore, w.anyCall)
}

func (w *writer) anyCall() *statement {
	f := w.callable(func(*function) bool { return true })
	if f == nil {
		return nil
	}
	return w.callStatement(f)
}

// initialised returns the declaration of s with the value e, and brings s into scope. Until then e
// sees what s hides.
func (w *writer) initialised(s *symbol, e *expression) string {
	declarator := w.declarator(s.typ, s.name)
	if s.typ.shape == arrayShape && w.oneIn(2) {
		length := pick(w.dice, "", w.exactly(ints, len(s.typ.parts)).code)
		declarator = fmt.Sprintf("%s %s[%s]", s.typ.parts[0].name, s.name, length)
	}
	w.declare(s)
	return declarator + " = " + e.operand(assignmentLevel) + ";\n"
}

func (w *writer) definition(s *symbol, e *expression) *statement {
	return &statement{w.initialised(s, e), evaluation(assignment(s.place(), e)).run}
}

func (w *writer) declaration() *statement {
	t := w.anyType(10)
	value := w.expression
	if w.oneIn(3) {
		value = w.effect
	}
	first := w.definition(w.newSymbol(t, mutable), value(t, 2))
	if t.shape == arrayShape || !w.oneIn(4) {
		return first
	}
	e := w.expression(t, 1)
	second := evaluation(assignment(w.declare(w.newSymbol(t, mutable)).place(), e))
	return &statement{first.code[:len(first.code)-len(";\n")] + ", " + second.code, sequential(first, second).run}
}

// hiding is a block whose variable has the name of a built-in, of an image, or of a newer GLSL's keyword.
func (w *writer) hiding() *statement {
	e := w.expression(intType, 1)
	defer w.enter()()
	s := w.newSymbol(intType, mutable)
	s.name = pick(w.dice, "cell", "cellIndex", "iteration", "near", "at", "size", "knob", "min", "sample", "buffer", pick(w.dice, w.parameters...).name)
	return braced(sequential(w.definition(s, e), evaluation(w.increment(s.place())), evaluation(w.absorption(s.read()))))
}

func (w *writer) anyStore() *statement {
	i := w.IntN(len(w.parameters))
	if w.pure || !w.parameters[i].writes() {
		return nil
	}
	return w.store(i, w.IntN(w.parameters[i].channels), w.expression(intType, 2))
}

func (w *writer) store(i, channel int, e *expression) *statement {
	p := w.parameters[i]
	return &statement{p.name + p.swizzle(channel) + " = " + fmt.Sprintf(p.encode, e.operand(prefixLevel)) + ";\n", func(v *invocation) flow {
		v.output(i)[channel] = p.encoded(e.scalar(v))
		return onward
	}}
}

func conditional(condition *expression, then, otherwise *statement) *statement {
	code := "if (" + condition.code + ") " + then.code
	if otherwise.code != "" {
		code += "else " + otherwise.code
	}
	return &statement{code, func(v *invocation) flow {
		if condition.scalar(v) != 0 {
			return then.run(v)
		}
		return otherwise.run(v)
	}}
}

func (w *writer) branch(depth int) *statement {
	condition := w.condition(2)
	if w.oneIn(3) {
		condition = w.effect(boolType, 2)
	}
	then, otherwise := w.block(2, depth-1), inert("")
	if n := w.IntN(4); n == 0 && depth > 1 {
		otherwise = w.branch(depth - 1)
	} else if n < 3 {
		otherwise = w.block(1, depth-1)
	}
	return conditional(condition, then, otherwise)
}

var jumps = map[flow]*statement{
	continued: {"continue;\n", func(*invocation) flow { return continued }},
	broken:    {"break;\n", func(*invocation) flow { return broken }},
}

// jump leaves the function, a switch, a loop or a turn of one, in some of the cells.
func (w *writer) jump() *statement {
	var choices []*statement
	if w.looping || w.switches > 0 {
		choices = append(choices, jumps[broken])
	}
	if w.looping {
		choices = append(choices, jumps[continued], jumps[continued])
	}
	mask := int32(3)
	if choices == nil || w.oneIn(5) {
		choices, mask = []*statement{w.exit()}, 7
	}
	rarely := infix(bitAnd(infix(w.hash.read(), "+", w.expression(intType, 0)), mask), "==", integer(1))
	return conditional(rarely, pick(w.dice, choices...), inert(""))
}

// selection is a switch. Its cases may share a body or fall through, and its default may be anywhere.
func (w *writer) selection(depth int) *statement {
	t := pick(w.dice, intType, intType, uintType)
	subject := bitAnd(w.effectOrNot(t, 1), 3)
	w.switches++
	defer func() { w.switches-- }()
	const otherwise = 4
	labels := w.Perm(otherwise + 1)[:w.between(2, 4)]
	code, bodies := "switch ("+subject.code+") {\n", make([]*statement, len(labels))
	for i, label := range labels {
		if bodies[i] = inert(""); i == len(labels)-1 || !w.oneIn(5) {
			bodies[i] = w.caseBody(depth)
		}
		if label == otherwise {
			code += "default:\n" + bodies[i].code
		} else {
			code += "case " + w.exactly(t.kind, label).operand(orLevel) + ":\n" + bodies[i].code
		}
	}
	return &statement{code + "}\n", func(v *invocation) flow {
		start := slices.Index(labels, int(subject.scalar(v)))
		if start < 0 {
			start = slices.Index(labels, otherwise)
		}
		for i := start; i >= 0 && i < len(bodies); i++ {
			if f := bodies[i].run(v); f == broken {
				break
			} else if f != onward {
				return f
			}
		}
		return onward
	}}
}

func (w *writer) caseBody(depth int) *statement {
	body := evaluation(w.absorption(w.anyLiteral(ints)))
	switch n := w.IntN(6); {
	case n < 2 && depth > 0 && w.switches < 3:
		body = w.selection(depth - 1)
	case n < 4 && w.allowance > 0:
		body = w.block(1, depth-1)
	}
	switch n := w.IntN(6); {
	case n < 2 && w.looping:
		return sequential(body, jumps[continued])
	case n < 4:
		return sequential(body, jumps[broken])
	}
	return body
}
