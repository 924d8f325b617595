package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// sampleBytes is the most memory that texel bench takes for the cells of all images.
const sampleBytes = 4 << 30

// sample is an image of texel bench, with the copies between it and Go slices.
type sample struct {
	image            gpgpu.Image
	upload, download func() error // nil where the kernel does not read it, or write it
}

func (t typed[T]) sample(dev *gpgpu.Device, o *operand) (sample, error) {
	m, err := t.blank(dev, o)
	if err != nil {
		return sample{}, err
	}
	made, n := sample{image: m}, o.shape.Cells()*o.Type.Components()
	if o.Access&shader.Out != 0 {
		results := make([]T, n)
		made.download = func() error { return m.CopyToCPU(results) }
	}
	if o.Access&shader.In == 0 {
		return made, nil
	}
	cells := make([]T, n)
	made.upload = func() error { return m.CopyFromCPU(cells) }
	if o.in != nil {
		_, err := io.ReadFull(io.NewSectionReader(o.in.reader, 0, int64(len(layout.Bytes(cells)))), layout.Bytes(cells))
		return made, err
	}
	random, scale := rand.New(rand.NewPCG(uint64(o.Line), uint64(o.Column))), 100.0
	if o.Floating() && !o.Unorm {
		scale = 1
	}
	for i := range cells {
		cells[i] = T(scale * random.Float64())
	}
	return made, nil
}

// planSamples is plan for a run with no output files, and whose inputs may lack files. It puts the
// images in t.args, and returns the copies to make before and after the steps.
func (t *task) planSamples(k *shader.Kernel) (uploads, downloads []func() error, err error) {
	if err := setUniforms(k, t.sets, t.args); err != nil {
		return nil, nil, err
	}
	ins, err := givenFiles(k, "--in", t.ins, shader.In)
	if err == nil {
		err = t.openInputs(k, ins)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := t.chooseShapes(k, benchShape); err != nil {
		return nil, nil, err
	}
	total := 0
	for _, o := range t.operands {
		if o.in == nil {
			o.element = elementFor(o.Image, "")
		}
		if total += o.shape.Cells() * o.Type.Components() * o.element.kind().Bytes(); total > sampleBytes {
			return nil, nil, fmt.Errorf("with %q of %v cells the images take more than %d GiB; time a part, or use texel run --time",
				o.Name, o.shape.Sides, sampleBytes>>30)
		}
		s, err := o.element.sample(t.dev, o)
		if err != nil {
			return nil, nil, fmt.Errorf("%q: %w", o.Name, err)
		}
		if t.args[o.Name] = s.image; s.upload != nil {
			uploads = append(uploads, s.upload)
		}
		if s.download != nil {
			downloads = append(downloads, s.download)
		}
	}
	return uploads, downloads, nil
}
