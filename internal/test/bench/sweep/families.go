package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu/array"
)

// family draws jobs of one kind. It takes its operations in turn, by the job's number.
type family struct {
	name           string
	draw           func(d *dice, n int) job
	doubles, chain bool // either stays out of the mean
}

var families = []family{
	{name: "Elementwise", draw: elementwise}, {name: "Reductions", draw: reduction}, {name: "Prefix sums", draw: prefix},
	{name: "Sorting and selecting", draw: sorting}, {name: "Indexing", draw: indexing}, {name: "Scatter and counting", draw: scatter},
	{name: "Matrix products", draw: product[float32]}, {name: "Convolutions", draw: convolution}, {name: "FFT", draw: fourier},
	{name: "float64 products", draw: product[float64], doubles: true}, {name: "Chains", draw: chain, chain: true},
}

func over(op string, axis int, inputs ...input) job {
	return job{Op: op, Inputs: inputs, Axis: axis, work: float64(size(inputs[0].Shape)), tolerance: 1e-5, floor: 1}
}

func elementwise(d *dice, n int) job {
	x := d.input(d.bits(0))
	axis := d.IntN(len(x.Shape))
	h := slices.Clone(x.Shape)
	h[axis] = 1
	y, inner := d.plain(h...), size(x.Shape[axis+1:])
	j := over([]string{"sub", "tanh-of-product"}[n%2], -1, x, y)
	other := func(i int) float64 { return y.at(i/inner/x.Shape[axis]*inner + i%inner) }
	j.prepare, j.want = simply(func(in []floats) floats { return in[0].Sub(in[1]) }), func(i int) float64 { return x.at(i) - other(i) }
	if n%2 == 1 {
		j.prepare, j.want = simply(func(in []floats) floats { return in[0].Mul(in[1]).Tanh() }), func(i int) float64 { return math.Tanh(x.at(i) * other(i)) }
	}
	return j
}

func moments(n int, at func(int) float64) (mean, variance float64) {
	mean = sum(n, at) / float64(n)
	return mean, sum(n, func(k int) float64 { return (at(k) - mean) * (at(k) - mean) }) / float64(n)
}

func greatest(n int, at func(int) float64) (place int) {
	for k, most := 0, math.Inf(-1); k < n; k++ {
		if v := at(k); v > most {
			place, most = k, v
		}
	}
	return place
}

func reduction(d *dice, n int) job {
	x := d.input(d.bits(0))
	j := over([]string{"sum", "argmax", "var", "mean", "norm"}[n%5], d.IntN(len(x.Shape)), x)
	j.prepare = simply(func(in []floats) floats {
		switch along := in[0].Along(j.Axis); j.Op {
		case "sum":
			return along.Sum()
		case "argmax":
			return array.Convert[float32](along.ArgMax())
		case "var":
			return along.Variance(0)
		case "mean":
			return along.Mean()
		default:
			return along.Norm(2)
		}
	})
	j.want = func(i int) float64 {
		length, at := x.line(j.Axis, i)
		if j.Op == "argmax" {
			return float64(greatest(length, at))
		}
		mean, variance := moments(length, at)
		return map[string]float64{"sum": mean * float64(length), "var": variance, "mean": mean, "norm": math.Sqrt((variance + mean*mean) * float64(length))}[j.Op]
	}
	return j
}

func prefix(d *dice, _ int) job {
	x := d.input(d.bits(0))
	j := over("cumsum", d.IntN(len(x.Shape)), x)
	j.prepare = simply(func(in []floats) floats { return in[0].Along(j.Axis).CumSum() })
	j.want = func(i int) float64 {
		own, _, at := x.lineOf(j.Axis, i)
		return sum(own+1, at)
	}
	return j
}

