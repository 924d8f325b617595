package array

var (
	and = &operator{name: "And", integer: formula{code: "$0 & $1"}}
	or  = &operator{name: "Or", integer: formula{code: "$0 | $1"}}
	xor = &operator{name: "Xor", integer: formula{code: "$0 ^ $1"}}
	not = &operator{name: "Not", integer: formula{code: "~$0"}}
)

// And returns a & b, for integers.
func (a Array[T]) And(b Array[T]) Array[T] { return combined[T](and, a, b) }

// AndScalar is And with s for every element of b.
func (a Array[T]) AndScalar(s T) Array[T] { return withScalar[T](and, a, s) }

// Or returns a | b, for integers.
func (a Array[T]) Or(b Array[T]) Array[T] { return combined[T](or, a, b) }

// OrScalar is Or with s for every element of b.
func (a Array[T]) OrScalar(s T) Array[T] { return withScalar[T](or, a, s) }

// Xor returns a ^ b, for integers.
func (a Array[T]) Xor(b Array[T]) Array[T] { return combined[T](xor, a, b) }

// XorScalar is Xor with s for every element of b.
func (a Array[T]) XorScalar(s T) Array[T] { return withScalar[T](xor, a, s) }

// Not returns ^a, for integers. To turn a mask over, use EqualScalar(0).
func (a Array[T]) Not() Array[T] { return a.mapped(not) }

// ShiftLeft returns a << n, where n is not negative. Floats are multiplied by 2ⁿ.
func (a Array[T]) ShiftLeft(n int) Array[T] {
	return a.shift("ShiftLeft", "shiftLeft($0, #0)", "scaleBy($0, #0)", n)
}

// ShiftRight returns a >> n, where n is not negative. Floats are divided by 2ⁿ.
func (a Array[T]) ShiftRight(n int) Array[T] {
	return a.shift("ShiftRight", "shiftRight($0, #0)", "scaleBy($0, -#0)", n)
}

func (a Array[T]) shift(name, integer, float string, count int) Array[T] {
	const enough = 1 << 12 // to leave nothing of any number
	op := &operator{name: name, integer: function(integer, "integer"), float: function("ROUNDED("+float+")", "float")}
	op.integer.scalars, op.float.scalars = ints(min(count, enough)), ints(min(count, enough))
	return a.to(name, func(s *scope, n *node) *node {
		if count < 0 {
			s.refusef("the count is %d; it cannot be negative", count)
		}
		return s.apply(op, n)
	})
}

// XorKey returns a ^ key for integers, with the key repeated over the elements, row after row.
// It is not secure encryption.
func (a Array[T]) XorKey(key []T) Array[T] {
	return a.to("XorKey", func(s *scope, n *node) *node {
		if floating(n.kind) {
			s.refuseKind(n.kind)
		}
		if len(key) == 0 {
			s.refusef("the key is empty")
		}
		return s.elementwise(n.kind, formula{
			code: "$0 ^ at(@0, int(uint(y * #0 + x) % uint(#1)), 0)", tables: []*node{write(s, key, vector(len(key)))}, scalars: ints(n.columns, len(key)),
		}, n)
	})
}
