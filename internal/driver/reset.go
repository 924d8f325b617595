package driver

/*
static unsigned resetStatus(void *f) { return ((unsigned (*)(void))f)(); }
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"
)

// findResetStatus finds the function that reports a reset, which extensions bring before OpenGL 4.5 and OpenGL ES 3.2. It
// reports none to a context that has not asked for that.
func (c *Caps) findResetStatus(has map[string]bool) {
	var suffix string
	switch {
	case c.GL >= 450, c.ES && c.GL >= 320:
	case !c.ES && has["GL_ARB_robustness"]:
		suffix = "ARB"
	case c.ES && has["GL_EXT_robustness"]:
		suffix = "EXT"
	case has["GL_KHR_robustness"]:
		suffix = map[bool]string{true: "KHR"}[c.ES]
	default:
		return
	}
	c.resetStatus = functions.resetStatus[suffix]
	c.ReportsReset = c.resetStatus != nil && integer(gl.RESET_NOTIFICATION_STRATEGY) == gl.LOSE_CONTEXT_ON_RESET
}

// WasReset reports whether the driver says that it has reset the context.
func (c *Caps) WasReset() bool {
	return c.resetStatus != nil && C.resetStatus(c.resetStatus) != gl.NO_ERROR
}

// Pulse finds a reset where the driver reports none: after one, a readback does nothing. It dies with its context.
type Pulse struct {
	store                     *Store
	framebuffer, renderbuffer uint32
	beats                     uint32
}

// NewPulse returns a pulse for the context of s.
func NewPulse(s *Store) *Pulse { return &Pulse{store: s} }

// Beats waits for the device, and reports whether it still does what it is told.
func (p *Pulse) Beats() bool {
	own := uint32(integer(gl.FRAMEBUFFER_BINDING))
	defer gl.BindFramebuffer(gl.FRAMEBUFFER, own)
	if p.framebuffer == 0 {
		var names [2]uint32
		gl.GenFramebuffers(1, &names[0])
		gl.GenRenderbuffers(1, &names[1])
		p.framebuffer, p.renderbuffer = names[0], names[1]
		gl.BindRenderbuffer(gl.RENDERBUFFER, p.renderbuffer)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA32UI, 1, 1)
		gl.BindFramebuffer(gl.FRAMEBUFFER, p.framebuffer)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, p.renderbuffer)
	}
	p.beats++
	sent, got := [4]uint32{p.beats}, [4]uint32{}
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.framebuffer)
	gl.ClearBufferuiv(gl.COLOR, 0, &sent[0])
	p.store.keepFence()
	gl.ReadPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, unsafe.Pointer(&got))
	return got == sent
}
