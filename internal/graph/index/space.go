package index

import "slices"

// Space makes the indices of one kernel, and each atom once.
type Space struct{ atoms map[atomKey]*atom }

type atomKey struct {
	operation
	of string
	n  int
}

func (s *Space) atom(a atom) Index {
	if a.extent == 1 {
		return Index{}
	}
	if s.atoms == nil {
		s.atoms = map[atomKey]*atom{}
	}
	key := atomKey{a.operation, a.name + a.of.Key(), a.n}
	if s.atoms[key] == nil {
		a.id, s.atoms[key] = len(s.atoms), &a
	}
	return Index{terms: []term{{s.atoms[key], 1}}}
}

// Variable stands for one of the code's own, from 0 up to extent. It is an ivec4 if lanes is Any, and otherwise an int for lane 0.
func (s *Space) Variable(name string, extent int, lanes Lanes) Index {
	return s.atom(atom{name: name, n: extent, extent: extent, lanes: lanes})
}

// Assume returns i as a number from 0 up to extent. Where it is not, all that follows from it is arbitrary.
func (s *Space) Assume(i Index, extent int) Index {
	if within(i, extent) {
		return i
	}
	return s.atom(atom{operation: assumed, of: i, n: extent, extent: extent, lanes: i.Lanes()})
}

// Clamp returns the nearest number to i from 0 up to extent.
func (s *Space) Clamp(i Index, extent int) Index {
	if within(i, extent) {
		return i
	}
	return s.atom(atom{operation: clamped, of: i, n: extent - 1, extent: extent, lanes: scattered(i)})
}

// Fold returns the lesser of i and n - i, for an i from 0 to n.
func (s *Space) Fold(i Index, n int) Index {
	return s.atom(atom{operation: folded, of: i, n: n, extent: n/2 + 1, lanes: scattered(i)})
}

func within(i Index, extent int) bool {
	low, high := i.Bounds()
	return low >= 0 && high < extent
}

func scattered(i Index) Lanes {
	if i.Lanes() == Same {
		return Same
	}
	return Any
}

// DivMod divides i by a positive number, and rounds down.
func (s *Space) DivMod(i Index, d int) (q, r Index) {
	q, r, exact := split(i, d)
	if exact {
		return q, r
	}
	if more, rest, exact := split(unassumed(r), d); exact {
		return q.Add(more, 1), rest
	}
	for _, t := range slices.Backward(r.terms) { // as in (64y + x) / 192, where x is below 64
		if factor := max(t.times, -t.times); factor > 1 && d%factor == 0 {
			if big, small, exact := split(r, factor); exact {
				more, rest := s.DivMod(big, d/factor)
				return q.Add(more, 1), small.Add(rest, factor)
			}
		}
	}
	_, high := r.Bounds()
	whole := atom{operation: quotient, of: r, n: d, extent: high/d + 1, lanes: scattered(r)}
	rest := atom{operation: remainder, of: r, n: d, extent: d, lanes: whole.lanes}
	if r.Lanes() == Aligned && d%4 == 0 {
		whole.lanes, rest.lanes = Same, Aligned
	}
	return q.Add(s.atom(whole), 1), s.atom(rest)
}

// split returns i as q*d + r, where the least r is from 0 up to d. It is exact if every r is.
func split(i Index, d int) (q, r Index, exact bool) {
	for _, t := range i.terms {
		if t.times%d == 0 {
			q.terms = append(q.terms, term{t.atom, t.times / d})
		} else {
			r.terms = append(r.terms, t)
		}
	}
	low, high := r.Bounds()
	q.plus = floorDiv(i.plus+low, d)
	r.plus = i.plus - q.plus*d
	return q, r, high+r.plus < d
}

// unassumed returns i with what its assumptions were made of, which may divide better.
func unassumed(i Index) Index {
	plain := Index{plus: i.plus}
	for _, t := range i.terms {
		if t.operation == assumed {
			plain = plain.Add(t.of, t.times)
		} else {
			plain = plain.Add(Index{terms: []term{t}}, 1)
		}
	}
	return plain
}
