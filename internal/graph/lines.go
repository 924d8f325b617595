package graph

import (
	"math/bits"
	"slices"
)

// A fold is a task that reduces the middle one of three axes. A team of invocations takes each line along that axis. So the
// formulas that use the totals can run in the same kernel, and so can further folds of the same lines, as in a softmax.
type fold struct {
	Monoid
	around Shape
}

const (
	mostPhases  = 4
	mostHeld    = 4        // quads of a line that an invocation keeps from one phase to the next
	sharedBytes = 32 << 10 // that OpenGL promises
	cachedSize  = 1 << 21  // elements that a card reads from its cache, in any order
	busyCard    = 1 << 17  // invocations
)

// team returns the logarithm of the invocations for each line of an array of three axes, and the number of teams.
func team(h Shape) (teamBits, count int) {
	log := func(n int) int { return bits.Len(uint(max(n, 1) - 1)) }
	if h[2] == 1 {
		return min(6, log(Blocks(h[1], 16))), h[0]
	}
	count = h[0] * Blocks(h[2], 4)
	widest := 5 // a group then reads eight quads of a row
	if h.Size() <= cachedSize {
		widest = max(7, 8-log(count))
	}
	return min(8, max(log(Blocks(h[1], 64)), min(log(busyCard/count), log(h[1]/2), widest))), count
}

// rowTeam fits the usual team to a count of rows of so many quads. Few rows get more members, which wait less, and many get fewer, which
// have less to join. A kernel that spreads reads each row again, so it keeps few rows in the cache at once.
func rowTeam(teamBits, count, quads int, spreads bool) int {
	for spreads && teamBits < 6 && quads > 1<<teamBits && count<<teamBits < 2*busyCard {
		teamBits++
	}
	for spreads && teamBits >= 6 && quads >= 4<<teamBits && (teamBits < 8 && count<<teamBits < busyCard || teamBits == 6 && quads > 512) {
		teamBits++
	}
	for !spreads && teamBits > 3 && quads <= 8<<teamBits && count<<teamBits >= 8*busyCard {
		teamBits--
	}
	return teamBits
}

// lineColumns returns the width of the rows that a kernel of lines sees.
func lineColumns(h Shape) int {
	if h[2] > 1 {
		return h[2]
	}
	return h[1]
}

// SuitsFold reports whether Fold can take an array of three axes. Otherwise its middle axis must first be made shorter.
func (g *Graph) SuitsFold(h Shape) bool {
	teamBits, count := team(h)
	turns := Blocks(h[1], 1<<teamBits)
	if h[2] == 1 {
		turns = Blocks(turns, 4)
	}
	return g.Tuned && (turns <= 32 || turns <= 64 && count<<teamBits >= busyCard/4) && (teamBits <= 6 || h.Size() <= cachedSize)
}

// Fold combines some states, seen as three axes, along the middle one. The results have the shape h.
func (g *Graph) Fold(m Monoid, around, h Shape, states []*Node) []*Node {
	return g.task(&task{fold: &fold{m, around}}, h, KindsOf(states), states)
}

// level says how a kernel of lines reads a node.
type level uint8

const (
	byElement level = 1 << iota
	byLine
	elsewhere
)

// firstFold returns the shape that the nearest pending fold beneath n works on, or nil.
func (n *Node) firstFold() Shape {
	if r, ok := n.rule.(*result); ok && r.fold != nil {
		return r.fold.around
	}
	if n.folds && n.fuses() && n.mark.epoch != n.Graph.epoch {
		n.mark.epoch = n.Graph.epoch
		for _, below := range n.inputs {
			if h := below.firstFold(); h != nil {
				return h
			}
		}
	}
	return nil
}

// classify notes the level of n and of all that may fuse with it, and adds the results of folds along the lines of h to found.
func (n *Node) classify(h Shape, at level, found []*Node) []*Node {
	if n.mark.epoch != n.Graph.epoch {
		n.mark = mark{epoch: n.Graph.epoch}
	}
	if n.mark.levels&at != 0 || !n.folds || n.kept {
		return found
	}
	n.mark.levels |= at
	switch r := n.rule.(type) {
	case *result:
		if r.fold == nil || at != byLine || !slices.Equal(r.fold.around, h) {
			return found
		}
		found, at = append(found, n), byElement
	case *view:
		at = map[bool]level{false: elsewhere, true: byLine}[at == byElement && len(n.inputs) == 1 && r.spreads(n.Shape, h)]
	case *border:
		at = elsewhere
	}
	for _, below := range n.inputs {
		found = below.classify(h, at, found)
	}
	return found
}

