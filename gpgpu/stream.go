package gpgpu

import (
	"context"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/stream"
)

// Streamed is an image that [Kernel.Stream] reads or writes a band at a time. Its bytes start at
// offset 0 and are those of a Go slice of its cells: row-major, in this machine's byte order, with
// the channels that the kernel declares interleaved.
//
// As io.ReaderAt and io.WriterAt allow, several calls may be under way at once. They must not keep
// their buffers, which are the device's memory.
type Streamed struct {
	streamedMark
	access  shader.Access
	element layout.Element
	source  io.ReaderAt
	sink    io.WriterAt
}

// streamedMark lets a Run that is given a Streamed say so.
type streamedMark = kernel.Streamed

// StreamIn streams an in image of element type T from r.
func StreamIn[T image2d.Element](r io.ReaderAt) Streamed {
	return Streamed{streamedMark{}, shader.In, layout.ElementOf[T](), r, nil}
}

// StreamOut streams an out image of element type T to w.
func StreamOut[T image2d.Element](w io.WriterAt) Streamed {
	return Streamed{streamedMark{}, shader.Out, layout.ElementOf[T](), nil, w}
}

// StreamInOut streams an inout image of element type T from r to w.
func StreamInOut[T image2d.Element](r io.ReaderAt, w io.WriterAt) Streamed {
	return Streamed{streamedMark{}, shader.InOut, layout.ElementOf[T](), r, w}
}

// Stream runs the kernel over arrays of the given size, which need not fit the device or memory,
// and waits for the result. That has the bits of one run over the whole: cell, size and the border
// rules refer to the whole array. Memory use does not depend on the array's length.
//
// Every output, and every input that is read by near or by its bare name, is a [Streamed]. Other
// inputs may be ordinary images of any size. The array is cut into bands of rows, or if it has
// one row into pieces of that, and each band is written after those before it.
//
// The kernel may be a step of portable kernels from [Device.Record]. An image that the step writes before
// it reads it is then an out image, and may be left out.
//
// A read of a streamed image may lie no farther from its cell than the [Halo]; otherwise the error
// is ErrHalo. Unless the halo is 0, a writer must not change what a reader reads.
//
// If ctx ends or a stage fails, Stream returns once the calls under way have, and leaves the
// outputs partly written.
func (k *Kernel) Stream(ctx context.Context, size image.Point, args Args, opts ...StreamOption) error {
	return k.stream(ctx, layout.Flat(size), args, opts)
}

// StreamVolume is [Kernel.Stream] for volumes, which are cut into slabs of whole slices.
func (k *Kernel) StreamVolume(ctx context.Context, size image3d.Point, args Args, opts ...StreamOption) error {
	sides, err := layout.Solid(size.X, size.Y, size.Z)
	if err != nil {
		return err
	}
	return k.stream(ctx, sides, args, opts)
}

func (k *Kernel) stream(ctx context.Context, sides layout.Sides, args Args, opts []StreamOption) (err error) {
	if err := k.streamable(); err != nil {
		return err
	}
	defer k.blame(&err)
	o, err := k.gatherStreamOptions(opts)
	if err != nil {
		return err
	}
	var ports []stream.Port
	for i, m := range k.inner().Portable.Images {
		port := stream.Port{Image: i, Format: m.DefaultFormat()}
		if arg, ok := args[m.Name].(Streamed); ok {
			port, err = arg.port(i, m)
		} else if args[m.Name] != nil || m.Access != shader.Out || !m.Reads() {
			continue // or else it only passes from one kernel of a step to another
		}
		if m.Volume != sides.Volume() {
			return fault.Argumentf("%q is declared at %v with %d axes; Stream takes 2-D images, and StreamVolume those of layout(volume)", m.Name, m.Position, m.Axes())
		}
		if err != nil {
			return err
		}
		ports = append(ports, port)
	}
	job, err := k.bindStream(ctx, args, ports...)
	if err != nil {
		return err
	}
	o.Size, o.Depth = image.Pt(sides.X, sides.Y), sides.Z
	return o.Run(ctx, job, ports)
}

func (s Streamed) port(index int, m *shader.Image) (stream.Port, error) {
	switch {
	case s.access != m.Access:
		usage := map[shader.Access]string{shader.In: "in; give it StreamIn", shader.Out: "out; give it StreamOut", shader.InOut: "inout; give it StreamInOut"}
		return stream.Port{}, fault.Argumentf("%q is declared %s", m.Name, usage[m.Access])
	case s.access&shader.In != 0 && fault.IsNil(s.source):
		return stream.Port{}, fault.Argumentf("the reader of %q is nil", m.Name)
	case s.access&shader.Out != 0 && fault.IsNil(s.sink):
		return stream.Port{}, fault.Argumentf("the writer of %q is nil", m.Name)
	}
	format := m.FormatOf(s.element)
	return stream.Port{Image: index, Format: format, Source: s.source, Sink: s.sink}, m.Accepts(format)
}

// streamable returns an error unless k is usable, and can be computed in parts.
func (k *Kernel) streamable() error {
	err := k.inner().Usable()
	if err == nil {
		_, err = k.inner().Stages("be streamed")
	}
	return err
}

// bindStream returns a job with the arguments that the ports leave.
func (k *Kernel) bindStream(ctx context.Context, args Args, ports ...stream.Port) (*kernel.Job, error) {
	if err := engine.CheckContext(ctx); err != nil {
		return nil, err
	}
	job, streamed := k.inner().NewJob(), make([]bool, len(k.inner().Portable.Images))
	for _, p := range ports {
		streamed[p.Image] = true
	}
	if err := job.Bind(args, streamed, false); err != nil {
		return nil, err
	}
	for i, m := range k.inner().Portable.Images {
		if !streamed[i] && (m.Access&shader.Out != 0 || m.Local()) {
			return nil, fault.Argumentf("%q must be streamed; an image that stays on the device can only be read, with at or lerpAt", m.Name)
		}
	}
	return job, nil
}

// blame has an error name the kernel.
func (k *Kernel) blame(err *error) {
	if *err != nil && !strings.Contains((*err).Error(), k.inner().Name+":") {
		*err = fmt.Errorf("%s: %w", k.inner().Name, *err)
	}
}
