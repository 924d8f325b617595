package driver

import (
	"time"

	"github.com/go-gl/gl/all-core/gl"
)

// Timer times the launches of one context. Its queries die with that.
type Timer struct {
	queries bool // or else it waits for each launch, and reads the CPU's clock
	began   time.Time

	pending []interval // the oldest first
	idle    [][2]uint32
	read    int // how many intervals have left pending
}

type interval struct {
	stamps [2]uint32
	add    func(time.Duration)
}

// NewTimer returns a timer for a device.
func NewTimer(c *Caps) *Timer {
	// llvmpipe's queries follow its rasteriser, and miss a dispatch.
	return &Timer{queries: c.Timers && !c.Software}
}

// Start begins an interval, whose length is passed to add some time after Stop.
func (t *Timer) Start(add func(time.Duration)) {
	if !t.queries {
		gl.Finish()
		t.pending, t.began = append(t.pending, interval{add: add}), time.Now()
		return
	}
	for len(t.pending) > 0 && available(t.pending[0].stamps[1]) {
		t.Settle(t.read + 1)
	}
	var stamps [2]uint32
	if n := len(t.idle); n > 0 {
		stamps, t.idle = t.idle[n-1], t.idle[:n-1]
	} else {
		gl.GenQueries(2, &stamps[0])
	}
	t.pending = append(t.pending, interval{stamps, add})
	gl.QueryCounter(stamps[0], gl.TIMESTAMP)
}

// Stop ends the interval.
func (t *Timer) Stop() {
	last := t.pending[len(t.pending)-1]
	if t.queries {
		gl.QueryCounter(last.stamps[1], gl.TIMESTAMP)
		return
	}
	gl.Finish()
	last.add(time.Since(t.began))
	t.pending, t.read = t.pending[:0], t.read+1
}

// Intervals is how many have been started.
func (t *Timer) Intervals() int { return t.read + len(t.pending) }

// Settle passes on the first count intervals. It waits for those still on the device.
func (t *Timer) Settle(count int) {
	for ; t.read < count; t.read++ {
		oldest := t.pending[0]
		var began, ended uint64
		gl.GetQueryObjectui64v(oldest.stamps[0], gl.QUERY_RESULT, &began)
		gl.GetQueryObjectui64v(oldest.stamps[1], gl.QUERY_RESULT, &ended)
		oldest.add(time.Duration(max(began, ended) - began)) // the counter may have wrapped
		t.pending, t.idle = t.pending[1:], append(t.idle, oldest.stamps)
	}
}

func available(query uint32) bool {
	var done uint32
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT_AVAILABLE, &done)
	return done != 0
}
