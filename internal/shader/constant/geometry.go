package constant

import (
	"math"

	"github.com/texel/texel/internal/shader/tree"
)

// geometry returns the value of a built-in function of whole vectors or matrices, or nil for any other.
func geometry(e *tree.Expr, args []tree.Value) tree.Value {
	t, x := e.Args[0].Type, args[0]
	dot := func(x, y tree.Value) float64 { return product(t.Scalar, len(x), x, y)[0] }
	sum := func(a float64, x tree.Value, b float64, y tree.Value) tree.Value {
		return each(t, []tree.Value{x, y}, func(v []float64) float64 { return As(t.Scalar, a*v[0]+b*v[1]) })
	}
	cells := func(cell func(column, row int) float64) (v tree.Value) {
		for i := range e.Type.Components() {
			v = append(v, cell(i/e.Type.Rows, i%e.Type.Rows))
		}
		return v
	}
	switch e.Text {
	case "dot":
		return tree.Value{dot(x, args[1])}
	case "distance":
		x = sum(1, x, -1, args[1])
		fallthrough
	case "length":
		return tree.Value{math.Sqrt(dot(x, x))}
	case "normalize":
		return sum(1/math.Sqrt(dot(x, x)), x, 0, x)
	case "cross":
		return cells(func(_, i int) float64 { return x[(i+1)%3]*args[1][(i+2)%3] - x[(i+2)%3]*args[1][(i+1)%3] })
	case "faceforward":
		return sum(2*truth(dot(args[2], args[1]) < 0)-1, x, 0, x)
	case "reflect":
		return sum(1, x, -2*dot(x, args[1]), args[1])
	case "refract":
		eta, d := args[2][0], dot(x, args[1])
		if k := 1 - eta*eta*(1-d*d); k >= 0 {
			return sum(eta, x, -eta*d-math.Sqrt(k), args[1])
		}
		return make(tree.Value, len(x))
	case "outerProduct":
		return product(t.Scalar, 1, x, args[1])
	case "transpose":
		return cells(func(column, row int) float64 { return x[row*t.Rows+column] })
	case "determinant":
		return tree.Value{determinant(x, t.Rows)}
	case "inverse":
		return cells(func(column, row int) float64 { return cofactor(x, t.Rows, row, column) / determinant(x, t.Rows) })
	}
	return nil
}

func determinant(m tree.Value, n int) (sum float64) {
	for row := range n {
		sum += m[row] * cofactor(m, n, 0, row)
	}
	return sum + truth(n == 0)
}

func cofactor(m tree.Value, n, column, row int) float64 {
	var minor tree.Value
	for i, x := range m {
		if i/n != column && i%n != row {
			minor = append(minor, x)
		}
	}
	return float64(1-(column+row)%2*2) * determinant(minor, n-1)
}
