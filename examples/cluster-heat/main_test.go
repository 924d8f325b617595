//go:build mpi

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/test/testgl"
	"github.com/texel/texel/internal/test/testmpi"
)

func TestMain(m *testing.M) {
	if testmpi.Role() != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func plainGo(width, height, steps int) []float64 {
	u := make([]float64, width*height)
	for y := height / 4; y < height-height/4; y++ {
		for x := width / 4; x < width-width/4; x++ {
			u[y*width+x] = 1
		}
	}
	at := func(x, y int) float64 { return u[min(max(y, 0), height-1)*width+min(max(x, 0), width-1)] }
	for range steps {
		next := make([]float64, len(u))
		for i := range next {
			x, y := i%width, i/width
			next[i] = u[i] + rate*(at(x-1, y)+at(x+1, y)+at(x, y-1)+at(x, y+1)-4*u[i])
		}
		u = next
	}
	return u
}

func TestARestartOnOtherRanksMatchesPlainGo(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		dir := t.TempDir()
		flags := func(more string) []string {
			return strings.Fields("-checkpoint saved.npy -every 7 -restart -o plate.npy -path " + dev.Path().String() + " " + more)
		}
		testmpi.Succeeds(t, 3, dir, "main", flags("-size 37x23 -steps 20")...)
		if output := testmpi.Succeeds(t, 2, dir, "main", flags("-steps 50")...); !strings.Contains(output, "20 to 50") {
			t.Errorf("the job did not go on from step 20:\n%s", output)
		}
		plate, err := arrayio.Load[float32](filepath.Join(dir, "plate.npy"))
		testgl.Must(t, err)
		testgl.Close(t, plate.Cells, plainGo(37, 23, 50), 1e-6)
	})
}

func TestRefusesMoreRanksThanRows(t *testing.T) {
	testmpi.Fails(t, "9×2 cells on 3 ranks", 3, t.TempDir(), "main", "-size", "9x2")
}
