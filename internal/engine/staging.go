package engine

import (
	"sync"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
)

const (
	// pieceBytes is the size of a pooled staging buffer, and so of the pieces of a large copy.
	pieceBytes = 16 << 20
	// smallBytes is the most that goes through the Go heap, where it needs no fence.
	smallBytes = 128 << 10
	// pipeline is how many pieces of a copy are under way at once.
	pipeline = 4
	// idleBuffers is how many buffers the pool keeps: those of a stream, since mapping them is slow.
	idleBuffers = 12
)

// stagingPool lends staging memory. Taking some never waits for another borrower, who might be
// waiting too; it waits only for queued uploads, which end by themselves.
type stagingPool struct {
	mu      sync.Mutex
	changed sync.Cond
	idle    []*driver.Staging
	leases  int // callers that may be touching mapped memory
	queued  int // bytes that wait to be uploaded
	closed  bool
}

// lease keeps the context, and with it all mapped memory, alive until endLease.
func (p *stagingPool) lease() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return fault.ErrClosed
	}
	p.leases++
	return nil
}

func (p *stagingPool) endLease() { p.update(func() { p.leases-- }) }

func (p *stagingPool) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.changed.Broadcast()
}

// close refuses new leases and reports whether none is left.
func (p *stagingPool) close() (unused bool) {
	p.update(func() { p.closed, unused = true, p.leases == 0 })
	return unused
}

func (p *stagingPool) awaitLeases() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.closed || p.leases > 0 {
		p.changed.Wait()
	}
}

// awaitUploads waits until the queued uploads leave room for another.
func (p *stagingPool) awaitUploads() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.queued > (pipeline-1)*pieceBytes {
		p.changed.Wait()
	}
}

// takeStaging returns staging memory of at least size bytes, which is at most pieceBytes.
func (d *Device) takeStaging(size int) (s *driver.Staging, err error) {
	if size <= smallBytes {
		return driver.NewStaging(size), nil
	}
	p := &d.staging
	p.update(func() {
		if n := len(p.idle); n > 0 {
			s, p.idle = p.idle[n-1], p.idle[:n-1]
		}
	})
	switch {
	case s != nil:
		return s, nil
	case !d.Caps.Mapped:
		return driver.NewStaging(pieceBytes), nil
	}
	err = d.Queue.Do(func() error {
		s, err = Insist(d, d.Textures.MapStaging, pieceBytes)
		return err
	})
	return s, err
}

// returnStaging takes back memory that the device no longer uses.
func (d *Device) returnStaging(s *driver.Staging) {
	if len(s.Bytes) <= smallBytes {
		return
	}
	p, kept := &d.staging, false
	p.update(func() {
		if kept = len(p.idle) < idleBuffers; kept {
			p.idle = append(p.idle, s)
		}
	})
	if !kept {
		d.Queue.Later(s.Delete)
	}
}
