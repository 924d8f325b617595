// Indicators computes moving averages, Bollinger bands and the relative strength index (RSI) for
// many symbols at once, and charts the one with the highest RSI. The prices are random walks.
package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

// The customary lengths, in days.
const (
	bandDays = 20
	emaDays  = 50
	rsiDays  = 14
)

// series has a row for each symbol, oldest day first. All series end on the same day.
type series = array.Array[float32]

type indicators struct{ prices, mean, upper, lower, ema, rsi series }

func main() {
	symbols := flag.Int("symbols", 2000, "the number of symbols")
	days := flag.Int("days", 500, "the number of days")
	out := flag.String("o", "indicators.png", "the PNG `file` to write")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *symbols, *days, *out) })
}

func run(dev *gpgpu.Device, symbols, days int, out string) error {
	if symbols < 1 || days < bandDays {
		return fmt.Errorf("-symbols and -days are %d and %d; they must be at least 1 and %d", symbols, days, bandDays)
	}
	start := time.Now()
	prices := array.Normal[float32](dev, 1, symbols, days).MulScalar(0.015).CumSum().Exp().MulScalar(100).Start()
	if err := prices.Err(); err != nil {
		return err
	}
	all := compute(prices)
	for _, s := range []series{all.upper, all.lower, all.ema, all.rsi} {
		if err := s.Eval(context.Background()); err != nil {
			return err
		}
	}
	demo.ReportTime(start)

	today := all.rsi.Slice(1, days-2, days-1)
	overbought, err := today.GreaterScalar(70).Count()
	if err != nil {
		return err
	}
	highest, err := today.ArgMax()
	if err != nil {
		return err
	}
	fmt.Printf("RSI:    above 70 for %d of %d symbols on day %d, and highest for symbol %d\n", overbought, symbols, days, highest)
	return all.saveChart(out, highest)
}

func compute(prices series) indicators {
	mean, spread := prices.RollingMean(bandDays), prices.RollingStd(bandDays).MulScalar(2)
	return indicators{
		prices: prices, mean: mean, upper: mean.Add(spread), lower: mean.Sub(spread),
		ema: prices.EMA(2.0 / (emaDays + 1)), rsi: rsi(prices),
	}
}

// rsi is the percentage of recent movement that was upward, from the second day. Both averages have
// Wilder's smoothing and start at the first change. A price that has never moved has an RSI of 50.
func rsi(prices series) series {
	days := prices.Shape()[1]
	change := prices.Slice(1, 1, days).Sub(prices.Slice(1, 0, days-1))
	return array.Expr[float32]("movement > 0.0 ? 100.0 * gain / movement : 50.0", array.Vars{
		"gain":     change.MaximumScalar(0).EMA(1.0 / rsiDays),
		"movement": change.Abs().EMA(1.0 / rsiDays),
	})
}
