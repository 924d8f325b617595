package kernel

import (
	"cmp"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/engine/queue"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel/block"
	"github.com/texel/texel/internal/layout"
)

// CopyBuffer queues a copy on the device from an image to a buffer, or the other way. The buffer has
// the image's elements as a Go slice of its cells has them, or with a gap after each three channels.
func CopyBuffer(b *engine.Buffer, holder engine.HasImage, toImage bool) error {
	m, err := engine.ImageOf(holder)
	if err != nil {
		return err
	}
	if err := cmp.Or(b.Usable(), m.Usable()); err != nil {
		return err
	}
	cells, values, stride := m.Sides.Cells(), b.Bytes()/m.Element.Bytes(), int(m.Channels)
	if stride == 3 && values == 4*cells {
		stride = 4
	}
	switch {
	case m.Device != b.Device:
		return fault.Argumentf("the %v and the %v belong to different devices", m, b)
	case !block.MadeOf(b.Element, m.Element.String()):
		return fault.Argumentf("cannot copy between a %v and a %v, whose numbers are of another type", b, m)
	case values != cells*stride:
		return fault.Argumentf("a %v has %d numbers, and a %v has %d", b, values, m, cells*int(m.Channels))
	}
	line, err := m.Device.NewImage(m.Element, layout.Sides{X: values, Y: 1}, 1, false)
	if err != nil {
		return err
	}
	return m.Device.Submit(queue.Func(func(stopped error) {
		if stopped != nil {
			return
		}
		defer line.Drop()
		// A buffer is allocated in whole texels.
		if all := line.Piece(line.Bounds()); !toImage && b.Memory() != nil {
			err := convert(line, m, conversion{Move: split, Stride: stride})
			if err == nil {
				err = line.Pack(b.Memory(), all)
			}
			b.Fail(err)
		} else if toImage {
			err := b.Err()
			if err == nil {
				err = line.Unpack(all, b.Memory())
			}
			if err == nil {
				err = convert(m, line, conversion{Move: join, Stride: stride})
			}
			if err != nil {
				m.Fail(err)
			}
		}
	}))
}
