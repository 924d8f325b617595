package array

import (
	"fmt"
	"math"

	"github.com/texel/texel/internal/layout"
)

// Convert returns a with each element converted to R, as by Go's R(v). Go leaves open what a float
// outside an integer's range becomes: here it is the nearest end of the range, and NaN is 0.
func Convert[R, T Number](a Array[T]) Array[R] {
	return convertWith[R](a, "Convert", func(s *scope, n *node) *node { return s.convert(n, layout.ElementOf[R]()) })
}

func (s *scope) convert(n *node, kind layout.Element) *node {
	if n.kind == kind {
		return n
	}
	t := glslType(kind)
	f := formula{code: rounded(kind, t+"($0)")}
	if floating(n.kind) && !floating(kind) {
		low, high := limits(kind)
		f.code = fmt.Sprintf("isnan($0) ? %s(0) : $0 <= #0 ? #1 : $0 >= #2 ? #3 : %[1]s($0)", t)
		f.scalars = []scalar{scalarOf(n.kind, low), scalarOf(kind, low), scalarOf(n.kind, high), scalarOf(kind, high)}
	}
	return s.elementwise(kind, f, n)
}

// limits returns the least and the greatest value of a type.
func limits(kind layout.Element) (low, high float64) {
	values := math.Ldexp(1, 8*kind.Bytes())
	switch {
	case kind.Unsigned():
		return 0, values - 1
	case kind.Signed():
		return -values / 2, values/2 - 1
	}
	return math.Inf(-1), math.Inf(1)
}
