// Movingaverage computes the N-day mean of a series of prices, and writes it as a table and a chart.
// It computes in float64 where the device can, and otherwise in float32.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"image/color"
	"math"
	"math/bits"
	"time"

	"github.com/texel/texel/examples/internal/chart"
	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

//go:embed mean.glsl
var kernels embed.FS

func main() {
	days := flag.Int("n", 240, "the `days` in the window")
	in := flag.String("in", "", "the CSV `file` to read, with a header and the oldest day first (default a random walk)")
	column := flag.String("column", "close", "the `name` of the column of prices")
	out := flag.String("o", "movingaverage.csv", "the CSV `file` to write; the chart goes beside it, in NAME-chart.png")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *in, *column, *days, *out) })
}

func run(dev *gpgpu.Device, in, column string, days int, out string) error {
	prices := randomWalk(5000)
	if in != "" {
		var err error
		if prices, err = readColumn(in, column); err != nil {
			return err
		}
	}
	compute, precision := movingAverage[float32], "float32"
	if dev.Info().Features.Doubles {
		compute, precision = movingAverage[float64], "float64"
	}
	start := time.Now()
	means, err := compute(context.Background(), dev, prices, days)
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	fmt.Printf("mean:   %.6f on day %d, %.6f on day %d, in %s\n", means[0], days, means[len(means)-1], len(prices), precision)

	if err := saveTable(out, column, prices, means); err != nil {
		return err
	}
	return chart.Save(demo.Beside(out, "-chart.png"), "day", chart.Panel{
		{Name: column, First: 1, Values: prices, Color: color.RGBA{R: 120, G: 155, B: 195, A: 255}, Width: 0.7},
		{Name: fmt.Sprintf("%d-day mean", days), First: days, Values: means, Color: color.RGBA{R: 215, G: 70, B: 35, A: 255}, Width: 2},
	})
}

// movingAverage returns the mean of each full window, so the first is that of prices[:days].
// T is float64 if the device has doubles, and otherwise float32.
func movingAverage[T float32 | float64](ctx context.Context, dev *gpgpu.Device, prices []float64, days int) ([]float64, error) {
	if days < 1 || days > len(prices) {
		return nil, fmt.Errorf("-n is %d; the window must be from 1 day to the %d in the series", days, len(prices))
	}
	kernel, err := dev.Load(kernels, "mean.glsl")
	if err != nil {
		return nil, err
	}
	defer kernel.Free()
	block, err := image2d.From(dev, convert[T](prices), len(prices), 1, 1)
	if err != nil {
		return nil, err
	}
	defer block.Free()
	mean, err := image2d.Alloc[T](dev, len(prices), 1, 1)
	if err != nil {
		return nil, err
	}
	defer mean.Free()

	if err := kernel.Iterate(ctx, bits.Len(uint(days)), gpgpu.Args{"block": block, "mean": mean, "days": days}); err != nil {
		return nil, err
	}
	cells, err := mean.ToSlice()
	if err != nil {
		return nil, err
	}
	means := convert[float64](cells[days-1:])
	for i, m := range means {
		if math.IsInf(m, 0) || math.IsNaN(m) {
			return nil, fmt.Errorf("the sum of days %d to %d overflows a %T", i+1, i+days, T(0))
		}
	}
	return means, nil
}

func convert[To, From float32 | float64](values []From) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = To(v)
	}
	return converted
}
