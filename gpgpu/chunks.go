package gpgpu

import (
	"context"
	"errors"
	"image"
	"iter"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/stream"
)

// Chunk is one array of a sequence, such as a frame of a film or a block of samples.
type Chunk[T image2d.Element] struct {
	Size  image.Point // in cells; zero stands for one row of them all
	Cells []T         // row-major, with the channels that the kernel declares interleaved
}

var errAbandoned = errors.New("the loop over the results has ended")

// StreamChunks runs k over each chunk, as if that were the whole array, and yields the results in
// order. Chunks may differ in size. The kernel has one output, and the chunks go to the one input
// that args leaves out, which may be the same inout image. Args has the uniforms, and any images
// that are read with at or lerpAt. The options are [Steps], [FirstStep] and [OnProgress].
//
// Nothing happens until the results are ranged over, which is also when args is read. Chunks then
// runs on another goroutine, at most six ahead of the results, and may reuse a slice once it has
// yielded it. Each result's slice is the caller's to keep.
//
// An error is the last thing yielded, after the results of the chunks before a failed one. When
// the loop ends, for any reason, it waits for chunks to return: a source that can block should
// watch a context too.
func StreamChunks[In, Out image2d.Element](ctx context.Context, k *Kernel, chunks iter.Seq2[Chunk[In], error], args Args, opts ...StreamOption) iter.Seq2[Chunk[Out], error] {
	return func(yield func(Chunk[Out], error) bool) {
		err := streamChunks(ctx, k, chunks, args, opts, func(c Chunk[Out]) bool { return yield(c, nil) })
		if err != nil && !errors.Is(err, errAbandoned) {
			yield(Chunk[Out]{}, err)
		}
	}
}

func streamChunks[In, Out image2d.Element](ctx context.Context, k *Kernel, chunks iter.Seq2[Chunk[In], error], args Args, opts []StreamOption, yield func(Chunk[Out]) bool) (err error) {
	if err := k.streamable(); err != nil {
		return err
	}
	defer k.blame(&err)
	o, err := k.gatherStreamOptions(opts)
	switch {
	case err != nil:
		return err
	case o.banding != "":
		return fault.Argumentf("the option %s is for the bands of Kernel.Stream, not for chunks", o.banding)
	case chunks == nil:
		return fault.Argumentf("the sequence of chunks is nil")
	}
	run := stream.Chunks{Options: o.Options}
	if run.In, err = chunkPort(k.inner().Portable.Images, args, shader.In, layout.ElementOf[In]()); err != nil {
		return err
	}
	if run.Out, err = chunkPort(k.inner().Portable.Images, args, shader.Out, layout.ElementOf[Out]()); err != nil {
		return err
	}
	if m := k.inner().Portable.Images[run.In.Image]; run.In.Image == run.Out.Image && run.In.Format != run.Out.Format {
		return fault.Argumentf("%q is declared inout, so it cannot take %v and give %v", m.Name, run.In.Element, run.Out.Element)
	}
	job, err := k.bindStream(ctx, args, run.In, run.Out)
	if err != nil {
		return err
	}
	run.Source = func(yield func(layout.View, error) bool) {
		for c, err := range chunks {
			var v layout.View
			if err == nil {
				v, err = c.view(run.In.Format)
			}
			if !yield(v, err) {
				return
			}
		}
	}
	run.Sink = func(size image.Point, cells []layout.View) error {
		c := Chunk[Out]{size, make([]Out, size.X*size.Y*int(run.Out.Channels))}
		for _, v := range cells {
			layout.Copy(run.Out.Host(image.Rectangle{Max: size}, layout.Bytes(c.Cells)), v)
		}
		if !yield(c) {
			return errAbandoned
		}
		return nil
	}
	return run.Run(ctx, job)
}

// chunkPort finds the one image with the given access that args leaves out.
func chunkPort(images []*shader.Image, args Args, access shader.Access, element layout.Element) (stream.Port, error) {
	var port stream.Port
	names := []string{}
	for i, m := range images {
		if _, given := args[m.Name]; !given && m.Access&access != 0 && m.Needed() {
			port = stream.Port{Image: i, Format: m.FormatOf(element)}
			names = append(names, m.Name)
		}
	}
	if len(names) != 1 {
		role := map[shader.Access]string{shader.In: "input", shader.Out: "output"}[access]
		return port, fault.Argumentf("chunks need exactly one %s that has no argument, and the kernel has %d: %q", role, len(names), names)
	}
	if m := images[port.Image]; m.Volume {
		return port, fault.Unsupportedf("%q is declared layout(volume), and a chunk has two axes; call Run for each volume", m.Name)
	}
	return port, images[port.Image].Accepts(port.Format)
}

func (c Chunk[T]) view(f layout.Format) (layout.View, error) {
	size, cells := c.Size, len(c.Cells)/int(f.Channels)
	if size == (image.Point{}) {
		size = image.Pt(cells, 1)
	}
	switch {
	case len(c.Cells) == 0:
		return layout.View{}, fault.Argumentf("it has no cells")
	case size.X < 1 || cells%size.X != 0 || cells/size.X != size.Y || len(c.Cells)%int(f.Channels) != 0:
		return layout.View{}, fault.Argumentf("its %d elements are not %d×%d cells of %v", len(c.Cells), size.X, size.Y, f)
	}
	return f.Host(image.Rectangle{Max: size}, layout.Bytes(c.Cells)), nil
}
