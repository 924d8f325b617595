package driver

import (
	"image"

	"github.com/go-gl/gl/all-core/gl"
)

// Rebind makes the next use of t bind it afresh. Only that is sure to show what another context
// has written to it.
func (s *Store) Rebind(t *Texture) {
	other := &Texture{Spec: t.Spec}
	for _, slots := range [][]*Texture{s.sampled, s.images[:]} {
		for i, bound := range slots {
			if bound == t {
				slots[i] = other
			}
		}
	}
	for i, bound := range s.attached {
		if bound.Texture == t {
			s.attached[i].Texture = other
		}
	}
}

// Name returns the name by which a context that shares t knows it. Any thread may call it.
func (t *Texture) Name() uint32 { return t.name }

// Reachable reports whether the calling thread has a current context that shares t.
func (t *Texture) Reachable() bool { return gl.IsTexture(t.name) }

// Presenter draws one window. The zero value is ready for use, and dies with the window's contexts.
type Presenter struct {
	// These keep llvmpipe's fences alive for four frames; see rasteriser. A query cannot, since a blit ends its own batch.
	keepers [8]Fence
	next    int
}

func (p *Presenter) keepFence(c *Caps) {
	if c.Software && c.Fences {
		p.keepers[p.next].Delete()
		p.keepers[p.next], _ = NewFence() // OpenGL ignores the deletion of one that was not made
		p.next = (p.next + 1) % len(p.keepers)
	}
}

// Present fills an area of the current context's window from the named texture, which has the given
// size, and makes the rest black. The area's y runs downward in a window of the given height.
func (p *Presenter) Present(c *Caps, texture uint32, size image.Point, area image.Rectangle, height int) error {
	var framebuffer uint32
	gl.GenFramebuffers(1, &framebuffer)
	defer gl.DeleteFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	p.keepFence(c)
	gl.BlitFramebuffer(0, 0, int32(size.X), int32(size.Y), // OpenGL's y runs upward
		int32(area.Min.X), int32(height-area.Min.Y), int32(area.Max.X), int32(height-area.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
	p.keepFence(c)
	if code := gl.GetError(); code != gl.NO_ERROR {
		return raised(code)
	}
	return nil
}
