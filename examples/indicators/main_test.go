package main

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/test/testgl"
)

func plainBand(prices []float32, deviations float64) (band []float64) {
	for end := bandDays; end <= len(prices); end++ {
		var mean, variance float64
		for _, p := range prices[end-bandDays : end] {
			mean += float64(p) / bandDays
		}
		for _, p := range prices[end-bandDays : end] {
			variance += math.Pow(float64(p)-mean, 2) / bandDays
		}
		band = append(band, mean+deviations*math.Sqrt(variance))
	}
	return band
}

func plainEMA(prices []float32) (averages []float64) {
	average := float64(prices[0])
	for _, p := range prices {
		average += (float64(p) - average) * 2 / (emaDays + 1)
		averages = append(averages, average)
	}
	return averages
}

func plainRSI(prices []float32) (indices []float64) {
	var gain, loss float64
	weight := 1.0
	for i, p := range prices[1:] {
		change := float64(p - prices[i])
		gain += weight * (max(change, 0) - gain)
		loss += weight * (max(-change, 0) - loss)
		weight = 1.0 / rsiDays
		index := 50.0
		if gain+loss > 0 {
			index = 100 - 100/(1+gain/loss)
		}
		indices = append(indices, index)
	}
	return indices
}

func TestMatchesPlainGo(t *testing.T) {
	const days = 131
	prices := append(testgl.Uniform[float32](1, 4*days, 90, 110), slices.Repeat([]float32{100}, days)...)
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		check := func(s series, plain func(prices []float32) []float64) {
			t.Helper()
			var want []float64
			for symbol := range slices.Chunk(prices, days) {
				want = append(want, plain(symbol)...)
			}
			got, err := s.ToSlice()
			testgl.Must(t, err)
			testgl.Close(t, got, want, 2e-5)
		}
		all := compute(array.From(dev, prices, len(prices)/days, days))
		check(all.lower, func(p []float32) []float64 { return plainBand(p, -2) })
		check(all.mean, func(p []float32) []float64 { return plainBand(p, 0) })
		check(all.upper, func(p []float32) []float64 { return plainBand(p, 2) })
		check(all.ema, plainEMA)
		check(all.rsi, plainRSI)
	})
}

func TestWritesAChart(t *testing.T) {
	out := filepath.Join(t.TempDir(), "chart.png")
	testgl.Must(t, run(testgl.Devices(t)[0], 3, bandDays, out))
	picture, err := arrayio.Load[uint8](out)
	testgl.Must(t, err)
	if slices.Min(picture.Cells) == slices.Max(picture.Cells) {
		t.Error("the chart is blank")
	}
}

func TestBadInput(t *testing.T) {
	dev := testgl.Devices(t)[0]
	testgl.Refused(t, run(dev, 0, 100, ""), nil, "-symbols")
	testgl.Refused(t, run(dev, 1, bandDays-1, ""), nil, "-days", "19")
	testgl.Refused(t, run(dev, 1<<20, 1<<20, ""), nil, "1048576")
}
