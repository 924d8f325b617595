package driver

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"
)

// Corners is a vertex shader for Draw, without its #version line.
const Corners = "void main() { gl_Position = vec4((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1, 0, 1); }\n"

// Draw runs the current program for the texels in box of targets. Its vertex shader must make the
// viewport's corners from gl_VertexID, as a strip of two triangles. Watch may be nil.
func (s *Store) Draw(targets []Plane, box image.Rectangle, watch *DiscardWatch) {
	s.aim(targets, box)
	s.drawStrip(targets[0].Size, box, watch)
}

// DrawStoring is Dispatch for a fragment shader, which runs once for each texel of canvas.
func (s *Store) DrawStoring(targets []Plane, canvas *Texture) {
	s.bindTargets(targets)
	s.Draw([]Plane{{Texture: canvas}}, canvas.Bounds(), nil)
	s.noteStores(targets)
}

// DrawBound is Draw for a program that may also store to what BindImage, BindStorage and BindCounters
// have bound. Its viewport is the whole of the targets, and only the texels in box change.
func (s *Store) DrawBound(targets []Plane, box image.Rectangle, watch *DiscardWatch) {
	s.aim(targets, targets[0].Bounds())
	gl.Scissor(extent(box))
	gl.Enable(gl.SCISSOR_TEST)
	s.drawStrip(targets[0].Size, box, watch)
	gl.Disable(gl.SCISSOR_TEST)
	if s.caps.Compute { // or else nothing can be stored, and there is no barrier to call
		s.clock++
	}
}

// aim readies the framebuffer and the viewport, and issues the barriers that are owed.
func (s *Store) aim(targets []Plane, viewport image.Rectangle) {
	if !s.vertices {
		bindVertices()
		s.vertices = true
	}
	s.attach(targets...)
	gl.Viewport(extent(viewport))
}

// bindVertices binds a vertex array, without which a core profile does not draw. No shader reads its attribute 0, but OpenGL 3.0 and
// compatibility profiles need not draw without one.
func bindVertices() {
	var array, buffer uint32
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	gl.GenBuffers(1, &buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, 16, unsafe.Pointer(new([4]float32)), gl.STATIC_DRAW)
	gl.VertexAttribPointer(0, 1, gl.FLOAT, false, 0, nil)
	gl.EnableVertexAttribArray(0)
}

func strip() { gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4) }

func (s *Store) drawStrip(size image.Point, box image.Rectangle, watch *DiscardWatch) {
	switch {
	case watch == nil:
		strip()
	case s.caps.ES:
		watch.drawByStencil(s, size)
	default:
		watch.drawCounting(s, box)
	}
	s.noteDraw()
}
