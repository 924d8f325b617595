package driver

import "github.com/go-gl/gl/all-core/gl"

// use is a way to use a texture or a buffer. GL orders everything but what a dispatch stores, and a barrier
// for that names the use that comes next.
type use int

const (
	fetch use = iota
	store
	update // an upload, download, clear or copy
	framebuffer
	storageAccess // this and the rest are uses of a buffer
	counterAccess
	bufferUpdate
	pixelTransfer
	uses
)

var barrierBits = [uses]uint32{
	fetch:       gl.TEXTURE_FETCH_BARRIER_BIT,
	store:       gl.SHADER_IMAGE_ACCESS_BARRIER_BIT,
	update:      gl.TEXTURE_UPDATE_BARRIER_BIT | gl.PIXEL_BUFFER_BARRIER_BIT,
	framebuffer: gl.FRAMEBUFFER_BARRIER_BIT,

	storageAccess: gl.SHADER_STORAGE_BARRIER_BIT,
	counterAccess: gl.ATOMIC_COUNTER_BARRIER_BIT,
	bufferUpdate:  gl.BUFFER_UPDATE_BARRIER_BIT,
	pixelTransfer: gl.PIXEL_BUFFER_BARRIER_BIT,
}

type barriers struct {
	clock   uint64       // the number of the next dispatch, from 1
	covered [uses]uint64 // the last dispatch that a barrier has ordered before each use
	owed    uint32
	rasteriser
}

// need notes the barrier, if any, that t needs before it is used. The next sync issues it.
func (b *barriers) need(t *Texture, u use) {
	if u == update {
		b.awaitDrawsTo(t)
	}
	last := t.stored
	if u == store {
		last = t.touched // a store must not overtake a fetch either
	}
	b.after(last, u)
}

// after notes the barrier, if any, that puts a use after the dispatch numbered last.
func (b *barriers) after(last uint64, u use) {
	if last > b.covered[u] {
		b.owed |= barrierBits[u]
		b.covered[u] = b.clock - 1
	}
}

// Settle orders all dispatches so far before every later use of a texture. Copies that follow then need no
// barrier of their own, which would also wait for the dispatches issued meanwhile.
func (b *barriers) Settle() {
	last := &Texture{stored: b.clock - 1, touched: b.clock - 1}
	for u := range framebuffer + 1 {
		b.need(last, u)
	}
	b.sync()
}

func (b *barriers) sync() {
	if b.owed != 0 {
		gl.MemoryBarrier(b.owed)
		b.owed = 0
	}
}
