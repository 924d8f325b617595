package graph

import (
	"slices"

	"github.com/texel/texel/internal/layout"
)

// Node is an array's value: a rule until it is evaluated, and then storage. An empty one has neither.
type Node struct {
	Graph  *Graph
	Kind   layout.Element
	Shape  Shape
	Mask   bool // it is uint8, and holds truth values
	Binary bool // it is uint8 and all 0 or all 1, so it may go with a mask as one
	Bounds Bounds
	Name   string // for Explain
	Title  string // likewise, in place of the operation

	operation string // the public one that made it
	rule      rule
	inputs    []*Node
	storage   *storage

	holders   int  // values, frames and nodes; a dropped one stays counted, and leaves the node to the collector
	consumers int  // formulas and tasks that wait for it, or for a view of it
	uses      int  // kernels that have computed it without storing it
	kept      bool // it is a formula that no other may take in
	folds     bool // it is, or was, a fold's result or a formula over one
	inline    bool // it is a fold's result that the kernel at hand computes
	taped     bool // it depends on the cells of a recorded step
	grain     grain
	cost      cost // at least that of all that would fuse with it
	mark      mark
}

// Bounds is what is known of the least and the greatest of some integers.
type Bounds struct {
	Low, High int
	Known     bool // all lie from one to the other
	Exact     bool // and both are among them
}

// rule is one of *Function, constant, counting, reshaped, *view, *border and *result.
type rule interface {
	// effort returns the steps of code that the rule takes, and its operations for each element.
	effort() (steps, work int)
	// describe adds to key all that the rule's code depends on.
	describe(key []byte) []byte
}

// Function computes an element from those of some operands.
type Function struct {
	Name   string // in GLSL
	File   string // in shaders/array; it is read for the type of the first operand
	Source string // any further code that defines it
	Work   int    // about how many operations it takes, if that is more than one
	Loops  bool
	Picks  bool // its result is one of its operands, bit for bit
}

// definition returns the GLSL that defines f, for the type of its first operand.
func (f *Function) definition(kind layout.Element) string {
	if f.File == "" {
		return f.Source
	}
	return Functions(f.File, kind) + f.Source
}

type (
	constant float64  // which holds every element exactly
	counting struct{} // each element is its own place
)

func (f *Function) effort() (steps, work int) {
	if f.Loops {
		return max(loopSteps, min(f.Work/16, maxSteps-8)), max(100, f.Work)
	}
	return 1 + f.Work/16, max(1, f.Work)
}
func (constant) effort() (steps, work int) { return 1, 0 }
func (counting) effort() (steps, work int) { return 1, 0 }

// Size is the number of elements.
func (n *Node) Size() int { return n.Shape.Size() }

// Floating reports whether n holds floats.
func (n *Node) Floating() bool { return n.Kind <= layout.Float16 }

// Emulated reports whether n holds doubles that the device computes with integers, so that each operation is much code.
func (n *Node) Emulated() bool { return n.Kind == layout.Float64 && n.Graph.Device.Caps.Emulated }

func (n *Node) bytes() int { return n.Size() * n.Kind.Bytes() }

// fuses reports whether a kernel that needs n computes it itself.
func (n *Node) fuses() bool {
	_, isTask := n.rule.(*result)
	return n.rule != nil && (!isTask || n.inline) && !n.kept
}

// base returns what n is a view of, or else n.
func (n *Node) base() *Node {
	for n.isView() && !n.kept {
		n = n.inputs[0]
	}
	return n
}

// AsMask marks a new node as a mask, and returns it. It marks what the node views too, since further views are taken from there.
func (n *Node) AsMask() *Node {
	for m := n; !m.Mask; m = m.inputs[0] {
		if m.Mask = true; !m.isView() || m.kept {
			break
		}
	}
	return n
}

func (n *Node) isView() bool {
	switch n.rule.(type) {
	case reshaped, *view, *border:
		return true
	}
	return false
}

