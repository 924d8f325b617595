package array

import (
	"strings"

	"github.com/texel/texel/internal/layout"
)

const (
	portableRun = 64   // elements that a portable pass makes into one
	reduceChunk = 1024 // quads that a tuned pass makes into one
	vectorChunk = 256  // a quarter of those of a vector; longer groups leave a card idle as the last ones end
)

// reducer is an associative and commutative operator.
type reducer struct {
	defines  string // of COMBINE(a, b)
	identity float64
	partial  bool // the reduction of nothing is an error
}

var summing = reducer{defines: define("COMBINE(a, b)", "a + b")}

func least(kind layout.Element) reducer {
	_, high := limits(kind)
	return reducer{define("COMBINE(a, b)", "least(a, b)"), high, true}
}

func greatest(kind layout.Element) reducer {
	low, _ := limits(kind)
	return reducer{define("COMBINE(a, b)", "greatest(a, b)"), low, true}
}

// extent is what a reduction runs over.
type extent int

const (
	whole extent = iota
	alongRows
	downColumns
)

func (s *scope) extent(n *node, axis int) extent {
	if s.downColumns(n.shape, axis) {
		return downColumns
	}
	return alongRows
}

// count is how many elements of h go into each result.
func (e extent) count(h shape) int { return [...]int{h.size(), h.columns, h.rows}[e] }

// reduce returns a matrix with one row, one column or both, which spreads back over n.
func (s *scope) reduce(n *node, r reducer, e extent) *node {
	h := [...]shape{matrix(1, 1), matrix(n.rows, 1), matrix(1, n.columns)}[e]
	if n.size() == 0 {
		if r.partial && h.size() > 0 {
			s.refusef("there is nothing to choose from in the shape %v", n.shape)
		}
		return s.constant(n.kind, h, r.identity)
	}
	for n = s.fusible(n); n.rows > h.rows || n.columns > h.columns; {
		switch {
		case n.rows == 1 && s.tunes(n):
			n = s.reduceVector(n, r)
		case n.columns > h.columns && s.tunes(n):
			n = s.reduceChunks(n, r, reduceChunk, n.columns <= 4*reduceChunk)
		case n.rows == h.rows:
			n = s.reduceRows(n, r, portableRun)
		default:
			n = s.reduceColumns(n, r)
		}
	}
	return n
}

func (r reducer) call(file string, n, result *node, more ...int) call {
	scalars := append([]scalar{scalarOf(n.kind, r.identity)}, ints(append([]int{n.columns, n.rows}, more...)...)...)
	return call{file: file, kind: n.kind, defines: r.defines, fused: n, images: []*node{result}, scalars: scalars}
}

// tunes reports whether n's rows are long enough for the kernels that work on chunks.
func (s *scope) tunes(n *node) bool { return s.tuned && n.columns >= 256 }

// inChunks returns c as a run over the chunks of its expression, of so many quads each; see chunks.glsl.
func (s *scope) inChunks(c call, quads int) call {
	n := c.fused
	across := blocks(n.columns, 4*quads)
	apart := across
	if n.rows == 1 && across <= 4 {
		apart = 1
	} else if n.rows == 1 {
		l, err := layout.New(n.kind, layout.Sides{X: n.columns, Y: 1}, 1, false, s.device.Caps.MaxSide)
		s.must(err)
		apart = max(1, l.Texture.X*l.Lanes()/(4*quads))
	}
	c.defines, c.scalars = c.defines+define("CHUNK", quads), append(c.scalars, ints(across, apart)...)
	c.groups = blocks(n.rows*across, 4*apart) * apart
	return c
}

// reduceChunks reduces each chunk of n's rows to a quad, or folds a row of one chunk to an element.
func (s *scope) reduceChunks(n *node, r reducer, quads int, fold bool) *node {
	columns := 4 * blocks(n.columns, 4*quads)
	if fold {
		columns = 1
	}
	result := s.blank(n.kind, n.withColumns(columns))
	c := s.inChunks(r.call("reduce_tuned", n, result), quads)
	c.defines += flag("MERGED", false)
	s.run(c)
	return result
}

// reduceVector reduces the chunks of each group to a quad, or those of the only group to an element.
func (s *scope) reduceVector(n *node, r reducer) *node {
	c := s.inChunks(r.call("reduce_tuned", n, nil), vectorChunk)
	columns := 4 * c.groups
	if c.groups == 1 {
		columns = 1
	}
	c.defines, c.images[0] = c.defines+flag("MERGED", true), s.blank(n.kind, n.withColumns(columns))
	s.run(c)
	return c.images[0]
}

// reduceRows reduces each run of elements in n's rows.
func (s *scope) reduceRows(n *node, r reducer, run int) *node {
	result := s.blank(n.kind, n.withColumns(blocks(n.columns, run)))
	s.run(r.call("reduce_rows", n, result, run/4))
	return result
}

