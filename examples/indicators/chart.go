package main

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/texel/texel/examples/internal/chart"
)

var (
	ink    = color.RGBA{R: 40, G: 50, B: 70, A: 255}
	blue   = color.RGBA{R: 50, G: 115, B: 190, A: 255}
	pale   = color.RGBA{R: 165, G: 195, B: 228, A: 255}
	red    = color.RGBA{R: 215, G: 70, B: 35, A: 255}
	purple = color.RGBA{R: 125, G: 80, B: 165, A: 255}
)

// saveChart draws one symbol. Only its rows leave the device.
func (all indicators) saveChart(name string, symbol int) error {
	days := all.prices.Shape()[1]
	var failed error
	line := func(name string, s series, c color.RGBA, width float64) chart.Line {
		row, err := s.Slice(0, symbol, symbol+1).ToSlice()
		failed = cmp.Or(failed, err)
		values := make([]float64, len(row))
		for i, v := range row {
			values[i] = float64(v)
		}
		return chart.Line{Name: name, First: days - len(row) + 1, Values: values, Color: c, Width: width}
	}
	prices := chart.Panel{
		line("Bollinger bands", all.upper, pale, 1),
		line("", all.lower, pale, 1),
		line(fmt.Sprintf("%d-day mean", bandDays), all.mean, blue, 1.2),
		line(fmt.Sprintf("%d-day EMA", emaDays), all.ema, red, 1.2),
		line(fmt.Sprintf("symbol %d", symbol), all.prices, ink, 0.8),
	}
	strength := chart.Panel{line(fmt.Sprintf("%d-day RSI", rsiDays), all.rsi.Slice(1, rsiDays-1, days-1), purple, 1)}
	if failed != nil {
		return failed
	}
	return chart.Save(name, "day", prices, strength)
}
