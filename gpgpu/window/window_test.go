//go:build glfw && linux

package window_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/gpgpu/window"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/test/testdisplay"
	"github.com/texel/texel/internal/test/testgl"
)

func TestMain(m *testing.M) { testdisplay.Main(m) }

func open(t *testing.T, width, height int, opts ...gpgpu.Option) *window.Window {
	t.Helper()
	w, err := window.Open("test", width, height, opts...)
	testgl.Must(t, err)
	t.Cleanup(func() { testgl.Must(t, w.Close()) })
	return w
}

// showUntil shows m until problem returns "", since the X server works at its own pace.
func showUntil(t *testing.T, w *window.Window, m window.Image, problem func() string, opts ...window.Option) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		testgl.Must(t, w.Show(m, opts...))
		if p := problem(); p == "" {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(p)
		}
	}
}

// screenIs compares each pixel at the screen's top left with want.
func screenIs(t *testing.T, width, height int, want func(x, y int) [3]uint8) func() string {
	return func() string {
		shot := testdisplay.Screenshot(t, width, height)
		for i := range width * height {
			x, y := i%width, i/width
			if got, rgb := shot.RGBAAt(x, y), want(x, y); got != (color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}) {
				return fmt.Sprintf("pixel (%d, %d) is %v, want %v", x, y, got, rgb)
			}
		}
		return ""
	}
}

func TestScreenShowsTheCells(t *testing.T) {
	viridis, err := colormap.Named("viridis")
	testgl.Must(t, err)
	testgl.EachPath(t, func(t *testing.T, like *gpgpu.Device) {
		w := open(t, 90, 50, gpgpu.WithPath(like.Path()), gpgpu.WithCheck(gpgpu.CheckFinite))
		dev := w.Device()

		// 7×5 cells of 10 pixels leave a black bar on each side.
		cells := testgl.Whole[float32](1, 7*5, 256)
		field := testgl.Image(t, dev, 7, 5, 1, cells)
		testgl.Must(t, testgl.Kernel(t, dev, "inout float u; void main() { u -= 100.0; }").Run(gpgpu.Args{"u": field}))
		testgl.Must(t, field.CopyRectFromCPU(image.Rect(0, 0, 3, 1), []float32{-1e9, float32(math.Inf(1)), float32(math.NaN())}))
		cells[0], cells[1] = 0, 255
		showUntil(t, w, field, screenIs(t, 90, 50, func(x, y int) [3]uint8 {
			if x < 10 || x >= 80 || x/10 == 3 && y < 10 {
				return [3]uint8{}
			}
			return viridis[int(cells[y/10*7+x/10-1])]
		}), window.ColorMap("viridis"), window.Range(-100, 155))

		// An image three times the window's size shows the middle of each 3×3 cells.
		rgba := testgl.Bits[uint8](2, 270*150*4)
		showUntil(t, w, testgl.Image(t, dev, 270, 150, 4, rgba), screenIs(t, 90, 50, func(x, y int) [3]uint8 {
			return [3]uint8(rgba[4*((3*y+1)*270+3*x+1):])
		}))

		pair := testgl.Image(t, dev, 9, 5, 2, slices.Repeat([]int16{math.MaxInt16, math.MaxInt16 / 5}, 9*5))
		testdisplay.Act(t, "search --name ^test$ windowsize 180 100")
		showUntil(t, w, pair, screenIs(t, 180, 100, func(_, _ int) [3]uint8 { return [3]uint8{255, 51, 0} }))
	})
}

func TestMouseAndEscape(t *testing.T) {
	w := open(t, 100, 100)
	m := testgl.Image[float32](t, w.Device(), 20, 10, 1, nil) // 5 pixels a cell, from y = 25
	mouseIs := func(want window.Mouse) {
		t.Helper()
		showUntil(t, w, m, func() string {
			if got := w.Mouse(); got != want {
				return fmt.Sprintf("the mouse is %+v, want %+v", got, want)
			}
			return ""
		})
	}
	testgl.Must(t, w.Show(m))
	testdisplay.Act(t, "mousemove 17 62 mousedown 1")
	mouseIs(window.Mouse{Position: mgl32.Vec2{3, 7}, Left: true})
	testdisplay.Act(t, "mouseup 1 mousemove 2 2 click 3")
	mouseIs(window.Mouse{Position: mgl32.Vec2{0, -5}, Right: true})
	mouseIs(window.Mouse{Position: mgl32.Vec2{0, -5}})

	if w.ShouldClose() {
		t.Fatal("the window is closed before Escape")
	}
	testdisplay.Act(t, "search --name ^test$ windowfocus --sync")
	testdisplay.Act(t, "key Escape")
	showUntil(t, w, m, func() string { return map[bool]string{false: "Escape does not close the window"}[w.ShouldClose()] })
}

