package march

import (
	"cmp"
	"slices"
)

// Machine is what the choice of shapes depends on.
type Machine struct {
	Exchange    Exchange // along X
	Software    bool     // an invocation is a lane of the CPU's vectors
	SharedBytes int
	Invocations int // of a work group
	LoopTurns   int // after which the driver ends an invocation's loops, or 0
}

// MostStages is the most runs of kernels in a pass.
const MostStages = 24

// The model only ranks the shapes, and a trial decides among the first few. Its unit is the time of
// one operation on one number, on a device that is kept busy.
const (
	byteCost    = 10
	launchCost  = 8e7 // on a card
	turnCost    = 20  // of the loop and its addresses
	carryOnCPU  = 8   // of a word that lasts from one run of the loop's body to the next
	sharedCost  = 3   // of a word that passes through shared memory
	busyCard    = 1 << 16
	busyCPU     = 1 << 9
	mostRows    = 256
	registers   = 1 << 16 // that a work group can have
	mostWords   = 180     // that an invocation can keep in them
	shortWords  = 215     // likewise in a pass of up to shortPass steps, which gains more by a step than it loses by having fewer invocations at work
	shortPass   = 6
	spareWords  = 24
	mostCPUSize = 7000 // of the code, as Estimate.Size counts it
	carrySize   = 3    // of a carried word
	leastGain   = 0.25
	mostSize    = 40000
)

// Estimate is what the model expects of a plan.
type Estimate struct {
	*Plan
	Rows     int     // for a strip
	MostRows int     // that the driver's limit on loops allows
	Size     int     // of the code, in operations
	Time     float64 // of a step
	Gain     float64 // the part of a single step's time that it saves
}

// tally is what one invocation does in one turn.
type tally struct{ calls, work, turns, shuffled, posted, carried, fetched, read, stored int }

func (f *flow) tally() (t tally) {
	for _, st := range f.stages {
		t.calls, t.work, t.turns = t.calls+len(st.places), t.work+len(st.places)*st.Work, t.turns+len(st.places)*st.Turns
	}
	for _, v := range f.versions {
		for p, a := range v.needed {
			switch _, axis, distance := f.lender(p); {
			case distance != 0 && f.Exchange[axis] == Shuffle:
				t.shuffled += v.Words
			case distance != 0:
				t.posted += v.Words
			case slices.Contains(f.fetched, v):
				t.fetched, t.read = t.fetched+v.Words, t.read+v.Bytes
			default:
				t.work += v.Words
			}
			t.carried += (a.last - a.first) * v.Words
		}
	}
	for i, v := range f.results {
		if v != f.fetched[i] {
			t.stored += v.Bytes * f.Block[X] * f.Block[Across]
		}
	}
	return t
}

// Estimate returns false if the machine cannot run the plan, its driver would take too long to compile it, or it would gain little.
func (p *Plan) Estimate(m Machine) (e Estimate, possible bool) {
	t, s := p.edge.tally(), p.step
	e = Estimate{Plan: p, MostRows: s.Sides[Along], Size: (t.work + 2*t.calls + t.shuffled + sharedCost*t.posted) * p.Unroll}
	if p.Twofold {
		e.Size *= 2
	}
	if e.Size += carrySize * t.carried; m.LoopTurns > 0 {
		e.MostRows = min(e.MostRows, (m.LoopTurns-1)/(1+t.turns)-p.Halo(Along)-p.Margin(Along))
	}
	busy, words := busyCard, t.carried+t.fetched*p.Unroll+spareWords
	room := map[bool]int{false: mostWords, true: shortWords}[p.Steps <= shortPass]
	if possible = e.Size <= mostSize && words <= min(room, registers/p.Members()); m.Software {
		busy, possible = busyCPU, e.Size <= mostCPUSize
	}
	if !possible || e.MostRows < 1 || p.Members() > m.Invocations || 2*4*p.Board()*p.Members() > m.SharedBytes {
		return e, false
	}
	work := float64(t.work+t.shuffled+sharedCost*t.posted+turnCost) + float64(t.carried)/float64(2*p.Unroll)
	useful := float64(p.Inner(X)*p.Inner(Across)) / float64(p.Span(X)*p.Span(Across))
	memory := byteCost * (float64(t.read) + float64(t.stored)*useful)
	turn, launch := max(work, memory)+min(work, memory)/4, launchCost
	if m.Software {
		turn, launch = work+memory+carryOnCPU*float64(t.carried)/float64(p.Unroll), 0
	}
	for rows := min(mostRows, e.MostRows); rows >= 1; rows /= 2 {
		tiling := p.Tile(s.Sides, Point{}, s.Sides, rows)
		time := (launch + turn*float64(max(busy, tiling.Count()*p.Members()+busy/2))*float64(tiling.Rows+2*p.Halo(Along))) / float64(p.Steps)
		if e.Rows == 0 || time < e.Time {
			e.Rows, e.Time = rows, time
		}
	}
	e.Gain = 1 - e.Time/s.singly(m)
	return e, e.Gain >= leastGain
}

