package main

import (
	"bytes"
	"context"
	"image"
	"io"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// element makes the generic calls for a type of number that is known only at run time.
type element interface {
	kind() layout.Element
	// open sets the input's reader.
	open(*input) error
	// create sets the output's writer, and the means to save it.
	create(*output) error
	// alloc returns an image, filled from r unless that is nil.
	alloc(ctx context.Context, dev *gpgpu.Device, s arrayio.Shape, r io.ReaderAt) (engine.HasImage, error)
	// download writes an image from alloc to w.
	download(ctx context.Context, m engine.HasImage, w io.WriterAt) error
	streamed(*operand) gpgpu.Streamed
	// sample returns an image whose cells come from the operand's file, or else are random.
	sample(*gpgpu.Device, *operand, arrayio.Shape) (sample, error)
}

var elements = map[arrayio.Type]element{
	arrayio.Float16: typed[float16.Float16]{}, arrayio.Float32: typed[float32]{}, arrayio.Float64: typed[float64]{},
	arrayio.Int8: typed[int8]{}, arrayio.Int16: typed[int16]{}, arrayio.Int32: typed[int32]{},
	arrayio.Uint8: typed[uint8]{}, arrayio.Uint16: typed[uint16]{}, arrayio.Uint32: typed[uint32]{},
}

// elementFor returns the preferred type if m can have it, and else m's likeliest.
func elementFor(m *shader.Image, preferred arrayio.Type) element {
	f := m.DefaultFormat()
	if e := elements[preferred]; e != nil && m.Accepts(layout.Format{Element: e.kind(), Channels: f.Channels}) == nil {
		return e
	}
	return elements[arrayio.Type(f.Element.String())]
}

type typed[T image2d.Element] struct{}

func (typed[T]) kind() layout.Element { return layout.ElementOf[T]() }

func (typed[T]) open(in *input) error {
	if in.Format != arrayio.NPY {
		g, err := arrayio.Load[T](in.path, in.options...)
		in.Shape, in.reader = g.Shape, bytes.NewReader(layout.Bytes(g.Cells))
		return err
	}
	f, err := arrayio.Open[T](in.path, in.options...)
	if err != nil {
		return err
	}
	in.file, in.Shape = f, f.Info().Shape
	in.reader, err = f.View(in.Bounds())
	return err
}

func (typed[T]) create(out *output) error {
	if out.format != arrayio.NPY {
		g := arrayio.Grid[T]{Shape: out.shape, Cells: make([]T, out.shape.Width*out.shape.Height*out.shape.Channels)}
		out.writer, out.series = memory(layout.Bytes(g.Cells)), arrayio.NewSeries(out.column, g.Cells)
		out.save = func() error { return arrayio.Save(out.path, g, out.options...) }
		return nil
	}
	f, err := arrayio.Create[T](out.path, out.shape)
	if err != nil {
		return err
	}
	out.file, out.save = f, f.Commit
	out.writer, err = f.View(out.shape.Bounds())
	return err
}

// memory is an output that is saved whole.
type memory []byte

func (m memory) WriteAt(p []byte, offset int64) (int, error) { return copy(m[offset:], p), nil }

func (typed[T]) alloc(ctx context.Context, dev *gpgpu.Device, s arrayio.Shape, r io.ReaderAt) (engine.HasImage, error) {
	m, err := image2d.Alloc[T](dev, s.Width, s.Height, s.Channels)
	if err != nil || r == nil {
		return m, err
	}
	return m, m.WriteMapped(inOrder[T](ctx, r.ReadAt))
}

func (typed[T]) download(ctx context.Context, m engine.HasImage, w io.WriterAt) error {
	return m.(*image2d.GpuImage2D[T]).ReadMapped(inOrder[T](ctx, w.WriteAt))
}

// inOrder returns a callback that passes an image's cells to transfer from the first on.
func inOrder[T image2d.Element](ctx context.Context, transfer func([]byte, int64) (int, error)) func(image.Rectangle, []T) error {
	var offset int64
	return func(_ image.Rectangle, cells []T) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		n, err := transfer(layout.Bytes(cells), offset)
		offset += int64(n)
		return err
	}
}

func (typed[T]) streamed(o *operand) gpgpu.Streamed {
	switch o.Access {
	case shader.In:
		return gpgpu.StreamIn[T](o.in.reader)
	case shader.Out:
		return gpgpu.StreamOut[T](o.out.writer)
	}
	return gpgpu.StreamInOut[T](o.in.reader, o.out.writer)
}