func TestMisuse(t *testing.T) {
	_, err := window.Open("test", 0, 5)
	testgl.Refused(t, err, gpgpu.ErrBadArgument, "0×5")
	_, err = window.Open("test", 5, 5, gpgpu.WithPath(9))
	testgl.Refused(t, err, gpgpu.ErrBadArgument, "Path(9)")

	w := open(t, 20, 20)
	grey, rgb := testgl.Image[float32](t, w.Device(), 2, 2, 1, nil), testgl.Image[uint8](t, w.Device(), 2, 2, 3, nil)
	testgl.Refused(t, w.Show(nil), gpgpu.ErrBadArgument, "nil")
	testgl.Refused(t, w.Show(grey, nil), gpgpu.ErrBadArgument, "option")
	testgl.Refused(t, w.Show(grey, window.ColorMap("virdis")), gpgpu.ErrBadArgument, "viridis")
	testgl.Refused(t, w.Show(grey, window.Range(1, 1)), gpgpu.ErrBadArgument, "range")
	testgl.Refused(t, w.Show(rgb, window.ColorMap("gray")), gpgpu.ErrBadArgument, "one channel")
	testgl.Refused(t, w.Show(testgl.Image[float32](t, testgl.Devices(t)[0], 2, 2, 1, nil)), gpgpu.ErrBadArgument, "another device")
	rgb.Free()
	testgl.Refused(t, w.Show(rgb), gpgpu.ErrBadArgument, "freed")
	testgl.Must(t, w.Show(grey))

	testgl.Must(t, w.Close())
	testgl.Refused(t, w.Show(grey), gpgpu.ErrClosed)
	testgl.Refused(t, new(window.Window).Show(grey), gpgpu.ErrBadArgument, "window.Open")
	if !w.ShouldClose() {
		t.Error("the window is not closed after Close")
	}

	t.Setenv("DISPLAY", "")
	_, err = window.Open("test", 5, 5)
	testgl.Refused(t, err, gpgpu.ErrNoDevice, "DISPLAY")
}

// EGL finds its drivers once in a process, so the test runs itself again with none.
func TestHiddenWindowStandsInForEGL(t *testing.T) {
	const drivers = "__EGL_VENDOR_LIBRARY_FILENAMES"
	if os.Getenv(drivers) != os.DevNull {
		testgl.Again(t, append(os.Environ(), drivers+"="+os.DevNull))
		return
	}
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		if platform := dev.Info().Platform; platform != "GLFW" {
			t.Errorf("the platform is %q, want GLFW", platform)
		}
		u := testgl.Image[int32](t, dev, 7, 5, 1, nil)
		testgl.Must(t, testgl.Kernel(t, dev, "out int u; void main() { u = cellIndex; }").Run(gpgpu.Args{"u": u}))
		gpgputest.Check(t, u, 0, func(x, y, _ int) float64 { return float64(7*y + x) })
	})
	t.Setenv("DISPLAY", "")
	_, err := gpgpu.Open()
	testgl.Refused(t, err, gpgpu.ErrNoDevice, "EGL", "hidden GLFW window", "DISPLAY")
}

func TestPlay(t *testing.T) {
	w := open(t, 90, 50)
	toy := testgl.Kernel(t, w.Device(), `void mainImage(out vec4 color, vec2 p) {
		color = vec4(p.y < 10., iMouse.z > 0. && p.x < iMouse.x && p.y < iMouse.y, iFrame > 2 && iTime > 0. && iResolution.x == 90. && iDate.x > 2000., 1);
	}`)
	testgl.Refused(t, w.Play(t.Context(), testgl.Kernel(t, w.Device(), "out float a; void main() {}"), nil), gpgpu.ErrBadArgument, "mainImage")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error)
	go func() { done <- w.Play(ctx, toy, nil) }()
	testdisplay.Act(t, "mousemove 30 29 mousedown 1")
	defer testdisplay.Act(t, "mouseup 1")
	lit := map[bool]uint8{true: 255}
	problem := screenIs(t, 90, 50, func(x, y int) [3]uint8 { return [3]uint8{lit[y >= 40], lit[x < 30 && y >= 30], 255} })
	for deadline := time.Now().Add(10 * time.Second); problem() != "" && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	if p := problem(); p != "" {
		t.Error(p)
	}
	cancel()
	testgl.Refused(t, <-done, context.Canceled)
}
