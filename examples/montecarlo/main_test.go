package main

import (
	"math"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/test/testgl"
)

var call = option{spot: 42, strike: 40, years: 0.5, rate: 0.1, volatility: 0.2}

func TestMatchesPlainGoAndTheFormula(t *testing.T) {
	const samples = 100_003
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		normal := array.Normal[float32](dev, 1, samples)
		price, standardError, err := call.simulate(normal)
		testgl.Must(t, err)
		drawn, err := normal.ToSlice()
		testgl.Must(t, err)
		var mean, meanSquare float64
		for _, z := range drawn {
			value := math.Exp(-0.05) * max(42*math.Exp(0.04+math.Sqrt(0.02)*float64(z))-40, 0)
			mean += value / samples
			meanSquare += value * value / samples
		}
		testgl.Close(t, []float64{price, standardError}, []float64{mean, math.Sqrt((meanSquare - mean*mean) / (samples - 1))}, 1e-5)
		if exact := call.blackScholes(); math.Abs(price-exact) > 3*standardError {
			t.Errorf("the price is %v ± %v, and the formula gives %v", price, standardError, exact)
		}
	})
}

func TestBadInput(t *testing.T) {
	dev := testgl.Devices(t)[0]
	testgl.Refused(t, run(dev, call, 1, 1), nil, "-samples is 1")
	testgl.Refused(t, run(dev, option{strike: -5, volatility: 0.2}, 10, 1), nil, "-strike is -5")
	testgl.Refused(t, run(dev, option{strike: 5, volatility: math.NaN()}, 10, 1), nil, "-volatility is NaN")
}
