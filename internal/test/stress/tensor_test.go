package stress

import (
	"slices"
)

// tensor is the plain model of an array of any rank.
type tensor struct {
	shape []int
	data  []int32
}

func sizeOf(shape []int) int {
	size := 1
	for _, n := range shape {
		size *= n
	}
	return size
}

// tensorOf returns the tensor with f at each place. F may change the place.
func tensorOf(shape []int, f func(p []int) int32) tensor {
	m, p := tensor{slices.Clone(shape), make([]int32, sizeOf(shape))}, make([]int, len(shape))
	for i := range m.data {
		for axis, rest := len(p)-1, i; axis >= 0; axis-- {
			p[axis], rest = rest%shape[axis], rest/shape[axis]
		}
		m.data[i] = f(p)
	}
	return m
}

// index returns where the element at p is. P may have more axes, and an axis that is 1 long broadcasts.
func (m tensor) index(p []int) (i int) {
	for axis, n := range m.shape {
		i = i*n + min(p[len(p)-len(m.shape)+axis], n-1)
	}
	return i
}

func (m tensor) at(p []int) int32 { return m.data[m.index(p)] }

func replaced(list []int, i int, by ...int) []int { return slices.Concat(list[:i], by, list[i+1:]) }

// lines returns f of each line along an axis. All have the given length.
func (m tensor) lines(axis, length int, f func(line []int32) []int32) tensor {
	made := tensorOf(replaced(m.shape, axis, length), func([]int) int32 { return 0 })
	tensorOf(replaced(m.shape, axis, 1), func(p []int) int32 {
		line := make([]int32, m.shape[axis])
		for p[axis] = range line {
			line[p[axis]] = m.at(p)
		}
		for i, v := range f(line) {
			p[axis] = i
			made.data[made.index(p)] = v
		}
		return 0
	})
	return made
}

// moved returns the element from another place of an axis at each of its places.
func (m tensor) moved(axis, length int, from func(place int) int) tensor {
	return tensorOf(replaced(m.shape, axis, length), func(p []int) int32 {
		p[axis] = from(p[axis])
		return m.at(p)
	})
}

// reduced returns f of the elements along some axes, which it keeps.
func (m tensor) reduced(axes []int, f func(elements []int32) int32) tensor {
	left := tensor{shape: slices.Clone(m.shape)}
	for _, axis := range axes {
		left.shape[axis] = 1
	}
	groups := make([][]int32, sizeOf(left.shape))
	tensorOf(m.shape, func(p []int) int32 {
		groups[left.index(p)] = append(groups[left.index(p)], m.at(p))
		return 0
	})
	for _, group := range groups {
		left.data = append(left.data, f(group))
	}
	return left
}
