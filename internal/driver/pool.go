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
	zeros  *Buffer    // see Zeros; it counts as idle
	usage  Usage
	budget int64
}

// Usage returns the current usage.
func (s *Store) Usage() Usage {
	u := s.usage
	if s.zeros != nil {
		u.Idle += int64(s.zeros.Bytes)
	}
	return u
}

// makeRoom frees what is idle until the given bytes more fit the budget, if there is one.
func (s *Store) makeRoom(bytes int64) error {
	switch {
	case s.budget == 0:
	case s.usage.InUse+bytes > s.budget:
		return fault.Errorf(fault.ErrOutOfMemory, "out of device memory: %d bytes more do not fit the budget of %d, with %d in use", bytes, s.budget, s.usage.InUse)
	default:
		s.Trim(s.budget - s.usage.InUse - bytes)
	}
	return nil
}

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
	if err := s.makeRoom(spec.Bytes()); err != nil {
		return nil, err
	}
	t := &Texture{Spec: spec}
	gl.GenTextures(1, &t.name)
	s.usage.Textures++
	s.edit(t)
	gl.TexParameteri(spec.target, gl.TEXTURE_MIN_FILTER, gl.NEAREST) // integer textures allow nothing else
	gl.TexParameteri(spec.target, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	spec.allocate(s.caps.FixedStorage)
	if err := s.check(); err != nil {
		s.delete(t)
		return nil, fmt.Errorf("%w: the driver refused a texture of %d bytes, with %d in use", err, spec.Bytes(), s.usage.InUse)
	}
	return s.use(t), nil
}

// allocate gives the bound texture its memory.
func (s Spec) allocate(fixed bool) {
	switch w, h, layers := int32(s.Size.X), int32(s.Size.Y), int32(s.Layers); {
	case s.target == gl.TEXTURE_1D && fixed:
		gl.TexStorage1D(s.target, 1, s.internal, w)
	case s.target == gl.TEXTURE_1D:
		gl.TexImage1D(s.target, 0, int32(s.internal), w, 0, s.format, s.word, nil)
	case s.layered() && fixed:
		gl.TexStorage3D(s.target, 1, s.internal, w, h, layers)
	case s.layered():
		gl.TexImage3D(s.target, 0, int32(s.internal), w, h, layers, 0, s.format, s.word, nil)
	case fixed:
		gl.TexStorage2D(s.target, 1, s.internal, w, h)
	default:
		gl.TexImage2D(s.target, 0, int32(s.internal), w, h, 0, s.format, s.word, nil)
	}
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
	s.trimTextures(max(idleBytes, s.usage.InUse, s.caps.MemoryBytes/8))
}

// Trim deletes what is idle, the oldest textures first, until the rest takes at most limit bytes.
func (s *Store) Trim(limit int64) {
	if s.trimTextures(limit); s.Usage().Idle > limit {
		s.DeleteBuffer(s.takeZeros())
	}
}

func (s *Store) trimTextures(limit int64) {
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

// ResetPeak starts a new peak from what is in use.
func (s *Store) ResetPeak() { s.usage.Peak = s.usage.InUse }
