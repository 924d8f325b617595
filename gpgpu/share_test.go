package gpgpu_test

import (
	"testing"
	"unsafe"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

// Sharing itself needs a display, and is tested with package window.
func TestSharingNeedsAnApplicationsContext(t *testing.T) {
	dev, nothing := testgl.Devices(t)[0], func() {}
	m, ignore := testgl.Image[float32](t, dev, 2, 2, 1, nil), func(uint32) error { return nil }
	testgl.Refused(t, gpgpu.ReadTexture(dev, m, ignore), gpgpu.ErrBadArgument, "WithGLContext")
	testgl.Refused(t, gpgpu.ReadTexture(nil, m, ignore), gpgpu.ErrBadArgument, "device is nil")
	testgl.Refused(t, gpgpu.ReadTexture(testgl.Open(t), m, ignore), gpgpu.ErrBadArgument, "another device")
	testgl.Refused(t, gpgpu.WriteTexture[int8](dev, nil, ignore), gpgpu.ErrBadArgument, "image is nil")
	testgl.Refused(t, gpgpu.WriteTexture(dev, m, nil), gpgpu.ErrBadArgument, "function", "nil")

	_, err := gpgpu.Open(gpgpu.WithGLContext(gpgpu.GLContext{}))
	testgl.Refused(t, err, gpgpu.ErrNoDevice, "MakeCurrent", "nil")
	_, err = gpgpu.Open(gpgpu.WithGLContext(gpgpu.GLContext{MakeCurrent: nothing, Release: nothing, ProcAddress: func(string) unsafe.Pointer { return nil }}))
	testgl.Refused(t, err, gpgpu.ErrNoDevice, "glGetString")
}
