package driver

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/layout"
)

// Upload copies boxes from staging memory into t.
func (s *Store) Upload(t *Texture, boxes []layout.Box, from *Staging) {
	s.Moved.Up += t.bytesIn(boxes)
	s.upload(t, boxes, from)
}

func (t *Texture) bytesIn(boxes []layout.Box) (bytes int64) {
	for _, b := range boxes {
		bytes += int64(b.Dx() * b.Dy() * t.texelBytes)
	}
	return bytes
}

func (s *Store) upload(t *Texture, boxes []layout.Box, from *Staging) {
	s.need(t, update)
	s.sync()
	s.edit(t)
	defer from.bind(gl.PIXEL_UNPACK_BUFFER)()
	defer pitch(gl.UNPACK_ROW_LENGTH, boxes)()
	for _, b := range boxes {
		switch x, y, w, h := extent(b.Rectangle); {
		case from.Mapped():
			uploadAt(t, b)
		case t.layered():
			gl.TexSubImage3D(t.target, 0, x, y, int32(b.Plane), w, h, 1, t.format, t.word, unsafe.Pointer(&from.Bytes[b.Offset]))
		default:
			gl.TexSubImage2D(t.target, 0, x, y, w, h, t.format, t.word, unsafe.Pointer(&from.Bytes[b.Offset]))
		}
	}
}

// Download copies boxes of t into staging memory. Mapped memory has them only after a fence.
func (s *Store) Download(t *Texture, boxes []layout.Box, to *Staging) {
	s.Moved.Down += t.bytesIn(boxes)
	s.download(t, boxes, to)
}

func (s *Store) download(t *Texture, boxes []layout.Box, to *Staging) {
	s.awaitDrawsTo(t)
	if s.caps.ES && !s.readsAsStored(t) {
		s.downloadWidened(t, boxes, to)
		return
	}
	if s.caps.GetSubImage {
		s.need(t, update)
		s.sync()
	}
	defer to.bind(gl.PIXEL_PACK_BUFFER)()
	defer pitch(gl.PACK_ROW_LENGTH, boxes)()
	s.drained = !to.Mapped()
	for _, b := range boxes {
		if !s.caps.GetSubImage {
			s.attach(Plane{t, b.Plane})
		}
		switch x, y, w, h := extent(b.Rectangle); {
		case to.Mapped():
			downloadAt(t, b, s.caps.GetSubImage)
		case s.caps.GetSubImage:
			gl.GetTextureSubImage(t.name, 0, x, y, int32(b.Plane), w, h, 1, t.format, t.word, int32(b.Extent()*t.texelBytes), unsafe.Pointer(&to.Bytes[b.Offset]))
		default:
			gl.ReadPixels(x, y, w, h, t.format, t.word, unsafe.Pointer(&to.Bytes[b.Offset]))
		}
	}
}

// pitch sets the length of staged rows for some boxes, which all have the same, until undo.
func pitch(name uint32, boxes []layout.Box) (undo func()) {
	if len(boxes) == 0 || boxes[0].Pitch == 0 {
		return func() {}
	}
	gl.PixelStorei(name, int32(boxes[0].Pitch))
	return func() { gl.PixelStorei(name, 0) }
}

// Copy copies a rectangle of each plane between two textures of one Spec.
func (s *Store) Copy(dst, src *Texture, r image.Rectangle) {
	x, y, w, h := extent(r)
	s.need(dst, update)
	if s.caps.CopyImage {
		s.need(src, update)
		s.sync()
		gl.CopyImageSubData(src.name, src.target, 0, x, y, 0, dst.name, dst.target, 0, x, y, 0, w, h, int32(src.Layers))
		return
	}
	s.awaitDrawsTo(src)
	s.edit(dst)
	for layer := range src.Layers {
		if s.attach(Plane{src, layer}); dst.layered() {
			gl.CopyTexSubImage3D(dst.target, 0, x, y, int32(layer), x, y, w, h)
		} else {
			gl.CopyTexSubImage2D(dst.target, 0, x, y, x, y, w, h)
		}
	}
}

// Fill sets every texel of t to the given bytes. It needs Caps.ClearImage.
func (s *Store) Fill(t *Texture, texel []byte) {
	s.need(t, update)
	s.sync()
	gl.ClearTexImage(t.name, 0, t.format, t.word, unsafe.Pointer(unsafe.SliceData(texel)))
}

// Zero sets every texel of t to zero.
func (s *Store) Zero(t *Texture) {
	if s.caps.ClearImage {
		s.Fill(t, nil)
		return
	}
	for layer := range t.Layers {
		switch s.attach(Plane{t, layer}); t.word {
		case gl.FLOAT, gl.HALF_FLOAT:
			gl.ClearBufferfv(gl.COLOR, 0, &new([4]float32)[0])
		case gl.BYTE, gl.SHORT, gl.INT:
			gl.ClearBufferiv(gl.COLOR, 0, &new([4]int32)[0])
		default:
			gl.ClearBufferuiv(gl.COLOR, 0, &new([4]uint32)[0])
		}
		s.noteDraw()
	}
}

func extent(r image.Rectangle) (x, y, w, h int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}
