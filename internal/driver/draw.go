package driver

import (
	"image"

	"github.com/go-gl/gl/all-core/gl"
)

// Draw runs the current program for the texels in box of targets. Its vertex shader must make the
// viewport's corners from gl_VertexID, as a strip of two triangles. Counter may be nil.
func (s *Store) Draw(targets []Plane, box image.Rectangle, counter *FragmentCounter) {
	s.aim(targets, box)
	drawStrip(counter)
}

// DrawStoring is Dispatch for a fragment shader, which runs once for each texel of canvas.
func (s *Store) DrawStoring(targets []Plane, canvas *Texture) {
	s.bindTargets(targets)
	s.Draw([]Plane{{Texture: canvas}}, canvas.Bounds(), nil)
	s.noteStores(targets)
}

// DrawBound is Draw for a program that may also store to what BindImage, BindStorage and BindCounters
// have bound. Its viewport is the whole of the targets, and only the texels in box change.
func (s *Store) DrawBound(targets []Plane, box image.Rectangle, counter *FragmentCounter) {
	s.aim(targets, targets[0].Bounds())
	gl.Scissor(extent(box))
	gl.Enable(gl.SCISSOR_TEST)
	drawStrip(counter)
	gl.Disable(gl.SCISSOR_TEST)
	if s.caps.Compute { // or else nothing can be stored, and there is no barrier to call
		s.clock++
	}
}

// aim readies the framebuffer and the viewport, and issues the barriers that are owed.
func (s *Store) aim(targets []Plane, viewport image.Rectangle) {
	if !s.vertices {
		var empty uint32
		gl.GenVertexArrays(1, &empty)
		gl.BindVertexArray(empty)
		s.vertices = true
	}
	s.attach(targets...)
	for _, t := range targets {
		if s.caps.Software {
			t.drawn, s.drawing = s.waits+1, true
		}
	}
	gl.Viewport(extent(viewport))
}

func drawStrip(counter *FragmentCounter) {
	if counter != nil {
		gl.BeginQuery(gl.SAMPLES_PASSED, counter.query)
		defer gl.EndQuery(gl.SAMPLES_PASSED)
	}
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

// FragmentCounter counts the fragments of a draw that do not discard themselves. It dies with its context.
type FragmentCounter struct{ query uint32 }

// NewFragmentCounter returns a counter for any number of draws, one at a time.
func NewFragmentCounter() *FragmentCounter {
	c := &FragmentCounter{}
	gl.GenQueries(1, &c.query)
	return c
}

// Count waits for the last draw that had c, and returns its count. That is 0 if the draw failed.
func (c *FragmentCounter) Count() int {
	var passed uint32
	gl.GetQueryObjectuiv(c.query, gl.QUERY_RESULT, &passed)
	return int(passed)
}
