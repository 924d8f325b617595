package main

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/sparse"
)

// csr is a square matrix for the peer in Go, since gonum has no sparse one. Peers.py makes the same ones.
type csr struct {
	starts, columns []int32
	values          []float32
}

func (m *csr) add(column int, value float32) {
	m.columns, m.values = append(m.columns, int32(column)), append(m.values, value)
}

func (m *csr) endRow() { m.starts = append(m.starts, int32(len(m.values))) }

func (m *csr) rows() int { return len(m.starts) - 1 }

func (m *csr) row(i int, x []float32) (sum float64) {
	for k := m.starts[i]; k < m.starts[i+1]; k++ {
		sum += float64(m.values[k] * x[m.columns[k]])
	}
	return sum
}

func (m *csr) upload(b *bench) *sparse.Matrix[float32] {
	made := value(sparse.FromCSR(b.dev, m.rows(), m.rows(), m.starts, m.columns, m.values))
	b.frees = append(b.frees, made.Free)
	return made
}

// grid is the negated Laplacian of a square with zeros around it.
func grid(side int) *csr {
	m := &csr{starts: []int32{0}}
	for i := range side * side {
		for _, d := range [][2]int{{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}} {
			if x, y := i%side+d[0], i/side+d[1]; uint(x) < uint(side) && uint(y) < uint(side) {
				m.add(y*side+x, float32(4-5*(d[0]*d[0]+d[1]*d[1])))
			}
		}
		m.endRow()
	}
	return m
}

// web has about ten entries a row, in columns that are far apart. If it is uneven, the nth longest row has a length in proportion to 1/n^0.8.
func web(rows int, uneven bool) *csr {
	m := &csr{starts: []int32{0}}
	for i := range rows {
		length := 10
		if uneven {
			length = int(2.2 * math.Pow(float64(rows)/float64(1+i*40503%rows), 0.8))
		}
		for range length {
			m.add(len(m.values)*2654435761%rows, 1)
		}
		m.endRow()
	}
	return m
}

func productRow(matrix func() *csr) func(*bench) timing {
	return func(b *bench) timing {
		m := matrix()
		x := random[float32](1, m.rows(), 0, 1)
		dm, dx := m.upload(b), from(b, x)
		seconds, got := timeArray(b, 10, func() array.Array[float32] { return dm.MatMul(dx) })
		check(got, 1e-5, func(i int) float64 { return m.row(i, x) })
		return b.beside(seconds, "Go", func() {
			parallel(len(got), func(from, to int) {
				for i := from; i < to; i++ {
					got[i] = float32(m.row(i, x))
				}
			})
		})
	}
}

const gradientsTolerance = 1e-4

// gradientsRow solves on a grid whose solution is random.
func gradientsRow(side int) func(*bench) timing {
	return func(b *bench) timing {
		m, want := grid(side), random[float32](1, side*side, 0, 1)
		y := make([]float32, len(want))
		for i := range y {
			y[i] = float32(m.row(i, want))
		}
		dm, dy, iterations := m.upload(b), from(b, y), 0
		seconds, x := timeArray(b, 1, func() array.Array[float32] {
			s := value(sparse.CG(context.Background(), dm.MatMul, dy, &sparse.Settings[float32]{Tolerance: gradientsTolerance}))
			iterations = s.Iterations
			return s.X
		})
		if left := sum(len(y), func(i int) float64 { return math.Pow(m.row(i, x)-float64(y[i]), 2) }); !(left <= 1.1*goal(y)) {
			must(fmt.Errorf("the square of the residual is %g", left))
		}
		t := b.beside(seconds, "Go", func() { gradientsInGo(m, y) })
		t.note = fmt.Sprintf(", in %d iterations", iterations) + t.note
		return t
	}
}

// goal is the square of the residual to reach.
func goal(y []float32) float64 {
	return gradientsTolerance * gradientsTolerance * sum(len(y), func(i int) float64 { return float64(y[i] * y[i]) })
}

func gradientsInGo(m *csr, r []float32) {
	x, p, q, least := make([]float32, len(r)), append([]float32(nil), r...), make([]float32, len(r)), goal(r)
	for square := least / gradientsTolerance / gradientsTolerance; square > least; {
		step := float32(square / sum(len(r), func(i int) float64 {
			q[i] = float32(m.row(i, p))
			return float64(p[i] * q[i])
		}))
		next := sum(len(r), func(i int) float64 {
			x[i], r[i] = x[i]+step*p[i], r[i]-step*q[i]
			return float64(r[i] * r[i])
		})
		parallel(len(r), func(from, to int) {
			for i := from; i < to; i++ {
				p[i] = r[i] + float32(next/square)*p[i]
			}
		})
		square = next
	}
}

// sum adds up n terms on all cores.
func sum(n int, term func(i int) float64) (total float64) {
	var lock sync.Mutex
	parallel(n, func(from, to int) {
		own := 0.0
		for i := from; i < to; i++ {
			own += term(i)
		}
		lock.Lock()
		defer lock.Unlock()
		total += own
	})
	return total
}
