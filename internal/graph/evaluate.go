package graph

import (
	"cmp"
)

// Start queues all that n needs, and returns n, which is then stored.
func (n *Node) Start() *Node {
	n.start(0).grain = grain{}
	return n
}

func (n *Node) start(columns int) *Node {
	n.evaluate(columns)
	n.Graph.makeRoom(0)
	return n
}

// evaluate stores n, unless it is stored or empty. A formula takes the given columns, or for 0 those that suit it.
func (n *Node) evaluate(columns int) {
	if n.rule == nil {
		return
	}
	g, outer, kept := n.Graph, *n.Graph.frame, n.kept
	mark := len(g.held)
	g.hold(n)
	g.floor, g.evaluating, g.operation, n.kept = len(g.held), true, n.operation, false
	defer func() {
		n.kept = kept && n.rule != nil
		g.releaseFrom(mark)
		g.floor, g.evaluating, g.operation = outer.floor, outer.evaluating, outer.operation
	}()
	switch r := n.rule.(type) {
	case *result:
		r.perform(n)
	case reshaped:
		n.inputs[0].evaluate(columns)
		n.settle(n.inputs[0])
	default:
		if made := g.inLines([]*Node{n}); made != nil {
			n.settle(made[0].compactFor(n))
		} else {
			n.settle(n.compute(cmp.Or(columns, n.Shape.Columns())))
		}
	}
}

// settle gives n the storage of a node with its elements.
func (n *Node) settle(from *Node) {
	n.storage = from.storage
	n.storage.holders++
	n.unlink()
}

// compute returns a new node, stored with the given columns, that has the elements of n.
func (n *Node) compute(columns int) *Node {
	if turned := n.transposed(columns); turned != nil {
		return turned
	}
	result := n.Graph.Blank(n.Kind, n.Size()/columns, columns)
	n.Graph.Run(Call{File: "elementwise", Kind: n.Kind, Fused: []*Node{n}, Columns: columns, Images: []*Node{result}, stores: true})
	return result
}

// Prepare stores what a kernel that takes n in must read. A task that does so first has its own memory free for that work.
func (n *Node) Prepare() { n.Graph.prepare(false, []*Node{n}) }

// prepare stores what a kernel for the roots must read, and returns its survey.
func (g *Graph) prepare(stores bool, roots []*Node) survey {
	for {
		switch s := g.survey(stores, roots...); {
		case !stores && s.keepLoops():
		case s.ready():
			return s
		default:
			s.evaluateLeaves()
		}
	}
}

func (n *Node) loops() bool {
	f, ok := n.rule.(*Function)
	return ok && f.Loops
}
