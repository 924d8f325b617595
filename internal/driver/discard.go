package driver

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/all-core/gl"
)

// DiscardWatch finds out whether any fragment of a draw discards itself. It serves any number of draws, one at a time, and dies with its context.
type DiscardWatch struct {
	query    uint32
	expected int // of the query, if none does

	// OpenGL ES tells only whether any fragment has passed. So each marks a stencil, and a second draw looks for an unmarked one.
	stencil uint32
	size    image.Point
	blank   *Program
}

// NewDiscardWatch returns a watch for the draws of s. The error is a Log.
func (s *Store) NewDiscardWatch() (*DiscardWatch, error) {
	var w DiscardWatch
	var name uint32
	if s.caps.ES {
		head := fmt.Sprintf("#version %d\n", s.caps.Dialect().Version)
		blank, err := s.LinkDrawing(head+Corners, head+"void main() {}\n", nil)
		if err != nil {
			return nil, err
		}
		gl.GenRenderbuffers(1, &name)
		w.blank, w.stencil = blank, name
	}
	gl.GenQueries(1, &name)
	w.query = name
	return &w, nil
}

func (w *DiscardWatch) drawCounting(s *Store, box image.Rectangle) {
	w.expected = box.Dx() * box.Dy()
	gl.BeginQuery(gl.SAMPLES_PASSED, w.query)
	s.keepFence()
	strip()
	gl.EndQuery(gl.SAMPLES_PASSED)
}

func (w *DiscardWatch) drawByStencil(s *Store, size image.Point) {
	w.expected = -1
	if gl.BindRenderbuffer(gl.RENDERBUFFER, w.stencil); w.size != size {
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.STENCIL_INDEX8, int32(size.X), int32(size.Y))
		var width int32
		gl.GetRenderbufferParameteriv(gl.RENDERBUFFER, gl.RENDERBUFFER_WIDTH, &width)
		if w.size = image.Pt(int(width), size.Y); w.size != size {
			return // the driver has raised an error
		}
	}
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.STENCIL_ATTACHMENT, gl.RENDERBUFFER, w.stencil)
	gl.Clear(gl.STENCIL_BUFFER_BIT)
	s.keepFence()
	gl.Enable(gl.STENCIL_TEST)
	gl.StencilFunc(gl.ALWAYS, 1, 1)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.REPLACE)
	strip()

	own := s.program
	s.Use(w.blank)
	gl.ColorMask(false, false, false, false)
	gl.StencilFunc(gl.EQUAL, 0, 1)
	gl.BeginQuery(gl.ANY_SAMPLES_PASSED, w.query)
	s.keepFence()
	strip()
	gl.EndQuery(gl.ANY_SAMPLES_PASSED)
	gl.ColorMask(true, true, true, true)
	gl.Disable(gl.STENCIL_TEST)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.STENCIL_ATTACHMENT, gl.RENDERBUFFER, 0)
	s.Use(own)
	w.expected = 0
}

// Any waits for the last draw that had w, and reports whether a fragment has discarded itself. A draw that fails may seem so too.
func (w *DiscardWatch) Any() bool {
	var passed uint32
	if w.expected >= 0 {
		gl.GetQueryObjectuiv(w.query, gl.QUERY_RESULT, &passed)
	}
	return int(passed) != w.expected
}
