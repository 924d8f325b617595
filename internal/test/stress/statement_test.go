package stress

import "fmt"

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

// writer makes up the parts of a program.
type writer struct {
	dice
	parameters []parameter
	variables  int         // how many are in scope
	helper     *expression // what the function helper returns, once it is declared
}

func sequential(statements []statement) statement {
	var code string
	for _, s := range statements {
		code += s.code
	}
	return statement{code, func(v *invocation) flow {
		for _, s := range statements {
			if f := s.run(v); f != onward {
				return f
			}
		}
		return onward
	}}
}

func (w *writer) block(length, depth int) statement {
	statements := make([]statement, length)
	for i := range statements {
		statements[i] = w.statement(depth)
	}
	return sequential(statements)
}

func (w *writer) statement(depth int) statement {
	switch n := w.IntN(10); {
	case n < 2 && depth > 0:
		return w.branch(depth)
	case n < 5 && depth > 0:
		return w.loop(depth)
	case n == 5:
		return w.jump()
	case n == 6:
		if i := w.IntN(len(w.parameters)); w.parameters[i].writes() {
			return w.store(i, w.IntN(w.parameters[i].channels), w.expression(2))
		}
	}
	target := w.IntN(firstCounter)
	return assign(target, mix(variable(target), w.expression(2)))
}

func assign(target int, e expression) statement {
	return statement{variableNames[target] + " = " + e.code + ";\n", func(v *invocation) flow {
		v.variables[target] = e.value(v)
		return onward
	}}
}

func (w *writer) store(i, channel int, e expression) statement {
	p := w.parameters[i]
	return statement{p.name + p.swizzle(channel) + " = " + fmt.Sprintf(p.encode, e.code) + ";\n", func(v *invocation) flow {
		v.outputs[i][channel] = p.encoded(e.value(v))
		return onward
	}}
}

func (w *writer) branch(depth int) statement {
	a, b, then, otherwise := w.expression(1), w.expression(0), w.block(1, depth-1), w.block(w.IntN(2), depth-1)
	return statement{fmt.Sprintf("if (%s < %s) {\n%s} else {\n%s}\n", a.code, b.code, then.code, otherwise.code), func(v *invocation) flow {
		if a.value(v) < b.value(v) {
			return then.run(v)
		}
		return otherwise.run(v)
	}}
}

// jump leaves the kernel, a loop or a turn of one, in about an eighth of the cells.
func (w *writer) jump() statement {
	f, e := returned, mix(w.expression(0), cellIndex)
	if w.variables > firstCounter {
		f = pick(w.dice, continued, broken, returned)
	}
	word := [...]string{continued: "continue", broken: "break", returned: "return"}[f]
	return statement{fmt.Sprintf("if ((%s & 7) == 5) %s;\n", e.code, word), func(v *invocation) flow {
		if e.value(v)&7 == 5 {
			return f
		}
		return onward
	}}
}

// loop counts up or down. The translator works out the offsets of near in some loops, and must not
// in those whose bound varies or whose body changes the counter.
func (w *writer) loop(depth int) statement {
	counter, first, step := w.variables, int32(w.between(-2, 0)), pick[int32](w.dice, 1, 1, 1, 2, -1)
	last := constant(first + step*int32(w.between(0, 2)))
	if w.oneIn(4) {
		last = masked(pick(w.dice, knob, cellIndex), 3, 1)
	}
	w.variables++
	statements := []statement{assign(firstLocal, mix(variable(firstLocal), w.read(0))), w.statement(depth - 1)}
	if w.oneIn(6) {
		statements = append(statements, assign(counter, binary("(%s + %s)", variable(counter), constant(step), add)))
	}
	w.variables--
	body, name := sequential(statements), variableNames[counter]
	header := fmt.Sprintf("int %s = %d; %[1]s <= %[3]s; %[1]s%[4]s", name, first, last.code, map[int32]string{1: "++", 2: " += 2"}[step])
	if step < 0 {
		header = fmt.Sprintf("int %s = %d; %[1]s >= %[3]s; %[1]s--", name, first, last.code)
	}
	return statement{"for (" + header + ") {\n" + body.code + "}\n", func(v *invocation) flow {
		i := &v.variables[counter]
		for *i = first; (last.value(v)-*i)*step >= 0; *i += step {
			switch body.run(v) {
			case broken:
				return onward
			case returned:
				return returned
			}
		}
		return onward
	}}
}
