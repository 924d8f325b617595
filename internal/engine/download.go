package engine

import (
	"context"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine/queue"
	"github.com/texel/texel/internal/layout"
)

// Download calls drain with the cells of r, piece by piece in reading order, as they are after the
// work queued so far. It holds on to that texture, so others may use and change m meanwhile.
func (m *Image) Download(r image.Rectangle, drain func(layout.View) error) error {
	return m.DownloadAll([]image.Rectangle{r}, drain)
}

// DownloadAll is Download for several rectangles in turn.
func (m *Image) DownloadAll(rects []image.Rectangle, drain func(layout.View) error) error {
	if err := m.Device.staging.lease(); err != nil {
		return err
	}
	dl := &download{image: m}
	defer dl.end()
	for _, r := range rects {
		for piece := range m.Pieces(r, pieceBytes) {
			if len(dl.underWay) == pipeline {
				if err := dl.deliver(drain); err != nil {
					return err
				}
			}
			if err := dl.request(piece); err != nil {
				return err
			}
		}
	}
	for len(dl.underWay) > 0 {
		if err := dl.deliver(drain); err != nil {
			return err
		}
	}
	return nil
}

type download struct {
	image    *Image
	underWay []arrival

	// The GL thread sets one of these for the first piece.
	source *driver.Texture
	err    error
}

type arrival struct {
	piece   layout.Piece
	staging *driver.Staging
	result  Result
}

func (dl *download) request(piece layout.Piece) error {
	m, d := dl.image, dl.image.Device
	staging, err := d.takeStaging(m.StagingBytes(piece))
	if err != nil {
		return err
	}
	result := d.start(staging.Mapped(), func() error {
		if dl.source == nil && dl.err == nil {
			var t *driver.Texture
			if t, dl.err = m.Texture(); dl.err == nil {
				dl.source = t.Hold()
			}
		}
		if dl.err != nil {
			return dl.err
		}
		d.Textures.Download(dl.source, m.Boxes(piece), staging)
		return d.Queue.Check()
	})
	dl.underWay = append(dl.underWay, arrival{piece, staging, result})
	return nil
}

// deliver waits for the oldest piece and passes it to drain.
func (dl *download) deliver(drain func(layout.View) error) error {
	a := dl.underWay[0]
	dl.underWay = dl.underWay[1:]
	defer dl.image.Device.returnStaging(a.staging)
	if !a.staging.Mapped() {
		queue.Spin(&dl.image.Device.Caps, func() bool { return len(a.result) > 0 })
	}
	if err := <-a.result; err != nil {
		return err
	}
	return drain(dl.image.Staged(a.piece, a.staging.Bytes))
}

func (dl *download) end() {
	d := dl.image.Device
	for _, a := range dl.underWay {
		_ = a.result.Wait(context.Background()) // the download has failed already
		d.returnStaging(a.staging)
	}
	d.Queue.Later(func() { d.Textures.Release(dl.source) })
	d.staging.endLease()
}
