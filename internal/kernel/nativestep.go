package kernel

import (
	"cmp"
	"fmt"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

func (k *native) step(j *Job) error {
	if k.program == nil {
		return fmt.Errorf("%s: %w", k.Name, errFreed)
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
	for i, p := range k.Parameters {
		if p.Writes && p.Kind == Image && p.Axes != 2 {
			if err := j.fromOwnTexture(i); err != nil {
				return err
			}
		}
	}
	j.release()
	for i, p := range k.Parameters {
		if p.Writes && j.standIns[i] != nil {
			if err := convert(j.Images[i], j.standIns[i], conversion{Move: j.args[i].view.move(p)}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *view) move(p *Parameter) move {
	switch {
	case p.Axes != 2:
		return reshape
	case v.flipped:
		return flip
	}
	return ""
}

// acquire holds the texture that the shader uses for parameter i.
func (k *native) acquire(j *Job, i int, p *Parameter) (err error) {
	m, v := j.Images[i], &j.args[i].view
	covered := p.Kind == Output && j.Region == m.Bounds() && !k.Native.Mentions("discard")
	// A filter is part of a texture, which another sampler might share.
	direct := storedAs(m, v.format) && !v.linear && !v.wrap && !v.flipped
	sides := m.Sides
	if p.Axes != 2 {
		direct = m.Element == v.format.Element && m.Channels == v.format.Channels && m.Size.X%m.Lanes() == 0
		sides = layout.Sides{X: sides.Cells(), Y: 1}
	}
	if !direct {
		if j.standIns[i] == nil {
			if j.standIns[i], err = k.Device.NewImage(v.format.Element, sides, int(v.format.Channels), p.Axes == 2); err != nil {
				return err
			}
		}
		if m = j.standIns[i]; !covered {
			if err := convert(m, j.Images[i], conversion{Move: v.move(p), normalised: p.Type.Scalar == shader.Float}); err != nil {
				return err
			}
		}
	}
	if p.Axes != 2 {
		return j.toOwnTexture(i, m)
	}
	var t *driver.Texture
	switch {
	case covered:
		t, err = m.Renew()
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

// toOwnTexture holds a texture with one axis or three for parameter i. It gets the cells of m, whose
// texels have them in order with no gaps.
func (j *Job) toOwnTexture(i int, m *engine.Image) (err error) {
	d, all := m.Device, m.Piece(m.Bounds())
	if j.held[i], err = d.NewTexture(driver.NativeSpec(j.args[i].view.format, j.Images[i].Sides, j.kernel.Parameters[i].Axes)); err != nil {
		return err
	}
	return d.WithBuffer(m.StagingBytes(all), func(b *driver.Buffer) error {
		err := m.Pack(b, all)
		if err == nil {
			d.Textures.Unpack(j.held[i], nil, b)
		}
		return err
	})
}

// fromOwnTexture is the reverse.
func (j *Job) fromOwnTexture(i int) error {
	m := cmp.Or(j.standIns[i], j.Images[i])
	all := m.Piece(m.Bounds())
	return m.Device.WithBuffer(m.StagingBytes(all), func(b *driver.Buffer) error {
		m.Device.Textures.Pack(b, j.held[i], nil)
		return m.Unpack(all, b)
	})
}
