package conformance

import (
	"context"
	"errors"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	. "github.com/texel/texel/internal/test/testgl"
)

const smoothing = "inout int u; void main() { u += near(u, 1, 1); }"

var (
	errBroken = errors.New("broken")
	zeros     = readerAt(func(p []byte, _ int64) (int, error) { clear(p); return len(p), nil })
	discard   = writerAt(func(p []byte, _ int64) (int, error) { return len(p), nil })
)

func textureUsage(t *testing.T, dev *gpgpu.Device) (usage driver.Usage) {
	inner, err := engine.DeviceOf(dev)
	Must(t, err)
	Must(t, inner.Queue.Do(func() error { usage = inner.Textures.Usage(); return nil }))
	return usage
}

// leavesNothing checks that no goroutine or texture outlives f.
func leavesNothing(t *testing.T, dev *gpgpu.Device, f func()) {
	t.Helper()
	goroutines, bytes := runtime.NumGoroutine(), textureUsage(t, dev).InUse
	f()
	for deadline := time.Now().Add(5 * time.Second); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("goroutines went from %d to %d", goroutines, runtime.NumGoroutine())
		}
	}
	if after := textureUsage(t, dev).InUse; after > bytes {
		t.Errorf("textures in use went from %d bytes to %d", bytes, after)
	}
}

func TestStreamsStopCleanly(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, smoothing)
		stops := func(ctx context.Context, r io.ReaderAt, w io.WriterAt, kind error, part string) {
			t.Helper()
			leavesNothing(t, dev, func() {
				err := k.Stream(ctx, image.Pt(64, 1<<40), gpgpu.Args{"u": gpgpu.StreamInOut[int32](r, w)}, gpgpu.BandBytes(4096))
				Refused(t, err, kind, "test.glsl", part)
			})
		}
		later := func(f func() error) func([]byte, int64) (int, error) {
			return func(p []byte, offset int64) (int, error) {
				if offset > 100_000 {
					return len(p) - 1, f()
				}
				return len(p), nil
			}
		}
		stops(t.Context(), readerAt(later(func() error { return errBroken })), discard, errBroken, `reading "u"`)
		stops(t.Context(), zeros, writerAt(later(func() error { return errBroken })), errBroken, `writing "u"`)
		stops(t.Context(), zeros, writerAt(later(func() error { return nil })), io.ErrShortWrite, `writing "u"`)
		stops(t.Context(), sourceOf(make([]int32, 5000)), discard, io.ErrUnexpectedEOF, "20000")
		ctx, cancel := context.WithCancel(t.Context())
		stops(ctx, zeros, writerAt(func(p []byte, _ int64) (int, error) { cancel(); return len(p), nil }), context.Canceled, "")

		ctx, cancel = context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		leavesNothing(t, dev, func() {
			err := k.Stream(ctx, image.Pt(8, 8), gpgpu.Args{"u": gpgpu.StreamInOut[int32](zeros, discard)}, gpgpu.Steps(1<<30))
			Refused(t, err, context.DeadlineExceeded)
		})
	})
}

func TestClosingTheDeviceStopsAStream(t *testing.T) {
	dev := Open(t)
	closing := writerAt(func(p []byte, _ int64) (int, error) { return len(p), dev.Close() })
	err := Kernel(t, dev, smoothing).Stream(t.Context(), image.Pt(64, 1<<20), gpgpu.Args{"u": gpgpu.StreamInOut[int32](zeros, closing)}, gpgpu.BandBytes(4096))
	Refused(t, err, gpgpu.ErrClosed)
}

func TestASlowSinkSlowsTheSource(t *testing.T) {
	const budget = 96 << 10 // which makes bands of 4 KiB
	dev := Open(t, gpgpu.WithMemoryBudget(budget))
	var read atomic.Int64
	var written, lead int64
	source := readerAt(func(p []byte, offset int64) (int, error) { read.Store(offset); return len(p), nil })
	sink := writerAt(func(p []byte, offset int64) (int, error) {
		if offset != written {
			t.Errorf("a band came at %d after %d bytes", offset, written)
		}
		time.Sleep(200 * time.Microsecond)
		written, lead = written+int64(len(p)), max(lead, read.Load()-offset)
		return len(p), nil
	})
	Must(t, Kernel(t, dev, smoothing).Stream(t.Context(), image.Pt(64, 4096), gpgpu.Args{"u": gpgpu.StreamInOut[int32](source, sink)}))
	if peak := textureUsage(t, dev).Peak; written != 1<<20 || lead == 0 || lead > 6*4096 || peak > budget {
		t.Errorf("wrote %d bytes, with the source up to %d ahead and %d in textures", written, lead, peak)
	}
}

func TestStreamMisuse(t *testing.T) {
	dev := Devices(t)[0]
	k, size, u := Kernel(t, dev, smoothing), image.Pt(4, 4), gpgpu.StreamInOut[int32](zeros, discard)
	file, err := os.Create(filepath.Join(t.TempDir(), "cells"))
	Must(t, err)
	defer func() { Must(t, file.Close()) }()
	for part, arg := range map[string]any{
		"give it StreamInOut": gpgpu.StreamIn[int32](zeros),
		"declared inout":      gpgpu.Streamed{},
		"float32":             gpgpu.StreamInOut[float32](zeros, discard),
		"reader":              gpgpu.StreamInOut[int32]((*os.File)(nil), discard),
		"writer":              gpgpu.StreamInOut[int32](zeros, nil),
		"overwrite":           gpgpu.StreamInOut[int32](file, file),
		"must be streamed":    Image[int32](t, dev, 4, 4, 1, nil),
	} {
		Refused(t, k.Stream(t.Context(), size, gpgpu.Args{"u": arg}), gpgpu.ErrBadArgument, part)
	}
	for part, opt := range map[string]gpgpu.StreamOption{"halo": gpgpu.Halo(-1), "steps": gpgpu.Steps(-1), "bytes": gpgpu.BandBytes(0), "nil": nil} {
		Refused(t, k.Stream(t.Context(), size, gpgpu.Args{"u": u}, opt), gpgpu.ErrBadArgument, part)
	}
	for part, size := range map[string]image.Point{"at least 1": {0, 4}, "too large": {1 << 40, 1 << 40}, "at most": {1 << 30, 2}} {
		Refused(t, k.Stream(t.Context(), size, gpgpu.Args{"u": u}), gpgpu.ErrBadArgument, part)
	}
	Refused(t, k.Stream(t.Context(), size, gpgpu.Args{}), gpgpu.ErrBadArgument, "no argument")
	Refused(t, k.Stream(t.Context(), size, gpgpu.Args{"u": u, "v": u}), gpgpu.ErrBadArgument, "unknown argument")
	Refused(t, k.Run(gpgpu.Args{"u": u}), gpgpu.ErrBadArgument, "Kernel.Stream")
	indexed := Kernel(t, dev, "inout int u; void main() { u = cellIndex + cell.x; }")
	Refused(t, indexed.Stream(t.Context(), image.Pt(1<<16, 1<<15), gpgpu.Args{"u": u}), gpgpu.ErrBadArgument, "cellIndex")
}
