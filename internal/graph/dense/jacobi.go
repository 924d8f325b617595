package dense

import (
	"math"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
)

const mostSweeps = 60

// jacobi finds the orthogonal V that makes Vᵀ A V diagonal or, for singular values, the columns of A V orthogonal. It
// starts each sweep from a fresh product with A, so that no error gathers and the last one proves the result.
type jacobi struct {
	stack
	scales  *node // bring each matrix to about 1
	squares bool  // it is for singular values
}

// matrices returns a new formula for A. The scheduler would store one that was used twice.
func (j jacobi) matrices() *node {
	if j.squares {
		return op.Mul.Of(j.node, j.scales)
	}
	return symmetric(op.Mul.Of(j.node, j.scales))
}

// times returns A V in a new block, where V has as many rows as A has columns, or more.
func (j jacobi) times(v block) block {
	rows := max(v.rows*number(!j.squares), quadded(j.rows()))
	return only(j.Graph, func() block { return product{a: copyOf(padded(j.matrices(), rows, v.rows)), b: v}.computed() })
}

// on returns j for the first two inputs of a task.
func (j jacobi) on(in []*node) jacobi { return jacobi{j.with(in[0]), in[1], j.squares} }

// v returns V as a task. The user's matrices are those of j, or their transposes.
func (j jacobi) v(user stack) *node {
	return j.task(j.columns(), j.columns(), []*node{j.node, j.scales, user.node}, func(in []*node) *node {
		if j.with(in[2]).needFinite("matrix"); !j.squares {
			j.with(op.Mul.Of(in[0], in[1])).needSymmetric()
		}
		return j.on(in).vectors()
	})
}

// av returns A V as a task.
func (j jacobi) av(v *node) *node {
	return j.ofProduct(v, func(av block) block { return av })
}

// u returns the directions of the columns of A V, as a task. Dividing them by their lengths would leave rounding's noise for
// those of small singular values.
func (j jacobi) u(v *node) *node {
	return j.ofProduct(v, func(av block) block { return directions(av, j.columns()) })
}

// ofProduct returns, as a task, what f makes of a new block with A V.
func (j jacobi) ofProduct(v *node, f func(av block) block) *node {
	n := j.columns()
	return j.task(j.rows(), n, []*node{j.node, j.scales, v}, func(in []*node) *node {
		av := only(j.Graph, func() block { return j.on(in).times(viewOf(padded(in[2], quadded(n), quadded(n)))) })
		return corner(f(av).array(), j.rows(), n)
	})
}

// pair returns how many rows two strips have; see pairs.glsl.
func (j jacobi) pair() int {
	return min(max(4, 1<<bitsFor(j.columns())), map[bool]int{false: 8, true: 32}[tuned(j.node)])
}

// vectors returns V.
func (j jacobi) vectors() *node {
	n := j.columns()
	side := j.pair() * graph.Blocks(n, j.pair())
	v := copyOf(identity(j.node, side, side))
	// The products' own rounding may keep the elements off the diagonal above the goal. Once they are near it, no progress is an end too.
	goal, near := 3*op.Epsilon(v.node), 8*op.Epsilon(v.node)*math.Sqrt(float64(j.rows()))
	for sweep, was := 0, math.Inf(1); ; sweep++ {
		m, rest := j.projected(v)
		most := element(op.All(rest).Max())
		if most <= goal || most <= near && (most > 0.9*was || sweep == mostSweeps) {
			m.free()
			return corner(v.array(), n, n)
		}
		if sweep == mostSweeps {
			place, _ := j.find(op.Not(op.LessEqual.With(rest, near)))
			j.fail(fault.ErrNotConverged, place, "is not diagonal after %d sweeps of Jacobi's method", sweep)
		}
		j.sweep(m, v)
		m.free()
		v, was = orthogonal(v), most
	}
}

// projected returns the matrices that are to become diagonal, scaled to about 1, and how far each is from that.
func (j jacobi) projected(v block) (m block, rest *node) {
	g, av := j.Graph, j.times(v)
	m = product{a: map[bool]block{false: v, true: av}[j.squares], b: av, transposed: true}.computed()
	av.free()
	m = m.mapped(func(n *node) *node { return op.Mul.Of(n, scaleFor(greatest(n, 1, 2))) })
	return m, g.Only(nil, func() []*node { return []*node{j.distance(m.array()).Start()} })[0]
}

func (j jacobi) distance(m *node) *node {
	if j.squares {
		lengths := op.Maximum.With(op.Sqrt.Of(m.Diagonal()), op.Epsilon(m)).Reshape(j.count(), 1, m.Shape[2]).Keep()
		m = op.Div.Of(m, op.Maximum.Of(lengths, op.Transpose(lengths)))
	}
	return greatest(op.Where(op.Band(j.Graph, m.Shape, op.Equal, 0), m.Like(0), m), 1, 2)
}

// orthogonal returns v after a step of Newton and Schulz, which squares its distance from an orthogonal matrix. It frees v.
func orthogonal(v block) block {
	excess := product{a: v, b: v, transposed: true}.computed().mapped(func(n *node) *node {
		return op.Mul.With(op.Sub.Of(n, identity(n, v.rows, v.rows)), 0.5)
	})
	better := v.extract(v.rows, v.columns)
	better.subtract(product{a: v, b: excess})
	excess.free()
	v.free()
	return better
}

// sweep rotates each two rows and columns of m once or more, and those columns of v alike.
func (j jacobi) sweep(m, v block) {
	pair := j.pair()
	strips, pairs := 2*m.rows/pair, m.batch()*m.rows/pair
	defines := graph.Define("PAIR", pair) + graph.Flag("SQUARES", j.squares)
	for round := range strips - 1 {
		run := func(file, more string, read block, groups int, ints ...int) kernel {
			return kernel{file: file, defines: defines + more, reads: []block{read}, ints: append([]int{strips, round}, ints...), groups: groups}
		}
		if teams := 1024 / (pair * pair); tuned(m.node) {
			turns := m.blank(pairs, pair, pair).fill(run("pair_tuned", "", m, graph.Blocks(pairs, teams)))
			k := run("pair_turn_tuned", "", turns, graph.Blocks(pairs*strips/2, teams))
			k.images = []*node{v.node, v.node}
			m.change(k)
			turns.free()
			continue
		}
		both := m.blank(pairs, 2*pair, pair).fill(run("pair_gather", "", m, 0))
		for step := range pair - 1 {
			old := both
			both = m.blank(pairs, 2*pair, pair).fill(run("pair_step", "", old, 0, step))
			old.free()
		}
		for i, target := range []block{m, m, v} {
			target.change(run("pair_turn", graph.Flag("ROWS", i == 0), both.down(pair, 2*pair), 0))
		}
		both.free()
	}
}
