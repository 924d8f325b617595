package kernel

import (
	_ "embed"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
)

// snapshot keeps all that a job writes. Holding a texture costs no copy, since a held one is never written.
type snapshot struct {
	images  map[*engine.Image]*driver.Texture
	buffers map[*engine.Buffer]*driver.Buffer
}

func (s *snapshot) take(j *Job) (err error) {
	d := j.kernel.Device
	s.images, s.buffers = map[*engine.Image]*driver.Texture{}, map[*engine.Buffer]*driver.Buffer{}
	j.written(func(m *engine.Image) {
		// A step computes what is on its tape afresh, and an image with an error has no cells to go back to.
		if s.images[m] == nil && m.Tape == nil && m.Err() == nil && err == nil {
			var t *driver.Texture
			if t, err = m.Texture(); err == nil {
				s.images[m] = t.Hold()
			}
		}
	}, func(b *engine.Buffer) {
		if s.buffers[b] == nil && b.Err() == nil && err == nil {
			if s.buffers[b], err = engine.Insist(d, d.Textures.NewBuffer, b.Bytes()); err == nil {
				d.Textures.CopyBuffer(s.buffers[b], 0, b.Memory(), 0, b.Bytes())
			}
		}
	})
	return err
}

func (s *snapshot) restore(d *engine.Device) {
	for m, t := range s.images {
		m.Replace(t.Hold())
	}
	for b, kept := range s.buffers {
		d.Textures.CopyBuffer(b.Memory(), 0, kept, 0, b.Bytes())
		b.Fail(nil)
	}
}

func (s *snapshot) release(d *engine.Device) {
	for _, t := range s.images {
		d.Textures.Release(t)
	}
	for _, kept := range s.buffers {
		d.Textures.DeleteBuffer(kept)
	}
}
