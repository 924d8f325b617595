package driver

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/layout"
)

// Upload copies boxes from staging memory into t.
func (s *Store) Upload(t *Texture, boxes []layout.Box, from *Staging) {
	s.need(t, update)
	s.sync()
	s.edit(t)
	defer from.bind(gl.PIXEL_UNPACK_BUFFER)()
	for _, b := range boxes {
		s.Moved.Up += int64(b.Dx() * b.Dy() * t.texelBytes)
		if from.Mapped() {
			uploadAt(t, b)
			continue
		}
		x, y, w, h := extent(b.Rectangle)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, x, y, w, h, t.format, t.word, unsafe.Pointer(&from.Bytes[b.Offset]))
	}
}

// Download copies boxes of t into staging memory. Mapped memory has them only after a fence.
func (s *Store) Download(t *Texture, boxes []layout.Box, to *Staging) {
	if s.caps.GetSubImage {
		s.need(t, update)
		s.sync()
	} else {
		s.attach(t)
	}
	defer to.bind(gl.PIXEL_PACK_BUFFER)()
	s.drained = !to.Mapped()
	for _, b := range boxes {
		s.Moved.Down += int64(b.Dx() * b.Dy() * t.texelBytes)
		x, y, w, h := extent(b.Rectangle)
		switch {
		case to.Mapped():
			downloadAt(t, b, s.caps.GetSubImage)
		case s.caps.GetSubImage:
			gl.GetTextureSubImage(t.name, 0, x, y, 0, w, h, 1, t.format, t.word, w*h*int32(t.texelBytes), unsafe.Pointer(&to.Bytes[b.Offset]))
		default:
			gl.ReadPixels(x, y, w, h, t.format, t.word, unsafe.Pointer(&to.Bytes[b.Offset]))
		}
	}
}

// Copy copies a rectangle between two textures of one Spec.
func (s *Store) Copy(dst, src *Texture, r image.Rectangle) {
	x, y, w, h := extent(r)
	s.need(dst, update)
	if s.caps.CopyImage {
		s.need(src, update)
		s.sync()
		gl.CopyImageSubData(src.name, gl.TEXTURE_2D, 0, x, y, 0, dst.name, gl.TEXTURE_2D, 0, x, y, 0, w, h, 1)
		return
	}
	s.attach(src)
	s.edit(dst)
	gl.CopyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, x, y, w, h)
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
	s.attach(t)
	switch t.word {
	case gl.FLOAT, gl.HALF_FLOAT:
		gl.ClearBufferfv(gl.COLOR, 0, &new([4]float32)[0])
	case gl.BYTE, gl.SHORT, gl.INT:
		gl.ClearBufferiv(gl.COLOR, 0, &new([4]int32)[0])
	default:
		gl.ClearBufferuiv(gl.COLOR, 0, &new([4]uint32)[0])
	}
}

func extent(r image.Rectangle) (x, y, w, h int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}
