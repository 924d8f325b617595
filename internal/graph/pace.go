package graph

import "github.com/texel/texel/internal/engine"

// The elements that take a few milliseconds.
const cardBatch, softwareBatch = 1 << 30, 1 << 20

// pacer keeps an evaluation that can be cancelled only a little ahead of the device, since what a driver has cannot be taken back.
type pacer struct {
	queued int           // the work since the last batch ended
	batch  engine.Result // that one, until it is waited for
}

// pace waits until more work may be queued, and fails if the context has ended.
func (g *Graph) pace(work int) {
	if g.ctx.Done() == nil {
		return
	}
	software := g.Device.Caps.Software
	if g.Must(g.ctx.Err()); g.queued >= map[bool]int{false: cardBatch, true: softwareBatch}[software] {
		before := g.batch
		if g.batch, g.queued = g.Device.Start(func() error { return nil }), 0; software {
			before = g.batch // a CPU gains nothing by having the next at hand
		}
		if before != nil {
			g.Must(before.Wait(g.ctx))
		}
	}
	g.queued += work
}
