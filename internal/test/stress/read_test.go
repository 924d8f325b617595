package stress

import (
	"fmt"
	"image"
)

// reach is how far from its cell a program reads the images that have the run's size.
type reach int

const (
	inferred reach = iota // only by near, at offsets from which a stream works out its halo
	nearby                // by any accessor, a few cells away
	anywhere
)

var (
	cellX     = intExpression("cell.x", postfixLevel, func(v *invocation) int32 { return int32(v.cell.X) })
	cellY     = intExpression("cell.y", postfixLevel, func(v *invocation) int32 { return int32(v.cell.Y) })
	cellIndex = intExpression("cellIndex", postfixLevel, func(v *invocation) int32 { return int32(v.cell.Y*v.size.X + v.cell.X) })
	iteration = intExpression("iteration", postfixLevel, func(v *invocation) int32 { return v.iteration })
	knob      = intExpression("knob", postfixLevel, func(v *invocation) int32 { return v.knob })
)

// input returns an int that comes from outside the kernel, or from an array's type.
func (w *writer) input(depth int) *expression {
	switch n := w.IntN(12); {
	case n == 0:
		i := w.IntN(len(w.parameters))
		return intExpression(fmt.Sprintf("size(%s).x - 3 * size(%[1]s).y", w.parameters[i].name), sumLevel, func(v *invocation) int32 {
			return int32(v.old[i].size.X - 3*v.old[i].size.Y)
		})
	case n == 1:
		if e := w.arrayLength(); e != nil {
			return e
		}
	case n < 6 && w.allowance > 0:
		return w.read(depth)
	}
	return pick(w.dice, cellX, cellY, cellIndex, cellIndex, iteration, knob)
}

// offset is an argument of near: mostly a small constant, or a counter if there is one.
func (w *writer) offset(depth int) *expression {
	counter := w.find(func(s *symbol) bool { return s.role == counted || s.role == counting && w.reach != inferred })
	named := w.find(func(s *symbol) bool { return s.role == radius })
	switch n := w.IntN(12); {
	case n < 6 && counter != nil:
		return pick(w.dice, counter.read(), counter.read(), prefix("-", counter.read()), infix(counter.read(), "+", integer(1)))
	case n == 6 && w.reach == anywhere:
		return integer(w.between(-80, 80))
	case n == 7 && w.reach != inferred:
		return masked(pick(w.dice, knob, cellIndex, w.expression(intType, depth-1)), 15, 8)
	case n > 8 && named != nil:
		return named.read()
	case n == 8:
		return w.exactly(ints, w.between(-4, 4))
	}
	return integer(w.between(-2, 2))
}

// position is an argument of at for the image p: near own, or else anywhere up to far outside.
func (w *writer) position(p parameter, own *expression, depth int) *expression {
	if (p.anySize || w.reach == anywhere) && w.oneIn(3) {
		mask := pick[int32](w.dice, 63, 511, 1<<20-1)
		return masked(mix(own, w.offset(depth)), mask, mask/4)
	}
	return infix(own, "+", w.offset(depth))
}

// readAt returns a channel of the image i by its border rule, and notes how far from the cell that is.
func (v *invocation) readAt(i int, p parameter, x, y, channel int) int32 {
	v.note(p, image.Pt(x, y))
	return v.old[i].at(p.border, x, y, channel)
}

// note widens the halo that a stream would need, so that it covers a read of p at a position.
func (v *invocation) note(p parameter, position image.Point) {
	d := position.Sub(v.cell)
	if v.size.Y == 1 {
		d.Y = d.X
	}
	if !p.anySize {
		v.halo = max(v.halo, d.Y, -d.Y)
	}
}

// read is the code of a channel of an image, by any accessor that may be used on it.
func (w *writer) read(depth int) *expression {
	i := w.IntN(len(w.parameters))
	p := w.parameters[i]
	channel := w.IntN(p.channels)
	w.spend(6)
	call := func(form string, x, y *expression, f func(v *invocation, x, y int) int32) *expression {
		code := fmt.Sprintf(p.decode, fmt.Sprintf(form, p.name, x.code, y.code)+p.swizzle(channel))
		return intExpression(code, postfixLevel, func(v *invocation) int32 { return f(v, int(x.scalar(v)), int(y.scalar(v))) })
	}
	switch n := w.IntN(10); {
	case !p.reads() || n < 2 && !p.anySize:
		return intExpression(fmt.Sprintf(p.decode, p.name+p.swizzle(channel)), postfixLevel, func(v *invocation) int32 {
			if p.writes() {
				return v.output(i)[channel]
			}
			return v.readAt(i, p, v.cell.X, v.cell.Y, channel)
		})
	case (n < 7 || w.reach == inferred) && !p.anySize:
		form := pick(w.dice, "near", "near", "near", "NEAR") + "(%s, %s, %s)"
		return call(form, w.offset(depth), w.offset(depth), func(v *invocation, dx, dy int) int32 {
			return v.readAt(i, p, v.cell.X+dx, v.cell.Y+dy, channel)
		})
	case n%3 == 0 && p.interpolates:
		w.spend(20)
		x, y := w.position(p, infix(cellX, "*", integer(4)), depth), w.position(p, infix(cellY, "*", integer(4)), depth)
		return call("lerpAt(%s, vec2(%s, %s) * 0.25)", x, y, func(v *invocation, x, y int) int32 {
			v.note(p, image.Pt(x>>2, y>>2))
			v.note(p, image.Pt(x>>2+1, y>>2+1))
			return v.old[i].lerp(p.border, x, y, channel)
		})
	case n%3 == 1:
		return call("at(%s, (%s) + (%s))", w.position(p, cellIndex, depth), w.offset(depth), func(v *invocation, index, more int) int32 {
			index += more
			v.note(p, image.Pt(index, (index-border("wrap").place(index, v.size.X))/v.size.X))
			return v.old[i].atIndex(p.border, index, channel)
		})
	}
	form := pick(w.dice, "at(%s, %s, %s)", "at(%s, ivec2(%s, %s))")
	return call(form, w.position(p, cellX, depth), w.position(p, cellY, depth), func(v *invocation, x, y int) int32 {
		return v.readAt(i, p, x, y, channel)
	})
}
