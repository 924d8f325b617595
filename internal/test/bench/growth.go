package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

// growing is work on a vector x, with the last element of its result.
var growing = []struct {
	work string
	do   func(x array.Array[float32]) array.Array[float32]
	last func(x []float32) float64
}{
	{
		"`2x + 1`",
		func(x array.Array[float32]) array.Array[float32] { return x.MulScalar(2).AddScalar(1) },
		func(x []float32) float64 { return 2*float64(x[len(x)-1]) + 1 },
	},
	{"Prefix sum", array.Array[float32].CumSum, func(x []float32) float64 { return runningSums(x)[len(x)] }},
	{
		"Rolling mean, window 240",
		func(x array.Array[float32]) array.Array[float32] { return x.RollingMean(240) },
		func(x []float32) float64 { return runningSums(x[len(x)-240:])[240] / 240 },
	},
	{"Sort", array.Array[float32].Sort, func(x []float32) float64 { return float64(slices.Max(x)) }},
}

// reportGrowth prints how time and device memory grow from n elements to ten times as many.
func reportGrowth(n int) error {
	fmt.Printf("\n| From %d elements to %d | Time | Grows by | Memory | Grows by |\n|---|---|---|---|---|\n", n, 10*n)
	for _, g := range growing {
		var seconds, peak [2]float64
		for i, length := range []int{n, 10 * n} {
			dev, err := gpgpu.Open() // which starts a new peak
			if err != nil {
				return err
			}
			_, err = run(dev, row{measure: func(b *bench) timing {
				x := random[float32](1, length, 0, 1)
				a := from(b, x)
				var got []float32
				seconds[i], got = timeArray(b, 3, func() array.Array[float32] { return g.do(a) })
				check(got[len(got)-1:], 2e-6, func(int) float64 { return g.last(x) })
				peak[i] = float64(value(dev.Stats(context.Background())).Peak)
				must(dev.Close())
				return timing{}
			}})
			if err != nil {
				return fmt.Errorf("%s: %w", g.work, err)
			}
		}
		fmt.Printf("| %s | %s | %.1f | %g MiB | %.1f |\n", g.work, duration(seconds[1]), seconds[1]/seconds[0], math.Round(peak[1]/(1<<20)), peak[1]/peak[0])
	}
	return nil
}
