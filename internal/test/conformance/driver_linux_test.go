package conformance

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

// offersES reports whether the driver has OpenGL ES, and otherwise checks the error. conda-forge's Mesa is built without it, and gl30.env leaves only ES 2.0.
func offersES(t *testing.T) bool {
	t.Helper()
	dev, err := gpgpu.Open(gpgpu.WithAPI(gpgpu.OpenGLES))
	if err != nil {
		Refused(t, err, gpgpu.ErrNoDevice, "no OpenGL ES 3.0 driver", "TEXEL_API")
		return false
	}
	Must(t, dev.Close())
	return true
}

func TestChoosingAnAPI(t *testing.T) {
	t.Setenv("TEXEL_API", "GLES")
	if !offersES(t) {
		return
	}
	dev := Open(t)
	if info := dev.Info(); !info.ES || !strings.Contains(info.String(), "OpenGL ES 3.") || info.Features.Doubles != info.Features.EmulatedDoubles {
		t.Errorf("TEXEL_API=gles gave %#v", info)
	}
	got := Image[float32](t, dev, 3, 1, 1, nil)
	Must(t, Kernel(t, dev, "uniform float far = -1.0 / 0.0, near[2] = float[](sqrt(4), 3); out float b; void main() { b = cell.x < 2 ? near[cell.x] : far; }").Run(gpgpu.Args{"b": got}))
	Same(t, Cells(t, got), []float32{2, 3, float32(math.Inf(-1))})
	if os.Getenv("TEXEL_TEST_WEAKEST") == "" && Open(t, gpgpu.WithAPI(gpgpu.OpenGL)).Info().ES {
		t.Error("the option does not win over the environment")
	}
	_, err := gpgpu.Open(gpgpu.WithAPI(7))
	Refused(t, err, gpgpu.ErrBadArgument, "OpenGLES", "7")
	t.Setenv("TEXEL_API", "metal")
	_, err = gpgpu.Open()
	Refused(t, err, gpgpu.ErrBadArgument, "TEXEL_API", "metal")
}

// underMesa runs the test again in a process of its own, on Mesa with some settings, and reports whether this is that process.
func underMesa(t *testing.T, settings ...string) bool {
	t.Helper()
	if os.Getenv("TEXEL_TEST_INNER") != "" {
		return true
	}
	if !strings.Contains(Devices(t)[0].Info().Version, "Mesa") {
		t.Skip("it needs Mesa's settings")
	}
	env := slices.DeleteFunc(os.Environ(), func(s string) bool {
		return strings.HasPrefix(s, "TEXEL_") || strings.HasPrefix(s, "MESA_") && strings.Contains(s, "_OVERRIDE=")
	})
	Again(t, append(append(env, "TEXEL_TEST_INNER=1"), settings...))
	return false
}

// A board's driver: it is no llvmpipe by its name, and has compute shaders only in OpenGL ES.
func TestOpenPrefersESOnABoard(t *testing.T) {
	if underMesa(t, "force_gl_renderer=V3D 7.1", "MESA_GL_VERSION_OVERRIDE=3.1", "MESA_GLSL_VERSION_OVERRIDE=140", "MESA_GLES_VERSION_OVERRIDE=3.1") {
		if dev, es := Open(t), offersES(t); dev.Info().ES != es || (dev.Path() == gpgpu.Compute) != es {
			t.Errorf("opened %v on the %v path", dev.Info(), dev.Path())
		}
	}
}

func TestLoopsAreWatchedWhateverTheRenderersName(t *testing.T) {
	if !underMesa(t, "force_gl_renderer=virgl (host)") {
		return
	}
	dev := Open(t)
	v, got := Image(t, dev, 1, 1, 1, []uint32{5}), make([]uint32, 1)
	Must(t, Kernel(t, dev, churn).Run(gpgpu.Args{"v": v, "turns": 70000}))
	if err := v.CopyToCPU(got); dev.Info().Limits.LoopTurns > 0 {
		Refused(t, err, gpgpu.ErrLoopLimit)
	} else {
		Same(t, got, []uint32{churned(5, 70000)})
	}
}

func TestSoftwareIsKnownInAnyLetterCase(t *testing.T) {
	if underMesa(t, "force_gl_renderer=virgl (LLVMPIPE)") && Open(t).Info().Hardware {
		t.Error("it counts as hardware")
	}
}

func TestDoublesOnAppleSiliconAreReportedAndCanBeEmulated(t *testing.T) {
	if underMesa(t, "force_gl_renderer=Apple M2") {
		own, emulated := Open(t).Info().Features, Open(t, gpgpu.WithEmulatedDoubles()).Info().Features
		if !own.DoublesOnCPU || own.EmulatedDoubles || emulated.DoublesOnCPU || !emulated.EmulatedDoubles {
			t.Errorf("the features are %+v, and with the option %+v", own, emulated)
		}
	}
}

func TestAnImageLargerThanTheDriverAllowsIsRefusedAtOnce(t *testing.T) {
	if underMesa(t) {
		dev := Open(t)
		l := dev.Info().Limits
		_, err := image2d.Alloc[float32](dev, l.TextureSize, int(l.ImageBytes)/16/l.TextureSize+1, 4)
		Refused(t, err, gpgpu.ErrOutOfMemory, "allows one texture", "stream")
	}
}

// llvmpipe would free a draw's fence under a thread that is still signalling it, and so corrupt the heap.
func TestDrawsSurviveStalledThreadsOfTheDriver(t *testing.T) {
	if !Stalled(t) {
		return
	}
	const runs = 100
	dev := Devices(t)[0]
	plain, looped := Kernel(t, dev, increment), Kernel(t, dev, "inout int v; void main() { for (int end = v + 1; v != end;) v += 1 + v / 1000000; }")
	v, zeroed := Image[int32](t, dev, 1, 1, 1, nil), Image[int32](t, dev, 1, 1, 1, nil)
	for run := range runs {
		Must(t, errors.Join(looped.Iterate(t.Context(), 4, gpgpu.Args{"v": v}), zeroed.Fill(0), plain.Run(gpgpu.Args{"v": v})))
		if run%2 == 0 { // with many draws queued, the driver would wait for one, which is safe
			Must(t, dev.Wait(t.Context()))
		}
		time.Sleep(100 * time.Microsecond)
	}
	Same(t, Cells(t, v), []int32{5 * runs})
}
