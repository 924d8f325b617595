package engine

import (
	"bytes"
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine/queue"
	"github.com/texel/texel/internal/layout"
)

// Upload queues a change of the cells in r as one step. Fill is called with the staging memory for
// each piece, must set all its cells, and must not use the device.
func (m *Image) Upload(r image.Rectangle, fill func(layout.View)) error {
	return m.UploadAll([]image.Rectangle{r}, fill)
}

// UploadAll is Upload for several rectangles together.
func (m *Image) UploadAll(rects []image.Rectangle, fill func(layout.View)) error {
	m.Device.order.Lock()
	defer m.Device.order.Unlock()
	for _, r := range rects {
		for _, part := range m.SplitEdges(r) {
			if err := m.upload(part, r == m.Bounds(), func(v layout.View) error { fill(v); return nil }); err != nil {
				// Some pieces may have arrived.
				m.Device.Queue.Later(func() { m.Fail(err) })
				return err
			}
		}
	}
	return nil
}

// Produce queues a change of all cells, for which fill is called with each piece in reading order.
// Fill may take its time and use the device. If it fails, m stays as it was.
func (m *Image) Produce(fill func(layout.View) error) error {
	draft := m.Twin()
	defer draft.Free()
	if err := draft.upload(m.Bounds(), true, fill); err != nil {
		return err
	}
	return m.Assign(draft)
}

func (m *Image) upload(r image.Rectangle, whole bool, fill func(layout.View) error) error {
	d := m.Device
	if err := d.staging.lease(); err != nil {
		return err
	}
	defer d.staging.endLease()
	for piece := range m.Pieces(r, pieceBytes) {
		d.staging.awaitUploads()
		staging, err := d.takeStaging(m.StagingBytes(piece))
		if err != nil {
			return err
		}
		u := &uploadCommand{image: m, piece: piece, staging: staging, first: whole}
		if err := u.send(fill); err != nil {
			return err
		}
		whole = false
	}
	return nil
}

type uploadCommand struct {
	image   *Image
	piece   layout.Piece
	staging *driver.Staging
	first   bool // it starts the overwriting of the whole image
	counted int  // its share of stagingPool.queued
}

func (u *uploadCommand) send(fill func(layout.View) error) (err error) {
	d, sent := u.image.Device, false
	defer func() {
		if !sent {
			u.finish(nil)
		}
	}()
	if err := fill(u.image.Staged(u.piece, u.staging.Bytes)); err != nil {
		return err
	}
	u.counted = len(u.staging.Bytes)
	d.staging.update(func() { d.staging.queued += u.counted })
	err = d.Queue.Submit(u)
	sent = err == nil
	return err
}

func (u *uploadCommand) finish(error) {
	d := u.image.Device
	d.returnStaging(u.staging)
	d.staging.update(func() { d.staging.queued -= u.counted })
}

func (u *uploadCommand) Execute(stopped error) {
	m := u.image
	if stopped != nil || !u.first && m.Err() != nil {
		u.finish(nil)
		return
	}
	if err := u.write(); err != nil {
		m.Fail(fmt.Errorf("copying to a %v: %w", m, err))
	}
	if u.staging.Mapped() {
		m.Device.Queue.After(u.finish)
	} else {
		u.finish(nil)
	}
}

func (u *uploadCommand) write() error {
	m, textures := u.image, u.image.Device.Textures
	if u.first {
		if _, err := m.Renew(); err != nil {
			return err
		}
	}
	t, err := m.Modify()
	if err != nil {
		return err
	}
	boxes, from := m.Boxes(u.piece), u.staging
	if m.Ragged(u.piece) {
		from = driver.NewStaging(m.StagingBytes(u.piece))
		textures.Download(t, boxes, from)
		layout.Copy(m.Staged(u.piece, from.Bytes), m.Staged(u.piece, u.staging.Bytes))
	}
	textures.Upload(t, boxes, from)
	return m.Device.Queue.Check()
}

// Fill queues every cell becoming cell, which is given as in a Go slice.
func (m *Image) Fill(cell []byte) error {
	zero := len(bytes.Trim(cell, "\x00")) == 0
	if !zero && (!m.Device.Caps.ClearImage || m.Span() > 1 || m.Planar) {
		return m.Upload(m.Bounds(), func(v layout.View) { v.Fill(cell) })
	}
	stored := make([]byte, m.StoredBytes())
	copy(stored, cell)
	return m.Device.Submit(queue.Func(func(stopped error) {
		if stopped != nil {
			return
		}
		t, err := m.Overwrite()
		if err == nil {
			if zero {
				m.Device.Textures.Zero(t)
			} else {
				m.Device.Textures.Fill(t, bytes.Repeat(stored, m.Lanes()))
			}
			m.Replace(t)
			err = m.Device.Queue.Check()
		}
		if err != nil {
			m.Fail(fmt.Errorf("filling a %v: %w", m, err))
		}
	}))
}