func sorting(d *dice, n int) job {
	x := d.input(d.bits(2))
	if d.IntN(4) == 0 {
		x = d.plain(size(x.Shape))
	}
	j := over([]string{"sort", "topk", "argsort", "median"}[n%4], len(x.Shape)-1, x)
	length := x.Shape[j.Axis]
	kept := map[string]int{"sort": length, "argsort": length, "topk": min(10, length), "median": 1}[j.Op]
	j.work *= math.Log2(float64(length))
	j.prepare = simply(func(in []floats) floats {
		switch j.Op {
		case "sort":
			return in[0].Sort()
		case "argsort":
			order := in[0].ArgSort()
			defer order.Free()
			return array.Convert[float32](order)
		case "median":
			return in[0].Along(-1).Median()
		}
		values, places := in[0].TopK(kept)
		defer places.Free()
		values.Start()
		return values
	})
	j.want = func(i int) float64 {
		_, at := x.line(j.Axis, i/kept)
		switch j.Op {
		case "topk":
			return at(ranked(length, at, length-1-i%kept))
		case "median":
			return (at(ranked(length, at, length/2)) + at(ranked(length, at, (length-1)/2))) / 2
		case "sort":
			return at(ranked(length, at, i%kept))
		}
		return float64(ranked(length, at, i%kept))
	}
	return j
}

// ranked returns the place of the element that a stable sort would give a rank. It sorts only those near it.
func ranked(n int, at func(int) float64, rank int) int {
	slack := 6 / math.Sqrt(float64(n))
	low, high := float64(rank)/float64(n)-slack, float64(rank)/float64(n)+slack
	var near []int
	for k := range n {
		if v := at(k); v < low {
			rank--
		} else if v <= high {
			near = append(near, k)
		}
	}
	slices.SortStableFunc(near, func(a, b int) int { return cmp.Compare(at(a), at(b)) })
	return near[rank]
}

// place turns an input's element into an index below n, as places does on the device.
func place(v float64, n int) int { return min(int(float32(v)*float32(n)), n-1) }

func places(a floats, n int) array.Array[int32] {
	return array.Convert[int32](a.MulScalar(float32(n))).MinimumScalar(int32(n - 1)).Start()
}

func indexing(d *dice, n int) job {
	x := d.input(d.bits(1))
	if n%3 == 2 {
		j := over("filter", -1, x)
		j.prepare = simply(func(in []floats) floats { return in[0].Filter(in[0].LessScalar(0.3)) })
		j.want = func(i int) float64 {
			for k := 0; ; k++ {
				if v := x.at(k); v < float64(float32(0.3)) {
					if i--; i < 0 {
						return v
					}
				}
			}
		}
		return j
	}
	if n%3 == 1 {
		x = d.plain(size(x.Shape))
	}
	axis := d.IntN(len(x.Shape))
	length, inner, chosen := x.Shape[axis], size(x.Shape[axis+1:]), d.plain(x.Shape[axis])
	j := over("take", axis, x, chosen)
	j.prepare = func(in []floats) call {
		indices := places(in[1], length)
		return queued(func() floats { return in[0].Along(axis).Take(indices) })
	}
	j.want = func(i int) float64 {
		own := i / inner % length
		return x.at(i + (place(chosen.at(own), length)-own)*inner)
	}
	return j
}

func scatter(d *dice, n int) job {
	bits := d.bits(1)
	x := d.plain(d.side(bits))
	values, bins := d.plain(x.Shape...), d.side(d.between(3, bits-2))
	j := over([]string{"scatter-add", "histogram", "bincount"}[n%3], -1, x, values)
	if j.Op != "scatter-add" {
		j.Inputs, bins = j.Inputs[:1], min(bins, 1<<16)
	}
	j.Number = bins
	j.prepare = func(in []floats) call {
		indices := places(in[0], bins)
		zeros := in[0].Slice(0, 0, bins).Filled(0)
		switch j.Op {
		case "histogram":
			return queued(func() array.Array[int32] { return in[0].Histogram(bins, 0, 1) })
		case "bincount":
			return queued(func() array.Array[int32] { return indices.BinCount(bins) })
		}
		return queued(func() floats { return zeros.ScatterAdd(indices, in[1]) })
	}
	j.want = func(bin int) float64 {
		return sum(x.Shape[0], func(i int) float64 {
			switch v := x.at(i); {
			case j.Op == "histogram" && v >= float64(bin)/float64(bins) && v < float64(bin+1)/float64(bins), j.Op == "bincount" && place(v, bins) == bin:
				return 1
			case j.Op == "scatter-add" && place(v, bins) == bin:
				return values.at(i)
			}
			return 0
		})
	}
	return j
}
