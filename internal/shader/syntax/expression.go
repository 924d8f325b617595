package syntax

import (
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// maxQuoted is the most bytes of an argument that Expr.Source keeps.
const maxQuoted = 80

var assignments = token.Set("= += -= *= /= %= <<= >>= &= |= ^=")

// Each function here also returns its expression's depth: the most operators, swizzles and indices
// that lie one inside another.

// operator makes the node for t, whose deepest operand has the given depth.
func (p *parser) operator(op tree.Op, t token.Token, depth int, args ...*tree.Expr) (*tree.Expr, int) {
	p.limit(depth + 1)
	return &tree.Expr{Position: t.Position, Op: op, Text: t.Text, Args: args}, depth + 1
}

func (p *parser) limit(depth int) {
	if depth > maxOperators {
		p.refusef("an expression may have %d operators; split it into several statements", maxOperators)
	}
}

// operand runs parse for what follows an operator.
func (p *parser) operand(parse func() (*tree.Expr, int)) (*tree.Expr, int) {
	p.operators++
	p.limit(p.operators)
	e, depth := parse()
	p.operators--
	return e, depth
}

func (p *parser) expression() (*tree.Expr, int) {
	first, depth := p.assignment()
	if p.peek(0).Text != "," {
		return first, depth
	}
	e := &tree.Expr{Position: p.peek(0).Position, Op: tree.Comma, Args: []*tree.Expr{first}}
	for p.accept(",") {
		next, d := p.assignment()
		e.Args, depth = append(e.Args, next), max(depth, d)
	}
	return e, depth
}

func (p *parser) assignment() (*tree.Expr, int) {
	x, depth := p.binary(1)
	switch t := p.peek(0); {
	case assignments[t.Text]:
		p.take()
		y, d := p.operand(p.assignment)
		return p.operator(tree.Assign, t, max(depth, d), x, y)
	case p.accept("?"):
		y, d := p.operand(p.expression)
		p.expect(":")
		z, e := p.operand(p.assignment)
		return p.operator(tree.Choice, t, max(depth, d, e), x, y, z)
	}
	return x, depth
}

func (p *parser) binary(least int) (*tree.Expr, int) {
	x, depth := p.unary()
	for tree.Precedence[p.peek(0).Text] >= least {
		t := p.take()
		y, d := p.binary(tree.Precedence[t.Text] + 1)
		x, depth = p.operator(tree.Binary, t, max(depth, d), x, y)
	}
	return x, depth
}

func (p *parser) unary() (*tree.Expr, int) {
	op := tree.Unary
	switch p.peek(0).Text {
	case "+", "-", "!", "~":
	case "++", "--":
		op = tree.Prefix
	default:
		return p.postfix()
	}
	t := p.take()
	x, depth := p.operand(p.unary)
	return p.operator(op, t, depth, x)
}

func (p *parser) postfix() (*tree.Expr, int) {
	x, depth := p.primary()
	for {
		switch t := p.peek(0); {
		case p.accept("++"), p.accept("--"):
			x, depth = p.operator(tree.Postfix, t, depth, x)
		case p.accept("["):
			index, d := p.bracketed("]")
			x, depth = p.operator(tree.Index, t, max(depth, d), x, index)
		case p.accept("."):
			if !p.isWord(0) {
				p.expected("the name of a field")
			}
			name, op := p.take(), tree.Field
			if name.Text == "length" && p.accept("(") {
				p.expect(")")
				op = tree.Length
			}
			x, depth = p.operator(op, name, depth, x)
		default:
			return x, depth
		}
	}
}

// bracketed parses an expression and the bracket that closes it.
func (p *parser) bracketed(closer string) (*tree.Expr, int) {
	p.enter(&p.brackets)
	e, depth := p.expression()
	p.expect(closer)
	p.brackets--
	return e, depth
}

func (p *parser) primary() (*tree.Expr, int) {
	t := p.peek(0)
	e := &tree.Expr{Position: t.Position, Text: t.Text, Wide: t.Kind == token.Wide}
	switch {
	case t.Text == "(" && p.peek(2).Text == ")" && types.Named[p.peek(1).Text].Basic():
		t.Failf("GLSL has no casts; convert with %s(...)", p.peek(1).Text)
	case p.accept("("):
		return p.bracketed(")")
	case t.Kind == token.Number || e.Wide || t.Text == "true" || t.Text == "false":
		p.take()
		return e, 0
	case t.Kind != token.Word || keywords[t.Text]:
		p.expected("a value")
	case p.peek(1).Text == "(":
		e.Op = tree.Call
		p.take()
		return p.arguments(e)
	case p.peek(p.pastLengths(1)).Text == "(":
		e.Op, e.Spec = tree.Construct, p.typeSpec()
		return p.arguments(e)
	}
	p.take()
	e.Op = tree.Name
	return e, 0
}

func (p *parser) arguments(call *tree.Expr) (_ *tree.Expr, depth int) {
	p.expect("(")
	p.enter(&p.brackets)
	start := p.next
	if p.peek(1).Text == ")" {
		p.accept("void")
	}
	for more := p.peek(0).Text != ")"; more; more = p.accept(",") {
		arg, d := p.assignment()
		call.Args, depth = append(call.Args, arg), max(depth, d)
	}
	if call.Text == "assert" || call.Text == "trace" {
		if call.Source = token.Join(p.tokens[start:min(p.next, start+maxQuoted+1)]); len(call.Source) > maxQuoted {
			call.Source = call.Source[:maxQuoted] + "…"
		}
	}
	p.expect(")")
	p.brackets--
	return call, depth
}

// initial parses a variable's initial value.
func (p *parser) initial() *tree.Expr {
	list := &tree.Expr{Position: p.peek(0).Position, Op: tree.List}
	if !p.accept("{") {
		e, _ := p.assignment()
		return e
	}
	p.enter(&p.brackets)
	for more := true; more; more = p.accept(",") && p.peek(0).Text != "}" {
		list.Args = append(list.Args, p.initial())
	}
	p.expect("}")
	p.brackets--
	return list
}
