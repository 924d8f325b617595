package main

import (
	"cmp"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/test/testgl"
)

func plainNearest(known, query []float32, k int) []int32 {
	indices, distances := make([]int32, len(known)/dimensions), make([]float32, len(known)/dimensions)
	for i := range indices {
		indices[i] = int32(i)
		for j, q := range query {
			d := known[i*dimensions+j] - q
			distances[i] += d * d
		}
	}
	slices.SortStableFunc(indices, func(a, b int32) int { return cmp.Compare(distances[a], distances[b]) })
	return indices[:k]
}

func TestMatchesPlainGo(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range []struct{ known, queries, k int }{{1, 1, 1}, {301, 17, 5}} {
			// With whole coordinates both sides are exact, and break ties alike.
			known, queries := testgl.Whole[float32](1, c.known*dimensions, 9), testgl.Whole[float32](2, c.queries*dimensions, 9)
			var want []int32
			for query := range slices.Chunk(queries, dimensions) {
				want = append(want, plainNearest(known, query, c.k)...)
			}
			got, err := nearest(array.From(dev, known, c.known, dimensions), array.From(dev, queries, c.queries, dimensions), c.k).ToSlice()
			testgl.Must(t, err)
			testgl.Same(t, got, want)
		}
	})
}

func TestClassifiesTheClusters(t *testing.T) {
	dev := testgl.Devices(t)[0]
	neighbours, err := nearest(clusters(dev, 2, 301), clusters(dev, 3, 50), 5).ToSlice()
	testgl.Must(t, err)
	if right := countRight(neighbours, 5); right < 42 {
		t.Errorf("%d of 50 queries are right, want at least 42; chance gives 5", right)
	}
}

func TestBadInput(t *testing.T) {
	dev := testgl.Devices(t)[0]
	testgl.Refused(t, run(dev, 5, 1, 6), nil, "1, 6 and 5")
	testgl.Refused(t, run(dev, 5, 0, 1), nil, "-queries")
}
