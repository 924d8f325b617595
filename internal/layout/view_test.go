package layout

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(seed byte, n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // it never fails
	return data
}

func TestCopyTakesWhatTwoViewsShare(t *testing.T) {
	f := Format{Int16, 3, false, false}
	for _, c := range [][2]image.Rectangle{
		{image.Rect(2, 1, 9, 6), image.Rect(2, 1, 9, 6)},
		{image.Rect(2, 1, 9, 6), image.Rect(5, 3, 20, 5)},
		{image.Rect(2, 1, 9, 6), image.Rect(9, 1, 12, 6)},
		// These take several goroutines, whose shares end within rows.
		{image.Rect(0, 0, 701, 400), image.Rect(0, 3, 701, 403)},
		{image.Rect(0, 0, 701, 400), image.Rect(1, 0, 800, 399)},
	} {
		to, from := c[0], c[1]
		dst, src := noise(1, to.Dx()*to.Dy()*f.CellBytes()), noise(2, from.Dx()*from.Dy()*f.CellBytes())
		cell := func(data []byte, r image.Rectangle, p image.Point) []byte {
			return data[((p.Y-r.Min.Y)*r.Dx()+p.X-r.Min.X)*f.CellBytes():][:f.CellBytes()]
		}
		want := slices.Clone(dst)
		for _, p := range cellsOf(to.Intersect(from)) {
			copy(cell(want, to, p), cell(src, from, p))
		}
		if Copy(f.Host(to, dst), f.Host(from, src)); !bytes.Equal(dst, want) {
			t.Errorf("a copy from %v to %v is wrong", from, to)
		}
	}
}

func TestFillLeavesTheOtherCellsOfATexel(t *testing.T) {
	l := mustLayOut(t, Format{Uint8, 1, false, false}, image.Pt(8, 2), side)
	for _, c := range []struct {
		cells image.Rectangle
		want  string
		runs  int
	}{
		{l.Bounds(), "xxxxxxxxxxxxxxxx", 1},
		{image.Rect(1, 0, 6, 2), ".xxxxx...xxxxx..", 2},
		{image.Rect(6, 1, 7, 2), "..x.", 1},
	} {
		p := l.Piece(c.cells)
		staging := bytes.Repeat([]byte("."), l.StagingBytes(p))
		view, runs := l.Staged(p, staging), 0
		for range view.Runs() {
			runs++
		}
		if view.Fill([]byte("x")); string(staging) != c.want || runs != c.runs {
			t.Errorf("%+v: got %s in %d runs", c, staging, runs)
		}
	}
}

func TestSplitKeepsEveryCellInOrder(t *testing.T) {
	f := Format{Float32, 2, false, false}
	for r, parts := range map[image.Rectangle]int{
		image.Rect(3, 2, 10, 9):     1,
		image.Rect(3, 2, 504, 402):  3,
		image.Rect(3, 2, 200004, 3): 3,
		image.Rect(0, 0, 200001, 2): 2,
	} {
		data := noise(1, r.Dx()*r.Dy()*f.CellBytes())
		var cells []image.Point
		var joined []byte
		views := f.Host(r, data).Split()
		for _, view := range views {
			for run, memory := range view.Runs() {
				cells, joined = append(cells, cellsOf(run)...), append(joined, memory...)
			}
		}
		if len(views) != parts || !slices.Equal(cells, cellsOf(r)) || !bytes.Equal(joined, data) {
			t.Errorf("%v is split into %d parts, want %d that make up the whole", r, len(views), parts)
		}
	}
}
