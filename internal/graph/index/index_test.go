package index

import (
	"math/rand/v2"
	"testing"
)

// value evaluates i as the code would, in one lane of the quad at x. An atom that differs regularly is computed for lane 0.
func value(i Index, x, y, lane int) int {
	sum := i.plus
	for _, t := range i.terms {
		own, more := lane, 0
		if t.lanes != Any {
			own, more = 0, map[bool]int{false: lane}[t.lanes == Same]
		}
		of := value(t.of, x, y, own)
		sum += t.times * (more + map[operation]int{
			variable: map[string]int{"x": x, "y": y}[t.name], quotient: of / max(t.n, 1), remainder: of % max(t.n, 1),
			assumed: of, clamped: min(max(of, 0), t.n), folded: min(of, t.n-of),
		}[t.operation])
	}
	return sum
}

func TestDivisionsAgreeWithIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	small := func() int { return []int{1, 2, 3, 4, 6, 7, 8, 12, 24}[r.IntN(9)] }
	for trial := range 3000 {
		var s Space
		columns, rows := small(), small()
		i := s.Variable("x", columns, Aligned).Add(s.Variable("y", rows, Same), columns)
		want := make([]int, rows*columns)
		for n := range want {
			want[n] = n
		}
		for range 3 {
			d, a, b, c := small(), small()-4, small()-4, small()-7
			q, rest := s.DivMod(i, d)
			i = Index{}.Add(q, a).Add(rest, b).Plus(c)
			low, high := i.Bounds()
			for n, v := range want {
				want[n] = a*floorDiv(v, d) + b*(v-d*floorDiv(v, d)) + c
				x, y, lane := n%columns&^3, n/columns, n%columns&3
				got, first := value(i, x, y, lane), value(i, x, y, 0)
				regular := [...]bool{Same: got == first, Aligned: got == first+lane && first%4 == 0, Run: got == first+lane, Any: true}[i.Lanes()]
				if offset, stride, ok := i.Stride(); ok {
					regular = regular && got == first+lane*stride && first&3 == offset
				}
				if got != want[n] || got < low || got > high || !regular && columns > 1 {
					t.Fatalf("trial %d, place %d: got %d, want %d, within %d to %d, with lanes of kind %d from %d", trial, n, got, want[n], low, high, i.Lanes(), first)
				}
			}
		}
	}
}

func TestRowsNeedNoDivision(t *testing.T) {
	var s Space
	x, y := s.Variable("x", 1001, Aligned), s.Variable("y", 77, Same)
	if q, r := s.DivMod(x.Add(y, 1001).Plus(3*1001), 1001); q.Key() != y.Plus(3).Key() || r.Key() != x.Key() {
		t.Errorf("got %s and %s", q.Key(), r.Key())
	}
}

func TestDivisor(t *testing.T) {
	for _, d := range []int{1, 2, 3, 7, 641, 1<<16 + 1, 1<<30 + 1, 1<<31 - 1} {
		factor, shift := Divisor(d, true)
		for _, n := range []int{0, d - 1, d, (1<<31-1)/d*d - 1, (1<<31 - 1) / d * d, 1<<31 - 1} {
			if got := n * factor >> (31 + shift); got != n/d || factor >= 1<<32 {
				t.Errorf("%d / %d is %d, with the factor %d", n, d, got, factor)
			}
		}
	}
}
