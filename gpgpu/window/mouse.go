//go:build glfw || windows || darwin

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

// Mouse is the state of the pointer.
type Mouse struct {
	// Position is in cells of the image shown, as lerpAt takes it: the middle of cell (x, y) is at
	// (x, y). It may lie outside the image.
	Position mgl32.Vec2
	// A button is true while it is down, and for one frame if it was clicked between two.
	Left, Middle, Right bool
}

// Mouse returns the pointer's state at the last [Window.Show]. It is zero before the first.
func (w *Window) Mouse() Mouse {
	if w == nil {
		return Mouse{}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.mouse
}

// readMouse reads the pointer over an image that covers an area of the framebuffer. GLFW's thread.
func (w *Window) readMouse(area image.Rectangle, cells image.Point) Mouse {
	// The pointer's unit is several pixels on a dense screen.
	density := float64(max(1, image.Pt(w.visible.GetFramebufferSize()).X)) / float64(max(1, image.Pt(w.visible.GetSize()).X))
	toCell := func(pointer float64, start, pixels, cells int) float32 {
		return float32(((pointer+0.5)*density-float64(start))*float64(cells)/float64(pixels) - 0.5)
	}
	defer clear(w.clicked[:])
	down := func(b glfw.MouseButton) bool { return w.clicked[b] || w.visible.GetMouseButton(b) == glfw.Press }
	x, y := w.visible.GetCursorPos()
	return Mouse{
		Position: mgl32.Vec2{toCell(x, area.Min.X, area.Dx(), cells.X), toCell(y, area.Min.Y, area.Dy(), cells.Y)},
		Left:     down(glfw.MouseButtonLeft), Middle: down(glfw.MouseButtonMiddle), Right: down(glfw.MouseButtonRight),
	}
}
