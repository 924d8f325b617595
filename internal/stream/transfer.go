package stream

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/stream/band"
)

// read fills views with the slab of b, from an array of the given cells.
func (p Port) read(views []layout.View, b band.Band, cells int) error {
	size := int64(cells * p.CellBytes())
	return p.transfer(views, true, func(v layout.View, dense []byte) error {
		// A cyclic slab goes on from the array's start.
		for at := int64(b.Index(v.Rect.Min) * p.CellBytes()); len(dense) > 0; at = 0 {
			want := int(min(int64(len(dense)), size-at))
			switch n, err := p.Source.ReadAt(dense[:want], at); {
			case err != nil && !errors.Is(err, io.EOF):
				return err
			case n < want:
				return fmt.Errorf("%w: the array takes %d bytes, and there are at most %d", io.ErrUnexpectedEOF, size, at+int64(n))
			}
			dense = dense[want:]
		}
		return nil
	})
}

// write stores views, which hold b's own cells.
func (p Port) write(views []layout.View, b band.Band) error {
	return p.transfer(views, false, func(v layout.View, dense []byte) error {
		n, err := p.Sink.WriteAt(dense, int64(b.Index(v.Rect.Min)*p.CellBytes()))
		if err == nil && n < len(dense) {
			return io.ErrShortWrite
		}
		return err
	})
}

// transfer calls move with parts of views, on several cores if they are large.
func (p Port) transfer(views []layout.View, inward bool, move func(v layout.View, dense []byte) error) error {
	var parts []layout.View
	for _, view := range views {
		parts = append(parts, view.Split()...)
	}
	errs := make([]error, len(parts))
	var failed atomic.Bool
	layout.Share(len(parts), 1+len(parts)-len(views), func(i int) {
		if failed.Load() {
			return
		}
		if errs[i] = p.transferPart(parts[i], inward, move); errs[i] != nil {
			failed.Store(true)
		}
	})
	return cmp.Or(errs...)
}

var spares = sync.Pool{New: func() any { return new([]float64) }}

// transferPart passes move the staging memory itself, or a stand-in if that has gaps between its cells.
func (p Port) transferPart(v layout.View, inward bool, move func(v layout.View, dense []byte) error) error {
	size := v.Rect.Dx() * v.Rect.Dy() * p.CellBytes()
	for r, run := range v.Runs() {
		if r == v.Rect && len(run) == size {
			return move(v, run)
		}
		break
	}
	spare := spares.Get().(*[]float64)
	defer spares.Put(spare)
	if 8*len(*spare) < size {
		*spare = make([]float64, (size+7)/8)
	}
	dense := layout.Bytes(*spare)[:size]
	if !inward {
		layout.Copy(p.Host(v.Rect, dense), v)
	}
	err := move(v, dense)
	if inward {
		layout.Copy(v, p.Host(v.Rect, dense))
	}
	return err
}
