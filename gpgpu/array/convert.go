package array

import (
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Convert returns a with each element converted to R, as by Go's R(v). Go leaves open what a float
// outside an integer's range becomes: here it is the nearest end of the range, and NaN is 0.
func Convert[R, T Number](a Array[T]) Array[R] {
	return derive[R]("Convert", a, func(n *node) *node { return op.Convert(n, layout.ElementOf[R]()) })
}
