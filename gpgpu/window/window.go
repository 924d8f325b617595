//go:build glfw || windows || darwin

package window

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/driver/glfwthread"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
)

// maxSide is the longest side that every window system takes.
const maxSide = 16384

// Window is a window on the screen, with the device whose images it can show.
type Window struct {
	dev *gpgpu.Device

	mu              sync.Mutex
	visible, hidden *glfw.Window // the device has the hidden one's context; both are nil after Close
	painter         painter
	presenter       driver.Presenter
	mouse           Mouse
	dismissed       bool

	clicked [glfw.MouseButtonLast + 1]bool // since the last frame; GLFW's thread
}

// Open opens a resizable window, and a device with the given options on the card that drives the
// display. Without a display the error is gpgpu.ErrNoDevice. Close the window when done.
func Open(title string, width, height int, opts ...gpgpu.Option) (*Window, error) {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return nil, fault.Argumentf("a window of %d×%d: each side must be from 1 to %d", width, height, maxSide)
	}
	w := &Window{}
	if err := glfwthread.Do(func() error { return w.create(title, image.Pt(width, height)) }); err != nil {
		w.destroy()
		return nil, fault.Errorf(fault.ErrNoDevice, "cannot open a window: %v", err)
	}
	hidden := w.hidden
	dev, err := gpgpu.Open(append(slices.Clip(opts), gpgpu.WithGLContext(gpgpu.GLContext{
		MakeCurrent: func() { glfwthread.MakeCurrent(hidden) },
		Release:     func() { glfwthread.MakeCurrent(nil) },
		ProcAddress: glfwthread.Function,
	}))...)
	if err != nil {
		w.destroy()
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	w.dev, w.painter.dev = dev, dev
	return w, nil
}

func (w *Window) create(title string, size image.Point) (err error) {
	if w.visible, err = glfwthread.NewWindow(title, size, nil); err != nil {
		return err
	}
	if w.hidden, err = glfwthread.NewWindow("Texel", image.Pt(1, 1), w.visible); err != nil {
		return err
	}
	w.visible.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.clicked[b] = w.clicked[b] || action == glfw.Press
	})
	w.visible.SetInputMode(glfw.StickyKeysMode, glfw.True) // keeps a press that ends between two frames
	w.visible.MakeContextCurrent()
	glfw.SwapInterval(1)
	glfw.DetachCurrentContext()
	w.visible.Show()
	return nil
}

func (w *Window) destroy() {
	for _, window := range []*glfw.Window{w.hidden, w.visible} {
		if window != nil {
			glfwthread.Destroy(window)
		}
	}
	w.hidden, w.visible, w.painter = nil, nil, painter{}
}

// Device returns the window's device, which [Window.Close] closes.
func (w *Window) Device() *gpgpu.Device {
	if w == nil {
		return nil
	}
	return w.dev
}

// ShouldClose reports whether it is time to stop: the user had pressed the close button or Escape by the
// last [Window.Show], or Close was called. The window and its device work until Close.
func (w *Window) ShouldClose() bool {
	if w == nil {
		return true
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.dismissed || w.visible == nil
}

// Close closes the window and its device, once any ReadMapped or other callback that uses the device's
// memory has returned; so such a callback must not call it. Closing twice is harmless.
func (w *Window) Close() error {
	dev, err := w.inner()
	if err != nil {
		return err
	}
	dev.Close()
	<-dev.Ended()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.destroy()
	return nil
}

func (w *Window) inner() (*engine.Device, error) {
	if w == nil || w.dev == nil {
		return nil, fault.Argumentf("the window is nil or did not come from window.Open")
	}
	return engine.DeviceOf(w.dev)
}
