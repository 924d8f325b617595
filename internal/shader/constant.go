package shader

import (
	"strconv"
	"strings"
)

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

// evaluate computes an integer constant expression, with lookup giving the values of names.
// It reports false for anything else.
func evaluate(tokens []token, lookup func(name string) (int64, bool)) (int64, bool) {
	e := evaluator{tokens: tokens, lookup: lookup}
	v := e.binary(1)
	return v, !e.failed && len(e.tokens) == 0
}

type evaluator struct {
	tokens  []token
	lookup  func(string) (int64, bool)
	depth   int
	skipped int // how many enclosing && and || ignore this operand
	failed  bool
}

func (e *evaluator) binary(least int) int64 {
	x := e.unary()
	for !e.failed && len(e.tokens) > 0 && precedence[e.tokens[0].text] >= least {
		op := e.tokens[0].text
		e.tokens = e.tokens[1:]
		skip := int(truth(op == "&&" && x == 0 || op == "||" && x != 0))
		e.skipped += skip
		y := e.binary(precedence[op] + 1)
		e.skipped -= skip
		if (op == "/" || op == "%") && y == 0 {
			e.failed = e.failed || e.skipped == 0
			continue
		}
		x = apply(op, x, y)
	}
	return x
}

func (e *evaluator) unary() int64 {
	e.depth++
	defer func() { e.depth-- }()
	if len(e.tokens) == 0 || e.depth > maxNesting {
		e.failed = true
		return 0
	}
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	switch t.text {
	case "+", "int", "uint":
		return e.unary()
	case "-":
		return -e.unary()
	case "~":
		return ^e.unary()
	case "!":
		return truth(e.unary() == 0)
	case "true", "false":
		return truth(t.text == "true")
	case "(":
		v := e.binary(1)
		if len(e.tokens) == 0 || e.tokens[0].text != ")" {
			e.failed = true
			return 0
		}
		e.tokens = e.tokens[1:]
		return v
	}
	if t.kind == identifier {
		v, ok := e.lookup(t.text)
		e.failed = e.failed || !ok
		return v
	}
	v, err := strconv.ParseInt(strings.TrimRight(t.text, "uU"), 0, 64)
	e.failed = e.failed || err != nil
	return v
}

func apply(op string, x, y int64) int64 {
	switch op {
	case "||":
		return truth(x != 0 || y != 0)
	case "&&":
		return truth(x != 0 && y != 0)
	case "|":
		return x | y
	case "^":
		return x ^ y
	case "&":
		return x & y
	case "==":
		return truth(x == y)
	case "!=":
		return truth(x != y)
	case "<":
		return truth(x < y)
	case ">":
		return truth(x > y)
	case "<=":
		return truth(x <= y)
	case ">=":
		return truth(x >= y)
	case "<<":
		return x << uint64(y)
	case ">>":
		return x >> uint64(y)
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "/":
		return x / y
	default:
		return x % y
	}
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
