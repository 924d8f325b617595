package shader

import "slices"

// llvmpipe ignores the conditions of branches that lie more than 80 deep, in silence. Its compiler
// nests more than the source does: what follows a conditional exit goes into an else, calls are
// inlined, and each turn of an unrolled loop with an exit lies inside the one before.
const (
	maxBranchDepth = 70 // the rest is for the generated code
	mostUnrolled   = 32
)

// branching is an upper bound on how deep some code nests.
type branching struct {
	plain, unrolled int  // without unrolling, and with its worst loop unrolled
	breaks, returns bool // it may leave its loop or switch, or its function
}

func (b branching) within(levels int) branching {
	b.plain, b.unrolled = b.plain+levels, b.unrolled+levels
	return b
}

func (b branching) or(c branching) branching {
	return branching{max(b.plain, c.plain), max(b.unrolled, c.unrolled), b.breaks || c.breaks, b.returns || c.returns}
}

// surveyor measures the branching of tokens, which may be malformed.
type surveyor struct {
	rest      []token
	functions map[string]branching
}

// checkBranches refuses a file that llvmpipe might get wrong.
func checkBranches(tokens []token) {
	s := surveyor{tokens, map[string]branching{}}
	for len(s.rest) > 1 {
		name := s.rest[0].text
		if s.rest = s.rest[1:]; s.rest[0].text != "(" {
			continue
		}
		if s.parentheses(); s.starts("{") {
			body := s.statement()
			s.functions[name] = s.functions[name].or(branching{plain: body.plain, unrolled: body.unrolled})
		}
	}
}

// CheckBranches returns an *Error if llvmpipe might get the shader wrong.
func (n *Native) CheckBranches() (err error) {
	defer catch(&err)
	checkBranches(n.body)
	return nil
}

func (s *surveyor) starts(text string) bool { return len(s.rest) > 0 && s.rest[0].text == text }

func (s *surveyor) accept(text string) bool {
	found := s.starts(text)
	s.rest = s.rest[truth(found):]
	return found
}

func (s *surveyor) parentheses() branching {
	inside, after := enclosed(s.rest)
	s.rest = after
	return s.expression(inside)
}

// until measures an expression, and takes it with the token that ends it.
func (s *surveyor) until(end string) branching {
	n := slices.IndexFunc(s.rest, func(t token) bool { return t.text == end })
	if n < 0 {
		n = len(s.rest) - 1
	}
	taken := s.rest[:n+1]
	s.rest = s.rest[n+1:]
	return s.expression(taken)
}

func (s *surveyor) expression(tokens []token) (b branching) {
	choices := 0
	for _, t := range tokens {
		choices += int(truth(t.text == "?"))
		b = b.or(s.functions[t.text])
		b.breaks = b.breaks || t.text == "break" || t.text == "continue"
		b.returns = b.returns || t.text == "return" || t.text == "discard"
	}
	return b.within(choices)
}

func (s *surveyor) statement() (b branching) {
	if len(s.rest) == 0 {
		return b
	}
	first := s.rest[0]
	switch {
	case s.accept("{"):
		for exits := 0; len(s.rest) > 0 && !s.accept("}"); {
			next := s.statement()
			b = b.or(next.within(exits))
			exits += int(truth(next.breaks || next.returns))
		}
	case s.accept("if"):
		if b = s.parentheses().or(s.statement().within(1)); s.accept("else") {
			b = b.or(s.statement().within(1))
		}
	case s.accept("switch"):
		b = s.parentheses().or(s.statement().within(2))
		b.breaks = false
	case s.accept("for"), s.accept("while"):
		b = s.parentheses().or(s.statement()).loop()
	case s.accept("do"):
		b = s.statement().or(s.until(";")).loop()
	case s.accept("case"), s.accept("default"):
		s.until(":")
	default:
		b = s.until(";")
	}
	if b.unrolled > maxBranchDepth {
		first.unsupportedf("these branches may nest more than %d deep, where llvmpipe goes wrong; each else-if, case, ?: and "+
			"early exit adds a level, so look the values up in an array, or split the chain in halves", maxBranchDepth)
	}
	return b
}

// loop returns the branching of a loop with the body b.
func (b branching) loop() branching {
	if b.breaks || b.returns {
		b.unrolled = max(b.unrolled, b.plain+mostUnrolled)
	}
	b.breaks = false
	return b.within(1)
}
