package gpgputest_test

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

var kernels = os.DirFS("testdata")

func constant(v float64) func(x, y, channel int) float64 {
	return func(_, _, _ int) float64 { return v }
}

func TestRunsOnEveryPathWhateverTheEnvironmentSays(t *testing.T) {
	t.Setenv("TEXEL_PATH", "fragment")
	var paths []gpgpu.Path
	var last *gpgpu.Device
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		paths, last = append(paths, dev.Path()), dev
		cells := testgl.Uniform[float32](1, 7*5, -9, 9)
		u := gpgputest.Image(t, dev, 7, 5, 1, cells)
		gpgputest.Run(t, dev, kernels, "scale.glsl", gpgpu.Args{"u": u, "factor": 3})
		gpgputest.Check(t, u, 1e-6, func(x, y, _ int) float64 { return 3 * float64(cells[7*y+x]) })
	})
	if want := testgl.Devices(t)[0].Info().Paths; !slices.Equal(paths, want) {
		t.Errorf("ran on %v, want %v", paths, want)
	}
	testgl.Refused(t, last.Wait(t.Context()), gpgpu.ErrClosed)
}

func TestTolerance(t *testing.T) {
	dev, inf, nan := testgl.Devices(t)[0], math.Inf(1), math.NaN()
	for _, c := range []struct {
		got, want, tolerance float64
		agree                bool
	}{
		{1, 1, 0, true}, {1, 1 + 1e-15, 0, false},
		{0.09, 0, 0.1, true}, {0.11, 0, 0.1, false}, {-109, -100, 0.1, true}, {-111, -100, 0.1, false},
		{nan, nan, 0, true}, {nan, 1, 9, false}, {1, nan, 9, false},
		{inf, inf, 0, true}, {-inf, inf, 9, false}, {1, inf, 9, false}, {inf, 1, 9, false},
	} {
		err := gpgputest.Compare(gpgputest.Image(t, dev, 1, 1, 1, []float64{c.got}), c.tolerance, constant(c.want))
		if (err == nil) != c.agree {
			t.Errorf("%+v: got error %v", c, err)
		}
	}
	half := gpgputest.Image(t, dev, 1, 1, 1, []float16.Float16{float16.Fromfloat32(1.5)})
	gpgputest.Check(t, half, 0, constant(1.5))
}

// recorder keeps a test's failure to itself.
type recorder struct {
	testing.TB
	message string
}

func (r *recorder) Error(args ...any) { r.message = fmt.Sprint(args...) }
func (r *recorder) Fatal(args ...any) { r.Error(args...); runtime.Goexit() }

func TestFailuresSayWhatWentWrong(t *testing.T) {
	dev := testgl.Devices(t)[0]
	pairs := gpgputest.Image(t, dev, 2, 2, 2, []uint32{0, 0, 0, 0, 0, 4e9, 7, 7})
	for want, test := range map[string]func(t testing.TB){
		"channel 1 of cell (0, 1) is 4000000000, want 0 within 0.5; 2 of 4 cells differ": func(t testing.TB) {
			gpgputest.Check(t, pairs, 0.5, constant(0))
		},
		"cell (1, 0, 2) is 9, want 5 within 0; 1 of 6 cells differ": func(t testing.TB) {
			gpgputest.CheckVolume(t, gpgputest.Volume(t, dev, 2, 1, 3, 1, []int8{0, 1, 2, 3, 4, 9}), 0, func(x, y, z, _ int) float64 { return float64(x + y + 2*z) })
		},
		"tolerance is -1":  func(t testing.TB) { gpgputest.Check(t, pairs, -1, constant(0)) },
		"values is nil":    func(t testing.TB) { gpgputest.Check(t, pairs, 0, nil) },
		"image is nil":     func(t testing.TB) { gpgputest.Check[int8](t, nil, 0, constant(0)) },
		"has 1 elements":   func(t testing.TB) { gpgputest.Image(t, dev, 2, 2, 1, []int8{1}) },
		"missing.glsl":     func(t testing.TB) { gpgputest.Run(t, dev, kernels, "missing.glsl", nil) },
		"unknown argument": func(t testing.TB) { gpgputest.Run(t, dev, kernels, "scale.glsl", gpgpu.Args{"v": 1}) },
	} {
		r, done := &recorder{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			test(r)
		}()
		if <-done; !strings.Contains(r.message, want) {
			t.Errorf("the failure is %q, want one with %q", r.message, want)
		}
	}
}
