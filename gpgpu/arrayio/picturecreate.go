package arrayio

import (
	"bufio"
	"errors"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/picturefile"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// CreatePicture is [Create] for a PNG, JPEG, TIFF or GIF file, with the options and the results of
// [Save]. Its views are for writing whole elements, not for reading, and a cell that none writes is black
// or transparent. [OnClip] counts a cell as often as it is written.
//
// Views turn numbers into levels as they come, so the file takes the memory of the picture at its
// own depth until [File.Commit] encodes it. With a [ColorMap] and no [Range] it holds the numbers
// too, and an unwritten cell counts as 0. A TIFF file that keeps T goes straight to the disk.
// Any other has at most 2²⁸ pixels.
func CreatePicture[T image2d.Element](path string, shape Shape, opts ...Option) (_ *File[T], err error) {
	defer blame(path, &err)
	if !formatByName(path).isPicture() {
		return nil, fault.Unsupportedf("the name of a picture must end in .png, .jpg, .tif or .gif")
	}
	format, o, err := saveOptions(path, opts)
	if err != nil {
		return nil, err
	}
	array := shape.header(scalar.Of[T]())
	if err := array.Check(); err != nil {
		return nil, err
	}
	c, err := newCanvas(format, shape.onePage(), array.Type, o)
	if err != nil {
		return nil, err
	}
	if format == TIFF && c.verbatim {
		return createTIFF[T](path, array)
	}
	if shape.Width > picturefile.MaxPixels/shape.Height {
		return nil, fault.Unsupportedf("the picture has %d×%d pixels; the limit is %d in all, except in a TIFF file that keeps its type", shape.Width, shape.Height, picturefile.MaxPixels)
	}
	draft, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	w := &levelWriter[T]{canvas: c}
	if c.verbatim || c.fitted {
		w.held = make([]T, shape.Width*shape.Height*shape.Channels)
	} else {
		c.allocate()
	}
	info := Info{Format: format, Type: Type(c.Type.String()), Shape: shapeOf(array), Depth: 8 * c.Type.Bytes}
	return &File[T]{path: path, info: info, array: array, disk: w, draft: draft, writable: true}, nil
}

// memory is an array that a picture holds as it is shown.
type memory []byte

func (m memory) ReadAt(p []byte, off int64) (int, error)  { return copy(p, m[off:]), nil }
func (m memory) WriteAt(p []byte, off int64) (int, error) { return copy(m[off:], p), nil }

// blockElements is how many elements of a picture are converted at a time. The buffer that they
// pass through is aligned, which a caller's bytes need not be.
const blockElements = 8 << 10

// levelWriter takes an array of T for a canvas, in whole elements.
type levelWriter[T image2d.Element] struct {
	*canvas
	held []T // all the numbers, if the canvas is to get them at once
}

func (*levelWriter[T]) ReadAt([]byte, int64) (int, error) {
	return 0, fault.Argumentf("a picture from CreatePicture is only written, and in whole elements")
}

func (w *levelWriter[T]) WriteAt(p []byte, off int64) (done int, _ error) {
	if w.held != nil {
		return memory(layout.Bytes(w.held)).WriteAt(p, off)
	}
	size := layout.ElementOf[T]().Bytes()
	block := make([]T, min(blockElements, len(p)/size))
	for done < len(p) {
		n := copy(layout.Bytes(block), p[done:])
		draw(w.canvas, block[:n/size], (int(off)+done)/size)
		done += n
	}
	return done, nil
}

func (w *levelWriter[T]) commit(draft *atomicfile.File) error {
	if w.held != nil {
		drawAll(w.canvas, w.held)
	}
	out := bufio.NewWriterSize(draft, 1<<16)
	err := w.encode(out)
	if err == nil {
		err = out.Flush()
	}
	return w.finish(draft, err)
}

// finish puts the draft of c in place, or abandons it if writing it has failed.
func (c *canvas) finish(draft *atomicfile.File, failure error) error {
	if failure != nil {
		return errors.Join(failure, draft.Close())
	}
	if err := draft.Commit(); err != nil {
		return err
	}
	c.report()
	return nil
}
