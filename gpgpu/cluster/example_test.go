//go:build mpi

package cluster_test

import (
	"context"
	"fmt"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/cluster"
)

// This prints the same under mpirun, on up to 100 ranks.
func Example() {
	cluster.Main(func(w *cluster.World) error {
		grid, err := cluster.Alloc[int32](w, 10, 100, 1)
		if err != nil {
			return err
		}
		// Each step moves the rows down by one, and heats the top row.
		flow, err := w.Device().Compile("flow.glsl", `inout int u;
			void main() { u = cell.y == 0 ? 1 : near(u, 0, -1); }`)
		if err != nil {
			return err
		}
		if err := w.Iterate(context.Background(), flow, 60, gpgpu.Args{"u": grid}); err != nil {
			return err
		}
		hot, err := grid.Sum()
		if err == nil && w.Rank() == 0 {
			fmt.Println(hot, "cells are hot")
		}
		return err
	})
	// Output: 600 cells are hot
}