// spreads reports whether a view of the given shape repeats a value along each line of h.
func (v *view) spreads(own, h Shape) bool {
	lengths, strides := v.merged(own)
	wantLengths, wantStrides := (&view{strides: []int{h[2], 0, 1}}).merged(h)
	return v.offset == 0 && slices.Equal(lengths, wantLengths) && slices.Equal(strides, wantStrides)
}

// inLines returns new stored nodes with the elements of the roots, from one kernel with the folds that they use. The roots
// are a formula, for which it returns nil if no fold can fuse, or the results of one fold.
func (g *Graph) inLines(roots []*Node) []*Node {
	own, _ := roots[0].rule.(*result)
	for alone := false; ; {
		g.epoch++
		h, size := roots[0].firstFold(), roots[0].Size()
		if h == nil || size != h.Size() && size != h[0]*h[2] || roots[0].loops() {
			return nil
		}
		g.epoch++
		var found []*Node
		for _, n := range roots {
			found = n.classify(h, map[bool]level{false: byLine, true: byElement}[size == h.Size()], found)
		}
		for _, n := range found {
			n.inline = n.mark.levels == byLine && (!alone || n.rule.(*result).task == own.task)
		}
		s := g.survey(true, roots...)
		phases := s.phases()
		fits := len(phases) > 0 && len(phases) <= mostPhases && s.steps <= 3*maxSteps && s.images <= MaxImages+2 && sharedBy(phases) <= sharedBytes
		var made []*Node
		if fits && !s.keepLoops() && s.ready() {
			made = g.launchLines(h, roots, s, found)
		}
		for _, n := range found {
			n.inline = false
		}
		switch {
		case made != nil || !fits && own == nil:
			return made
		case fits:
			s.evaluateLeaves()
		case alone:
			for _, n := range roots[0].inputs {
				n.Keep()
			}
		default:
			alone = true
		}
	}
}

// phases returns a result of each fold that a kernel computes, each after those that it uses.
func (s survey) phases() (phases []*Node) {
	for _, n := range s.fused {
		if n.inline && phaseOf(phases, n) < 0 {
			phases = append(phases, n)
		}
	}
	return phases
}

// wordsOf returns those of an element of each leaf that has the given size.
func (s survey) wordsOf(size int) (words int) {
	for _, n := range s.leaves {
		if n.Size() == size {
			words += Blocks(n.Kind.Bytes(), 4)
		}
	}
	return words
}

func phaseOf(phases []*Node, n *Node) int {
	return slices.IndexFunc(phases, func(m *Node) bool { return m.rule.(*result).task == n.rule.(*result).task })
}

func sharedBy(phases []*Node) (bytes int) {
	for _, n := range phases {
		for _, state := range n.inputs {
			bytes += 256 * max(4, state.Kind.Bytes()) * map[bool]int{false: 4, true: 1}[n.rule.(*result).fold.around[2] == 1]
		}
	}
	return bytes
}

func (g *Graph) launchLines(h Shape, roots []*Node, s survey, inline []*Node) (made []*Node) {
	defer func() { // also if it fails
		for _, n := range inline {
			n.inline = false
		}
	}()
	down, spreads, width := h[2] > 1, roots[0].Size() == h.Size(), lineColumns(h)
	teamBits, count := team(h)
	items, held := h[1], 0
	if !down {
		items = Blocks(h[1], 4)
		teamBits = rowTeam(teamBits, count, items, spreads)
	}
	if turns := Blocks(items, 1<<teamBits); turns <= mostHeld && (spreads || len(s.phases()) > 1) && s.steps <= maxSteps && s.wordsOf(h.Size()) <= 2 {
		held = 1 << bits.Len(uint(turns-1))
	}
	c := Call{File: "lines", Kind: roots[0].Kind, Fused: roots, Columns: width, Groups: Blocks(count, 256>>teamBits), Work: h.Size()}
	if !down && !spreads {
		c.Columns = h[0]
	}
	c.Defines, c.holds = Flag("DOWN", down)+Flag("SPREADS", spreads)+Define("HELD", held), held > 0
	c.lines, c.leading = h, Ints(h[1], width, count, teamBits)
	if row := width; down {
		if i := slices.IndexFunc(s.leaves, func(n *Node) bool { return 2*n.Size() > h.Size() }); i >= 0 {
			row = s.leaves[i].RowQuads()
		}
		c.leading = append(c.leading, g.Squares(width/4, row)...)
	}
	for _, n := range roots {
		c.Images = append(c.Images, g.Blank(n.Kind, n.Size()/c.Columns, c.Columns))
	}
	g.launch(&c, s)
	return c.Images
}
