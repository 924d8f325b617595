package main

import (
	"math"

	"github.com/texel/texel/gpgpu/array"
)

// chain draws several operations in a row, as users write them.
func chain(d *dice, n int) job {
	bits := d.bits(2)
	if n%5 >= 3 {
		return clustering(d, bits, n%5 == 4)
	}
	columns := d.side(d.between(4, 13))
	x := d.plain(d.side(bits-math.Log2(float64(columns))), columns)
	j := over([]string{"softmax", "layer-norm", "standardise"}[n%5], []int{1, 1, 0}[n%5], x)
	j.prepare, j.tolerance, j.floor = simply(func(in []floats) floats {
		x, along := in[0], in[0].Along(j.Axis).Keep()
		if j.Op == "softmax" {
			e := x.Sub(along.Max()).Exp()
			return e.Div(e.Along(1).Keep().Sum())
		}
		return x.Sub(along.Mean()).Div(along.Variance(0).AddScalar(1e-5).Sqrt())
	}), 1e-4, map[bool]float64{false: 1}[j.Op == "softmax"]
	j.want = func(i int) float64 {
		_, length, at := x.lineOf(j.Axis, i)
		if j.Op == "softmax" {
			return math.Exp(x.at(i)) / sum(length, func(k int) float64 { return math.Exp(at(k)) })
		}
		mean, variance := moments(length, at)
		return (x.at(i) - mean) / math.Sqrt(variance+1e-5)
	}
	return j
}

// clustering finds the nearest centre to each point, and perhaps moves the centres to the means of their points.
func clustering(d *dice, bits float64, moves bool) job {
	width, count := d.side(d.between(1, 6)), d.side(d.between(2, 6))
	x := d.plain(d.side(bits-math.Log2(float64(max(width, count)))), width)
	centres := d.plain(count, width)
	j := over(map[bool]string{false: "nearest", true: "k-means"}[moves], -1, x, centres)
	j.work *= 1 + float64(count)/16
	j.prepare = simply(func(in []floats) floats {
		x, c := in[0], in[1]
		nearest := c.Mul(c).Along(1).Sum().Sub(array.MatMul(x, c.Transpose()).MulScalar(2)).Along(1).ArgMin()
		if !moves {
			return array.Convert[float32](nearest)
		}
		labels := array.Convert[int32](c.Slice(1, 0, 1).Filled(1).Along(0).CumSum()).SubScalar(1)
		members := array.Convert[float32](labels.Equal(nearest))
		return array.MatMul(members, x).Div(members.Along(1).Keep().Sum().MaximumScalar(1))
	})
	nearest := func(point int) int {
		return greatest(count, func(c int) (closeness float64) {
			for k := range width {
				gap := x.at(point*width+k) - centres.at(c*width+k)
				closeness -= gap * gap
			}
			return closeness
		})
	}
	j.want = func(i int) float64 { return float64(nearest(i)) }
	if moves { // a point that is as near to two centres may go to either
		j.tolerance, j.want = 1e-2, func(i int) float64 {
			within := func(f func(point int) float64) float64 {
				return sum(x.Shape[0], func(point int) float64 {
					if nearest(point) == i/width {
						return f(point)
					}
					return 0
				})
			}
			return within(func(point int) float64 { return x.at(point*width + i%width) }) / max(1, within(func(int) float64 { return 1 }))
		}
	}
	return j
}
