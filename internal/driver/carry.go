package driver

import (
	_ "embed"
	"fmt"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// NVIDIA runs a context's copies and kernels one after another, and even from several contexts one
// copy at a time. But it runs dispatches side by side while no barrier parts them. So a stream moves
// its texels with a shader, in groups few enough to leave the kernel most of the card.
const (
	carryGroups  = 16
	carryBinding = 7 // in carry.glsl, of the image and of the buffer
)

//go:embed carry.glsl
var carrySource string

type carrierKey struct {
	texelBytes int
	upload     bool
}

type carrier struct {
	*Program
	box, staged *Uniform
}

// carried gives, by a texel's size, a format that any texture of that size may be bound as.
var carried = map[int]struct {
	internal uint32
	defines  string
}{
	4:  {gl.R32UI, "#define FORMAT r32ui\n#define TEXEL uint\n#define ZEROS , 0, 0, 0\n"},
	8:  {gl.RG32UI, "#define FORMAT rg32ui\n#define TEXEL uvec2\n#define ZEROS , 0, 0\n"},
	16: {gl.RGBA32UI, "#define FORMAT rgba32ui\n#define TEXEL uvec4\n#define ZEROS\n"},
}

// Carry is Upload or Download as dispatches, which the next dispatch need not wait for. It needs
// Caps.Compute, mapped memory and texels of four components. A download needs Publish before its fence.
func (s *Store) Carry(t *Texture, boxes []layout.Box, m *Staging, upload bool) error {
	c, err := s.carrier(carrierKey{t.texelBytes, upload})
	if err != nil {
		return err
	}
	s.Use(c.Program)
	s.need(t, store)
	s.awaitDraws()
	s.sync()
	gl.BindImageTexture(carryBinding, t.name, 0, false, 0, gl.READ_WRITE, carried[t.texelBytes].internal)
	s.images[carryBinding] = nil
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, carryBinding, m.buffer)
	moved := &s.Moved.Down
	if upload {
		moved = &s.Moved.Up
	}
	for _, b := range boxes {
		*moved += int64(b.Dx() * b.Dy() * t.texelBytes)
		c.box.SetInts(extent(b.Rectangle))
		c.staged.SetInts(int32(b.Offset/t.texelBytes), int32(max(b.Pitch, b.Dx())))
		gl.DispatchCompute(carryGroups, 1, 1)
	}
	if t.touched = s.clock; upload {
		t.stored = s.clock
	}
	s.clock++
	return nil
}

// Publish makes what Carry has downloaded visible to the CPU after the next fence.
func (s *Store) Publish() { gl.MemoryBarrier(gl.CLIENT_MAPPED_BUFFER_BARRIER_BIT) }

func (s *Store) carrier(key carrierKey) (carrier, error) {
	if c, ok := s.carriers[key]; ok {
		return c, nil
	}
	direction := map[bool]int{true: 1}[key.upload]
	source := fmt.Sprintf("#version 430\n#define UPLOAD %d\n%s%s", direction, carried[key.texelBytes].defines, carrySource)
	p, err := s.LinkCompute(source)
	if err != nil {
		return carrier{}, fmt.Errorf("compiling the shader that moves texels: %w", err)
	}
	s.carriers[key] = carrier{p, p.Uniform("box", shader.Int.Vector(4), 1), p.Uniform("staged", shader.Int.Vector(2), 1)}
	return s.carriers[key], nil
}