// node returns a new node, which the frame holds.
func (g *Graph) node(kind layout.Element, h Shape) *Node {
	n := &Node{Graph: g, Kind: kind, Shape: g.Checked(h), operation: g.operation}
	n.cost = n.storedCost()
	g.hold(n)
	return n
}

// link gives a new node its rule.
func (n *Node) link(r rule, inputs []*Node) {
	n.rule, n.inputs = r, inputs
	for _, below := range inputs {
		below.holders++
		n.taped, n.folds = n.taped || below.taped, n.folds || below.folds
	}
	n.consume(1)
}

func (n *Node) consume(count int) {
	if !n.isView() {
		for _, below := range n.inputs {
			below.base().consumers += count
		}
	}
}

// derive returns a node with a rule that fuses.
func (g *Graph) derive(kind layout.Element, h Shape, r rule, inputs ...*Node) *Node {
	n := g.node(kind, h)
	if h.Size() > 0 {
		n.link(r, inputs)
		n.grain = n.findGrain()
		n.limit()
	}
	return n
}

// release takes a holder from n, which may be nil. The last one frees it.
func (n *Node) release() {
	if n == nil {
		return
	}
	if n.holders--; n.holders == 0 {
		n.storage.release()
		n.storage = nil
		n.unlink()
	}
}

func (n *Node) unlink() {
	n.consume(-1)
	inputs := n.inputs
	n.rule, n.inputs, n.kept, n.folds, n.cost = nil, nil, false, false, n.storedCost()
	for _, below := range inputs {
		below.release()
	}
}

// Constant returns a node whose elements are all v. It is a uniform, so another value compiles nothing.
func (g *Graph) Constant(kind layout.Element, h Shape, v float64) *Node {
	n := g.derive(kind, h, constant(v))
	n.Binary = kind == layout.Uint8 && (v == 0 || v == 1)
	return n
}

// Taped reports whether n has elements only while a recorded step runs.
func (n *Node) Taped() bool { return n.taped }

// IsConstant reports whether n is a Constant, which takes no image.
func (n *Node) IsConstant() bool {
	_, ok := n.rule.(constant)
	return ok && !n.kept
}

// Like returns v as an operand to go with n.
func (n *Node) Like(v float64) *Node { return n.Graph.Constant(n.Kind, n.Shape, v) }

// Counting returns the int32 node in which each element is its own place, row after row.
func (g *Graph) Counting(h ...int) *Node { return g.derive(layout.Int32, h, counting{}) }

// Apply returns f of the operands, which it broadcasts to one shape.
func Apply(f *Function, kind layout.Element, operands ...*Node) *Node {
	h, spread := Common(operands...), make([]*Node, len(operands))
	for i, n := range operands {
		spread[i] = n.Broadcast(h)
	}
	if slices.ContainsFunc(operands, (*Node).Emulated) {
		f = f.emulated()
	}
	return operands[0].Graph.derive(kind, h, f, spread...)
}

// emulated returns f as the scheduler should see it on emulated doubles. A long one is treated as a loop is, so that a kernel has one copy of it.
func (f *Function) emulated() *Function {
	costly := *f
	costly.Work, costly.Loops = 100*max(1, f.Work), f.Loops || f.Work >= 10
	return &costly
}

// Keep has n stored when it is first needed, and never computed within another kernel.
func (n *Node) Keep() *Node {
	if n.inline = false; n.fuses() {
		n.kept = true
		n.Graph.postpone(n)
	}
	return n
}

// KeepComputed is Keep for the formula that n is or views, if there is one.
func (n *Node) KeepComputed() *Node {
	if n.base().computes() {
		n.base().Keep()
	}
	return n
}

// KeepLong is Keep for a formula of many steps. It is for a kernel that has many copies of what it takes in.
func (n *Node) KeepLong() *Node {
	if n.fusedCost().steps > maxSteps/4 {
		n.Keep()
	}
	return n
}
