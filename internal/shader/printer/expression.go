package printer

import (
	"fmt"
	"math"
	"strings"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// How tightly an expression binds. The binary operators' tree.Precedence lies between these.
const (
	commaLevel   = 1
	assignLevel  = 2
	choiceLevel  = 3
	unaryLevel   = 15
	postfixLevel = 16
)

// Expression returns the code of e on one line.
func Expression(e *tree.Expr) string {
	p := &printer{}
	p.expression(e, commaLevel)
	return p.String()
}

func level(e *tree.Expr) int {
	switch e.Op {
	case tree.Comma:
		return commaLevel
	case tree.Assign:
		return assignLevel
	case tree.Choice:
		return choiceLevel
	case tree.Binary:
		return tree.Precedence[e.Text]
	case tree.Unary, tree.Prefix, tree.Literal: // a point after a number would join it
		return unaryLevel
	}
	return postfixLevel
}

// expression writes e, in parentheses if it binds less tightly than least.
func (p *printer) expression(e *tree.Expr, least int) {
	if e.Op == tree.Convert {
		p.expression(e.Args[0], least)
		return
	}
	own := level(e)
	if own < least {
		p.put("(")
		defer p.put(")")
	}
	switch e.Op {
	case tree.Comma:
		p.list("", e.Args, "")
	case tree.Assign:
		p.infix(e, unaryLevel, own)
	case tree.Binary:
		p.infix(e, own, own+1)
	case tree.Choice:
		p.infix(e, own+1, assignLevel)
		p.put(" : ")
		p.expression(e.Args[2], own)
	case tree.Unary, tree.Prefix:
		if p.put(e.Text); e.Args[0].Op == tree.Unary || e.Args[0].Op == tree.Prefix || e.Args[0].Op == tree.Convert {
			p.put(" ") // or two signs would join
		}
		p.expression(e.Args[0], own)
	case tree.Postfix, tree.Field, tree.Swizzle, tree.Length, tree.Index:
		p.expression(e.Args[0], own)
		p.suffix(e)
	default:
		p.follow(e.Position)
		p.primary(e)
	}
}

func (p *printer) infix(e *tree.Expr, left, right int) {
	p.expression(e.Args[0], left)
	p.put(" ", e.Text, " ")
	p.expression(e.Args[1], right)
}

func (p *printer) list(before string, args []*tree.Expr, after string) {
	p.put(before)
	separated(p, args, func(arg *tree.Expr) { p.expression(arg, assignLevel) })
	p.put(after)
}

func (p *printer) suffix(e *tree.Expr) {
	switch e.Op {
	case tree.Postfix:
		p.put(e.Text)
	case tree.Index:
		p.enclosed("[", e.Args[1], "]")
	case tree.Length:
		p.put(".length()")
	default:
		p.put(".", e.Text)
	}
}

func (p *printer) primary(e *tree.Expr) {
	switch {
	case e.Op == tree.Literal:
		p.put(literal(e))
	case e.Op == tree.Name:
		p.put(e.Text)
	case e.Op == tree.List:
		p.list("{", e.Args, "}")
	case e.Op == tree.Bind:
		p.typeSpec(e.Spec)
		p.list(" "+e.Text+" = ", e.Args, "")
	case e.Spec != nil:
		p.typeSpec(e.Spec)
		p.list("(", e.Args, ")")
	default:
		p.list(e.Text+"(", e.Args, ")")
	}
}

func literal(e *tree.Expr) string {
	digits := strings.TrimRight(e.Text, "lLfF")
	switch {
	case e.Type == types.Double.Type() && e.Value != nil:
		return double(e.Value[0])
	case e.Type == types.Double.Type():
		return digits + "lf"
	case e.Type == types.Float.Type() && !strings.ContainsAny(digits, ".eE"):
		return digits + ".0"
	}
	return e.Text
}

// double writes a constant as exact arithmetic on integers. NVIDIA's compiler reads 0.1lf as the
// double below it, and takes packDouble2x32 in a uniform's initial value as zero.
func double(x float64) string {
	if x == math.Trunc(x) && x <= math.MaxInt32 {
		return fmt.Sprintf("double(%d)", int(x))
	}
	fraction, exponent := math.Frexp(x)
	whole := int64(math.Ldexp(fraction, 53))
	text := fmt.Sprintf("((double(%d) * double(%d) + double(%d))", whole>>26, 1<<26, whole&(1<<26-1))
	for exponent -= 53; exponent != 0; {
		step, operator := min(max(exponent, -30), 30), "*"
		if exponent -= step; step < 0 {
			step, operator = -step, "/"
		}
		text += fmt.Sprintf(" %s double(%d)", operator, 1<<step)
	}
	return text + ")"
}
