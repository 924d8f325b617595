package check

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/shader/constant"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

var (
	integerLiteral = regexp.MustCompile(`^(?:0x[\da-f]+|0[0-7]*|[1-9]\d*)u?$`)
	floatLiteral   = regexp.MustCompile(`^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?:l?f)?$`)
)

func (c *checker) literal(e *tree.Expr) *tree.Expr {
	text := strings.ToLower(e.Text)
	switch {
	case text == "true":
		e.Type, e.Value = types.Bool.Type(), tree.Value{1}
	case text == "false":
		e.Type, e.Value = types.Bool.Type(), tree.Value{0}
	case integerLiteral.MatchString(text):
		digits, unsigned := strings.CutSuffix(text, "u")
		n, err := strconv.ParseUint(digits, 0, 32)
		if err != nil {
			c.errorf(e.Position, "%.40s does not fit in 32 bits; for a float, end it with .0", e.Text)
			return e
		}
		if e.Type = types.Int.Type(); unsigned {
			e.Type = types.Uint.Type()
		}
		e.Value = tree.Value{constant.As(e.Type.Scalar, float64(n))}
	case !floatLiteral.MatchString(text) || !strings.ContainsAny(text, ".ef"):
		c.errorf(e.Position, "%.40s is no number of GLSL", e.Text)
		return e
	case strings.HasSuffix(text, "lf"):
		c.needsDoubles(e.Position, e.Text)
		c.floating(e, types.Double)
	case e.Wide && c.file.Doubles:
		c.floating(e, types.Double)
	default:
		c.floating(e, types.Float)
	}
	e.Const = true
	return e
}

// floating gives a literal its value as a float or a double.
func (c *checker) floating(e *tree.Expr, s types.Scalar) {
	x, err := strconv.ParseFloat(strings.TrimRight(e.Text, "lLfF"), 32*s.Type().Words())
	if e.Wide && (x == 0 || errors.Is(err, strconv.ErrRange)) {
		c.errorf(e.Position, "the constant %s is outside the range of a float", e.Text)
	}
	if e.Type, e.Value = s.Type(), nil; !math.IsInf(x, 0) {
		e.Value = tree.Value{x}
	}
}
