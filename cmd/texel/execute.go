package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

// Images that together take more than this stream. Several steps gain more from staying on the
// device, so there the limit is higher: this, or a quarter of the device's memory.
const (
	residentBytes        = 256 << 20
	residentBytesInSteps = 1 << 30
)

// execute computes the outputs and saves them.
func (t *task) execute(ctx context.Context) error {
	var err error
	if kernel.Of(t.kernel).Native != nil || !t.stream && !t.large() {
		err = t.runWhole(ctx)
	} else if err = t.runStreamed(ctx); errors.Is(err, gpgpu.ErrHalo) && !t.stream && !t.haloGiven {
		// The kernel reads far, which is fine if the device can hold everything.
		t.dropTraces(ctx)
		if whole := t.runWhole(ctx); !tooLarge(whole) {
			err = whole
		}
	}
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return err
	}
	defer addSince(&t.download, time.Now())
	return t.saveOutputs()
}

// errTooLarge marks an image that the device cannot hold.
var errTooLarge = errors.New("it does not fit the device")

func tooLarge(err error) bool {
	return errors.Is(err, errTooLarge) || errors.Is(err, gpgpu.ErrOutOfMemory)
}

// streams reports whether o would be cut into bands. An input that only at reads stays whole,
// unless a halo says that those reads are near.
func (t *task) streams(o *operand) bool {
	return o.out != nil || o.Local() || o.in.Bounds() == t.shape.Bounds() && (t.haloGiven || !o.Reads())
}

func (t *task) large() bool {
	limits, total := t.dev.Info().Limits, int64(0)
	for _, o := range t.operands {
		if !t.streams(o) {
			continue
		}
		l, err := layout.New(o.element.kind(), t.shape.Width, t.shape.Height, o.Type.Rows, false, limits.TextureSize)
		if err != nil {
			return true
		}
		total += int64(l.RowTexels) * int64(l.Size.Y) * int64(l.TexelBytes())
	}
	if t.steps > 1 {
		return total > max(residentBytesInSteps, limits.Memory/4)
	}
	return total > residentBytes
}

// place puts o on the device.
func (t *task) place(ctx context.Context, o *operand) (engine.HasImage, error) {
	defer addSince(&t.upload, time.Now())
	shape, source := t.shape, io.ReaderAt(nil)
	if shape.Channels = o.Type.Rows; o.in != nil {
		shape, source = o.in.Shape, o.in.reader
	}
	_, unfit := layout.New(o.element.kind(), shape.Width, shape.Height, shape.Channels, false, t.dev.Info().Limits.TextureSize)
	if unfit != nil {
		return nil, fmt.Errorf("%q: %w: %w", o.Name, errTooLarge, unfit)
	}
	m, err := o.element.alloc(ctx, t.dev, shape, source)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", o.Name, err)
	}
	return m, t.dev.Wait(ctx)
}

// argument puts o on the device, and returns it with the means to copy it to o's output.
func (t *task) argument(ctx context.Context, o *operand) (arg any, fetch func() error, err error) {
	if slices.Contains(t.buffers, o.Image) {
		defer addSince(&t.upload, time.Now())
		return bufferMakers[o.element.kind()](t.dev, o)
	}
	m, err := t.place(ctx, o)
	return m, func() error { return o.element.download(ctx, m, o.out.writer) }, err
}

func (t *task) runWhole(ctx context.Context) (err error) {
	args, fetch := maps.Clone(t.args), make([]func() error, len(t.operands))
	for i, o := range t.operands {
		if args[o.Name], fetch[i], err = t.argument(ctx, o); err != nil {
			return err
		}
	}
	began := time.Now()
	report := gpgpu.OnSteps(func(done int) { t.bar.show(float64(done) / float64(t.steps)) })
	if err := t.kernel.Iterate(ctx, t.steps, args, append(t.native.options(), report)...); errors.Is(err, kernel.ErrNoExtent) {
		return usagef("the files do not show how many invocations to run; give --groups X,Y,Z")
	} else if err != nil {
		return err
	}
	addSince(&t.compute, began)
	defer addSince(&t.download, time.Now())
	for i, o := range t.operands {
		if o.out != nil {
			if err := fetch[i](); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *task) runStreamed(ctx context.Context) error {
	var last gpgpu.Progress
	args := maps.Clone(t.args)
	opts := []gpgpu.StreamOption{gpgpu.Steps(t.steps), gpgpu.OnProgress(func(p gpgpu.Progress) { last = p; t.bar.show(p.Done) })}
	if t.haloGiven {
		opts = append(opts, gpgpu.Halo(t.halo))
	}
	for _, o := range t.operands {
		if o.out != nil {
			opts = append(opts, gpgpu.ScratchDir(filepath.Dir(o.out.path))) // the system's may be in memory
		}
		if t.streams(o) {
			args[o.Name] = o.element.streamed(o)
			continue
		}
		m, err := t.place(ctx, o)
		if tooLarge(err) && o.in.Bounds() == t.shape.Bounds() {
			return fmt.Errorf("%w; if at reads it only near the cell, --halo ROWS streams it", err)
		} else if err != nil {
			return err
		}
		args[o.Name] = m
	}
	if err := t.kernel.Stream(ctx, t.shape.Bounds().Max, args, opts...); err != nil {
		return err
	}
	t.upload, t.compute, t.download, t.streamed = t.upload+last.Reading, last.Computing, last.Writing, true
	return nil
}
