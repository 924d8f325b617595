package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu/arrayio"
)

// randomWalk returns made-up prices, the same each time.
func randomWalk(days int) []float64 {
	random, prices, price := rand.New(rand.NewPCG(1, 2)), make([]float64, days), 100.0
	for i := range prices {
		price *= math.Exp(0.011*random.NormFloat64() - 0.0002)
		prices[i] = math.Round(100*price) / 100
	}
	return prices
}

// readColumn reads the prices under a heading of a CSV file. Every day must have one.
func readColumn(name, column string) ([]float64, error) {
	prices, err := arrayio.Load[float64](name, arrayio.Column(column))
	if err != nil {
		return nil, err
	}
	for i, price := range prices.Cells {
		if math.IsNaN(price) || math.IsInf(price, 0) {
			return nil, fmt.Errorf("%s: the %s of day %d is missing or not finite", name, column, i+1)
		}
	}
	return prices.Cells, nil
}

// saveTable writes a row for each day. The mean is empty before the first full window.
func saveTable(name, column string, prices, means []float64) error {
	days := make([]int32, len(prices))
	for i := range days {
		days[i] = int32(i + 1)
	}
	means = append(slices.Repeat([]float64{math.NaN()}, len(prices)-len(means)), means...)
	if column == "" || column == "day" || column == "mean" {
		column = "price" // each column needs a name of its own
	}
	return demo.Wrote(name, arrayio.SaveCSV(name,
		arrayio.NewSeries("day", days), arrayio.NewSeries(column, prices), arrayio.NewSeries("mean", means)))
}
