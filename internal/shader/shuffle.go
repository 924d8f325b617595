package shader

import (
	"slices"

	"github.com/texel/texel/internal/layout"
)

// maxSharedTexels is the most texels of one image that an invocation keeps. Each takes four registers.
const maxSharedTexels = 40

// Shared lists the texels, relative to an invocation's own, that its lanes are known to read.
func (b Binding) Shared() []layout.Point {
	if b.Lanes() == 1 || b.PhaseMask() != 0 || b.Rolled {
		return nil
	}
	var texels []layout.Point
	offsets := b.Offsets
	if b.Here {
		offsets = append([]layout.Point{{}}, offsets...)
	}
	for _, d := range offsets {
		for lane := range b.grid.Lanes() {
			t := layout.Point{X: (lane + d.X) >> b.LaneBits(), Y: d.Y, Z: d.Z}
			if len(texels) < maxSharedTexels && !slices.Contains(texels, t) {
				texels = append(texels, t)
			}
		}
	}
	return texels
}

// Loan is a texel that the invocation to the left or right has fetched.
type Loan struct {
	To, From int // indices into Shared, here and in that invocation
	Across   int // -1 or 1
}

// Shuffling returns p as a compute shader may run it. Where the dialect has shuffles, an invocation
// takes the texels beside its own from its neighbours, since fetches limit a stencil before memory
// does. If the result Shuffles, the path must lay each subgroup out as rows of 16 texels.
func (p *Pass) Shuffling() *Pass {
	if !p.Dialect.Shuffles || p.Listed {
		return p
	}
	q := *p
	q.Bound = slices.Clone(p.Bound)
	for i, b := range q.Bound {
		shared := b.Shared()
		for to, t := range shared {
			if from := slices.Index(shared, layout.Point{Y: t.Y, Z: t.Z}); b.Aligned() && from >= 0 && max(t.X, -t.X) == 1 {
				q.Bound[i].Borrowed = append(q.Bound[i].Borrowed, Loan{to, from, t.X})
			}
		}
	}
	return &q
}

// Shuffles reports whether any texel is borrowed.
func (p *Pass) Shuffles() bool {
	return slices.ContainsFunc(p.Bound, func(b Binding) bool { return len(b.Borrowed) > 0 })
}

// Borrows reports whether texel n of Shared is borrowed.
func (b Binding) Borrows(n int) bool {
	return slices.ContainsFunc(b.Borrowed, func(l Loan) bool { return l.To == n })
}
