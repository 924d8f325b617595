package driver

import (
	"fmt"
	"slices"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/fault"
)

// Released textures wait for reuse, up to these limits or the memory in use, whichever is more.
const (
	idleCount = 256
	idleBytes = 256 << 20
)

// Usage is how much of the device textures take.
type Usage struct {
	Textures          int // in use or idle
	InUse, Idle, Peak int64
}

type pool struct {
	idle   []*Texture // the oldest first
	usage  Usage
	budget int64
}

// Usage returns the current usage.
func (s *Store) Usage() Usage { return s.usage }

// Reuse returns an idle texture with one holder, or nil. Its texels are arbitrary.
func (s *Store) Reuse(spec Spec) *Texture {
	for i, t := range slices.Backward(s.idle) {
		if t.Spec == spec {
			s.idle = slices.Delete(s.idle, i, i+1)
			s.usage.Idle -= t.Bytes()
			return s.use(t)
		}
	}
	return nil
}

// Create returns a new texture with one holder. Its texels are arbitrary.
func (s *Store) Create(spec Spec) (*Texture, error) {
	if s.budget > 0 {
		if s.usage.InUse+spec.Bytes() > s.budget {
			return nil, fault.Errorf(fault.ErrOutOfMemory, "out of device memory: %d bytes more do not fit the budget of %d, with %d in use",
				spec.Bytes(), s.budget, s.usage.InUse)
		}
		s.Trim(s.budget - s.usage.InUse - spec.Bytes())
	}
	t := &Texture{Spec: spec}
	gl.GenTextures(1, &t.name)
	s.usage.Textures++
	s.edit(t)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST) // integer textures allow nothing else
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	w, h := int32(spec.Size.X), int32(spec.Size.Y)
	if s.caps.FixedStorage {
		gl.TexStorage2D(gl.TEXTURE_2D, 1, spec.internal, w, h)
	} else {
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(spec.internal), w, h, 0, spec.format, spec.word, nil)
	}
	if err := s.check(); err != nil {
		s.delete(t)
		return nil, fmt.Errorf("%w: the driver refused a texture of %d bytes, with %d in use", err, spec.Bytes(), s.usage.InUse)
	}
	return s.use(t), nil
}

func (s *Store) use(t *Texture) *Texture {
	s.usage.InUse += t.Bytes()
	s.usage.Peak = max(s.usage.Peak, s.usage.InUse)
	return t.Hold()
}

// Release takes a holder from t, which may be nil. The last one returns it to the pool.
func (s *Store) Release(t *Texture) {
	if t == nil {
		return
	}
	if t.holders--; t.holders > 0 {
		return
	}
	s.usage.InUse -= t.Bytes()
	s.usage.Idle += t.Bytes()
	s.idle = append(s.idle, t)
	s.Trim(max(idleBytes, s.usage.InUse, s.caps.MemoryBytes/8))
}

// Trim deletes the oldest idle textures until the rest take at most limit bytes.
func (s *Store) Trim(limit int64) {
	for s.usage.Idle > limit || len(s.idle) > idleCount {
		s.usage.Idle -= s.idle[0].Bytes()
		s.delete(s.idle[0])
		s.idle = slices.Delete(s.idle, 0, 1)
	}
}

func (s *Store) delete(t *Texture) {
	gl.DeleteTextures(1, &t.name)
	s.usage.Textures--
}
