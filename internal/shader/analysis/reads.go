package analysis

import (
	"slices"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// Where the offsets of near are known, an invocation fetches each texel once for all its lanes, which
// NVIDIA's compiler does not find by itself, and a stream knows its halo.
const (
	maxCounterValues = 17 // more turns than this a compiler may not unroll
	maxOffsetsOfCall = 17 * 17
	maxOffsetsSeen   = 17 * 17 * 17 // of a call whose reach is worked out, though its reads are not shared
	maxOffset        = 1 << 20
)

// Reading says how a kernel reads one image.
type Reading struct {
	Here, Near, At, Lerp, Quad, Measured bool

	WideLerp bool // lerpAt has a position in doubles
	Before   bool // a function takes it and reads its old value at the cell

	Offsets  []layout.Point // of the calls of near whose reads the lanes can share
	Fixed    []layout.Point // those among them that are constants
	Reach    layout.Point   // along each axis, of all the offsets that could be worked out
	Guessed  bool           // near may be called with other offsets too
	Unlisted bool           // some offset within Reach is not among Offsets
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
			s.Images[d.Var] = &Reading{Here: d.Var.Access == tree.InOut && d.Var.Traits.Scatter == ""}
		}
	})
	s.statement(f.Globals)
	return &s.Uses
}

func (s *surveyor) statement(stmt *tree.Stmt) {
	stmt.Parts(func(inner *tree.Stmt) {
		if inner == stmt.Body && stmt.Kind == tree.For {
			if c := s.count(stmt, s.live.Writes, layout.MaxChannels); c != nil && c.values != nil {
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
		m.WideLerp = m.WideLerp || e.Text == "lerpAt" && e.Args[0].Type.Scalar == types.Double
		m.Before = m.Before || e.Text == "before"
		m.At = m.At || m.Lerp || e.Text == "at"
		m.Measured = m.Measured || e.Text == "size"
	}
}

// FixedOffset returns the offset of a call of near, if that is a constant.
func FixedOffset(call *tree.Expr) *layout.Point {
	return offsetOf(call, func(arg *tree.Expr) tree.Value { return arg.Value })
}

// offsetOf returns nil unless each argument of a call of near has a value that is not too large.
func offsetOf(call *tree.Expr, value func(*tree.Expr) tree.Value) *layout.Point {
	d := make(tree.Value, 0, 4)
	for _, arg := range call.Args {
		v := value(arg)
		if d = append(d, v...); v == nil {
			return nil
		}
	}
	if d = append(d, 0); max(slices.Max(d), -slices.Min(d)) > maxOffset {
		return nil
	}
	return &layout.Point{X: int(d[0]), Y: int(d[1]), Z: int(d[2])}
}

func (s *surveyor) near(call *tree.Expr, m *Reading) {
	if d := FixedOffset(call); d != nil && !s.fixed[read{call.Var, *d}] {
		s.fixed[read{call.Var, *d}], m.Fixed = true, append(m.Fixed, *d)
	}
	var counters []*counter
	cases, shares := 1, true
	call.Walk(func(e *tree.Expr) {
		s.steps++
		if c := s.around[e.Var]; c != nil && cases <= maxOffsetsSeen && !slices.Contains(counters, c) {
			counters, cases = append(counters, c), cases*len(c.values)
			m.Guessed, shares = m.Guessed || c.guess, shares && len(c.values) <= maxCounterValues && cases <= maxOffsetsOfCall
		}
	})
	s.counters, s.undefined = map[*tree.Var]tree.Value{}, false
	var offsets []layout.Point
	if cases <= maxOffsetsSeen {
		offsets = s.offsets(call, counters)
	}
	s.Planned[call], m.Guessed = offsets != nil && shares, m.Guessed || offsets == nil || s.undefined
	m.Unlisted = m.Unlisted || !shares
	for _, d := range offsets {
		m.Reach = layout.Point{X: max(m.Reach.X, d.X, -d.X), Y: max(m.Reach.Y, d.Y, -d.Y), Z: max(m.Reach.Z, d.Z, -d.Z)}
		if shares && !s.listed[read{call.Var, d}] {
			s.listed[read{call.Var, d}], m.Offsets = true, append(m.Offsets, d)
		}
	}
}

// offsets lists the call's offsets for each value of the counters, or returns nil.
func (s *surveyor) offsets(call *tree.Expr, counters []*counter) (all []layout.Point) {
	if len(counters) == 0 {
		if d := offsetOf(call, s.value); d != nil {
			return []layout.Point{*d}
		}
		return nil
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
