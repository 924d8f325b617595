package kernel

import (
	"fmt"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
)

func (k *native) step(j *Job) error {
	if k.program == nil {
		return k.errFreed()
	}
	if j.standIns == nil {
		j.standIns = make([]*engine.Image, k.images)
	}
	// What is read is held first, so that an image that is also written gets another texture.
	for _, writes := range []bool{false, true} {
		for i, p := range k.Parameters {
			if b := j.args[i].buffer; b != nil && b.Err() != nil {
				return b.Err() // it names its origin already
			}
			if p.Kind <= Output && p.Writes == writes {
				if err := k.acquire(j, i, p); err != nil {
					return err
				}
			}
		}
	}
	err := k.launch(j)
	if glErr := k.Device.Queue.Check(); glErr != nil {
		err = glErr
	}
	if err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	j.release()
	for i, p := range k.Parameters {
		if p.Writes && j.standIns[i] != nil {
			if err := k.converter.convert(j.Images[i], j.standIns[i], false); err != nil {
				return err
			}
		}
	}
	return nil
}

// acquire holds the texture that the shader uses for parameter i.
func (k *native) acquire(j *Job, i int, p *Parameter) (err error) {
	m, v := j.Images[i], &j.args[i].view
	covered := p.Kind == Output && j.Region == m.Bounds() && !k.Native.Mentions("discard")
	// A filter is part of a texture, which another sampler might share.
	if !storedAs(m, v.format) || v.linear || v.wrap {
		if j.standIns[i] == nil {
			if j.standIns[i], err = k.Device.NewImage(v.format.Element, m.Size.X, m.Size.Y, int(v.format.Channels), true); err != nil {
				return err
			}
		}
		if m = j.standIns[i]; !covered {
			if err := k.converter.convert(m, j.Images[i], p.Type.Scalar == shader.Float); err != nil {
				return err
			}
		}
	}
	var t *driver.Texture
	switch {
	case covered:
		if t, err = m.Overwrite(); err == nil {
			m.Replace(t)
		}
	case p.Writes:
		t, err = m.Modify()
	default:
		t, err = m.Texture()
	}
	if err == nil {
		j.held[i] = t.Hold()
	}
	return err
}
