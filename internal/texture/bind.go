package texture

import (
	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/program"
)

const (
	maxTargets = 8
	// eagerGroups is the size of a dispatch that a drained device gets at once, and not with its batch.
	eagerGroups = 1024
)

// bindings remembers what is bound, to skip calls that would change nothing. It compares
// pointers, because GL reuses the names of deleted objects.
type bindings struct {
	active   int
	sampled  []*Texture
	images   [maxTargets]*Texture
	attached [maxTargets]*Texture
	drawn    int // the count of draw buffers
	program  *program.Program
}

// Use makes p the current program.
func (s *Store) Use(p *program.Program) {
	if s.program != p {
		gl.UseProgram(p.Name)
		s.program = p
	}
}

// Sample binds t to a texture unit for the next launch.
func (s *Store) Sample(unit int, t *Texture) {
	s.need(t, fetch)
	t.touched = s.clock
	if s.sampled[unit] != t {
		s.activate(unit)
		s.edit(t)
	}
}

func (s *Store) activate(unit int) {
	if s.active != unit {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		s.active = unit
	}
}

// edit makes t the texture that calls on GL_TEXTURE_2D act on.
func (s *Store) edit(t *Texture) {
	if s.sampled[s.active] != t {
		gl.BindTexture(gl.TEXTURE_2D, t.Name)
		s.sampled[s.active] = t
	}
}

// Dispatch runs the current compute program with targets bound to the first image units.
func (s *Store) Dispatch(targets []*Texture, x, y, z int) {
	for unit, t := range targets {
		s.need(t, store)
		if s.images[unit] != t {
			gl.BindImageTexture(uint32(unit), t.Name, 0, false, 0, gl.READ_WRITE, t.Internal)
			s.images[unit] = t
		}
	}
	s.sync()
	gl.DispatchCompute(uint32(x), uint32(y), uint32(z))
	if s.drained && x*y*z >= eagerGroups {
		gl.Flush()
	}
	s.drained = false
	for _, t := range targets {
		t.stored, t.touched = s.clock, s.clock
	}
	s.clock++
}

var attachments = [maxTargets]uint32{
	gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1, gl.COLOR_ATTACHMENT2, gl.COLOR_ATTACHMENT3,
	gl.COLOR_ATTACHMENT4, gl.COLOR_ATTACHMENT5, gl.COLOR_ATTACHMENT6, gl.COLOR_ATTACHMENT7,
}

// Attach makes targets, and nothing else, the framebuffer, ready for a draw or a read.
func (s *Store) Attach(targets ...*Texture) {
	for i := range max(len(targets), s.drawn) {
		var t *Texture
		var name uint32
		if i < len(targets) {
			t, name = targets[i], targets[i].Name
			s.need(t, framebuffer)
		}
		if s.attached[i] != t {
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachments[i], gl.TEXTURE_2D, name, 0)
			s.attached[i] = t
		}
	}
	if s.drawn != len(targets) {
		gl.DrawBuffers(int32(len(targets)), &attachments[0])
		s.drawn = len(targets)
	}
	s.sync()
}
