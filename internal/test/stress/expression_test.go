package stress

import "fmt"

// expression is GLSL for an int, and the same in Go. It has no side effect and no undefined case.
type expression struct {
	code  string
	value func(*invocation) int32
}

var (
	cellX     = expression{"cell.x", func(v *invocation) int32 { return int32(v.cell.X) }}
	cellY     = expression{"cell.y", func(v *invocation) int32 { return int32(v.cell.Y) }}
	cellIndex = expression{"cellIndex", func(v *invocation) int32 { return int32(v.cell.Y*v.width + v.cell.X) }}
	iteration = expression{"iteration", func(v *invocation) int32 { return v.iteration }}
	knob      = expression{"knob", func(v *invocation) int32 { return v.knob }}
)

func constant(c int32) expression {
	return expression{fmt.Sprint(c), func(*invocation) int32 { return c }}
}

func variable(i int) expression {
	return expression{variableNames[i], func(v *invocation) int32 { return v.variables[i] }}
}

func binary(form string, a, b expression, f func(x, y int32) int32) expression {
	return expression{fmt.Sprintf(form, a.code, b.code), func(v *invocation) int32 { return f(a.value(v), b.value(v)) }}
}

func add(x, y int32) int32 { return x + y }

// mix depends on every bit of both operands.
func mix(a, b expression) expression {
	return binary("(%s * 31 + %s)", a, b, func(x, y int32) int32 { return x*31 + y })
}

// masked is (e & mask) - less.
func masked(e expression, mask, less int32) expression {
	return expression{fmt.Sprintf("((%s & %d) - %d)", e.code, mask, less), func(v *invocation) int32 { return e.value(v)&mask - less }}
}

func quotient[T int32 | int64](x, y T) T {
	if y == 0 {
		return 0
	}
	return x / y
}

func remainder[T int32 | int64](x, y T) T {
	if y == 0 {
		return 0
	}
	return x % y
}

var operators = []struct {
	form string
	f    func(x, y int32) int32
}{
	{"(%s + %s)", add},
	{"(%s - %s)", func(x, y int32) int32 { return x - y }},
	{"(%s * %s)", func(x, y int32) int32 { return x * y }},
	{"(%s ^ %s)", func(x, y int32) int32 { return x ^ y }},
	{"(%s | ~%s)", func(x, y int32) int32 { return x | ^y }},
	{"min(%s, %s)", func(x, y int32) int32 { return min(x, y) }},
	{"(%s >> (%s & 7))", func(x, y int32) int32 { return x >> (y & 7) }},
	{"shiftLeft(%s, %s & 63)", func(x, y int32) int32 { return x << (y & 63) }},
	{"intDiv(%s, %s)", quotient[int32]},
	{"intRem(%s, %s)", remainder[int32]},
}

func (w *writer) expression(depth int) expression {
	if depth > 0 && !w.oneIn(3) {
		op := pick(w.dice, operators...)
		return binary(op.form, w.expression(depth-1), w.expression(depth-1), op.f)
	}
	switch n := w.IntN(12); {
	case n == 0:
		return constant(pick(w.dice, edgeValues...))
	case n == 1:
		return variable(w.IntN(w.variables))
	case n == 2 && w.helper != nil:
		return expression{"helper()", w.helper.value}
	case n == 3:
		i := w.IntN(len(w.parameters))
		return expression{fmt.Sprintf("(size(%s).x - 3 * size(%[1]s).y)", w.parameters[i].name), func(v *invocation) int32 {
			return int32(v.old[i].size.X - 3*v.old[i].size.Y)
		}}
	case n < 6:
		return pick(w.dice, cellX, cellY, cellIndex, iteration, knob)
	}
	return w.read(depth)
}

// offset is an argument of near: mostly a small constant, or a counter if there is one.
func (w *writer) offset(depth int) expression {
	switch n := w.IntN(12); {
	case n < 6 && w.variables > firstCounter:
		return variable(w.between(firstCounter, w.variables-1))
	case n == 6:
		return constant(int32(w.between(-80, 80)))
	case n == 7:
		return masked(pick(w.dice, knob, cellIndex, w.expression(max(0, depth-1))), 15, 8)
	}
	return constant(int32(w.between(-2, 2)))
}

// position is an argument of at: near own, or else anywhere up to far outside.
func (w *writer) position(own expression, depth int) expression {
	if w.oneIn(3) {
		mask := pick[int32](w.dice, 63, 511, 1<<20-1)
		return masked(mix(own, w.offset(depth)), mask, mask/4)
	}
	return binary("(%s + %s)", own, w.offset(depth), add)
}

// read is the code of a channel of an image, by any accessor that may be used on it.
func (w *writer) read(depth int) expression {
	i := w.IntN(len(w.parameters))
	p := w.parameters[i]
	channel := w.IntN(p.channels)
	call := func(form string, x, y expression, f func(v *invocation, x, y int) int32) expression {
		code := fmt.Sprintf(p.decode, fmt.Sprintf(form, p.name, x.code, y.code)+p.swizzle(channel))
		return expression{code, func(v *invocation) int32 { return f(v, int(x.value(v)), int(y.value(v))) }}
	}
	switch n := w.IntN(10); {
	case !p.reads() || n < 2 && !p.anySize:
		return expression{fmt.Sprintf(p.decode, p.name+p.swizzle(channel)), func(v *invocation) int32 {
			if p.writes() {
				return v.outputs[i][channel]
			}
			return v.old[i].at(p.border, v.cell.X, v.cell.Y, channel)
		}}
	case n < 7 && !p.anySize:
		return call("near(%s, %s, %s)", w.offset(depth), w.offset(depth), func(v *invocation, dx, dy int) int32 {
			return v.old[i].at(p.border, v.cell.X+dx, v.cell.Y+dy, channel)
		})
	case n%3 == 0 && p.interpolates:
		return call("lerpAt(%s, vec2(%s, %s) * 0.25)", w.position(cellX, depth), w.position(cellY, depth), func(v *invocation, x, y int) int32 {
			return v.old[i].lerp(p.border, x, y, channel)
		})
	case n%3 == 1:
		return call("at(%s, %s + %s)", w.position(cellIndex, depth), w.offset(depth), func(v *invocation, index, more int) int32 {
			return v.old[i].atIndex(p.border, index+more, channel)
		})
	}
	form := pick(w.dice, "at(%s, %s, %s)", "at(%s, ivec2(%s, %s))")
	return call(form, w.position(cellX, depth), w.position(cellY, depth), func(v *invocation, x, y int) int32 {
		return v.old[i].at(p.border, x, y, channel)
	})
}
