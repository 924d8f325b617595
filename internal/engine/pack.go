package engine

import (
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine/queue"
	"github.com/texel/texel/internal/layout"
)

// Copies by way of a buffer keep every bit of any element, and never leave the device.

// Rows returns the piece of some whole rows. Its texels lie in a buffer as they do in staging memory.
func (m *Image) Rows(first, count int) layout.Piece {
	return m.Piece(image.Rect(0, first, m.Size.X, first+count))
}

// Pack copies a piece of m to the start of b. GL thread.
func (m *Image) Pack(b *driver.Buffer, p layout.Piece) error {
	t, err := m.Texture()
	if err != nil {
		return err
	}
	m.Device.Textures.Pack(b, t, m.Boxes(p))
	return m.Device.Queue.Check()
}

// Unpack is the reverse of Pack. GL thread.
func (m *Image) Unpack(p layout.Piece, b *driver.Buffer) error {
	target := m.Modify
	if p.Cells == m.Bounds() {
		target = m.Renew
	}
	t, err := target()
	if err != nil {
		return err
	}
	m.Device.Textures.Unpack(t, m.Boxes(p), b)
	return m.Device.Queue.Check()
}

// WithBuffer calls use with a buffer of arbitrary bytes, which lasts until that returns. GL thread.
func (d *Device) WithBuffer(bytes int, use func(*driver.Buffer) error) error {
	b, err := Insist(d, d.Textures.NewBuffer, bytes)
	if err != nil {
		return err
	}
	defer d.Textures.DeleteBuffer(b)
	return use(b)
}

// CopyRows queues some rows of m taking the cells of as many of src, which has m's width and format.
func (m *Image) CopyRows(to int, src *Image, from, count int) error {
	return m.Device.Submit(queue.Func(func(stopped error) {
		if stopped != nil {
			return
		}
		rows := src.Rows(from, count)
		if err := m.Device.WithBuffer(src.StagingBytes(rows), func(b *driver.Buffer) error {
			if err := src.Pack(b, rows); err != nil {
				return err
			}
			return m.Unpack(m.Rows(to, count), b)
		}); err != nil {
			m.Fail(err)
		}
	}))
}
