package gpgpu

import (
	"unsafe"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/driver/glcontext"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
)

// GLContext is an OpenGL context that an application has made for Texel alone, sharing objects with
// its own. It must be new, of version 3.0 or later, and current on no thread. Texel calls the
// functions on the device's thread.
type GLContext struct {
	MakeCurrent func()                           // makes it current on the calling thread
	Release     func()                           // leaves the calling thread with no context
	ProcAddress func(name string) unsafe.Pointer // finds an OpenGL function
}

// WithGLContext makes Open use c, whatever TEXEL_DEVICE says, so that the application can borrow
// textures with [ReadTexture] and [WriteTexture]. The application still owns c, and may destroy it
// once the device is closed.
func WithGLContext(c GLContext) Option {
	foreign := glcontext.Foreign(c.MakeCurrent, c.Release, c.ProcAddress)
	return func(o *deviceOptions) { o.Device, o.Context = "", &foreign }
}

// ReadTexture waits until m is computed, and calls read with the name of a GL_TEXTURE_2D that holds
// its cells. It returns m's error, or else read's. The device must come from [WithGLContext], and the
// application's own context must be current on the calling thread; none of its state changes.
//
// Cell (x, y) is texel (x, y), so the top row is at t = 0. The format follows T and the channels, as
// R32F, RG16F or RGBA8UI: integers are not normalised, and three channels have a fourth that means
// nothing. A float64 is two 32-bit words. An image that is not [image2d.Plain] is first converted on
// the device: it must be within that option's limits, and float64 then needs a device with doubles.
//
// Later changes to m do not affect the texture. Read need not wait for the commands it issues. It
// must bind the texture anew, leave its texels and parameters as they are, and not keep the name.
func ReadTexture[T image2d.Element](dev *Device, m *image2d.GpuImage2D[T], read func(texture uint32) error) error {
	return dev.lend(m, false, read)
}

// WriteTexture is [ReadTexture] for a function that also changes texels, by drawing or uploading.
// They become m's cells, unless write returns an error, which leaves m as it was. It costs a copy on
// the device. After a shader's image stores, write must issue a memory barrier.
func WriteTexture[T image2d.Element](dev *Device, m *image2d.GpuImage2D[T], write func(texture uint32) error) error {
	return dev.lend(m, true, write)
}

func (d *Device) lend(holder engine.HasImage, write bool, use func(texture uint32) error) error {
	inner, err := engine.DeviceOf(d)
	if err != nil {
		return err
	}
	m, err := engine.ImageOf(holder)
	switch {
	case err != nil:
		return err
	case use == nil:
		return fault.Argumentf("the function that borrows the texture is nil")
	case m.Device != inner:
		return fault.Argumentf("the %v belongs to another device", m)
	case !inner.Shared:
		return fault.Argumentf("the device shares no textures; open it with WithGLContext")
	}
	if err := m.Usable(); err != nil {
		return err
	}
	plain, err := inner.NewImage(m.Element, m.Sides, int(m.Channels), true)
	if err != nil {
		return err
	}
	defer plain.Free()
	if err := kernel.Repack(plain, m); err != nil {
		return err
	}
	if err := plain.Lend(write, use); err != nil || !write {
		return err
	}
	return kernel.Repack(m, plain)
}
