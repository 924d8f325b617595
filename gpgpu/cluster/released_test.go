//go:build mpi

package cluster

import (
	"image"
	"os"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
	"github.com/texel/texel/internal/test/testmpi"
)

// Two ranks wrote the checkpoint after 300 steps of this kernel from zeros, and three go on from it.
func TestReleasedCheckpointRestarts(t *testing.T) {
	const source = "inout ivec2 u; void main() { u += ivec2(cellIndex, -iteration * cell.y); }"
	if world == nil {
		dir := t.TempDir()
		Must(t, os.CopyFS(dir, os.DirFS("../../testdata/released")))
		testmpi.Succeeds(t, 3, dir, "tests", "-test.run=^"+t.Name()+"$")
		return
	}
	size := image.Pt(5, 7)
	after := func(steps int32) (cells []int32) {
		for i := range int32(size.X * size.Y) {
			cells = append(cells, steps*i, -i/int32(size.X)*steps*(steps-1)/2)
		}
		return cells
	}
	g, step, err := Restart[int32](world, "checkpoint.npy")
	if Must(t, err); step != 300 || g.Size() != size || g.Channels() != 2 {
		t.Fatalf("the checkpoint has %v cells of %d channels at step %d", g.Size(), g.Channels(), step)
	}
	holds(t, g, after(300))
	Must(t, world.Iterate(t.Context(), Kernel(t, world.Device(), source), 4, gpgpu.Args{"u": g}, FirstStep(step)))
	holds(t, g, after(304))
}
