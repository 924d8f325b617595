package main

import (
	"math"

	"github.com/texel/texel/gpgpu/array"
)

// product draws three sides, and at times a batch or a vector. Its size is that of the largest of the three matrices.
func product[T array.Float](d *dice, n int) job {
	_, doubles := any(T(0)).(float64)
	bits, batch := d.bits(2), 1
	if n%4 == 3 {
		batch = d.side(d.between(1, bits-6))
		bits -= math.Log2(float64(batch))
	}
	sides := d.matrix(bits)
	sides = append(sides, d.side(d.between(1, min(11, math.Log2(float64(min(sides[0], sides[1])))+1))))
	if n%5 == 4 {
		sides[2] = 1
	} else {
		d.Shuffle(3, func(i, j int) { sides[i], sides[j] = sides[j], sides[i] })
	}
	m, k, columns := sides[0], sides[1], sides[2]
	a, b := d.plain(batch, m, k), d.plain(batch, k, columns)
	if d.IntN(4) == 0 && !doubles {
		a.View = "transposed"
	}
	j := over(map[bool]string{false: "matmul", true: "matmul64"}[doubles], -1, a, b)
	j.work, j.tolerance = float64(batch)*(float64(m*k*columns)/16+float64(m*k+k*columns+m*columns)), 1e-4
	j.prepare = func(in []floats) call {
		left, right := array.Convert[T](in[0]), array.Convert[T](in[1])
		if doubles {
			left, right = left.Start(), right.Start()
		}
		return queued(func() array.Array[T] { return array.MatMul(left, right) })
	}
	j.want = func(i int) float64 {
		return sum(k, func(p int) float64 { return a.at(i/columns*k+p) * b.at((i/columns/m*k+p)*columns+i%columns) })
	}
	return j
}

func convolution(d *dice, n int) job {
	x, w := d.plain(1, d.side(d.bits(2))), d.plain(1, d.side(d.between(1.5, 11)))
	if n%2 == 1 {
		side := 3 + 2*d.IntN(8)
		x, w = d.plain(d.matrix(math.Log2(float64(x.Shape[1])))...), d.plain(side, side)
		x.Shape[0], x.Shape[1] = max(x.Shape[0], 2*side), max(x.Shape[1], 2*side)
	}
	j := over("convolve", -1, x, w)
	j.work, j.tolerance = j.work*(1+float64(size(w.Shape))/16), 1e-4
	j.prepare = simply(func(in []floats) floats { return in[0].Convolve(in[1], array.Valid) })
	j.want = func(i int) float64 {
		taps, columns := size(w.Shape), x.Shape[1]-w.Shape[1]+1
		return sum(taps, func(t int) float64 {
			return w.at(taps-1-t) * x.at((i/columns+t/w.Shape[1])*x.Shape[1]+i%columns+t%w.Shape[1])
		})
	}
	return j
}

// fourier transforms rows, one long vector, or both axes. Half of the lengths are powers of two, and the rest are round numbers or any.
func fourier(d *dice, n int) job {
	h := d.matrix(d.bits(3))
	if n%3 == 1 {
		h = []int{1, d.side(math.Log2(float64(size(h))))}
	}
	for axis, length := range h {
		if unit := int(math.Pow(10, math.Floor(math.Log10(float64(length))))); length&(length-1) != 0 && d.IntN(3) > 0 {
			h[axis] = length / unit * unit
		}
	}
	re, im, both := d.plain(h...), d.plain(h...), n%3 == 2
	j := over(map[bool]string{false: "fft", true: "fft2"}[both], -1, re, im)
	terms := map[bool]int{false: h[1], true: size(h)}[both]
	j.work, j.floor = j.work*math.Log2(float64(terms)), math.Sqrt(float64(terms))*10
	j.prepare = func(in []floats) call {
		return func() (func() floats, func()) {
			z := array.Complex[float32]{Re: in[0], Im: in[1]}.FFT([]int{0, 1}[map[bool]int{false: 1}[both]:]...)
			z.Im.Start()
			z.Re.Start()
			return func() floats { return z.Re }, z.Free
		}
	}
	j.want = func(i int) float64 {
		first := i / terms * terms
		return sum(terms, func(t int) float64 {
			sin, cos := math.Sincos(2 * math.Pi * (float64(t%h[1]*(i%h[1])%h[1])/float64(h[1]) + float64(t/h[1]*(i/h[1])%h[0])/float64(h[0])))
			return re.at(first+t)*cos + im.at(first+t)*sin
		})
	}
	return j
}
