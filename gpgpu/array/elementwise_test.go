package array

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

// pairs returns every pair of the values, as two slices.
func pairs[T Number](values []T) (x, y []T) {
	n := len(values)
	return tabulate(n*n, func(i int) T { return values[i/n] }), tabulate(n*n, func(i int) T { return values[i%n] })
}

func mask(b bool) uint8 { return map[bool]uint8{true: 1}[b] }

func TestIntegerArithmetic(t *testing.T) {
	typed(t, tests{"int8": integers[int8], "int32": integers[int32], "uint16": integers[uint16], "uint32": integers[uint32]})
}

func integers[T int8 | int32 | uint16 | uint32](t *testing.T, dev *gpgpu.Device) {
	x, y := pairs(append(each([]int32{0, 1, -1, 2, -7, 127, -128, math.MaxInt32, math.MinInt32}, func(v int32) T { return T(v) }), testgl.Bits[T](1, 4)...))
	a, b := From(dev, x), From(dev, y)
	check := func(got Array[T], f func(x, y T) T) {
		t.Helper()
		testgl.Same(t, holds(t, got), tabulate(len(x), func(i int) T { return f(x[i], y[i]) }))
	}
	orZero := func(f func(x, y T) T) func(x, y T) T {
		return func(x, y T) T {
			if y == 0 {
				return 0
			}
			return f(x, y)
		}
	}
	check(a.Div(b), orZero(func(x, y T) T { return x / y }))
	check(a.Rem(b), orZero(func(x, y T) T { return x % y }))
	// Each step wraps, which the division and the comparison after it would show.
	check(a.Mul(b).Add(a).Sub(b).DivScalar(3).Maximum(b.Neg()), func(x, y T) T { return max((x*y+x-y)/3, -y) })
	check(a.And(b).Or(a.Not()).Xor(b).Minimum(a.Abs()).Clamp(1, 100), func(x, y T) T {
		size := x
		if x < 0 {
			size = -x
		}
		return min(max(min((x&y|^x)^y, size), 1), 100)
	})
	for _, n := range []int{0, 3, 31, 32, 1 << 40} {
		check(a.ShiftLeft(n).Xor(b.ShiftRight(n)), func(x, y T) T { return x<<n ^ y>>n })
	}
	for _, n := range []int{0, 2, 4, 6, 7, 8} {
		check(a.PowInt(n), func(x, _ T) T {
			power := new(big.Int).Exp(big.NewInt(int64(x)), big.NewInt(int64(n)), big.NewInt(1<<32))
			return T(power.Int64())
		})
	}
	key := testgl.Bits[T](2, 7)
	testgl.Same(t, holds(t, a.Reshape(13, 13).XorKey(key)), tabulate(len(x), func(i int) T { return x[i] ^ key[i%7] }))
	comparisons(t, a, b, x, y)
}

func comparisons[T Number](t *testing.T, a, b Array[T], x, y []T) {
	var all Array[uint8]
	for i, m := range []Array[uint8]{a.Equal(b), a.NotEqual(b), a.Less(b), a.LessEqual(b), a.Greater(b), a.GreaterEqual(b), a.LessScalar(1)} {
		if i > 0 {
			m = all.ShiftLeft(1).Or(m)
		}
		all = m
	}
	testgl.Same(t, holds(t, all), tabulate(len(x), func(i int) (bits uint8) {
		for _, b := range []bool{x[i] == y[i], x[i] != y[i], x[i] < y[i], x[i] <= y[i], x[i] > y[i], x[i] >= y[i], x[i] < 1} {
			bits = bits<<1 | mask(b)
		}
		return bits
	}))
	testgl.Same(t, holds(t, Where(a.Less(b), a, b)), tabulate(len(x), func(i int) T { return []T{y[i], x[i]}[mask(x[i] < y[i])] }))
}

func specials[T Float]() []T {
	return each([]float64{0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 2, -3, 49, 1e-15, 1e15, 0.49999997, 8388609, inf, -inf, nan}, func(v float64) T { return T(v) })
}

// relative checks errors relative to the wanted value itself. Denormal results may be zero.
func relative[T Float](t *testing.T, got []T, epsilons float64, want func(i int) float64) {
	t.Helper()
	for i := range got {
		g, w, tiny := float64(got[i]), want(i), map[bool]float64{false: 0x1p-126, true: 0x1p-1022}[epsilon[T]() < 1e-10]
		if g != float64(T(w)) && math.IsNaN(g) != math.IsNaN(w) || math.IsInf(w, 0) && g != w ||
			g != float64(T(w)) && math.Abs(g-w) > max(epsilons*epsilon[T]()*math.Abs(w), tiny) {
			t.Fatalf("element %d is %v, want %v within %vε, not %.1fε", i, g, w, epsilons, math.Abs(g/w-1)/epsilon[T]())
		}
	}
}

