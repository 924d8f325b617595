package shader

// block copies statements in braces.
func (p *parser) block() {
	p.expect("{")
	for !p.accept("}") {
		p.statement()
	}
}

func (p *parser) statement() {
	switch p.peek(0).text {
	case "{":
		p.scoped(p.block)
	case "if":
		p.conditional()
	case "switch":
		p.write(p.take())
		p.parenthesised(p.expression)
		p.scoped(p.block)
	case "case", "default":
		for !p.accept(":") {
			p.term()
		}
	case "for", "while", "do":
		p.within.loops = true
		p.scoped(p.loop)
	case "return":
		p.write(p.take())
		p.expression()
		p.expect(";")
	case "const":
		p.qualifiers()
		p.constants(p.typeSpecifier())
	default:
		if p.startsDeclaration() {
			p.simpleStatement()
		} else {
			p.expressionStatement()
		}
	}
}

// conditional copies an if with its chain of else-ifs.
func (p *parser) conditional() {
	for links := 0; p.accept("if"); links++ {
		if links > maxLinks {
			p.last.failf("a chain of else-ifs may have %d links", maxLinks)
		}
		p.parenthesised(p.expression)
		p.scoped(p.statement)
		if !p.accept("else") {
			return
		}
	}
	p.scoped(p.statement)
}

func (p *parser) simpleStatement() {
	if !p.startsDeclaration() {
		p.expression()
		p.expect(";")
		return
	}
	constant := p.qualifiers()
	p.declarators(p.typeSpecifier(), func(v variable) { p.declareVariable(v, constant) })
}

func (p *parser) loop() {
	switch {
	case p.accept("for"):
		p.parenthesised(func() {
			start, condition := p.written(p.simpleStatement), p.written(p.loopCondition)
			if !p.counted(start, condition) {
				guardLoop(condition)
			}
			if p.expect(";"); len(condition) == 0 {
				p.out[len(p.out)-1].probed = prefix + "sound();"
			}
			p.noteCounter(start, condition, p.written(p.expression))
		})
		p.statement()
	case p.accept("while"):
		p.parenthesised(p.whileCondition)
		p.statement()
	case p.accept("do"):
		p.scoped(p.statement)
		p.expect("while")
		p.parenthesised(p.whileCondition)
		p.expect(";")
	}
}

func (p *parser) whileCondition() { guardLoop(p.written(p.loopCondition)) }

// loopCondition copies a loop's condition. One that is always true is hidden from a driver with a
// loop limit, which would otherwise drop the check that follows the loop as unreachable.
func (p *parser) loopCondition() {
	if p.startsDeclaration() {
		p.qualifiers()
		p.declareVariable(p.declarator(p.typeSpecifier()), false)
		return
	}
	omitted := p.peek(0).text == ";"
	condition := p.detached(p.expression)
	if v, ok := p.constant(condition); p.kernel.Dialect.LoopLimit && (omitted || ok && v != 0) {
		condition = []token{{Position: p.last, text: prefix + "turns > 0"}}
	}
	p.write(condition...)
}

func (p *parser) parenthesised(parse func()) {
	p.expect("(")
	parse()
	p.expect(")")
}
