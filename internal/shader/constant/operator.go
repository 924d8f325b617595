package constant

import (
	"slices"

	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

func unary(op string, x float64) float64 {
	switch op {
	case "-":
		return -x
	case "~":
		return -x - 1
	case "!":
		return 1 - x
	}
	return x
}

func binary(e *tree.Expr, x, y tree.Value) (v tree.Value, defined bool) {
	left, right := e.Args[0].Type, e.Args[1].Type
	switch {
	case e.Text == "==" || e.Text == "!=" || e.Text == "^^":
		return tree.Value{truth(slices.Equal(x, y) == (e.Text == "=="))}, true
	case e.Text == "*" && (left.IsMatrix() || right.IsMatrix()) && !left.IsScalar() && !right.IsScalar():
		return product(left.Scalar, right.Rows, x, y), true
	}
	defined = true
	return each(e.Type, []tree.Value{x, y}, func(pair []float64) float64 {
		if e.Type.Scalar.Integer() {
			a, b := int64(pair[0]), int64(pair[1])
			defined = defined && Defined(e.Text, a, b)
			return float64(int32(whole(e.Text, a, b)))
		}
		return operate(e.Text, pair[0], pair[1])
	}), defined
}

// Defined reports whether GLSL defines the result of an operator on the integers x and y.
func Defined(op string, x, y int64) bool {
	switch op {
	case "/":
		return y != 0
	case "%":
		return x >= 0 && y > 0
	case "<<", ">>":
		return 0 <= y && y < 32
	}
	return true
}

// whole applies an operator to integers. The low 32 bits of its result count.
func whole(op string, x, y int64) int64 {
	switch {
	case op == "+":
		return x + y
	case op == "-":
		return x - y
	case op == "*":
		return x * y
	case op == "&":
		return x & y
	case op == "|":
		return x | y
	case op == "^":
		return x ^ y
	case op == "<<":
		return x << (y & 31)
	case op == ">>":
		return x >> (y & 31)
	case y == 0:
		return 0
	case op == "/":
		return x / y
	}
	return x % y
}

// operate applies an operator whose result is a float, a double or a bool.
func operate(op string, x, y float64) float64 {
	switch op {
	case "+", "||":
		return x + y
	case "-":
		return x - y
	case "*", "&&":
		return x * y
	case "/":
		return x / y
	case "<":
		return truth(x < y)
	case ">":
		return truth(x > y)
	case "<=":
		return truth(x <= y)
	}
	return truth(x >= y)
}

// product multiplies two matrices whose inner side is n. A vector is a row on the left and a column on the right.
func product(s types.Scalar, n int, x, y tree.Value) tree.Value {
	rows := len(x) / n
	v := make(tree.Value, rows*len(y)/n)
	for i := range v {
		for k := range n {
			v[i] = As(s, v[i]+float64(As(s, x[k*rows+i%rows]*y[i/rows*n+k])))
		}
	}
	return v
}
