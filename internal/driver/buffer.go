package driver

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"
)

// Buffer is a GL buffer for a shader's blocks or counters, or for texels. Under OpenGL 3.0 only Pack
// and Unpack can use it.
type Buffer struct {
	name  uint32
	Bytes int

	stored, touched uint64 // the last launch that wrote it, and that used it at all
}

// NewBuffer returns a buffer with arbitrary bytes. It counts as memory in use.
func (s *Store) NewBuffer(bytes int) (*Buffer, error) {
	if err := s.makeRoom(int64(bytes)); err != nil {
		return nil, err
	}
	b := &Buffer{Bytes: bytes}
	gl.GenBuffers(1, &b.name)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.name) // the vertex array has its own, so the binding means nothing
	gl.BufferData(gl.ARRAY_BUFFER, bytes, nil, gl.DYNAMIC_COPY)
	s.usage.InUse += int64(bytes)
	if err := s.check(); err != nil {
		s.DeleteBuffer(b)
		return nil, fmt.Errorf("%w: the driver refused a buffer of %d bytes, with %d in use", err, bytes, s.usage.InUse)
	}
	s.usage.Peak = max(s.usage.Peak, s.usage.InUse)
	return b, nil
}

// DeleteBuffer frees b, which may be nil.
func (s *Store) DeleteBuffer(b *Buffer) {
	if b != nil {
		gl.DeleteBuffers(1, &b.name)
		s.usage.InUse -= int64(b.Bytes)
	}
}

// Zeros returns a buffer with at least the given bytes, all zero. It needs Caps.Compute.
func (s *Store) Zeros(bytes int) (*Buffer, error) {
	b := s.takeZeros()
	if b != nil && b.Bytes >= bytes {
		s.usage.Peak = max(s.usage.Peak, s.usage.InUse)
		return b, nil
	}
	s.DeleteBuffer(b)
	b, err := s.NewBuffer(bytes)
	if err == nil {
		s.ZeroBuffer(b)
	}
	return b, err
}

// KeepZeros takes back such a buffer for the next call, if all its bytes are zero again.
func (s *Store) KeepZeros(b *Buffer) {
	s.DeleteBuffer(s.takeZeros())
	s.zeros, s.usage.InUse = b, s.usage.InUse-int64(b.Bytes)
}

func (s *Store) takeZeros() *Buffer {
	b := s.zeros
	if b != nil {
		s.zeros, s.usage.InUse = nil, s.usage.InUse+int64(b.Bytes)
	}
	return b
}

// order notes the barrier, if any, that b needs before it is used. The next sync issues it.
func (s *Store) order(b *Buffer, u use, writes bool) {
	if writes {
		s.after(b.touched, u) // a store must not overtake a load either
	} else {
		s.after(b.stored, u)
	}
}

// open binds b to target, ready for a copy.
func (s *Store) open(target uint32, b *Buffer) {
	s.order(b, bufferUpdate, false)
	s.sync()
	gl.BindBuffer(target, b.name)
}

// WriteBuffer copies bytes to the start of b.
func (s *Store) WriteBuffer(b *Buffer, from []byte) {
	s.open(gl.COPY_WRITE_BUFFER, b)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, 0, len(from), unsafe.Pointer(&from[0]))
}

// ZeroBuffer clears b. It needs Caps.Compute.
func (s *Store) ZeroBuffer(b *Buffer) {
	s.open(gl.COPY_WRITE_BUFFER, b)
	if !s.caps.ES {
		gl.ClearBufferData(gl.COPY_WRITE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
		return
	}
	mapped(gl.COPY_WRITE_BUFFER, b.Bytes, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT, func(bytes []byte) { clear(bytes) })
}

// ReadBuffer copies bytes from the start of b, once the work that writes them is done.
func (s *Store) ReadBuffer(b *Buffer, to []byte) {
	if s.open(gl.COPY_READ_BUFFER, b); 16*len(to) < b.Bytes { // NVIDIA would fetch the whole
		var part uint32
		gl.GenBuffers(1, &part)
		defer gl.DeleteBuffers(1, &part)
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, part)
		gl.BufferData(gl.COPY_WRITE_BUFFER, len(to), nil, gl.STREAM_READ)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, len(to))
		gl.BindBuffer(gl.COPY_READ_BUFFER, part)
	}
	s.readBound(gl.COPY_READ_BUFFER, to)
}

func (s *Store) readBound(target uint32, to []byte) {
	if s.caps.ES {
		mapped(target, len(to), gl.MAP_READ_BIT, func(bytes []byte) { copy(to, bytes) })
	} else {
		gl.GetBufferSubData(target, 0, len(to), unsafe.Pointer(&to[0]))
	}
}

// mapped calls use with the first bytes of a bound buffer, unless the driver raises an error.
func mapped(target uint32, bytes int, access uint32, use func([]byte)) {
	if memory := gl.MapBufferRange(target, 0, bytes, access); memory != nil {
		use(unsafe.Slice((*byte)(memory), bytes))
		gl.UnmapBuffer(target)
	}
}

// CopyBuffer copies bytes between two buffers.
func (s *Store) CopyBuffer(dst *Buffer, to int, src *Buffer, from, bytes int) {
	s.open(gl.COPY_READ_BUFFER, src)
	s.open(gl.COPY_WRITE_BUFFER, dst)
	gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, from, to, bytes)
}

// BindUniforms binds b as a uniform block for the next launch. No shader may write b. Nothing
// remembers the bindings of buffers, so other code may set its own.
func (s *Store) BindUniforms(binding int, b *Buffer) {
	gl.BindBufferBase(gl.UNIFORM_BUFFER, uint32(binding), b.name)
}

// BindStorage binds the first bytes of b as a storage block for the next DispatchBound or DrawBound.
func (s *Store) BindStorage(binding int, b *Buffer, bytes int, writes bool) {
	s.order(b, storageAccess, writes)
	gl.BindBufferRange(gl.SHADER_STORAGE_BUFFER, uint32(binding), b.name, 0, bytes)
	if b.touched = s.clock; writes {
		b.stored = s.clock
	}
}

// BindCounters binds b as atomic counters for the next DispatchBound or DrawBound.
func (s *Store) BindCounters(binding int, b *Buffer) {
	s.order(b, counterAccess, true)
	gl.BindBufferBase(gl.ATOMIC_COUNTER_BUFFER, uint32(binding), b.name)
	b.stored, b.touched = s.clock, s.clock
}