func TestFloatArithmetic(t *testing.T) {
	typed(t, tests{"float32": floats[float32], "float64": floats[float64]})
}

func floats[T Float](t *testing.T, dev *gpgpu.Device) {
	x, y := pairs(append(specials[T](), testgl.Uniform[T](1, 15, -100, 100)...))
	a, b := From(dev, x), From(dev, y)
	check := func(got Array[T], f func(x, y T) T) {
		t.Helper()
		alike(t, holds(t, got), tabulate(len(x), func(i int) T { return f(x[i], y[i]) }))
	}
	stored := func(v T) T { return T(math.Float64frombits(math.Float64bits(float64(v)))) } // so that Go fuses nothing
	// Fused, these give what they would one at a time: nothing is contracted or cancelled.
	check(a.Mul(b).Add(a), func(x, y T) T { return stored(x*y) + x })
	check(a.Neg().Add(a.Add(b)), func(x, y T) T { return -x + stored(x+y) })
	check(a.MulScalar(0).Add(a.Sub(a)), func(x, _ T) T { return stored(x*0) + stored(x+-x) })
	check(a.Neg().Add(a), func(x, _ T) T { return stored(-x) + x })
	check(a.Add(b).Sub(a.Add(b)), func(x, y T) T { return stored(x+y) + -stored(x+y) })
	check(Convert[T](a.Equal(a).Add(a.LessEqual(a)).Sub(a.NotEqual(a)).AddScalar(1)), func(x, _ T) T { return 3 * T(mask(!math.IsNaN(float64(x)))) })
	check(a.Minimum(b), func(x, y T) T { return min(x, y) })
	check(a.Maximum(b), func(x, y T) T { return max(x, y) })
	check(a.Rem(b), func(x, y T) T { return T(math.Mod(float64(x), float64(y))) })
	check(a.Round(), func(x, _ T) T { return T(math.Round(float64(x))) })
	check(a.Floor(), func(x, _ T) T { return T(math.Floor(float64(x))) })
	check(a.Abs().ShiftLeft(70).ShiftRight(3), func(x, _ T) T { return T(math.Ldexp(float64(T(math.Ldexp(math.Abs(float64(x)), 70))), -3)) })
	check(a.Div(a), func(x, _ T) T { return x / (x + 0) })
	relative(t, holds(t, a.Div(b)), 1, func(i int) float64 { return float64(x[i]) / float64(y[i]) })
	for _, n := range []int{0, 2, 5, -2} {
		relative(t, holds(t, a.PowInt(n)), 7, func(i int) float64 { return math.Pow(float64(x[i]), float64(n)) })
	}
	got := holds(t, a.Pow(b))
	for i := range got {
		relative(t, got[i:i+1], 4+2*min(math.Abs(float64(y[i])), 1e6), func(int) float64 { return math.Pow(float64(x[i]), float64(y[i])) })
	}
	comparisons(t, a, b, x, y)
}

func TestFunctions(t *testing.T) {
	typed(t, tests{"float32": accuracy[float32], "float64": accuracy[float64]})
}

func accuracy[T Float](t *testing.T, dev *gpgpu.Device) {
	reach := map[bool]float64{false: 87, true: 700}[epsilon[T]() < 1e-10]
	wide := each(testgl.Uniform[T](3, 2000, -reach, reach), func(v T) T { return T(math.Exp(float64(v))) })
	x := slices.Concat(specials[T](), []T{50, -50}, testgl.Uniform[T](1, 3000, -2, 2), testgl.Uniform[T](2, 2000, -reach, reach), wide)
	a := From(dev, x)
	for name, c := range map[string]struct {
		got      Array[T]
		want     func(float64) float64
		epsilons float64
	}{"Sqrt": {a.Sqrt(), math.Sqrt, 2}, "Exp": {a.Exp(), math.Exp, 2}, "Log": {a.Log(), math.Log, 4}, "Tanh": {a.Tanh(), math.Tanh, 4}} {
		t.Run(name, func(t *testing.T) {
			relative(t, holds(t, c.got), c.epsilons, func(i int) float64 { return c.want(float64(x[i])) })
		})
	}
	inRange := func(f func(float64) float64) []float64 {
		return each(widen(x), func(v float64) float64 {
			return map[bool]float64{true: f(v), false: nan}[reach < 100 || math.Abs(v) <= 5e8]
		})
	}
	testgl.Close(t, holds(t, a.Sin()), inRange(math.Sin), 2*epsilon[T]())
	testgl.Close(t, holds(t, a.Cos()), inRange(math.Cos), 2*epsilon[T]())
	testgl.Same(t, holds(t, From(dev, []T{50, -50}).Tanh()), []T{1, -1})
	testgl.Same(t, holds(t, From(dev, []T{2, 4, -2}).PowScalar(10)), []T{1024, 1 << 20, 1024})
}

