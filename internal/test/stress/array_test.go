package stress

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	. "github.com/texel/texel/internal/test/testgl"
)

// Floats are NaN, infinite, or whole and at most largestFloat in size. So a sum of all elements of an
// array is exact in any order, and every driver gives the same values.
const (
	largestFloat = 100
	mostElements = 100_000
)

func randomNumber[T array.Number](d dice) T {
	switch {
	case floating[T]():
		return T(d.between(-9, 9))
	case d.oneIn(2):
		return T(pick(d, edgeValues...) - int32(d.IntN(2)))
	}
	return T(d.Uint32() >> d.IntN(32))
}

// randomTables returns tables that fit each other.
func randomTables[T array.Number](d dice) []table[T] {
	rows, columns := pick(d, 1, d.between(2, 6), d.between(2, 70)), pick(d, d.between(1, 9), d.between(1, 300))
	if d.oneIn(6) {
		rows, columns = d.between(1, 2), d.between(16000, 40000)
	}
	special := floating[T]() && d.oneIn(2)
	tables := make([]table[T], d.between(2, 5))
	for i := range tables {
		h, w := pick(d, rows, rows, rows, 1), pick(d, columns, columns, columns, 1)
		tables[i] = tabulate(h, w, h > 1 || d.oneIn(3), func(_, _ int) T {
			if special && d.oneIn(40) {
				return T(pick(d, math.NaN(), math.Inf(1), math.Inf(-1)))
			}
			return randomNumber[T](d)
		})
	}
	return tables
}

// step makes the next array of a script from two earlier ones.
type step[T array.Number] struct {
	operation[T]
	a, b    int
	started bool
}

// script is some arrays and the steps that follow from them.
type script[T array.Number] struct {
	tables []table[T] // the inputs, and then the result of each step
	steps  []step[T]
}

func newScript[T array.Number](d dice) script[T] {
	s := script[T]{tables: randomTables[T](d)}
	for range pick(d, 5, 10, 20) {
		n := len(s.tables)
		next := step[T]{a: pick(d, n-1, n-1, n-1, d.IntN(n)), b: d.IntN(n), started: d.oneIn(12)}
		kind := pick(d, fusing[T], fusing, fusing, fusing, fusing, fusing, arranging, arranging, computing)
		next.operation = kind(d, s.tables[next.a], s.tables[next.b]).tame()
		s.tables, s.steps = append(s.tables, next.want), append(s.steps, next)
	}
	return s
}

func (s script[T]) String() string {
	var text strings.Builder
	for i, a := range s.tables {
		fmt.Fprintf(&text, "\nx%d, %T %v", i, a.cells, a.shape())
		if n := i - len(s.tables) + len(s.steps); n >= 0 {
			fmt.Fprintf(&text, " = x%d (with x%d) %s", s.steps[n].a, s.steps[n].b, s.steps[n].text)
		}
	}
	return text.String()
}

// check runs s, and compares the arrays with the given numbers. It frees the others first.
func (s script[T]) check(t *testing.T, dev *gpgpu.Device, compared ...int) {
	var arrays []array.Array[T]
	for _, a := range s.tables[:len(s.tables)-len(s.steps)] {
		arrays = append(arrays, array.From(dev, a.cells, a.shape()...))
	}
	for _, next := range s.steps {
		a := next.apply(arrays[next.a], arrays[next.b])
		if arrays = append(arrays, a); next.started {
			a.Start()
		}
	}
	for i, a := range arrays {
		if t.Cleanup(a.Free); !slices.Contains(compared, i) {
			a.Free()
		}
	}
	for _, i := range compared {
		got, err := arrays[i].ToSlice()
		want := s.tables[i]
		if err != nil || !slices.Equal(arrays[i].Shape(), want.shape()) {
			t.Fatalf("%v path: x%d has the shape %v and the error %v%v", dev.Path(), i, arrays[i].Shape(), err, s)
		}
		for n, v := range want.cells {
			if !alike(got[n], v) {
				t.Fatalf("%v path: element %d of x%d is %v, want %v%v", dev.Path(), n, i, got[n], v, s)
			}
		}
	}
}

func checkRandomScript[T array.Number](t *testing.T, d dice) {
	s := newScript[T](d)
	compared := []int{len(s.tables) - 1, d.IntN(len(s.tables))}
	for _, dev := range Devices(t) {
		s.check(t, dev, compared...)
	}
}

func TestRandomArrays(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, d dice) {
		check := pick(d, checkRandomScript[float32], checkRandomScript[float32], checkRandomScript[int32], checkRandomScript[uint32],
			checkRandomScript[int16], checkRandomScript[uint16], checkRandomScript[int8], checkRandomScript[uint8])
		check(t, d)
	})
	WithDoubles(t, Devices(t)[0], func(t *testing.T) { eachSeed(t, 1, checkRandomScript[float64]) })
}
