package array

import (
	"context"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
)

// Number is the type of an array's elements.
type Number interface {
	float32 | float64 | int8 | int16 | int32 | uint8 | uint16 | uint32
}

// Float is a floating-point Number.
type Float interface{ float32 | float64 }

type handle = engine.SourceHandle

// Array is an immutable vector or matrix on a device, or the error that kept one from being made.
// Copies of an Array are the same array. It may be given to a kernel as a one-channel input.
type Array[T Number] struct{ handle }

// value is what the copies of an Array share.
type value struct {
	runtime *runtime
	shape   shape
	err     error
	node    *node // nil once freed; guarded by the runtime's lock
}

func (a Array[T]) value() *value {
	v, _ := engine.SourceOf(a).(*value)
	return v
}

// Resolve makes a value an engine.Source.
func (v *value) Resolve() (m *engine.Image, err error) {
	err = within(nil, "Eval", []*value{v}, func(s *scope, in []*node) { m = s.imageOf(in[0]) })
	return m, err
}

func (s *scope) imageOf(n *node) *engine.Image {
	if n.size() == 0 {
		s.refusef("an array of shape %v is empty, and an image cannot be", n.shape)
	}
	return s.evaluate(n).image
}

// use runs f with a's node.
func (a Array[T]) use(operation string, f func(s *scope, n *node)) error {
	return within(nil, operation, []*value{a.value()}, func(s *scope, in []*node) { f(s, in[0]) })
}

// to returns the array that f makes from a's node.
func (a Array[T]) to(operation string, f func(s *scope, n *node) *node) Array[T] {
	return convertWith[T](a, operation, f)
}

func convertWith[R, T Number](a Array[T], operation string, f func(s *scope, n *node) *node) Array[R] {
	return build[R](operation, func(s *scope, in []*node) *node { return f(s, in[0]) }, a.value())
}

// Shape returns a vector's length, or a matrix's rows and columns. It is nil if a carries an error.
func (a Array[T]) Shape() []int {
	switch v := a.value(); {
	case v == nil || v.err != nil:
		return nil
	case v.shape.matrix:
		return []int{v.shape.rows, v.shape.columns}
	default:
		return []int{v.shape.columns}
	}
}

// Len returns the number of elements. It is 0 if a carries an error.
func (a Array[T]) Len() int {
	if v := a.value(); v != nil {
		return v.shape.size()
	}
	return 0
}

// Err returns the error that a carries so far, without computing it.
func (a Array[T]) Err() error { return a.use("Err", func(*scope, *node) {}) }

// Eval computes a, waits for it, and returns its error. Later uses read the result.
func (a Array[T]) Eval(ctx context.Context) error {
	return a.use("Eval", func(s *scope, n *node) { s.wait(ctx, n) })
}

// Start is Eval without the wait: it queues the computing of a, and returns a. It also ends an
// expression, which is worth it where several others would each repeat it.
func (a Array[T]) Start() Array[T] {
	if err := a.use("Start", func(s *scope, n *node) { s.evaluate(n) }); err != nil {
		return failed[T](err)
	}
	return a
}

// ToSlice computes a and returns its elements, row after row.
func (a Array[T]) ToSlice() (data []T, err error) {
	err = a.use("ToSlice", func(s *scope, n *node) { data = read[T](s, n) })
	return data, err
}

// CopyToCPU is ToSlice into dst, which must have a's Len.
func (a Array[T]) CopyToCPU(dst []T) error {
	return a.use("CopyToCPU", func(s *scope, n *node) {
		if len(dst) != n.size() {
			s.refusef("the slice has %d elements, but the shape %v takes %d", len(dst), n.shape, n.size())
		}
		readInto(s, n, dst)
	})
}

// Image computes a and returns it as a new one-channel image, which is independent of a. A vector
// becomes one row. An empty array is an error.
func (a Array[T]) Image() (m *image2d.GpuImage2D[T], err error) {
	err = a.use("Image", func(s *scope, n *node) {
		source := s.untaped(s.imageOf(n))
		twin := source.Twin()
		s.must(twin.Assign(source))
		s.unlocked(func() error { return twin.Wait(context.Background()) })
		m = new(image2d.GpuImage2D[T])
		twin.Install(m)
	})
	return m, err
}

// Free releases a's memory once no array made from it needs it. Using a afterwards is an error.
// It is safe to call twice, and after the device is closed.
func (a Array[T]) Free() {
	v := a.value()
	if v == nil || v.err != nil {
		return
	}
	v.runtime.mu.Lock()
	defer v.runtime.mu.Unlock()
	if v.node != nil {
		v.node.release()
		v.node = nil
	}
}
