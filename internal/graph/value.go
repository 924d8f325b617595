package graph

import (
	"context"

	"github.com/texel/texel/internal/engine"
)

// Value is a node in a user's hands, or the error that kept one from being made.
type Value struct {
	Shape Shape
	Err   error

	graph *Graph
	node  *Node // nil once freed; guarded by the graph's lock
	self  engine.Source
}

// Handle returns one on a new value.
func (v *Value) Handle() engine.SourceHandle {
	v.self = v
	return engine.NewSourceHandle(&v.self)
}

// Export returns a value that holds n.
func (n *Node) Export() *Value {
	if len(n.Shape) > MaxAxes {
		n.Graph.Refusef("the shape %v has %d axes; the limit is %d", n.Shape, len(n.Shape), MaxAxes)
	}
	n.holders++
	return &Value{Shape: n.Shape, graph: n.Graph, node: n}
}

// ValueOf returns the value behind an array, or nil.
func ValueOf(array engine.HasSource) *Value {
	v, _ := engine.SourceOf(array).(*Value)
	return v
}

// Use runs f with v's node. V may be nil.
func (v *Value) Use(operation string, f func(n *Node)) error {
	return Do(context.Background(), nil, operation, []*Value{v}, func(in []*Node) { f(in[0]) })
}

// Eval computes v and waits for it. If ctx ends first, what is not yet computed stays to be.
func (v *Value) Eval(ctx context.Context) error {
	return Do(ctx, nil, "Eval", []*Value{v}, func(in []*Node) {
		if m := in[0].Start().untaped(); m != nil {
			in[0].Graph.unlocked(func() error { return m.Wait(ctx) })
		}
	})
}

// Resolve makes a Value an engine.Source.
func (v *Value) Resolve(volume bool) (m *engine.Image, err error) {
	err = v.Use("Array", func(n *Node) { m = n.Cells(volume) })
	return m, err
}

// Free lets go of the node of v, which may be nil.
func (v *Value) Free() {
	if v == nil || v.Err != nil {
		return
	}
	v.graph.lock <- struct{}{}
	defer func() { <-v.graph.lock }()
	v.node.release()
	v.node = nil
}
