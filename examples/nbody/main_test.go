package main

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

// numbers lists each body's position, velocity and mass.
func numbers(bodies []body) (all []float64) {
	for _, b := range bodies {
		for _, v := range slices.Concat(b.Position[:], b.Velocity[:], []float32{b.Mass}) {
			all = append(all, float64(v))
		}
	}
	return all
}

func plainGo(bodies []body, steps int) []float64 {
	all := numbers(bodies)
	for range steps {
		for p := range slices.Chunk(all, 7) {
			for q := range slices.Chunk(all, 7) {
				d := [3]float64{q[0] - p[0], q[1] - p[1], q[2] - p[2]}
				strength := q[6] / math.Pow(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]+softening*softening, 1.5)
				for axis := range d {
					p[3+axis] += dt * strength * d[axis]
				}
			}
		}
		for p := range slices.Chunk(all, 7) {
			for axis := range 3 {
				p[axis] += dt * p[3+axis]
			}
		}
	}
	return all
}

func TestBothKernelsMatchPlainGo(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, count := range []int{1, 3, 128, 301} {
			bodies := galaxies(count)
			want := plainGo(bodies, 5)
			got, err := runPortable(dev, bodies, 5)
			testgl.Must(t, err)
			testgl.Close(t, numbers(got), want, 1e-4)
			if got, err = runNative(dev, bodies, 5); !slices.Contains(dev.Info().Paths, gpgpu.Compute) {
				testgl.Refused(t, err, gpgpu.ErrUnsupported, "OpenGL 4.3")
				continue
			}
			testgl.Must(t, err)
			testgl.Close(t, numbers(got), want, 1e-4)
		}
	})
}

func TestDrawsStarsOnADarkSky(t *testing.T) {
	out := filepath.Join(t.TempDir(), "nbody.png")
	testgl.Must(t, run(testgl.Devices(t)[0], 2, 1, out))
	picture, err := arrayio.Load[float32](out, arrayio.Channels(1))
	testgl.Must(t, err)
	if star, corner := picture.Cells[294*640+463], picture.Cells[0]; star < 0.3 || corner > 0.05 {
		t.Errorf("a star has brightness %v and the corner %v", star, corner)
	}
	testgl.Refused(t, run(testgl.Devices(t)[0], 0, 1, out), nil, "-n is 0")
}
