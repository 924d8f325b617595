//go:build glfw && linux

package window_test

import (
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/driver/glfwthread"
	"github.com/texel/texel/internal/test/testgl"
)

// asApplication runs test on each path, with a context of its own current and a device that shares
// with it. The device is checked, which must not reach the kernels that convert images.
func asApplication(t *testing.T, test func(t *testing.T, dev *gpgpu.Device)) {
	testgl.EachPath(t, func(t *testing.T, like *gpgpu.Device) {
		var own, hidden *glfw.Window
		testgl.Must(t, glfwthread.Do(func() (err error) {
			if own, err = glfwthread.NewWindow("own", image.Pt(8, 8), nil); err == nil {
				hidden, err = glfwthread.NewWindow("hidden", image.Pt(1, 1), own)
			}
			return err
		}))
		t.Cleanup(func() {
			glfwthread.Destroy(hidden)
			glfwthread.Destroy(own)
		})
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		own.MakeContextCurrent()
		defer glfw.DetachCurrentContext()
		test(t, testgl.Open(t, gpgpu.WithPath(like.Path()), gpgpu.WithCheck(gpgpu.CheckFinite), gpgpu.WithGLContext(gpgpu.GLContext{
			MakeCurrent: hidden.MakeContextCurrent, Release: glfw.DetachCurrentContext, ProcAddress: glfw.GetProcAddress,
		})))
	})
}

func texels[T image2d.Element](texture, format, word uint32, n int) []T {
	values := make([]T, n)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	gl.GetTexImage(gl.TEXTURE_2D, 0, format, word, gl.Ptr(values))
	return values
}

