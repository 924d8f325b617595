package layout

import (
	"image"
	"iter"
)

// bytesPerWorker is the least that is worth a goroutine of its own. One core copies a third
// as fast as the bus to a card.
const bytesPerWorker = 512 << 10

// View is a rectangle of cells in CPU memory.
type View struct {
	Rect      image.Rectangle
	data      []byte // starts at Rect.Min
	rowBytes  int
	cellBytes int // in one plane

	planes, planeBytes int
}

// Host views data, a caller's slice, as the cells of r.
func (f Format) Host(r image.Rectangle, data []byte) View {
	return View{r, data, r.Dx() * f.CellBytes(), f.CellBytes(), 1, 0}
}

// Staged views the staging memory of p as p's cells.
func (l *Layout) Staged(p Piece, staging []byte) View {
	cellBytes := l.StoredBytes() / l.Planes()
	return View{p.Cells, staging[(p.Cells.Min.X-l.firstCell(p))*cellBytes:], l.rowBytes(p), cellBytes, l.Planes(), l.planeBytes(p)}
}

func (v View) from(p image.Point) []byte {
	return v.data[(p.Y-v.Rect.Min.Y)*v.rowBytes+(p.X-v.Rect.Min.X)*v.cellBytes:]
}

// Runs yields the memory of v's first plane in the largest parts that have no gaps: all at once, or a row at a time.
func (v View) Runs() iter.Seq2[image.Rectangle, []byte] {
	return func(yield func(image.Rectangle, []byte) bool) {
		rows, used := 1, v.Rect.Dx()*v.cellBytes
		if used == v.rowBytes {
			rows = v.Rect.Dy()
		}
		for y := v.Rect.Min.Y; y < v.Rect.Max.Y; y += rows {
			r := image.Rect(v.Rect.Min.X, y, v.Rect.Max.X, y+rows)
			if !yield(r, v.from(r.Min)[:used*rows:used*rows]) {
				return
			}
		}
	}
}

// Copy copies the cells that dst and src have in common, on several cores if they are many.
func Copy(dst, src View) {
	r := dst.Rect.Intersect(src.Rect)
	cells := r.Dx() * r.Dy()
	workers := cells * dst.cellBytes * dst.planes / bytesPerWorker
	if workers < 2 {
		copyCells(dst, src, r, 0, cells)
		return
	}
	share := max(1, bytesPerWorker/4/dst.cellBytes/dst.planes)
	Share(ceilDiv(cells, share), workers, func(n int) { copyCells(dst, src, r, n*share, min((n+1)*share, cells)) })
}

// copyCells copies the cells of r whose row-major indices lie in [first, end).
func copyCells(dst, src View, r image.Rectangle, first, end int) {
	width := r.Dx()
	gapless := dst.rowBytes == width*dst.cellBytes && src.rowBytes == width*src.cellBytes
	for first < end {
		at, n := r.Min.Add(image.Pt(first%width, first/width)), end-first
		if !gapless {
			n = min(n, r.Max.X-at.X)
		}
		d, s := dst.from(at)[:n*dst.cellBytes], src.from(at)[:n*src.cellBytes]
		switch {
		case dst.planes > 1 || src.planes > 1:
			copyPlanes(dst, src, at, n)
		case len(d) == len(s):
			copy(d, s)
		default:
			copyTriples(d, s, n)
		}
		first += n
	}
}

// copyTriples copies n three-channel cells, which one side stores as four channels.
func copyTriples(dst, src []byte, n int) {
	switch min(len(dst), len(src)) / n / 3 {
	case 1:
		respace(dst, src, n)
	case 2:
		respace(Values[uint16](dst), Values[uint16](src), n)
	case 4:
		respace(Values[uint32](dst), Values[uint32](src), n)
	default:
		respace(Values[float64](dst), Values[float64](src), n)
	}
}

func respace[T Value](dst, src []T, n int) {
	dstStep, srcStep := len(dst)/n, len(src)/n
	for i := range n {
		d, s := (*[3]T)(dst[i*dstStep:]), (*[3]T)(src[i*srcStep:])
		d[0], d[1], d[2] = s[0], s[1], s[2]
	}
}

// copyPlanes copies n cells that follow each other, of which one side or both keep each channel apart.
func copyPlanes(dst, src View, at image.Point, n int) {
	switch min(dst.cellBytes, src.cellBytes) {
	case 1:
		transpose[uint8](dst, src, at, n)
	case 2:
		transpose[uint16](dst, src, at, n)
	case 4:
		transpose[uint32](dst, src, at, n)
	default:
		transpose[float64](dst, src, at, n)
	}
}

func transpose[T Value](dst, src View, at image.Point, n int) {
	const inCache = 256 // cells
	size := min(dst.cellBytes, src.cellBytes)
	elements := func(v View) (values []T, cellStep, channelStep int) {
		if channelStep = 1; v.planes > 1 {
			channelStep = v.planeBytes / size
		}
		return Values[T](v.from(at)), v.cellBytes / size, channelStep
	}
	d, dCell, dChannel := elements(dst)
	s, sCell, sChannel := elements(src)
	for first := 0; first < n; first += inCache {
		for channel := range max(dst.planes, src.planes) {
			for i := first; i < min(first+inCache, n); i++ {
				d[i*dCell+channel*dChannel] = s[i*sCell+channel*sChannel]
			}
		}
	}
}

// Fill sets every cell of v to cell.
func (v View) Fill(cell []byte) {
	for plane := range v.planes {
		if plane > 0 {
			v.data, cell = v.data[v.planeBytes:], cell[v.cellBytes:]
		}
		for _, run := range v.Runs() {
			copy(run, cell)
			for done := v.cellBytes; done < len(run); done *= 2 {
				copy(run[done:], run[:done])
			}
		}
	}
}

// Split cuts v, in reading order, into parts that are just worth a core each: whole rows, or
// pieces of its one row.
func (v View) Split() []View {
	size := v.Rect.Size()
	along, length := image.Pt(0, 1), size.Y
	if size.Y == 1 {
		along, length = image.Pt(1, 0), size.X
	}
	parts := make([]View, max(1, min(size.X*size.Y*v.cellBytes*v.planes/bytesPerWorker, length)))
	for i := range parts {
		from, to := length*i/len(parts), length*(i+1)/len(parts)
		r := image.Rectangle{Min: v.Rect.Min.Add(along.Mul(from)), Max: v.Rect.Max.Sub(along.Mul(length - to))}
		parts[i] = v
		parts[i].Rect, parts[i].data = r, v.from(r.Min)
	}
	return parts
}
