// Pagerank ranks the pages of a made-up web, in which a few pages get most of the links. It solves one sparse system.
package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/sparse"
)

// damping is how likely a reader is to follow a link, and not to jump to any page.
const damping = 0.85

// web is some pages, and the two ends of each link.
type web struct {
	pages    int
	from, to []int32
}

func main() {
	pages := flag.Int("pages", 100_000, "the number of pages")
	demo.Main(func(dev *gpgpu.Device) error { return run(dev, *pages) })
}

func run(dev *gpgpu.Device, pages int) error {
	if pages < 1 || pages > 50_000_000 {
		return fmt.Errorf("-pages is %d; it must be from 1 to 50000000", pages)
	}
	w, start := madeUp(pages), time.Now()
	ranks, err := w.ranks(context.Background(), dev)
	if err != nil {
		return err
	}
	greatest, places := ranks.TopK(min(5, pages))
	shares, err := greatest.ToSlice()
	if err != nil {
		return err
	}
	best, err := places.ToSlice()
	if err != nil {
		return err
	}
	demo.ReportTime(start)
	fmt.Printf("web:    %d pages with %d links\n", pages, len(w.to))
	for i, page := range best {
		fmt.Printf("%d. page %d has %.3f%% of the readers\n", i+1, page, 100*shares[i])
	}
	return nil
}

// madeUp gives each page up to 19 links. The chance that one leads to page n falls as 1/n.
func madeUp(pages int) web {
	w, random := web{pages: pages}, rand.New(rand.NewPCG(1, 2))
	for page := range int32(pages) {
		for range random.IntN(20) {
			w.from, w.to = append(w.from, page), append(w.to, int32(math.Pow(float64(pages+1), random.Float64()))-1)
		}
	}
	return w
}

// ranks returns each page's share of the readers. As many jump to each page, so but for their sum the shares solve x - follow(x) = 1.
func (w web) ranks(ctx context.Context, dev *gpgpu.Device) (array.Array[float32], error) {
	links, chances := make([]int, w.pages), make([]float32, len(w.from))
	for _, page := range w.from {
		links[page]++
	}
	for i, page := range w.from {
		chances[i] = damping / float32(links[page])
	}
	follow, err := sparse.FromTriplets(dev, w.pages, w.pages, w.to, w.from, chances)
	if err != nil {
		return array.Array[float32]{}, err
	}
	defer follow.Free()
	s, err := sparse.GMRES(ctx, func(x array.Array[float32]) array.Array[float32] { return x.Sub(follow.MatMul(x)) }, array.Fill[float32](dev, 1, w.pages), nil)
	return s.X.Div(s.X.Along().Sum()), err
}
