package analysis

import (
	"image"
	"slices"

	"github.com/texel/texel/internal/shader/tree"
)

// Where the offsets of near are known, an invocation fetches each texel once for all its lanes, which
// NVIDIA's compiler does not find by itself, and a stream knows its halo.
const (
	maxCounterValues = 17 // more turns than this a compiler may not unroll
	maxOffsetsOfCall = 17 * 17
	maxOffset        = 1 << 20
)

// Reading says how a kernel reads one image.
type Reading struct {
	Here, Near, At, Lerp, Quad, Measured bool

	Offsets []image.Point // of the calls of near, where they could be worked out
	Fixed   []image.Point // those among them that are constants
	Guessed bool          // near may be called with other offsets too
}

// Uses is what a kernel's source mentions, whether or not that part can run.
type Uses struct {
	Images          map[*tree.Var]*Reading
	Named           map[*tree.Var]bool
	Planned         map[*tree.Expr]bool // the calls of near whose offsets are listed
	Asserts, Traces bool
}

type surveyor struct {
	Uses
	evaluator
	live          *Live
	around        map[*tree.Var]*counter // of the loops around the statement
	listed, fixed map[read]bool
}

// FindUses reads a whole file.
func FindUses(f *tree.File, live *Live) *Uses {
	s := &surveyor{
		Uses: Uses{Images: map[*tree.Var]*Reading{}, Named: map[*tree.Var]bool{}, Planned: map[*tree.Expr]bool{}},
		live: live, around: map[*tree.Var]*counter{}, listed: map[read]bool{}, fixed: map[read]bool{},
	}
	live.EachGlobal(func(d tree.Declarator) {
		if d.Var.Storage == tree.Image {
			s.Images[d.Var] = &Reading{Here: d.Var.Access == tree.InOut}
		}
	})
	s.statement(f.Globals)
	return &s.Uses
}

func (s *surveyor) statement(stmt *tree.Stmt) {
	stmt.Parts(func(inner *tree.Stmt) {
		if inner == stmt.Body && stmt.Kind == tree.For {
			if c := s.count(stmt, s.live.Writes, maxCounterValues); c != nil && c.values != nil {
				s.around[c.Var] = c
			}
		}
		s.statement(inner)
	}, func(e *tree.Expr) { e.Walk(s.expression) })
}

func (s *surveyor) expression(e *tree.Expr) {
	switch m := s.Images[e.Var]; {
	case e.Op == tree.Name:
		if s.Named[e.Var] = true; m != nil && e.Var.Access == tree.In {
			m.Here = true
		}
	case e.Op == tree.Call && e.Func == nil:
		s.Asserts, s.Traces = s.Asserts || e.Text == "assert", s.Traces || e.Text == "trace"
	case e.Op != tree.Access:
	case e.Text == "near":
		m.Near = true
		s.near(e, m)
	default:
		m.Quad = m.Quad || e.Text == "quad" || e.Text == "fetch"
		m.Lerp = m.Lerp || e.Text == "lerpAt"
		m.At = m.At || m.Lerp || e.Text == "at"
		m.Measured = m.Measured || e.Text == "size"
	}
}

// FixedOffset returns the offset of a call of near, if that is a constant.
func FixedOffset(call *tree.Expr) *image.Point {
	x, fixedX := call.Args[0].Int()
	y, fixedY := call.Args[1].Int()
	if !fixedX || !fixedY || max(x, -x, y, -y) > maxOffset {
		return nil
	}
	return &image.Point{x, y}
}

func (s *surveyor) near(call *tree.Expr, m *Reading) {
	if d := FixedOffset(call); d != nil && !s.fixed[read{call.Var, *d}] {
		s.fixed[read{call.Var, *d}], m.Fixed = true, append(m.Fixed, *d)
	}
	var counters []*counter
	cases := 1
	call.Walk(func(e *tree.Expr) {
		s.steps++
		if c := s.around[e.Var]; c != nil && cases <= maxOffsetsOfCall && !slices.Contains(counters, c) {
			counters, cases = append(counters, c), cases*len(c.values)
			m.Guessed = m.Guessed || c.guess
		}
	})
	s.counters, s.undefined = map[*tree.Var]tree.Value{}, false
	var offsets []image.Point
	if cases <= maxOffsetsOfCall {
		offsets = s.offsets(call, counters)
	}
	s.Planned[call], m.Guessed = offsets != nil, m.Guessed || offsets == nil || s.undefined
	for _, d := range offsets {
		if !s.listed[read{call.Var, d}] {
			s.listed[read{call.Var, d}], m.Offsets = true, append(m.Offsets, d)
		}
	}
}

// offsets lists the call's offsets for each value of the counters, or returns nil.
func (s *surveyor) offsets(call *tree.Expr, counters []*counter) (all []image.Point) {
	if len(counters) == 0 {
		x, y := s.value(call.Args[0]), s.value(call.Args[1])
		if x == nil || y == nil || max(x[0], -x[0], y[0], -y[0]) > maxOffset {
			return nil
		}
		return []image.Point{{int(x[0]), int(y[0])}}
	}
	for _, v := range counters[0].values {
		s.counters[counters[0].Var] = v
		some := s.offsets(call, counters[1:])
		if some == nil {
			return nil
		}
		all = append(all, some...)
	}
	return all
}
