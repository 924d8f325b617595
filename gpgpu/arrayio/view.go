package arrayio

import (
	"io"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// View is a rectangle of a [File]. It shows the rectangle's cells as a []T of them lies in memory:
// row-major, channels interleaved and in this machine's byte order, however the file stores them.
//
// Its methods are safe from any goroutine; writes that overlap land in no set order. A call takes
// at most 17 MiB of its own. Where the file holds T in C order and this machine's byte order, it
// takes none, and a run of whole rows of the file is one system call on the caller's buffer.
type View[T image2d.Element] struct {
	file *File[T]
	region
}

// Size returns the number of bytes that the view shows. It is zero for a nil view.
func (v *View[T]) Size() int64 {
	if v == nil {
		return 0
	}
	return int64(v.rect.Dy()) * v.rowLength() * int64(v.shown.Bytes)
}

func (v *View[T]) usable() error {
	if v == nil || v.file == nil {
		return fault.Argumentf("the view does not come from File.View")
	}
	return v.file.usable()
}

// ReadCells reads the whole view into dst, whose length must be width × height × channels.
func (v *View[T]) ReadCells(dst []T) error { return v.whole(dst, v.ReadAt) }

// WriteCells sets the whole view from src, whose length must be width × height × channels.
func (v *View[T]) WriteCells(src []T) error { return v.whole(src, v.WriteAt) }

func (v *View[T]) whole(cells []T, transfer func([]byte, int64) (int, error)) error {
	if err := v.usable(); err != nil {
		return err
	}
	if want := v.Size() / int64(v.shown.Bytes); int64(len(cells)) != want {
		return fault.Argumentf("%s: the view of %v has %d elements, but the slice has %d", v.file.path, v.rect, want, len(cells))
	}
	_, err := transfer(layout.Bytes(cells), 0)
	return err
}

// ReadAt implements [io.ReaderAt], for any offset and length.
func (v *View[T]) ReadAt(p []byte, off int64) (int, error) {
	if err := v.usable(); err != nil {
		return 0, err
	}
	if off < 0 {
		return 0, fault.Argumentf("%s: the offset %d is negative", v.file.path, off)
	}
	inside := p[:max(0, min(int64(len(p)), v.Size()-off))]
	n, err := v.split(inside, off, v.read, func(part []byte, index int64, skip int) error {
		element := make([]byte, v.shown.Bytes)
		_, err := v.read(element, index)
		copy(part, element[skip:])
		return err
	})
	if blame(v.file.path, &err); err == nil && n < len(p) {
		return n, io.EOF
	}
	return n, err
}

// WriteAt implements [io.WriterAt]. It writes nothing if p reaches outside the view, or holds a
// number that does not fit the file's type. Unless that type is T, p must be whole elements.
func (v *View[T]) WriteAt(p []byte, off int64) (_ int, err error) {
	if err := v.usable(); err != nil {
		return 0, err
	}
	defer blame(v.file.path, &err)
	switch size := v.shown.Bytes; {
	case !v.file.writable:
		return 0, fault.Argumentf("the file is open for reading; open it with Writable")
	case off < 0 || int64(len(p)) > v.Size()-off:
		return 0, fault.Argumentf("%d bytes at offset %d reach outside the view's %d", len(p), off, v.Size())
	case v.converts() && (off%int64(size) != 0 || len(p)%size != 0):
		return 0, fault.Argumentf("%d bytes at offset %d split an element, so it cannot be converted from %v to %v", len(p), off, v.shown, v.array.Type)
	}
	return v.split(p, off, v.write, func(part []byte, index int64, skip int) error {
		v.file.patching.Lock()
		defer v.file.patching.Unlock()
		element := make([]byte, v.shown.Bytes)
		if _, err := v.read(element, index); err != nil {
			return err
		}
		copy(element[skip:], part)
		_, err := v.write(element, index)
		return err
	})
}

// split passes the whole elements of p, which is at off in the view, to whole, and a part of an
// element at either end to partial. It returns the bytes done.
func (v *View[T]) split(p []byte, off int64, whole func([]byte, int64) (int, error), partial func([]byte, int64, int) error) (int, error) {
	size, done := v.shown.Bytes, 0
	for done < len(p) {
		rest, at := p[done:], off+int64(done)
		index, skip := at/int64(size), int(at%int64(size))
		if skip == 0 && len(rest) >= size {
			n, err := whole(rest[:len(rest)/size*size], index)
			if done += n; err != nil {
				return done, err
			}
			continue
		}
		part := rest[:min(len(rest), size-skip)]
		if err := partial(part, index, skip); err != nil {
			return done, err
		}
		done += len(part)
	}
	return done, nil
}