func (s *scope) reduceColumns(n *node, r reducer) *node {
	result := s.blank(n.kind, matrix(blocks(n.rows, portableRun), n.columns))
	s.run(r.call("reduce_columns", n, result, portableRun))
	return result
}

// reduction computes something over an extent of n.
type reduction func(s *scope, n *node, e extent) *node

func overAll[R, T Number](a Array[T], operation string, f reduction) (R, error) {
	return number[R](operation, func(s *scope, in []*node) *node { return f(s, in[0], whole) }, a.value())
}

func along[R, T Number](a Array[T], operation string, axis int, f reduction) Array[R] {
	return convertWith[R](a, operation, func(s *scope, n *node) *node { return s.flat(f(s, n, s.extent(n, axis))) })
}

func (s *scope) sum(n *node, e extent) *node { return s.reduce(n, summing, e) }
func (s *scope) min(n *node, e extent) *node { return s.reduce(n, least(n.kind), e) }
func (s *scope) max(n *node, e extent) *node { return s.reduce(n, greatest(n.kind), e) }

func (s *scope) count(n *node, e extent) *node {
	return s.sum(s.elementwise(layout.Int32, formula{code: "int($0 != " + glslType(n.kind) + "(0))"}, n), e)
}

// Sum returns the sum of all elements, which for integers wraps around in T. Floats are added in a
// tree, and the error is at most 128ε times the sum of their sizes, and mostly near 1ε.
func (a Array[T]) Sum() (T, error) { return overAll[T](a, "Sum", (*scope).sum) }

// SumAlong is Sum along an axis. Like each reduction along one, it returns a vector: with axis 0 a
// matrix gives a value for each column, and with axis 1 for each row.
func (a Array[T]) SumAlong(axis int) Array[T] { return along[T](a, "SumAlong", axis, (*scope).sum) }

// Min returns the least element, or NaN if there is one. An empty array is an error.
func (a Array[T]) Min() (T, error) { return overAll[T](a, "Min", (*scope).min) }

// MinAlong is Min along an axis.
func (a Array[T]) MinAlong(axis int) Array[T] { return along[T](a, "MinAlong", axis, (*scope).min) }

// Max returns the greatest element, or NaN if there is one. An empty array is an error.
func (a Array[T]) Max() (T, error) { return overAll[T](a, "Max", (*scope).max) }

// MaxAlong is Max along an axis.
func (a Array[T]) MaxAlong(axis int) Array[T] { return along[T](a, "MaxAlong", axis, (*scope).max) }

// Count returns the number of elements that are not zero.
func (a Array[T]) Count() (int, error) {
	count, err := overAll[int32](a, "Count", (*scope).count)
	return int(count), err
}

// CountAlong is Count along an axis.
func (a Array[T]) CountAlong(axis int) Array[int32] {
	return along[int32](a, "CountAlong", axis, (*scope).count)
}

// Dot returns the sum of a * b, which must have the same shape.
func (a Array[T]) Dot(b Array[T]) (T, error) {
	return number[T]("Dot", func(s *scope, in []*node) *node {
		if in[0].shape != in[1].shape {
			s.refusef("the shapes %v and %v differ", in[0].shape, in[1].shape)
		}
		return s.sum(s.apply(multiply, in...), whole)
	}, a.value(), b.value())
}

// DotAlong returns the sums of a * b along an axis.
func (a Array[T]) DotAlong(axis int, b Array[T]) Array[T] {
	return build[T]("DotAlong", func(s *scope, in []*node) *node {
		products := s.apply(multiply, in...)
		return s.flat(s.sum(products, s.extent(products, axis)))
	}, a.value(), b.value())
}

// Reduce combines all elements with a GLSL expression in a and b, such as "a * b", written as for
// [Expr]. It must be associative and commutative, and identity must change nothing under it.
func (a Array[T]) Reduce(operator string, identity T) (T, error) {
	return overAll[T](a, "Reduce", userReduction(operator, float64(identity)))
}

// ReduceAlong is Reduce along an axis.
func (a Array[T]) ReduceAlong(axis int, operator string, identity T) Array[T] {
	return along[T](a, "ReduceAlong", axis, userReduction(operator, float64(identity)))
}

func userReduction(operator string, identity float64) reduction {
	return func(s *scope, n *node, e extent) *node {
		f := s.userFunction(operator, n.kind, []string{"a", "b"}, []layout.Element{n.kind, n.kind})
		defines := strings.Replace(f.function, "&", "operator", 1) + define("COMBINE(a, b)", wrapped(n.kind, "operator(a, b)"))
		if f.needs != nil {
			defines = include("integer") + defines
		}
		return s.reduce(n, reducer{defines: defines, identity: identity}, e)
	}
}
