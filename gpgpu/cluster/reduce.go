//go:build mpi

package cluster

import (
	"math"
	"runtime"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/mpi"
)

// reduction is the name of the method that asks for it.
type reduction string

const (
	sum      reduction = "Sum"
	least    reduction = "Min"
	greatest reduction = "Max"
)

// Sum returns the sum of every channel of every cell. It adds in float64, along each row and then
// down the rows, so its bits do not depend on the number of ranks. It is collective.
func (g *Grid[T]) Sum() (float64, error) { return g.reduce(sum) }

// Min returns the least element of the whole grid, or NaN if there is one. A float64 holds any
// element exactly. It is collective.
func (g *Grid[T]) Min() (float64, error) { return g.reduce(least) }

// Max is Min for the greatest element.
func (g *Grid[T]) Max() (float64, error) { return g.reduce(greatest) }

// reduce folds each row on its own rank, and then passes the total from rank to rank.
func (g *Grid[T]) reduce(r reduction) (float64, error) {
	s := g.share()
	if err := s.enter(string(r), nil); err != nil {
		return 0, err
	}
	var err error
	rows := make([]float64, 1+s.to-s.from) // the first is the total of the ranks before
	for row, data := range s.pieces(false) {
		if err = s.download(row, data); err != nil {
			break
		}
		foldRows(r, rows[1+row-s.from:][:len(data)/s.rowBytes()], layout.Values[T](data))
	}
	if err := s.enter(string(r), err); err != nil {
		return 0, err
	}
	rows[0] = fold[float64](r, nil)
	for rank := range s.world.Ranks() {
		if rank == s.world.Rank() {
			rows[0] = fold(r, rows)
		}
		mpi.Broadcast(layout.Bytes(rows[:1]), rank)
	}
	return rows[0], nil
}

// foldRows sets each of totals from its row of cells, on all cores.
func foldRows[T image2d.Element](r reduction, totals []float64, cells []T) {
	half, widen := scalar.Of[T]() == scalar.Float16, scalar.Widener[T]()
	cores := min(runtime.GOMAXPROCS(0), len(totals))
	layout.Share(cores, cores, func(core int) {
		var wide []float64
		for y, n := len(totals)*core/cores, len(cells)/len(totals); y < len(totals)*(core+1)/cores; y++ {
			if !half {
				totals[y] = fold(r, cells[y*n:][:n])
				continue
			}
			wide = wide[:0]
			for _, v := range cells[y*n:][:n] {
				wide = append(wide, widen(v))
			}
			totals[y] = fold(r, wide)
		}
	})
}

// fold reduces values, which are not float16, in order.
func fold[T image2d.Element](r reduction, values []T) (total float64) {
	switch r {
	case sum:
		for _, v := range values {
			total += float64(v)
		}
	case least:
		total = math.Inf(1)
		for _, v := range values {
			total = min(total, float64(v))
		}
	case greatest:
		total = math.Inf(-1)
		for _, v := range values {
			total = max(total, float64(v))
		}
	}
	return total
}
