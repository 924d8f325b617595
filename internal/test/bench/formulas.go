package main

import (
	"fmt"
	"math"

	"github.com/texel/texel/gpgpu/array"
)

// from returns an array that is freed when the row ends.
func from[T array.Number](b *bench, data []T, shape ...int) array.Array[T] {
	a := array.From(b.dev, data, shape...)
	b.frees = append(b.frees, a.Free)
	return a
}

// timeArray returns the seconds to make an array and compute it, and the last one's elements.
func timeArray[T array.Number](b *bench, calls int, build func() array.Array[T]) (float64, []T) {
	var result array.Array[T]
	defer func() { result.Free() }()
	seconds := b.time(calls, func() error {
		result.Free()
		result = build().Start()
		return result.Err()
	})
	return seconds, value(result.ToSlice())
}

func saxpyArrays(b *bench) timing {
	x, y := random[float32](1, side*side, 0, 1), random[float32](2, side*side, 0, 1)
	ax, ay := from(b, x), from(b, y)
	seconds, got := timeArray(b, 20, func() array.Array[float32] { return ax.MulScalar(2).Add(ay) })
	check(got, 0, func(i int) float64 { return float64(2*x[i] + y[i]) })
	return timing{texel: seconds}
}

// The Black-Scholes price of a call, with the normal distribution from Abramowitz and Stegun 26.2.17.
const rate, volatility = 0.02, 0.3

func cumulative[T array.Float](d T) T {
	k := 1 / (1 + 0.2316419*max(d, -d))
	tail := 0.3989422804 * T(math.Exp(float64(-0.5*d*d))) * k * (0.31938153 + k*(-0.356563782+k*(1.781477937+k*(-1.821255978+k*1.330274429))))
	if d > 0 {
		return 1 - tail
	}
	return tail
}

func pricesInGo[T array.Float](prices, spot, strike, years []T) {
	parallel(len(prices), func(from, to int) {
		for i := from; i < to; i++ {
			spread := volatility * T(math.Sqrt(float64(years[i])))
			d := (T(math.Log(float64(spot[i]/strike[i]))) + (rate+volatility*volatility/2)*years[i]) / spread
			prices[i] = spot[i]*cumulative(d) - strike[i]*T(math.Exp(float64(-rate*years[i])))*cumulative(d-spread)
		}
	})
}

func pricesOnDevice[T array.Float](b *bench, spot, strike, years array.Array[T]) array.Array[T] {
	one := array.Fill[T](b.dev, 1)
	cumulative := func(d array.Array[T]) array.Array[T] {
		k := one.Div(d.Abs().MulScalar(0.2316419).AddScalar(1))
		series := k.MulScalar(1.330274429).AddScalar(-1.821255978).Mul(k).AddScalar(1.781477937).Mul(k).AddScalar(-0.356563782).Mul(k).AddScalar(0.31938153)
		tail := d.MulScalar(-0.5).Mul(d).Exp().MulScalar(0.3989422804).Mul(k).Mul(series)
		return array.Where(d.GreaterScalar(0), one.Sub(tail), tail)
	}
	spread := years.Sqrt().MulScalar(volatility)
	d := spot.Div(strike).Log().Add(years.MulScalar(rate + volatility*volatility/2)).Div(spread)
	return spot.Mul(cumulative(d)).Sub(strike.Mul(years.MulScalar(-rate).Exp()).Mul(cumulative(d.Sub(spread))))
}

func contracts[T array.Float](n int) (spot, strike, years []T) {
	return random[T](1, n, 5, 30), random[T](2, n, 1, 100), random[T](3, n, 0.25, 10)
}

func options(n int, againstGo bool) func(*bench) timing {
	return func(b *bench) (t timing) {
		spot, strike, years := contracts[float32](n)
		s, k, y := from(b, spot), from(b, strike), from(b, years)
		var got []float32
		t.texel, got = timeArray(b, 5, func() array.Array[float32] { return pricesOnDevice(b, s, k, y) })
		want := make([]float32, n)
		pricesInGo(want, spot, strike, years)
		check(got, 3e-5, func(i int) float64 { return float64(want[i]) })
		if againstGo {
			t.peer = median(func() { pricesInGo(want, spot, strike, years) })
		}
		return t
	}
}

// doubles prices options in float64, with the transfers, at lengths that double.
func doubles(b *bench) (t timing) {
	const most = 1 << 24
	spot, strike, years := contracts[float64](most)
	got, want := make([]float64, most), make([]float64, most)
	t.note = ", where Go is faster at every length"
	for n, ahead := 1<<10, false; n <= most; n *= 2 {
		t.texel = median(func() {
			s, k, y := array.From(b.dev, spot[:n]), array.From(b.dev, strike[:n]), array.From(b.dev, years[:n])
			prices := pricesOnDevice(b, s, k, y)
			must(prices.CopyToCPU(got[:n]))
			for _, a := range []array.Array[float64]{s, k, y, prices} {
				a.Free()
			}
		})
		t.peer = median(func() { pricesInGo(want[:n], spot, strike, years) })
		check(got[:n], 1e-13, func(i int) float64 { return want[i] })
		switch {
		case t.texel >= t.peer:
			t.note, ahead = ", where Go is faster at this length", false
		case !ahead:
			t.note, ahead = fmt.Sprintf(", which breaks even at %d elements", n), true
		}
	}
	return t
}
