package driver

import "github.com/go-gl/gl/all-core/gl"

// rasteriser keeps account of the draws and clears that llvmpipe's threads may still be working on. On a card it does nothing.
type rasteriser struct {
	// llvmpipe overlooks that a queued draw writes a texture which an earlier one read, and lets copies and dispatches overtake it.
	// So they wait for all draws, if one of their textures has been drawn to since the last wait.
	waits   uint64
	drawing bool

	// llvmpipe frees the fence of a batch once its count is full, while the last thread may still be signalling it, and so corrupts the heap.
	// These queries take turns to keep the fences alive.
	keepers []uint32
	next    int
}

// At most 64 batches are in flight and a draw takes up to three keepers, so the threads have left a fence before its keeper is used again.
const keeperCount = 256

// noteDraw follows each draw or clear of the attached textures.
func (s *Store) noteDraw() {
	if !s.caps.Software {
		return
	}
	for _, p := range s.attached[:s.drawn] {
		p.drawn, s.drawing = s.waits+1, true
	}
	s.keepFence()
	gl.Flush() // so that each draw ends a batch
}

// keepFence follows each call that may start a batch, which is a draw, a clear or the start of a query. See also Presenter.
func (s *Store) keepFence() {
	if !s.caps.Software {
		return
	}
	if s.keepers == nil {
		s.keepers = make([]uint32, keeperCount)
		gl.GenQueries(keeperCount, &s.keepers[0])
		for _, query := range s.keepers { // which makes them all at once
			askNothing(query)
		}
	}
	askNothing(s.keepers[s.next])
	s.next = (s.next + 1) % keeperCount
}

// askNothing runs a kind of query that every version has, and that gives the threads no work.
func askNothing(query uint32) {
	gl.BeginQuery(gl.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query)
	gl.EndQuery(gl.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN)
}

// awaitDraws waits for all draws.
func (r *rasteriser) awaitDraws() {
	if r.drawing {
		gl.Finish()
		r.waits, r.drawing = r.waits+1, false
	}
}

// awaitDrawsTo waits for all draws, if one of them writes t.
func (r *rasteriser) awaitDrawsTo(t *Texture) {
	if t.drawn > r.waits {
		r.awaitDraws()
	}
}
