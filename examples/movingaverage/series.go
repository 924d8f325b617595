package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/examples/internal/demo"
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

// readColumn reads the numbers under a heading, in any letter case, of a CSV file.
func readColumn(name, column string) ([]float64, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\uFEFF"))).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(rows) < 2 {
		return nil, fmt.Errorf("%s has no prices; it needs a header and then a row for each day", name)
	}
	at := slices.IndexFunc(rows[0], func(heading string) bool { return strings.EqualFold(strings.TrimSpace(heading), column) })
	if at < 0 {
		return nil, fmt.Errorf("%s has no column %q; give -column one of %q", name, column, rows[0])
	}
	prices := make([]float64, len(rows)-1)
	for i, row := range rows[1:] {
		prices[i], err = strconv.ParseFloat(strings.TrimSpace(row[at]), 64)
		if err != nil || math.IsNaN(prices[i]) || math.IsInf(prices[i], 0) {
			return nil, fmt.Errorf("%s: row %d: %s is %q, not a finite number", name, i+2, column, row[at])
		}
	}
	return prices, nil
}

// saveTable writes a row for each day. The mean is empty before the first full window.
func saveTable(name, column string, prices, means []float64) error {
	rows := [][]string{{"day", column, "mean"}}
	for i, price := range prices {
		mean := ""
		if window := i - (len(prices) - len(means)); window >= 0 {
			mean = strconv.FormatFloat(means[window], 'g', 15, 64)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), strconv.FormatFloat(price, 'g', 15, 64), mean})
	}
	return demo.Save(name, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}
