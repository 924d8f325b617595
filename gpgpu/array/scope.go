package array

import (
	"context"
	"fmt"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// scope is one public operation. It has the runtime's lock, and holds every node that it uses or
// makes until it ends. Its methods fail by a panic that within recovers, so that algorithms read straight.
type scope struct {
	*runtime
	operation string
	held      []*node
}

type failure struct{ error }

// within runs f in a scope, with the nodes of the inputs, or returns the error that one carries.
func within(r *runtime, operation string, inputs []*value, f func(s *scope, in []*node)) (err error) {
	for _, v := range inputs {
		switch {
		case v == nil:
			return fault.Argumentf("array.%s: an array is nil or the zero value", operation)
		case v.err != nil:
			return v.err
		case r == nil:
			r = v.runtime
		case r != v.runtime:
			return fault.Argumentf("array.%s: the arrays belong to different devices", operation)
		}
	}
	if r == nil {
		return fault.Argumentf("array.%s: no array is given", operation)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &scope{runtime: r, operation: operation}
	defer func() {
		for _, n := range s.held {
			n.release()
		}
		switch p := recover().(type) {
		case nil:
		case failure:
			err = p.error
		default:
			panic(p)
		}
	}()
	s.must(r.device.Queue.Err())
	for _, v := range inputs {
		if v.node == nil {
			s.refusef("an array was freed")
		}
		v.node.holders++
		s.held = append(s.held, v.node)
	}
	f(s, s.held[:len(inputs):len(inputs)])
	return nil
}

// build returns the array that f makes from the inputs.
func build[T Number](operation string, f func(s *scope, in []*node) *node, inputs ...*value) Array[T] {
	return buildOn[T](nil, operation, f, inputs)
}

func buildOn[T Number](r *runtime, operation string, f func(s *scope, in []*node) *node, inputs []*value) (result Array[T]) {
	if err := within(r, operation, inputs, func(s *scope, in []*node) { result = export[T](s, f(s, in)) }); err != nil {
		return failed[T](err)
	}
	return result
}

// buildPair is build for two results.
func buildPair[A, B Number](operation string, f func(s *scope, in []*node) (a, b *node), inputs ...*value) (a Array[A], b Array[B]) {
	if err := within(nil, operation, inputs, func(s *scope, in []*node) {
		first, second := f(s, in)
		a, b = export[A](s, first), export[B](s, second)
	}); err != nil {
		return failed[A](err), failed[B](err)
	}
	return a, b
}

// number returns the first element of what f makes from the inputs.
func number[T Number](operation string, f func(s *scope, in []*node) *node, inputs ...*value) (result T, err error) {
	err = within(nil, operation, inputs, func(s *scope, in []*node) { result = read[T](s, f(s, in))[0] })
	return result, err
}

func export[T Number](s *scope, n *node) Array[T] {
	n.holders++
	return Array[T]{engine.NewSourceHandle(&value{runtime: s.runtime, shape: n.shape, node: n})}
}

func failed[T Number](err error) Array[T] { return Array[T]{engine.NewSourceHandle(&value{err: err})} }

func (s *scope) must(err error) {
	if err != nil {
		panic(failure{fmt.Errorf("array.%s: %w", s.operation, err)})
	}
}

func (s *scope) refusef(format string, args ...any) { s.must(fault.Argumentf(format, args...)) }

// unlocked runs f, which waits for the device, without holding up other goroutines.
func (s *scope) unlocked(f func() error) {
	s.mu.Unlock()
	defer s.mu.Lock()
	s.must(f())
}

func (s *scope) node(kind layout.Element, h shape) *node {
	n := &node{shape: s.checked(h), kind: kind, holders: 1, label: s.operation, cost: cost{images: 1}}
	s.held = append(s.held, n)
	return n
}

// blank returns a node with an image that is yet to be written.
func (s *scope) blank(kind layout.Element, h shape) *node { return s.blankAs(kind, h, false) }

// blankAs is blank. A plain image, with one cell a texel, is only for passes that scatter.
func (s *scope) blankAs(kind layout.Element, h shape, plain bool) *node {
	n := s.node(kind, h)
	if h.size() > 0 {
		var err error
		n.image, err = s.device.NewImage(kind, layout.Sides{X: h.columns, Y: h.rows}, 1, plain)
		s.must(err)
	}
	return n
}

// discard lets go of temporaries that the scope made, so that a loop's memory stays flat.
func (s *scope) discard(nodes ...*node) {
	for _, n := range nodes {
		for i := len(s.held) - 1; i >= 0; i-- {
			if s.held[i] == n {
				s.held = append(s.held[:i:i], s.held[i+1:]...)
				n.release()
				break
			}
		}
	}
}

func write[T Number](s *scope, data []T, h shape) *node {
	n := s.blank(layout.ElementOf[T](), h)
	if m := n.image; m != nil {
		host := m.Host(m.Bounds(), layout.Bytes(data))
		s.unlocked(func() error { return m.Upload(m.Bounds(), func(staged layout.View) { layout.Copy(staged, host) }) })
	}
	return n
}

func read[T Number](s *scope, n *node) []T {
	data := make([]T, n.size())
	readInto(s, n, data)
	return data
}

func readInto[T Number](s *scope, n *node, data []T) {
	if m := s.untaped(s.evaluate(n).image); m != nil {
		host := m.Host(m.Bounds(), layout.Bytes(data))
		s.unlocked(func() error {
			return m.Download(m.Bounds(), func(staged layout.View) error {
				layout.Copy(host, staged)
				return nil
			})
		})
	}
}

func (s *scope) wait(ctx context.Context, n *node) {
	s.must(engine.CheckContext(ctx))
	if m := s.untaped(s.evaluate(n).image); m != nil {
		s.unlocked(func() error { return m.Wait(ctx) })
	}
}
