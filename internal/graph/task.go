package graph

import (
	"slices"

	"github.com/texel/texel/internal/layout"
)

// task is an operation that does not fuse. It launches its kernels when one of its results is needed.
type task struct {
	run     func(in []*Node) []*Node
	fold    *fold // in place of run
	results []*Node
	epoch   int // of the latest survey that came to it
}

type result struct {
	*task
	place int
}

// waiting returns the results that are still wanted.
func (t *task) waiting() []*Node {
	done := func(r *Node) bool { return r.rule == nil }
	if !slices.ContainsFunc(t.results, done) {
		return t.results
	}
	return slices.DeleteFunc(slices.Clone(t.results), done)
}

func (*result) effort() (steps, work int) { return 0, 0 }

// Task returns nodes of one shape and the given kinds. Run makes their elements, in any shape, from the inputs.
// It is not called for empty results, and is called again if it was cancelled.
func (g *Graph) Task(h Shape, kinds []layout.Element, inputs []*Node, run func(in []*Node) []*Node) []*Node {
	return g.task(&task{run: run}, h, kinds, inputs)
}

func (g *Graph) task(t *task, h Shape, kinds []layout.Element, inputs []*Node) []*Node {
	inputs, t.results = slices.Clone(inputs), make([]*Node, 0, len(kinds))
	for i, kind := range kinds {
		n := g.node(kind, h)
		if t.results = append(t.results, n); h.Size() > 0 {
			n.link(&result{t, i}, inputs)
			n.folds = t.fold != nil
			g.postpone(n)
		}
	}
	return slices.Clone(t.results)
}

// Then is a Task with one input, and one result of its kind.
func (n *Node) Then(h Shape, run func(n *Node) *Node) *Node {
	return n.Graph.Task(h, []layout.Element{n.Kind}, []*Node{n}, func(in []*Node) []*Node { return []*Node{run(in[0])} })[0]
}

// perform runs the task of n.
func (t *task) perform(n *Node) {
	waiting := t.waiting()
	var made []*Node
	if t.fold != nil {
		made = n.Graph.inLines(waiting)
	} else {
		made = t.call(waiting)
	}
	for i, r := range waiting {
		made[i] = made[i].compactFor(r)
	}
	for i, r := range waiting {
		r.settle(made[i])
	}
}

// call returns what run makes for the given results.
func (t *task) call(waiting []*Node) (made []*Node) {
	for _, r := range waiting { // their claim on the inputs is being met
		r.consume(-1)
	}
	defer func() {
		for _, r := range waiting {
			r.consume(1)
		}
	}()
	all := t.run(slices.Clone(waiting[0].inputs))
	for _, r := range waiting {
		made = append(made, all[r.rule.(*result).place])
	}
	return made
}

// KindsOf returns the type of each node, as for a task whose results are like them.
func KindsOf(nodes []*Node) []layout.Element {
	kinds := make([]layout.Element, len(nodes))
	for i, n := range nodes {
		kinds[i] = n.Kind
	}
	return kinds
}
