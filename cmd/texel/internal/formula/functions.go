package formula

import (
	"math"

	"github.com/texel/texel/gpgpu/array"
)

// yield is how a function's kind of result follows from those of its arrays.
type yield uint8

const (
	reals  yield = iota // always real
	truths              // always true or false
	counts              // always whole
	picks               // the widest kind, since it picks among the numbers
	grows               // the widest kind but at least whole, which may become too large to be exact
)

// layout is what a function does to the places of the elements.
type layout uint8

const (
	stays   layout = iota // each result stands where its operands did
	reduces               // it drops an axis or, with none named, all
	moves
)

// function is one of a formula, in one precision.
type function[T array.Float] struct {
	arrays int    // its first arguments
	number string // what the whole constant after those means, if it takes one. An axis may be left out.
	yield  yield
	layout layout
	apply  func(a []array.Array[T], number []int) array.Array[T]
}

var singles, doubles = functions[float32](), functions[float64]()

// functions returns the functions and operators by name. A sign is "unary -", and a choice is "where".
func functions[T array.Float]() map[string]function[T] {
	type A = array.Array[T]
	type axes = array.Axes[T]
	type mask = array.Array[uint8]
	number, set := array.Convert[T, uint8], func(a A) mask { return a.NotEqualScalar(0) }
	all := map[string]function[T]{}

	for y, group := range map[yield]map[string]func(A) A{
		reals: {
			"sqrt": A.Sqrt, "exp": A.Exp, "expm1": A.Expm1, "log": A.Log, "log2": A.Log2, "log10": A.Log10, "log1p": A.Log1p,
			"sin": A.Sin, "cos": A.Cos, "tan": A.Tan, "asin": A.Asin, "acos": A.Acos, "atan": A.Atan,
			"sinh": A.Sinh, "cosh": A.Cosh, "tanh": A.Tanh, "asinh": A.Asinh, "acosh": A.Acosh, "atanh": A.Atanh, "erf": A.Erf, "erfc": A.Erfc,
			"radians": func(a A) A { return a.MulScalar(math.Pi / 180) }, "degrees": func(a A) A { return a.MulScalar(180 / math.Pi) },
			"fract": func(a A) A { return a.Sub(a.Floor()) },
		},
		picks:  {"abs": A.Abs, "sign": A.Sign, "floor": A.Floor, "ceil": A.Ceil, "trunc": A.Trunc, "round": A.RoundToEven},
		grows:  {"unary -": A.Neg, "unary +": func(a A) A { return a }},
		counts: {"int": A.Trunc},
		truths: {
			"isnan": func(a A) A { return number(a.IsNaN()) }, "isinf": func(a A) A { return number(a.IsInf()) },
			"isfinite": func(a A) A { return number(a.IsFinite()) }, "unary !": func(a A) A { return number(a.EqualScalar(0)) },
		},
	} {
		for name, f := range group {
			all[name] = function[T]{arrays: 1, yield: y, apply: func(a []A, _ []int) A { return f(a[0]) }}
		}
	}

	for y, group := range map[yield]map[string]func(A, A) A{
		reals: {"/": A.Div, "pow": A.Pow, "hypot": A.Hypot, "atan2": A.Atan2},
		picks: {"minimum": A.Minimum, "maximum": A.Maximum},
		grows: {"+": A.Add, "-": A.Sub, "*": A.Mul, "%": A.Mod, "mod": A.Mod},
	} {
		for name, f := range group {
			all[name] = function[T]{arrays: 2, yield: y, apply: func(a []A, _ []int) A { return f(a[0], a[1]) }}
		}
	}
	for name, f := range map[string]func(A, A) mask{
		"<": A.Less, "<=": A.LessEqual, ">": A.Greater, ">=": A.GreaterEqual, "==": A.Equal, "!=": A.NotEqual,
		"&&": func(a, b A) mask { return set(a).And(set(b)) }, "||": func(a, b A) mask { return set(a).Or(set(b)) },
		"^^": func(a, b A) mask { return set(a).Xor(set(b)) },
	} {
		all[name] = function[T]{arrays: 2, yield: truths, apply: func(a []A, _ []int) A { return number(f(a[0], a[1])) }}
	}

	mean, std := axes.Mean, func(x axes) A { return x.Std(0) }
	skipping := func(f func(axes) A) func(axes) A { return func(x axes) A { return f(x.SkipNaN()) } }
	for y, group := range map[yield]map[string]func(axes) A{
		reals: {
			"mean": mean, "std": std, "var": func(x axes) A { return x.Variance(0) }, "median": axes.Median, "norm": func(x axes) A { return x.Norm(2) },
			"nanmean": skipping(mean), "nanstd": skipping(std), "nanmedian": skipping(axes.Median),
		},
		picks: {"amin": axes.Min, "amax": axes.Max, "nanmin": skipping(axes.Min), "nanmax": skipping(axes.Max)},
		grows: {"sum": axes.Sum, "prod": axes.Prod, "nansum": skipping(axes.Sum)},
		counts: {
			"argmin": func(x axes) A { return array.Convert[T](x.ArgMin()) }, "argmax": func(x axes) A { return array.Convert[T](x.ArgMax()) },
		},
		truths: {"any": func(x axes) A { return number(x.Any()) }, "all": func(x axes) A { return number(x.All()) }},
	} {
		for name, f := range group {
			all[name] = function[T]{1, "axis", y, reduces, func(a []A, axis []int) A { return f(a[0].Along(axis...)) }}
		}
	}

	// A window ends at its row, and the rows that have none are NaN, so that the result keeps a table's dates.
	for name, f := range map[string]func(axes, int) A{
		"rollingSum": axes.RollingSum, "rollingMean": axes.RollingMean, "rollingStd": axes.RollingStd, "rollingMin": axes.RollingMin, "rollingMax": axes.RollingMax,
	} {
		all[name] = function[T]{1, "window", reals, stays, func(a []A, n []int) A { return f(a[0].Along(0), n[0]).Along(0).Pad(n[0]-1, 0, T(math.NaN())) }}
	}
	all["lag"] = function[T]{1, "number of rows", reals, stays, func(a []A, n []int) A {
		rows := append(a[0].Shape(), 0)[0]
		before, after := min(rows, max(n[0], 0)), min(rows, max(-n[0], 0))
		return a[0].Along(0).Pad(before, after, T(math.NaN())).Slice(0, after, after+rows)
	}}
	all["cumsum"] = function[T]{1, "axis", grows, stays, func(a []A, axis []int) A { return a[0].Along(axis...).CumSum() }}
	all["nancumsum"] = function[T]{1, "axis", grows, stays, func(a []A, axis []int) A { return a[0].Along(axis...).SkipNaN().CumSum() }}
	all["cumprod"] = function[T]{1, "axis", grows, stays, func(a []A, axis []int) A { return a[0].Along(axis...).CumProd() }}
	all["cummax"] = function[T]{1, "axis", picks, stays, func(a []A, axis []int) A { return a[0].Along(axis...).CumMax() }}
	all["cummin"] = function[T]{1, "axis", picks, stays, func(a []A, axis []int) A { return a[0].Along(axis...).CumMin() }}
	all["sort"] = function[T]{1, "axis", picks, moves, func(a []A, axis []int) A { // with NaN last, as in NumPy
		along := append(axis, -1)[0]
		return a[0].Neg().Along(along).Sort().Along(along).Flip().Neg()
	}}
	all["flip"] = function[T]{1, "axis", picks, moves, func(a []A, axis []int) A { return a[0].Along(axis...).Flip() }}
	all["transpose"] = function[T]{1, "", picks, moves, func(a []A, _ []int) A { return a[0].Transpose() }}
	all["matmul"] = function[T]{2, "", grows, moves, func(a []A, _ []int) A { return array.MatMul(a[0], a[1]) }}
	all["where"] = function[T]{3, "", picks, stays, func(a []A, _ []int) A { return array.Where(set(a[0]), a[1], a[2]) }}
	all["clamp"] = function[T]{3, "", picks, stays, func(a []A, _ []int) A { return a[0].Maximum(a[1]).Minimum(a[2]) }}
	all["mix"] = function[T]{3, "", reals, stays, func(a []A, _ []int) A { return a[0].Mul(a[2].Neg().AddScalar(1)).Add(a[1].Mul(a[2])) }}

	// Those with a space in their names have a syntax of their own.
	all["whole power"] = function[T]{1, "power", grows, stays, func(a []A, n []int) A { return a[0].PowInt(n[0]) }}
	all["first index"] = function[T]{1, "index", picks, moves, func(a []A, n []int) A { return a[0].Select(array.At(n[0])) }}
	all["last index"] = function[T]{1, "index", picks, moves, func(a []A, n []int) A { return a[0].Along(-1).MoveTo(0).Select(array.At(n[0])) }}
	return all
}