// fill draws over a texture.
func fill(texture uint32, value float32) {
	var framebuffer uint32
	gl.GenFramebuffers(1, &framebuffer)
	defer gl.DeleteFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	gl.ClearColor(value, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

var storages = [][]image2d.Option{nil, {image2d.Plain()}}

func TestReadTexture(t *testing.T) {
	asApplication(t, func(t *testing.T, dev *gpgpu.Device) {
		count := testgl.Kernel(t, dev, "out float u; uniform float first; void main() { u = first + float(cellIndex); }")
		for _, storage := range storages {
			u := testgl.Image[float32](t, dev, 3, 2, 1, nil, storage...)
			testgl.Must(t, count.Run(gpgpu.Args{"u": u, "first": 1}))
			testgl.Must(t, gpgpu.ReadTexture(dev, u, func(texture uint32) error {
				testgl.Must(t, count.Iterate(t.Context(), 1, gpgpu.Args{"u": u, "first": 11}))
				testgl.Same(t, texels[float32](texture, gl.RED, gl.FLOAT, 6), []float32{1, 2, 3, 4, 5, 6})
				return nil
			}))
			testgl.Same(t, testgl.Cells(t, u), []float32{11, 12, 13, 14, 15, 16})

			rgb := testgl.Bits[uint8](1, 67*43*3)
			testgl.Must(t, gpgpu.ReadTexture(dev, testgl.Image(t, dev, 67, 43, 3, rgb, storage...), func(texture uint32) error {
				testgl.Same(t, texels[uint8](texture, gl.RGB_INTEGER, gl.UNSIGNED_BYTE, len(rgb)), rgb)
				return nil
			}))
		}
	})
}

// lendsEveryBit reads cells from a texture, and uploads them in reverse.
func lendsEveryBit[T image2d.Element](t *testing.T, dev *gpgpu.Device, channels int, format, word uint32, cells []T) {
	t.Helper()
	reversed := slices.Clone(cells)
	slices.Reverse(reversed)
	for _, storage := range storages {
		m := testgl.Image(t, dev, 13, 7, channels, cells, storage...)
		testgl.Must(t, gpgpu.WriteTexture(dev, m, func(texture uint32) error {
			testgl.Same(t, texels[T](texture, format, word, len(cells)), cells)
			gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
			gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 13, 7, format, word, gl.Ptr(reversed))
			return nil
		}))
		testgl.Same(t, testgl.Cells(t, m), reversed)
	}
}

func TestTexturesOfEveryKindOfCell(t *testing.T) {
	asApplication(t, func(t *testing.T, dev *gpgpu.Device) {
		const n = 13 * 7
		floats := testgl.Uniform[float32](1, 2*n, -9, 9)
		floats[5], floats[8] = float32(math.NaN()), float32(math.Inf(-1))
		lendsEveryBit(t, dev, 2, gl.RG, gl.FLOAT, floats)
		lendsEveryBit(t, dev, 1, gl.RED, gl.HALF_FLOAT, testgl.Whole[float16.Float16](2, n, 2000))
		lendsEveryBit(t, dev, 1, gl.RED_INTEGER, gl.BYTE, testgl.Bits[int8](3, n))
		lendsEveryBit(t, dev, 2, gl.RG_INTEGER, gl.UNSIGNED_SHORT, testgl.Bits[uint16](4, 2*n))
		lendsEveryBit(t, dev, 4, gl.RGBA_INTEGER, gl.INT, testgl.Bits[int32](5, 4*n))
		if dev.Info().Features.Doubles { // not as a subtest, whose goroutine would have no context
			lendsEveryBit(t, dev, 1, gl.RG_INTEGER, gl.UNSIGNED_INT, testgl.Uniform[float64](6, n, -9, 9))
		} else {
			err := gpgpu.ReadTexture(dev, testgl.Image[float64](t, dev, 13, 7, 1, nil), func(uint32) error { return nil })
			testgl.Refused(t, err, gpgpu.ErrUnsupported, "double")
		}
	})
}

func TestWriteTexture(t *testing.T) {
	asApplication(t, func(t *testing.T, dev *gpgpu.Device) {
		double := testgl.Kernel(t, dev, "inout float u; void main() { u *= 2.0; }")
		for _, storage := range storages {
			before := []float32{1, 2, 3, 4, 5, 6}
			u, copied := testgl.Image(t, dev, 3, 2, 1, before, storage...), testgl.Image[float32](t, dev, 3, 2, 1, nil, storage...)
			testgl.Must(t, copied.CopyFrom(u))
			failure := errors.New("the application failed")
			testgl.Refused(t, gpgpu.WriteTexture(dev, u, func(texture uint32) error { fill(texture, 9); return failure }), failure)
			testgl.Must(t, gpgpu.WriteTexture(dev, u, func(texture uint32) error {
				testgl.Same(t, texels[float32](texture, gl.RED, gl.FLOAT, 6), before)
				fill(texture, 0.25)
				return nil
			}))
			testgl.Must(t, double.Run(gpgpu.Args{"u": u}))
			testgl.Same(t, testgl.Cells(t, u), slices.Repeat([]float32{0.5}, 6))
			testgl.Same(t, testgl.Cells(t, copied), before)
		}
	})
}

func TestApplicationKeepsItsStateAndGetsTheMemoryBack(t *testing.T) {
	asApplication(t, func(t *testing.T, dev *gpgpu.Device) {
		var own, borrowed uint32
		gl.GenTextures(1, &own)
		gl.ActiveTexture(gl.TEXTURE3)
		gl.BindTexture(gl.TEXTURE_2D, own)
		gl.Viewport(1, 2, 3, 4)
		gl.Enable(gl.SCISSOR_TEST)
		state := func() (values []int32) {
			for _, name := range []uint32{gl.ACTIVE_TEXTURE, gl.TEXTURE_BINDING_2D, gl.VIEWPORT, gl.SCISSOR_TEST,
				gl.CURRENT_PROGRAM, gl.FRAMEBUFFER_BINDING, gl.VERTEX_ARRAY_BINDING, gl.UNPACK_ALIGNMENT} {
				var v [4]int32
				gl.GetIntegerv(name, &v[0])
				values = append(values, v[:]...)
			}
			return append(values, int32(gl.GetError()))
		}
		before := state()
		u := testgl.Image[float32](t, dev, 9, 9, 1, nil)
		testgl.Must(t, gpgpu.WriteTexture(dev, u, func(texture uint32) error {
			borrowed = texture
			testgl.Same(t, state(), before)
			return nil
		}))
		testgl.Must(t, dev.Close())
		testgl.Same(t, state(), before)
		if gl.IsTexture(borrowed) || !gl.IsTexture(own) {
			t.Errorf("after Close, Texel's texture exists: %v; the application's: %v", gl.IsTexture(borrowed), gl.IsTexture(own))
		}
	})
}

func TestBorrowingIsRefused(t *testing.T) {
	asApplication(t, func(t *testing.T, dev *gpgpu.Device) {
		never := func(uint32) error { return errors.New("the texture was lent") }
		long := testgl.Image[uint8](t, dev, dev.Info().Limits.TextureSize+1, 1, 1, nil)
		testgl.Refused(t, gpgpu.ReadTexture(dev, long, never), gpgpu.ErrBadArgument, "too large")
		u := testgl.Image[float32](t, dev, 2, 2, 1, nil)
		glfw.DetachCurrentContext()
		testgl.Refused(t, gpgpu.ReadTexture(dev, u, never), gpgpu.ErrBadArgument, "no current context")
		testgl.Must(t, dev.Close())
		testgl.Refused(t, gpgpu.ReadTexture(dev, u, never), gpgpu.ErrClosed)
	})
}
