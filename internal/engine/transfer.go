package engine

import (
	"cmp"
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// TransferBytes is the most that a transfer holds in one buffer.
const TransferBytes = pieceBytes

// Transfer is staging memory for parts of several images, for a caller who orders the copies itself
// and waits for them. One goroutine at a time may use it.
type Transfer struct {
	device  *Device
	buffers []*driver.Staging
	filled  int // the buffers in use
	room    int // the bytes left in the last of those
	parts   []transferPart
}

type transferPart struct {
	image  *Image
	piece  layout.Piece
	buffer *driver.Staging
	offset int
}

// NewTransfer returns an empty transfer, which keeps the device's memory mapped until Free.
func (d *Device) NewTransfer() (*Transfer, error) {
	if err := d.staging.lease(); err != nil {
		return nil, err
	}
	return &Transfer{device: d}, nil
}

// Clear empties t and keeps its memory.
func (t *Transfer) Clear() { t.filled, t.room, t.parts = 0, 0, t.parts[:0] }

// Add makes room for the cells of m in r, and returns that memory in reading order.
func (t *Transfer) Add(m *Image, r image.Rectangle) (views []layout.View, err error) {
	const alignment = 256 // which a card's copy engine prefers
	for piece := range m.Pieces(r, pieceBytes) {
		size := m.StagingBytes(piece)
		if size > t.room {
			if t.filled == len(t.buffers) {
				buffer, err := t.device.takeStaging(pieceBytes)
				if err != nil {
					return nil, err
				}
				t.buffers = append(t.buffers, buffer)
			}
			t.filled, t.room = t.filled+1, pieceBytes
		}
		part := transferPart{m, piece, t.buffers[t.filled-1], pieceBytes - t.room}
		t.parts, t.room = append(t.parts, part), (t.room-size)&^(alignment-1)
		views = append(views, m.Staged(piece, part.buffer.Bytes[part.offset:]))
	}
	return views, nil
}

func (p transferPart) boxes() []layout.Box {
	boxes := p.image.Boxes(p.piece)
	for i := range boxes {
		boxes[i].Offset += p.offset
	}
	return boxes
}

// carries reports whether copies are dispatches, which overlap with those of a kernel.
func (t *Transfer) carries() bool { return t.device.Computes && t.device.Caps.Mapped }

// carry moves a part with a shader, which the driver may fail to compile.
func (t *Transfer) carry(cells *driver.Texture, p transferPart, upload bool) error {
	if err := t.device.Textures.Carry(cells, p.boxes(), p.buffer, upload); err != nil {
		refusal := &shader.Error{Position: shader.Position{File: "carry.glsl", Line: 1}, Message: err.Error()}
		return cmp.Or(t.device.Queue.Check(), fault.Public(refusal))
	}
	return nil
}

// Publish must come between Download and its fence. Work issued before it may overlap the copy. GL thread.
func (t *Transfer) Publish() {
	if t.carries() {
		t.device.Textures.Publish()
	}
}

// Upload overwrites the images, all of whose cells t must hold. GL thread.
func (t *Transfer) Upload() error { return t.upload((*Image).Renew) }

// Patch is Upload for whole rows of the images, whose other cells stay. GL thread.
func (t *Transfer) Patch() error { return t.upload((*Image).Modify) }

func (t *Transfer) upload(target func(*Image) (*driver.Texture, error)) error {
	for _, p := range t.parts {
		to, err := target(p.image)
		if err != nil {
			return fmt.Errorf("copying to a %v: %w", p.image, err)
		}
		if !t.carries() || p.image.Planar {
			t.device.Textures.Upload(to, p.boxes(), p.buffer)
		} else if err := t.carry(to, p, true); err != nil {
			return err
		}
	}
	return t.device.Queue.Check()
}

// Download fills t from the images. The cells are there after Publish and a fence. GL thread.
func (t *Transfer) Download() error {
	for _, p := range t.parts {
		from, err := p.image.Texture()
		if err != nil {
			return err
		}
		if !t.carries() || p.image.Planar {
			t.device.Textures.Download(from, p.boxes(), p.buffer)
		} else if err := t.carry(from, p, false); err != nil {
			return err
		}
	}
	return t.device.Queue.Check()
}

// Free gives back the memory, which the device must no longer use.
func (t *Transfer) Free() {
	for _, buffer := range t.buffers {
		t.device.returnStaging(buffer)
	}
	t.device.staging.endLease()
}
