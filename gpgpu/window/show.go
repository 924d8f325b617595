//go:build glfw || windows || darwin

package window

import (
	"fmt"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver/glfwthread"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
)

// Image is an *image2d.GpuImage2D of any element type.
type Image interface{ engine.HasImage }

// Show draws m, which must belong to the window's device, and then takes in what the user has done.
// It waits until m is computed, and for the screen's next refresh where the driver allows that.
// If m holds an error, Show returns it.
//
// The image keeps its proportions and fills as much of the window as it can, each pixel showing the
// nearest cell. One channel goes through a [ColorMap]. More are red, green and blue, and a fourth is
// ignored. NaN is black.
func (w *Window) Show(m Image, opts ...Option) error {
	dev, err := w.inner()
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := dev.Queue.Err(); err != nil {
		return err
	}
	source, err := engine.ImageOf(m)
	if err != nil {
		return err
	}
	if source.Device != dev {
		return fault.Argumentf("the %v belongs to another device; allocate it on the window's Device", source)
	}
	style, err := styleFor(source, opts)
	if err != nil {
		return err
	}
	return glfwthread.Do(func() error {
		area := fit(source.Size, image.Pt(w.visible.GetFramebufferSize()))
		if err := w.draw(source, style, area); err != nil {
			return err
		}
		glfw.PollEvents()
		w.dismissed = w.dismissed || w.visible.ShouldClose() || w.visible.GetKey(glfw.KeyEscape) == glfw.Press
		w.mouse = w.readMouse(area, source.Size)
		return nil
	})
}

// fit returns the largest area of a frame that has an image's proportions, centred. It is never empty.
func fit(cells, frame image.Point) image.Rectangle {
	scale := min(float64(frame.X)/float64(cells.X), float64(frame.Y)/float64(cells.Y))
	size := image.Pt(max(1, int(scale*float64(cells.X)+0.5)), max(1, int(scale*float64(cells.Y)+0.5)))
	return image.Rectangle{Max: size}.Add(frame.Sub(size).Div(2))
}

// draw paints on the device and copies the picture to an area of the window. GLFW's thread.
func (w *Window) draw(source *engine.Image, s style, area image.Rectangle) error {
	size := image.Pt(min(source.Size.X, area.Dx()), min(source.Size.Y, area.Dy()))
	picture, err := w.painter.paint(source, s, size)
	if err != nil {
		return err
	}
	w.visible.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	_, height := w.visible.GetFramebufferSize()
	err = gpgpu.ReadTexture(w.dev, picture, func(texture uint32) error {
		if err := w.presenter.Present(&source.Device.Caps, texture, size, area, height); err != nil {
			return fmt.Errorf("drawing the window: %w", err)
		}
		return nil
	})
	if err == nil {
		w.visible.SwapBuffers()
	}
	return err
}
