//go:build mpi

// Halo times a cluster's exchange of halos beside a step of a 5-point stencil on float32. The grid
// wraps, so every rank has two neighbours, and a job of one rank exchanges with itself.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"slices"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/cluster"
	"github.com/texel/texel/image2d"
)

//go:embed stencil.glsl
var source string

var (
	width = flag.Int("width", 16384, "the cells in a row")
	rows  = flag.Int("rows", 1024, "the rows on each rank")
	steps = flag.Int("steps", 50, "the steps in each of five timings")
)

func main() {
	flag.Parse()
	cluster.Main(run)
}

func run(w *cluster.World) error {
	ctx, dev := context.Background(), w.Device()
	stencil, err := dev.Compile("stencil.glsl", source)
	if err != nil {
		return err
	}
	alone, err := image2d.Alloc[float32](dev, *width, *rows, 1)
	if err != nil {
		return err
	}
	thin, err := cluster.Alloc[float32](w, *width, 2*w.Ranks(), 1)
	if err != nil {
		return err
	}
	grid, err := cluster.Alloc[float32](w, *width, *rows*w.Ranks(), 1)
	if err != nil {
		return err
	}
	if w.Rank() == 0 {
		fmt.Printf("%v, %v path, %d ranks of %d×%d cells\n", dev.Info(), dev.Path(), w.Ranks(), *width, *rows)
	}
	for _, c := range []struct {
		name  string
		count int
		work  func() error
	}{
		{"step with no exchange", *steps, func() error { return stencil.Iterate(ctx, *steps, gpgpu.Args{"u": alone}) }},
		{"exchange, on bands of 2 rows", *steps, func() error { return w.Iterate(ctx, stencil, *steps, gpgpu.Args{"u": thin}) }},
		{"step with its exchange", *steps, func() error { return w.Iterate(ctx, stencil, *steps, gpgpu.Args{"u": grid}) }},
		{"Sum", 1, func() error { _, err := grid.Sum(); return err }},
	} {
		took, err := median(c.work, thin)
		if err != nil {
			return err
		}
		if w.Rank() == 0 {
			fmt.Printf("%-30s %9.3f ms\n", c.name, 1000*took.Seconds()/float64(c.count))
		}
	}
	return nil
}

// median times work five times, after a first that compiles. The ranks start together, by a call on meeting.
func median(work func() error, meeting *cluster.Grid[float32]) (time.Duration, error) {
	var times []time.Duration
	for range 6 {
		if _, err := meeting.Max(); err != nil {
			return 0, err
		}
		began := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		times = append(times, time.Since(began))
	}
	return slices.Sorted(slices.Values(times[1:]))[2], nil
}
