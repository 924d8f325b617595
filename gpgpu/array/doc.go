// Package array computes with vectors and matrices on a device, with no GLSL to write.
//
//	x := array.From(dev, prices)
//	total, err := x.SubScalar(100).MaximumScalar(0).Sum()
//
// # Values and errors
//
// An [Array] is immutable, and safe to use from any goroutine. Operations return no error: it travels
// with the result, through every later operation, and comes out of the first call that returns one.
//
// # Fusion
//
// Elementwise operations, slices and reshapes only build an expression. It becomes one kernel when a
// value is needed or it has grown too large, and a reduction or prefix sum takes it into its own
// kernel. Scalars are uniforms, so a new value never compiles again. [Array.Explain] draws an expression.
//
// # Shapes
//
// A shape is a length, or rows and columns. Two operands fit if each dimension is equal or is 1 in one
// of them, and a vector counts as one row. So a vector, or a matrix of one column, spreads over a matrix.
// Axis 0 of a matrix runs down its columns, and axis 1 along its rows; -1 is the last axis. Arrays
// may be empty, and have fewer than 2³¹ elements.
//
// # Numbers
//
// Results follow Go: integers wrap around, division rounds toward zero, and NaN wins in a minimum or
// maximum. Integer division by zero gives 0. Denormal floats may become zero. Where an operation is
// not exact its comment gives the error in ε, which is 2⁻²³ for float32 and 2⁻⁵² for float64. A device
// without doubles can hold float64 arrays, but computing with them is gpgpu.ErrUnsupported.
//
// # Memory
//
// Arrays stay on the device, and share their operands. [Array.Free] is optional: what is dropped is
// reclaimed when memory grows.
package array
