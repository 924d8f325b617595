package driver

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Staging is CPU memory that texels pass through: a pixel buffer that stays mapped, which the
// device reads and writes by itself, or else Go memory. Any goroutine may use Bytes.
type Staging struct {
	Bytes  []byte
	buffer uint32
}

// NewStaging returns staging memory on the Go heap, aligned for any element.
func NewStaging(size int) *Staging {
	return &Staging{Bytes: layout.Bytes(make([]float64, (size+7)/8))[:size]}
}

// MapStaging returns mapped staging memory. It needs Caps.Mapped.
func (s *Store) MapStaging(size int) (*Staging, error) {
	// Asking to read it too gets memory that the CPU caches.
	const access = gl.MAP_READ_BIT | gl.MAP_WRITE_BIT | gl.MAP_PERSISTENT_BIT | gl.MAP_COHERENT_BIT
	m := &Staging{}
	gl.GenBuffers(1, &m.buffer)
	defer m.bind(gl.PIXEL_PACK_BUFFER)()
	gl.BufferStorage(gl.PIXEL_PACK_BUFFER, size, nil, access|gl.CLIENT_STORAGE_BIT)
	memory := gl.MapBufferRange(gl.PIXEL_PACK_BUFFER, 0, size, access)
	if err := s.check(); err != nil || memory == nil {
		m.Delete()
		return nil, fmt.Errorf("%w: the driver refused a staging buffer of %d bytes", cmp.Or(err, fault.ErrOutOfMemory), size)
	}
	m.Bytes = unsafe.Slice((*byte)(memory), size)
	return m, nil
}

// Mapped reports whether the device uses the memory after the call that names it has returned.
func (m *Staging) Mapped() bool { return m.buffer != 0 }

// Delete frees mapped memory.
func (m *Staging) Delete() {
	if buffer := m.buffer; buffer != 0 {
		gl.DeleteBuffers(1, &buffer)
	}
}

func (m *Staging) bind(target uint32) (unbind func()) {
	if !m.Mapped() {
		return func() {}
	}
	gl.BindBuffer(target, m.buffer)
	return func() { gl.BindBuffer(target, 0) }
}
