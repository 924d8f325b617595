package texture

import "github.com/go-gl/gl/all-core/gl"

// BindImage binds t to an image unit for the next Launch. Format may be any whose texels have the
// size of t's own, which is the rule for the textures that OpenGL allocates.
func (s *Store) BindImage(unit int, t *Texture, format uint32, writes bool) {
	s.need(t, store)
	gl.BindImageTexture(uint32(unit), t.Name, 0, false, 0, gl.READ_WRITE, format)
	if unit < len(s.images) {
		s.images[unit] = nil // Dispatch must bind it again, in its own format
	}
	if t.touched = s.clock; writes {
		t.stored = s.clock
	}
}

// Filter sets how the texture that Sample bound to unit is read by coordinates. It does not
// affect texelFetch.
func (s *Store) Filter(unit int, linear, repeat bool) {
	filter, wrap := int32(gl.NEAREST), int32(gl.CLAMP_TO_EDGE)
	if linear {
		filter = gl.LINEAR
	}
	if repeat {
		wrap = gl.REPEAT
	}
	s.activate(unit)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap)
}

// Launch issues the barriers that the bound textures and buffers need, and then calls launch,
// which draws or dispatches once.
func (s *Store) Launch(launch func()) {
	s.sync()
	launch()
	if s.caps.Compute { // or else nothing can be stored, and there is no barrier to call
		s.clock++
	}
}
