//go:build mpi

package cluster

import (
	"image"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

// Half the steps come before a checkpoint, and half after the restart from it.
func volumesHaveTheBitsOfOneDevice(t *testing.T, compile compiler) {
	for _, c := range []struct {
		declared string
		channels int
	}{{"layout(volume, wrap_z, zero_x) inout int", 1}, {"layout(volume, outside_z = 5, mirror) inout ivec3", 3}} {
		k := compile(c.declared + " u; void main() { u += 3 * near(u, -1, 1, -2) + 5 * near(u, 1, -1, 1) + cellIndex * cell.z + size(u).z + iteration; }")
		size := image3d.Pt(5, 3, 11)
		slice := size.X * size.Y * c.channels
		cells := Bits[int32](1, slice*size.Z)
		whole := Volume(t, world.Device(), size, c.channels, cells)
		Must(t, k.Iterate(t.Context(), 6, gpgpu.Args{"u": whole}))

		g, err := AllocVolume[int32](world, size.X, size.Y, size.Z, c.channels)
		Must(t, err)
		Must(t, g.CopyFromCPU(cells[g.Box().Min.Z*slice:g.Box().Max.Z*slice]))
		Must(t, world.Iterate(t.Context(), k, 3, gpgpu.Args{"u": g}))
		saving, err := g.Checkpoint("volume.npy", 3)
		Must(t, err)
		Must(t, saving.Wait())
		g, step, err := RestartVolume[int32](world, "volume.npy")
		Must(t, err)
		Must(t, world.Iterate(t.Context(), k, 3, gpgpu.Args{"u": g}, FirstStep(step)))
		Must(t, g.Save("volume.npy"))
		saved, err := arrayio.LoadVolume[int32](world.Device(), "volume.npy")
		if Must(t, err); saved.Size() != size || g.Depth() != size.Z {
			t.Fatalf("the file has %v cells and the grid %d slices, want %v", saved.Size(), g.Depth(), size)
		}
		Same(t, Voxels(t, saved), Voxels(t, whole))

		g, err = LoadVolume[int32](world, "volume.npy")
		Must(t, err)
		greatest, err := g.Max()
		Must(t, err)
		Same(t, []float64{greatest}, []float64{float64(slices.Max(Voxels(t, whole)))})
		Refused(t, world.Iterate(t.Context(), k, 1, gpgpu.Args{"u": gridOf[int32](t, image.Pt(5, 33), c.channels, nil)}), gpgpu.ErrBadArgument, "volume")
	}
}