func TestConvert(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		f := From(dev, []float32{-1.9, 1.9, 300, -300, 3e9, -3e9, 5e9, float32(nan)})
		testgl.Same(t, holds(t, Convert[int32](f)), []int32{-1, 1, 300, -300, math.MaxInt32, math.MinInt32, math.MaxInt32, 0})
		testgl.Same(t, holds(t, Convert[uint32](f)), []uint32{0, 1, 300, 0, 3e9, 0, math.MaxUint32, 0})
		testgl.Same(t, holds(t, Convert[int8](f)), []int8{-1, 1, 127, -128, 127, -128, 127, 0})
		x := testgl.Bits[int32](1, 99)
		a := From(dev, x)
		testgl.Same(t, holds(t, Convert[int32](Convert[uint8](a))), each(x, func(v int32) int32 { return int32(uint8(v)) }))
		testgl.Same(t, holds(t, Convert[float32](Convert[uint32](a))), each(x, func(v int32) float32 { return float32(uint32(v)) }))
		wide := Convert[float32](Convert[float64](a).DivScalar(3))
		testgl.WithDoubles(t, dev, func(t *testing.T) {
			testgl.Same(t, holds(t, wide), each(x, func(v int32) float32 { return float32(float64(v) / 3) }))
		})
		if dev.Info().Features.Doubles {
			return
		}
		testgl.Refused(t, wide.Eval(t.Context()), gpgpu.ErrUnsupported, "float64")
		held := From(dev, []float64{0.1})
		testgl.Same(t, holds(t, held), []float64{0.1})
		testgl.Refused(t, held.AddScalar(1).Eval(t.Context()), gpgpu.ErrUnsupported, "float64")
	})
}

func TestBroadcast(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		row, column, ten := Range[int32](dev, 1, 1, 5), From(dev, []int32{100, 200}, 2, 1), Fill[int32](dev, 10)
		sum := ten.Sub(row).Add(column)
		testgl.Must(t, ten.Eval(t.Context())) // which must not change what was made from it
		testgl.Same(t, holds(t, sum, 2, 5), []int32{109, 108, 107, 106, 105, 209, 208, 207, 206, 205})
		testgl.Same(t, holds(t, ten.Mul(column), 2, 1), []int32{1000, 2000})
		testgl.Refused(t, sum.Add(Zeros[int32](dev, 2)).Err(), gpgpu.ErrBadArgument, "Add", "(2, 5)", "(2)")
	})
}

func TestExpr(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a, n := From(dev, []float32{1, 2, 3}), From(dev, []int8{-7, 8, 9})
		sum := Expr[float32]("a + b + 1 // sum\n", Vars{"a": a, "b": a.MulScalar(2)})
		testgl.Same(t, holds(t, Expr[int32]("T * float(intRem(x, 4) & -1)", Vars{"T": sum, "x": n}).AddScalar(1)), []int32{-11, 1, 11})
		testgl.WithDoubles(t, dev, func(t *testing.T) {
			testgl.Same(t, holds(t, Expr[float64]("a * 0.1", Vars{"a": From(dev, []float64{1})})), []float64{0.1})
		})

		many := Vars{"bytes": n, "scalar": Fill[float32](dev, 0.5)}
		terms := []string{"float(bytes)", "scalar"}
		for i := range 30 {
			name := fmt.Sprint("a", i)
			many[name], terms = From(dev, []float32{float32(i), 1, 2}), append(terms, name)
		}
		testgl.Same(t, holds(t, Expr[float32](strings.Join(terms, " + "), many)), []float32{428.5, 38.5, 69.5})

		for _, bad := range []string{"", "a +", "a; discard", "a) + (a", "a, a", "cell.x", "a /* ", "special.x", "b", "a\n#define", "vec2(a) * vec3(a)"} {
			err := Expr[float32](bad, Vars{"a": a}).Eval(t.Context())
			if _, ok := errors.AsType[*gpgpu.CompileError](err); !ok {
				t.Errorf("%q gave %v, want a CompileError", bad, err)
			}
		}
		testgl.Refused(t, Expr[float32]("1", Vars{"a) {": a}).Err(), gpgpu.ErrBadArgument, "a) {")
		testgl.Refused(t, Expr[float32]("a", Vars{"a": nil}).Err(), gpgpu.ErrBadArgument, "nil")
		testgl.Refused(t, Expr[float32]("1", nil).Err(), gpgpu.ErrBadArgument, "no array")
	})
}
