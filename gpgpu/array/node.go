package array

import (
	"slices"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
)

// An expression is cut where it would pass these. OpenGL promises 16 inputs, and a kernel that takes
// an expression in needs a few of its own.
const (
	maxSteps  = 128
	maxImages = 12
	loopSteps = 32 // what a step with a loop counts as, so that a kernel stays within llvmpipe's turns
)

// node is an array's value: a formula until it is evaluated, then an image. An empty one has neither.
type node struct {
	shape
	kind layout.Element

	// The rest is guarded by the runtime's lock.
	holders int // arrays, scopes and formulas; a dropped one stays counted, and leaves the node to the collector
	label   string
	name    string
	image   *engine.Image
	formula *formula
	cost    cost // at least that of the formula with all beneath it
}

// formula gives an element as GLSL. In its code, x and y are the element's column and row, $n is the
// same element of an operand, @n is a table to read with at, and #n is a scalar.
type formula struct {
	code     string
	operands []*node
	tables   []*node // evaluated
	scalars  []scalar
	needs    []string // files of package shaders, read for the node's type
	function string   // the code of a function that code calls as &
	loops    bool
	uniform  bool // all elements are equal
}

type cost struct{ steps, images int }

func (c cost) plus(d cost) cost { return cost{c.steps + d.steps, c.images + d.images} }
func (c cost) excessive() bool  { return c.steps > maxSteps || c.images > maxImages }

func (f *formula) steps() int {
	if f.loops {
		return loopSteps
	}
	return 1 + len(f.needs) + len(f.operands)/8
}

// walk calls visit once for n and each node beneath it, operands first.
func (n *node) walk(seen map[*node]bool, visit func(*node)) {
	if seen[n] {
		return
	}
	seen[n] = true
	if f := n.formula; f != nil {
		for _, below := range slices.Concat(f.operands, f.tables) {
			below.walk(seen, visit)
		}
	}
	visit(n)
}

// measure sets n.cost exactly, counting what is shared once.
func (n *node) measure() {
	var total cost
	n.walk(map[*node]bool{}, func(m *node) {
		if m.formula == nil {
			total.images++
		} else {
			total.steps += m.formula.steps()
		}
	})
	n.cost = total
}

// release takes a holder from n. The last one frees it.
func (n *node) release() {
	if n.holders--; n.holders > 0 {
		return
	}
	if n.image != nil && n.image.Tape == nil { // or else it is the step's to free
		n.image.Free()
	}
	n.dropFormula()
}

func (n *node) dropFormula() {
	if f := n.formula; f != nil {
		n.formula = nil
		for _, below := range slices.Concat(f.operands, f.tables) {
			below.release()
		}
	}
	n.cost = cost{images: 1}
}

// derive returns a node with the given formula, evaluating what would make its expression too large.
func (s *scope) derive(kind layout.Element, h shape, f formula) *node {
	n := s.node(kind, h)
	if h.size() == 0 {
		return n
	}
	n.formula, n.cost = &f, cost{steps: f.steps()}
	for _, table := range f.tables {
		s.evaluate(table)
	}
	for _, below := range slices.Concat(f.operands, f.tables) {
		below.holders++
		n.cost = n.cost.plus(below.cost)
	}
	for n.cost.excessive() {
		if n.measure(); !n.cost.excessive() {
			break
		}
		lazy := slices.DeleteFunc(slices.Clone(f.operands), func(m *node) bool {
			return m.formula == nil || m.cost.images <= 1 && n.cost.steps <= maxSteps
		})
		if len(lazy) == 0 {
			break
		}
		s.evaluate(slices.MaxFunc(lazy, func(a, b *node) int { return a.cost.steps + 8*a.cost.images - b.cost.steps - 8*b.cost.images }))
	}
	return n
}

// evaluate queues n's formula, if it still has one, and returns n.
func (s *scope) evaluate(n *node) *node {
	if n.formula == nil {
		return n
	}
	result := s.blank(n.kind, n.shape)
	s.run(call{file: "elementwise", kind: n.kind, fused: n, images: []*node{result}})
	n.image, result.image = result.image, nil
	n.dropFormula()
	return n
}
