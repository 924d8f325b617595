package graph

import (
	"cmp"
	"slices"
	"weak"
)

// maxPending is how many tasks and kept formulas may wait, so that a loop which asks for nothing stays flat in memory.
const maxPending = 256

func (g *Graph) postpone(n *Node) {
	if !n.taped && !g.evaluating {
		g.pending = append(g.pending, weak.Make(n))
	}
}

// waiting prunes the pending nodes, and returns how many bytes they keep alive at most.
func (g *Graph) waiting() (bytes int) {
	g.pending = slices.DeleteFunc(g.pending, func(p weak.Pointer[Node]) bool {
		n := p.Value()
		if n == nil || n.rule == nil || n.uses > 0 && n.folds && !n.kept { // the last has run within another kernel
			return true
		}
		for _, below := range n.inputs {
			bytes += below.fusedCost().bytes
		}
		return false
	})
	return bytes
}

// spareBytes is how much memory may be held for work that is yet to be asked for.
func (g *Graph) spareBytes() int {
	return int(cmp.Or(g.Device.Budget/4, g.Device.Caps.MemoryBytes/8, 1<<30))
}

// bound queues the pending work if there is too much of it.
func (g *Graph) bound() {
	if len(g.pending) > 2*maxPending {
		if g.waiting(); len(g.pending) > maxPending {
			g.flush()
		}
	}
}

// makeRoom queues the pending work if it holds too much memory, before more is taken.
func (g *Graph) makeRoom(bytes int) {
	if !g.evaluating && len(g.pending) > 0 && g.waiting()+bytes > g.spareBytes() {
		g.flush()
	}
}

func (g *Graph) flush() {
	for len(g.pending) > 0 {
		if n := g.pending[0].Value(); n != nil {
			_ = g.try(func() { n.evaluate(0) }) // it fails again for whoever asks for it
			g.Must(g.ctx.Err())
		}
		g.pending = g.pending[1:]
	}
}
