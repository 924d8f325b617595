package preprocess

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/shader/syntax"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// condition is an open #if.
type condition struct {
	token.Position
	active  bool // this branch is kept
	decided bool // no later branch may be
	inElse  bool
}

type conditions []condition

func (open conditions) active() bool { return len(open) == 0 || open[len(open)-1].active }

// conditional handles #if and its kin, and reports whether the directive is one of them.
func (p *Preprocessor) conditional(open *conditions, name item, rest []item) bool {
	last := len(*open) - 1
	switch name.Text {
	case "if", "ifdef", "ifndef":
		holds := open.active() && p.holds(name, rest)
		*open = append(*open, condition{Position: name.Position, active: holds, decided: holds || !open.active()})
	case "elif", "else", "endif":
		if last < 0 {
			name.Failf("#%s without #if", name.Text)
		}
		c := &(*open)[last]
		if name.Text == "endif" {
			*open = (*open)[:last]
			break
		}
		if c.inElse {
			name.Failf("#%s after #else", name.Text)
		}
		c.inElse = name.Text == "else"
		c.active = !c.decided && (c.inElse || p.holds(name, rest))
		c.decided = c.decided || c.active
	default:
		return false
	}
	return true
}

// holds evaluates the condition of an #if, #ifdef, #ifndef or #elif.
func (p *Preprocessor) holds(name item, rest []item) bool {
	if name.Text == "ifdef" || name.Text == "ifndef" {
		if len(rest) != 1 || rest[0].Kind != token.Word {
			name.Failf("#%s needs one name", name.Text)
		}
		_, defined := p.macros[rest[0].Text]
		return defined == (name.Text == "ifdef")
	}
	var line []item
	for i := 0; i < len(rest); i++ {
		t := rest[i]
		if t.Text == "defined" && i+1 < len(rest) {
			i++
			operand := rest[i]
			if operand.Text == "(" && i+2 < len(rest) && rest[i+2].Text == ")" {
				operand, i = rest[i+1], i+2
			}
			_, defined := p.macros[operand.Text]
			t.Text = strconv.FormatBool(defined)
		}
		line = append(line, t)
	}
	var v integer
	tokens := plain(p.expand(line, 0))
	if token.Catch(func() { v = evaluate(syntax.Expression(name.Position, tokens), true) }) != nil {
		name.Failf("#%s needs an integer expression, not %.80q", name.Text, join(rest))
	}
	return v.n != 0
}

// integer is a value in a condition, which as in C has 64 bits and no bool.
type integer struct {
	n        int64
	unsigned bool
}

func truth(b bool) integer {
	if b {
		return integer{n: 1}
	}
	return integer{}
}

// evaluate computes e. Where its value is not needed, it may divide by zero.
func evaluate(e *tree.Expr, needed bool) integer {
	switch {
	case e.Op == tree.Name || e.Text == "false" || e.Text == "true": // a name that is no macro counts as 0
		return truth(e.Text == "true")
	case e.Op == tree.Literal:
		digits := strings.TrimRight(e.Text, "uU")
		if n, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return integer{n, digits != e.Text}
		}
	case e.Op == tree.Call && len(e.Args) == 1 && (e.Text == "int" || e.Text == "uint"):
		return integer{evaluate(e.Args[0], needed).n, e.Text == "uint"}
	case e.Op == tree.Unary:
		x := evaluate(e.Args[0], needed)
		return map[string]integer{"+": x, "-": {-x.n, x.unsigned}, "~": {^x.n, x.unsigned}, "!": truth(x.n == 0)}[e.Text]
	case e.Op == tree.Choice:
		first := evaluate(e.Args[0], needed).n != 0
		x, y := evaluate(e.Args[1], needed && first), evaluate(e.Args[2], needed && !first)
		if first {
			y.n = x.n
		}
		return integer{y.n, x.unsigned || y.unsigned}
	case e.Op == tree.Binary:
		x := evaluate(e.Args[0], needed)
		y := evaluate(e.Args[1], needed && (e.Text != "&&" || x.n != 0) && (e.Text != "||" || x.n == 0))
		switch shifts := e.Text == "<<" || e.Text == ">>"; {
		case y.n == 0 && (e.Text == "/" || e.Text == "%"):
			if !needed {
				return y
			}
		case x.unsigned || y.unsigned && !shifts:
			return apply(e.Text, uint64(x.n), uint64(y.n), true)
		default:
			return apply(e.Text, x.n, y.n, false)
		}
	}
	e.Failf("no integer")
	return integer{}
}

func apply[T int64 | uint64](op string, x, y T, unsigned bool) integer {
	order := cmp.Compare(x, y)
	if holds, logical := map[string]bool{
		"||": x != 0 || y != 0, "&&": x != 0 && y != 0, "^^": (x != 0) != (y != 0),
		"==": order == 0, "!=": order != 0, "<": order < 0, ">": order > 0, "<=": order <= 0, ">=": order >= 0,
	}[op]; logical {
		return truth(holds)
	}
	switch op {
	case "/":
		x /= y
	case "%":
		x %= y
	default:
		x = map[string]T{"|": x | y, "^": x ^ y, "&": x & y, "<<": x << uint64(y), ">>": x >> uint64(y), "+": x + y, "-": x - y, "*": x * y}[op]
	}
	return integer{int64(x), unsigned}
}
