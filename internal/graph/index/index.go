// Package index is the arithmetic of places in arrays. A kernel's cell has a place in its result, and each
// view turns that into a place in what it views. The package keeps such a place as a sum with known bounds, so
// that most divisions cancel before any code is written, and it knows how the four lanes of a quad differ.
package index

import (
	"cmp"
	"slices"
	"strconv"
)

// Lanes says how a number differs between the four lanes of a quad.
type Lanes uint8

// The kinds of difference.
const (
	Same    Lanes = iota
	Aligned       // a multiple of 4, plus the lane
	Run           // any number, plus the lane
	Any
)

type operation uint8

const (
	variable operation = iota
	quotient
	remainder
	assumed
	clamped
	folded
)

// atom is a number from 0 up to its extent that no sum can express.
type atom struct {
	operation
	id     int
	name   string // of a variable
	of     Index
	n      int
	extent int
	lanes  Lanes
}

type term struct {
	*atom
	times int
}

// Index is a constant plus multiples of atoms. The zero value is 0.
type Index struct {
	terms []term // by the atoms' ids
	plus  int
}

// Plus returns i + n.
func (i Index) Plus(n int) Index { return Index{i.terms, i.plus + n} }

// Add returns i + times*j.
func (i Index) Add(j Index, times int) Index {
	sum := Index{slices.Clone(i.terms), i.plus + times*j.plus}
	for _, t := range j.terms {
		at, found := slices.BinarySearchFunc(sum.terms, t.id, func(u term, id int) int { return cmp.Compare(u.id, id) })
		if !found {
			sum.terms = slices.Insert(sum.terms, at, term{t.atom, 0})
		}
		if sum.terms[at].times += times * t.times; sum.terms[at].times == 0 {
			sum.terms = slices.Delete(sum.terms, at, at+1)
		}
	}
	return sum
}

// Key is the same for equal sums.
func (i Index) Key() string {
	key := strconv.AppendInt(make([]byte, 0, 48), int64(i.plus), 36)
	for _, t := range i.terms {
		key = strconv.AppendInt(append(key, ' '), int64(t.id), 36)
		key = strconv.AppendInt(append(key, '*'), int64(t.times), 36)
	}
	return string(key)
}

// Bounds returns the least and the greatest value.
func (i Index) Bounds() (low, high int) {
	low, high = i.plus, i.plus
	for _, t := range i.terms {
		reach := t.times * (t.extent - 1)
		low, high = low+min(reach, 0), high+max(reach, 0)
	}
	return low, high
}

// Lanes says how i differs between the lanes.
func (i Index) Lanes() Lanes {
	moving, whole := i.moving()
	switch {
	case moving == nil:
		return Same
	case len(moving) > 1 || moving[0].times != 1 || moving[0].lanes == Any:
		return Any
	case moving[0].lanes == Aligned && whole && i.plus%4 == 0:
		return Aligned
	}
	return Run
}

// Stride reports whether lane n has a multiple of 4, plus first, plus n times a stride from -4 to 4.
func (i Index) Stride() (first, stride int, ok bool) {
	moving, whole := i.moving()
	if len(moving) != 1 || moving[0].lanes != Aligned || !whole || max(moving[0].times, -moving[0].times) > 4 {
		return 0, 0, false
	}
	return i.plus & 3, moving[0].times, true
}

// moving returns the terms that differ between the lanes, and whether the others are multiples of 4.
func (i Index) moving() (moving []term, whole bool) {
	whole = true
	for _, t := range i.terms {
		if t.lanes != Same {
			moving = append(moving, t)
		} else if t.times%4 != 0 {
			whole = false
		}
	}
	return moving, whole
}

func floorDiv(a, b int) int { return (a - (a%b+b)%b) / b }
