//go:build mpi

package cluster

import (
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
	"github.com/texel/texel/internal/test/testmpi"
)

// world is set in the ranks that TestOnRanks starts.
var world *World

func TestMain(m *testing.M) {
	pieceBytes, halosABand = 200, 2 // so that small bands have several pieces, and deep halos
	switch role := testmpi.Role(); role {
	case "":
		os.Exit(m.Run())
	case "tests":
		Main(func(w *World) error {
			if world = w; m.Run() != 0 {
				return errors.New("a test failed")
			}
			return nil
		}, devicePath()...)
	default:
		Main(programs[role], gpgpu.WithMemoryBudget(1<<20))
	}
}

// devicePath gives jobs of an odd size the fragment path and the others the device's newest. A
// device's path decides how halos are copied, whatever a kernel's is.
func devicePath() []gpgpu.Option {
	devices, err := gpgpu.Devices()
	if ranks, _ := strconv.Atoi(os.Getenv("OMPI_COMM_WORLD_SIZE")); err != nil || ranks%2 == 1 {
		return []gpgpu.Option{gpgpu.WithPath(gpgpu.Fragment)}
	}
	return []gpgpu.Option{gpgpu.WithPath(slices.Max(devices[0].Paths))}
}

// TestOnRanks starts jobs, and in their ranks it runs the tests that they make together.
func TestOnRanks(t *testing.T) {
	if world == nil {
		counts := []int{1, 2, 3, 4}
		if testing.Short() {
			counts = []int{3}
		}
		for _, ranks := range counts {
			t.Run(fmt.Sprint(ranks), func(t *testing.T) {
				testmpi.Succeeds(t, ranks, t.TempDir(), "tests", "-test.run=^TestOnRanks$")
			})
		}
		return
	}
	for _, c := range []struct {
		name string
		test func(*testing.T)
	}{
		{"borders", onEachPath(borderRulesMatchPlainGo)},
		{"bits", onEachPath(bitsAreThoseOfOneDevice)},
		{"turns", onEachPath(kernelsTakeTurnsOnGrids)},
		{"volumes", onEachPath(volumesHaveTheBitsOfOneDevice)},
		{"steps", onEachPath(recordedStepsHaveTheBitsOfOneDevice)},
		{"deep halos", deepHalosHaveTheBitsOfOneDevice},
		{"failure", onEachPath(aFailedStepReachesAllRanks)},
		{"cancel", allRanksStopAtOneStep},
		{"misuse", misuseIsRefused},
		{"reductions", reductionsMatchPlainGo},
		{"files", filesKeepEveryBit},
		{"raw", rawFilesHaveTheirByteOrder},
		{"checkpoint", aCheckpointAppearsInWait},
		{"bad files", badFilesAreRefused},
	} {
		if !t.Run(c.name, c.test) {
			return // the ranks may no longer be in step
		}
	}
}

// compiler compiles a kernel for the world's device, on one of its paths.
type compiler func(source string) *gpgpu.Kernel

func onEachPath(test func(*testing.T, compiler)) func(*testing.T) {
	return func(t *testing.T) {
		for _, path := range world.Device().Info().Paths {
			t.Log("on the path", path)
			test(t, func(source string) *gpgpu.Kernel { return Kernel(t, world.Device(), source, gpgpu.KernelPath(path)) })
		}
	}
}

// part returns this rank's band out of all of g's cells.
func part[T image2d.Element](g *Grid[T], cells []T) []T {
	row := g.Size().X * g.Channels()
	return cells[g.Band().Min.Y*row : g.Band().Max.Y*row]
}

func gridOf[T image2d.Element](t *testing.T, size image.Point, channels int, cells []T) *Grid[T] {
	t.Helper()
	g, err := Alloc[T](world, size.X, size.Y, channels)
	Must(t, err)
	t.Cleanup(g.Free)
	if cells != nil {
		Must(t, g.CopyFromCPU(part(g, cells)))
	}
	return g
}

// holds checks this rank's band against all of the cells that g should have.
func holds[T image2d.Element](t *testing.T, g *Grid[T], cells []T) {
	t.Helper()
	got := make([]T, len(part(g, cells)))
	Must(t, g.CopyToCPU(got))
	Same(t, got, part(g, cells))
}

func TestRanksTakeCardsInTurn(t *testing.T) {
	devices := []gpgpu.Info{{Index: 0, Hardware: true}, {Index: 1, Hardware: true}, {Index: 2}}
	for rank, want := range []int{0, 1, 0, 1} {
		if got, alone := deviceFor(devices, rank), deviceFor(devices[2:], rank); got != want || alone != 2 {
			t.Errorf("rank %d takes device %d, or %d with no cards; want %d or 2", rank, got, alone, want)
		}
	}
}
