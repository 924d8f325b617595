// Knn finds the nearest neighbours of many queries at once, by a matrix product and a top-k, and
// lets them vote on each query's class. The points are made up: a noisy cluster for each class.
package main

import (
	"flag"
	"fmt"
	"slices"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

const (
	dimensions = 32
	classes    = 10 // point i is of class i % classes
)

// points has a row for each point.
type points = array.Array[float32]

func main() {
	known := flag.Int("points", 4000, "the number of points whose class is known")
	queries := flag.Int("queries", 250, "the number of points to classify")
	k := flag.Int("k", 9, "the number of neighbours")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *known, *queries, *k) })
}

func run(dev *gpgpu.Device, known, queries, k int) error {
	if queries < 1 || k < 1 || k > known {
		return fmt.Errorf("-queries, -k and -points are %d, %d and %d; each must be at least 1, and -k at most -points", queries, k, known)
	}
	start := time.Now()
	neighbours, err := nearest(clusters(dev, 2, known), clusters(dev, 3, queries), k).ToSlice()
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	fmt.Printf("right:  %d of %d queries, by the %d nearest of %d points in %d dimensions\n", countRight(neighbours, k), queries, k, known, dimensions)
	return nil
}

// nearest returns a row for each query, with the indices of its k nearest points, nearest first.
//
// The squared distance is q·q - 2 q·p + p·p. A query's q·q is the same for all points, so the
// nearest have the greatest 2 q·p - p·p. That rounds badly far from the origin: centre such data first.
func nearest(known, queries points, k int) array.Array[int32] {
	closeness := array.MatMul(queries, known.Transpose()).MulScalar(2).Sub(known.DotAlong(1, known))
	_, indices := closeness.TopK(k)
	return indices
}

// clusters returns n points around centres that are the same for every seed.
func clusters(dev *gpgpu.Device, seed uint64, n int) points {
	centres := array.Normal[float32](dev, 1, classes, dimensions).MulScalar(0.7)
	repeated := array.Kron(array.Fill[float32](dev, 1, (n-1)/classes+1, 1), centres).Slice(0, 0, n)
	return repeated.Add(array.Normal[float32](dev, seed, n, dimensions)).Start()
}

// countRight returns the number of queries whose neighbours vote for the query's own class.
func countRight(neighbours []int32, k int) (right int) {
	for query := range len(neighbours) / k {
		votes := make([]int, classes)
		for _, point := range neighbours[query*k:][:k] {
			votes[point%classes]++
		}
		if slices.Index(votes, slices.Max(votes)) == query%classes {
			right++
		}
	}
	return right
}