// singly returns the time of a step whose runs each take a pass.
func (s *Step) singly(m Machine) (time float64) {
	for _, r := range s.Runs {
		moved := 0.0
		for _, u := range r.Uses {
			times := float64(min(len(u.Offsets), 1))
			if m.Software { // which has no cache before its fetches
				times += float64(len(u.Offsets)) / 4
			}
			if u.Writes {
				times++
			}
			moved += times * byteCost * float64(s.Fields[u.Field].Bytes)
		}
		if time += (moved + float64(r.Work+turnCost)) * float64(s.Sides[X]*s.Sides[Across]*s.Sides[Along]); !m.Software {
			time += 1.5 * launchCost
		}
	}
	return time
}

// shapes lists those that may suit a step, without their Steps.
func (s *Step) shapes(m Machine) (all []Shape) {
	lanes, depth := 1, 0
	for _, f := range s.Fields {
		lanes = max(lanes, f.Lanes)
	}
	for _, r := range s.Runs {
		for _, u := range r.Uses {
			depth = max(depth, 2*u.reach()[Along])
		}
	}
	// With a turn more than it keeps rows, a stage's registers rotate with no copies.
	base := Shape{Group: [2]int{32, 1}, Exchange: [2]Exchange{m.Exchange}, Unroll: min(max(depth+1, 2), 5)}
	widths, heights, groups := []int{1, 2, 4, 8}, []int{1}, [][2]int{{32, 1}}
	switch {
	case m.Exchange == Private:
		widths, groups = []int{4, 8, 16}, [][2]int{{1, 1}}
	case s.Volume:
		base.Exchange[Across], groups = Shared, [][2]int{{16, 16}, {16, 32}, {32, 16}}
	case m.Exchange == Shared:
		groups = [][2]int{{64, 1}, {128, 1}}
	}
	if s.Volume {
		heights = []int{1, 2, 4}
	}
	base.Twofold = !m.Software // llvmpipe runs both sides of a branch
	for _, base.Group = range groups {
		for _, base.Block[Across] = range heights {
			for _, base.Block[X] = range slices.DeleteFunc(slices.Clone(widths), func(w int) bool { return w < lanes }) {
				for _, unroll := range slices.Compact([]int{base.Unroll, 2, 1}) {
					shape := base
					shape.Unroll, shape.Burst = unroll, s.burst(m, base)
					all = append(all, shape)
				}
			}
		}
	}
	return all
}

// burst returns the rows to store together. A card keeps a texture in tiles of 8 rows, and writing those one at a time
// can halve its speed. With more than a texel for each invocation, the shared memory would cost more than it gains.
func (s *Step) burst(m Machine, shape Shape) int {
	written, bytes := map[int]bool{}, 0
	for _, r := range s.Runs {
		for _, u := range r.Uses {
			if u.Writes && !written[u.Field] {
				written[u.Field], bytes = true, bytes+s.Fields[u.Field].Bytes*shape.Block[X]
			}
		}
	}
	const texel, cached = 16, 1 << 22 // a grid of so many cells may never leave the cache
	if m.Exchange != Shuffle || s.Volume || bytes != texel || s.Sides[X]*s.Sides[Along] <= cached {
		return 0
	}
	return 8
}

// Choose returns the best plan for each count of steps that the machine can take in a pass, the best first.
// It allows for the single steps that a pass leaves over in a call of the given length.
func (s *Step) Choose(m Machine, length int) (best []Estimate) {
	for _, steps := range []int{1, 2, 3, 4, 5, 6, 8, 10, 12, 16} {
		var found []Estimate
		for _, shape := range s.shapes(m) {
			if shape.Steps = steps; steps*len(s.Runs) < 2 || steps > length || steps*len(s.Runs) > MostStages {
				break
			}
			if p := NewPlan(s, shape); p != nil {
				if e, possible := p.Estimate(m); possible {
					found = append(found, e)
				}
			}
		}
		if found != nil {
			best = append(best, slices.MinFunc(found, byTime))
		} else if steps >= 4 {
			break
		}
	}
	// A single step moves as much as a pass does, and that takes about half of a good one's time.
	inCall := func(e Estimate) float64 {
		return e.Time * (float64(length) + float64(length%e.Steps)*float64(e.Steps-2)/2)
	}
	slices.SortStableFunc(best, func(a, b Estimate) int { return cmp.Compare(inCall(a), inCall(b)) })
	return best
}

func byTime(a, b Estimate) int { return cmp.Compare(a.Time, b.Time) }
