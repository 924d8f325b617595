package arrayio

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"strings"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
)

// The bytes of a file that are converted at a time. Fortran order takes a system call for each
// column of a chunk, so its chunks are larger.
const (
	rowChunk    = 256 << 10
	columnChunk = 16 << 20
)

// window moves whole elements between a rectangle of a file and memory. An index counts the
// rectangle's elements in row-major order.
type window struct {
	disk  *os.File
	array npy.Header
	rect  image.Rectangle
	shown scalar.Type // in memory
}

func newWindow[T image2d.Element](disk *os.File, array npy.Header, r image.Rectangle) window {
	if long := min(array.Width-1, 1) + min(array.Height-1, 1) + min(array.Channels-1, 1); long < 2 {
		array.Fortran = false // the two orders are the same
	}
	return window{disk, array, r, scalar.Of[T]()}
}

func (w window) converts() bool   { return w.array.Type != w.shown }
func (w window) swaps() bool      { return w.array.BigEndian != scalar.BigEndian && w.array.Type.Bytes > 1 }
func (w window) rowLength() int64 { return int64(w.rect.Dx()) * int64(w.array.Channels) }

// position returns where an element is in the array.
func (w window) position(index int64) (y, x, channel int64) {
	inRow, channels := index%w.rowLength(), int64(w.array.Channels)
	return int64(w.rect.Min.Y) + index/w.rowLength(), int64(w.rect.Min.X) + inRow/channels, inRow % channels
}

// offset returns where an element is in the file.
func (w window) offset(index int64) int64 {
	y, x, channel := w.position(index)
	width := int64(w.array.Width)
	element := (y*width+x)*int64(w.array.Channels) + channel
	if w.array.Fortran {
		element = (channel*width+x)*int64(w.array.Height) + y
	}
	return w.array.Offset + element*int64(w.array.Type.Bytes)
}

// read fills p with the elements from index on, and returns the bytes done.
func (w window) read(p []byte, index int64) (int, error) {
	if !w.converts() && !w.array.Fortran {
		n, err := w.rows(p, index, w.readFull)
		if w.swaps() {
			w.shown.Swap(p[:n])
		}
		return n, err
	}
	return w.chunks(p, index, func(shown, stored []byte, index int64) (err error) {
		if w.array.Fortran {
			err = w.readColumns(stored, index)
		} else {
			_, err = w.rows(stored, index, w.readFull)
		}
		if err != nil {
			return err
		}
		if w.swaps() {
			w.array.Type.Swap(stored)
		}
		return w.convert(shown, w.shown, stored, w.array.Type, index)
	})
}

// write stores p as the elements from index on, and returns the bytes done.
func (w window) write(p []byte, index int64) (int, error) {
	if !w.converts() && !w.array.Fortran && !w.swaps() {
		return w.rows(p, index, w.disk.WriteAt)
	}
	convert := func(shown, stored []byte, index int64) error {
		return w.convert(stored, w.array.Type, shown, w.shown, index)
	}
	if w.converts() { // every number must fit before the first is written
		if _, err := w.chunks(p, index, convert); err != nil {
			return 0, err
		}
	}
	return w.chunks(p, index, func(shown, stored []byte, index int64) error {
		if err := convert(shown, stored, index); err != nil {
			return err
		}
		if w.swaps() {
			w.array.Type.Swap(stored)
		}
		if w.array.Fortran {
			return w.writeColumns(stored, index)
		}
		_, err := w.rows(stored, index, w.disk.WriteAt)
		return err
	})
}

// chunks calls do with each part of p and a buffer for as many elements of the file's type. It
// returns the bytes done.
func (w window) chunks(p []byte, index int64, do func(shown, stored []byte, index int64) error) (int, error) {
	count, limit := len(p)/w.shown.Bytes, rowChunk/w.array.Type.Bytes
	if w.array.Fortran {
		limit = columnChunk / w.array.Type.Bytes
	}
	buffer := make([]byte, min(count, limit)*w.array.Type.Bytes)
	for done := 0; done < count; done += limit {
		n := min(limit, count-done)
		if err := do(p[done*w.shown.Bytes:][:n*w.shown.Bytes], buffer[:n*w.array.Type.Bytes], index+int64(done)); err != nil {
			return done * w.shown.Bytes, err
		}
	}
	return len(p), nil
}

// rows calls transfer with each part of stored that is in one piece in a file in C order. It
// returns the bytes done.
func (w window) rows(stored []byte, index int64, transfer func([]byte, int64) (int, error)) (int, error) {
	size, done := int64(w.array.Type.Bytes), 0
	for done < len(stored) {
		run := stored[done:]
		if w.rect.Dx() < w.array.Width {
			run = run[:min(int64(len(run)), (w.rowLength()-index%w.rowLength())*size)]
		}
		if _, err := transfer(run, w.offset(index)); err != nil {
			return done, err
		}
		done, index = done+len(run), index+int64(len(run))/size
	}
	return done, nil
}

func (w window) readFull(p []byte, offset int64) (int, error) {
	n, err := w.disk.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = fault.Argumentf("truncated: the file has shrunk since it was opened")
	}
	return n, err
}

// convert is scalar.Convert for the elements from index on. Its error indexes the array as NumPy does.
func (w window) convert(dst []byte, to scalar.Type, src []byte, from scalar.Type, index int64) error {
	n := scalar.Convert(dst, to, src, from)
	if n*from.Bytes == len(src) {
		return nil
	}
	y, x, channel := w.position(index + int64(n))
	place := [][]int64{{x}, {y, x}, {y, x, channel}}[len(w.array.Shape())-1]
	return fault.Argumentf("the %v value %s at %s does not fit %v", from, from.Text(src[n*from.Bytes:]), strings.ReplaceAll(fmt.Sprint(place), " ", ", "), to)
}
