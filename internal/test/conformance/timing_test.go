package conformance

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestTiming(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		_, err := Kernel(t, dev, churn).Timing(t.Context())
		Refused(t, err, gpgpu.ErrBadArgument, "WithTiming")

		dev = Open(t, gpgpu.WithPath(dev.Path()), gpgpu.WithTiming())
		busy, idle := Kernel(t, dev, churn), Kernel(t, dev, churn)
		args := gpgpu.Args{"v": Image[uint32](t, dev, 255, 129, 1, nil), "turns": 50}
		var last gpgpu.Timing
		for range 2 {
			Must(t, busy.Iterate(t.Context(), 20, args))
			Must(t, busy.Run(args))
			got, err := busy.Timing(t.Context())
			if Must(t, err); got.Steps != last.Steps+21 || got.Busy <= last.Busy {
				t.Errorf("21 steps took the totals from %+v to %+v", last, got)
			}
			last = got
		}
		if got, err := idle.Timing(t.Context()); err != nil || got != (gpgpu.Timing{}) {
			t.Errorf("a kernel that has not run has %+v, %v", got, err)
		}
		Must(t, dev.Close())
		_, err = busy.Timing(t.Context())
		Refused(t, err, gpgpu.ErrClosed)
	})
}

func TestStats(t *testing.T) {
	dev := Open(t)
	expect := func(want gpgpu.Stats) {
		t.Helper()
		if got, err := dev.Stats(t.Context()); err != nil || got != want {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	expect(gpgpu.Stats{})
	const small, large = 8 * 3 * 4, 512 * 256 * 4 // the small image's rows are padded
	a, b := Image(t, dev, 7, 3, 1, make([]float32, 21)), Image(t, dev, 512, 256, 4, make([]uint8, large))
	Cells(t, b)
	Cells(t, b)
	expect(gpgpu.Stats{Uploaded: small + large, Downloaded: 2 * large, InUse: small + large, Peak: small + large})
	a.Free()
	expect(gpgpu.Stats{Uploaded: small + large, Downloaded: 2 * large, InUse: large, Pooled: small, Peak: small + large})
	_, err := (*gpgpu.Device)(nil).Stats(t.Context())
	Refused(t, err, gpgpu.ErrBadArgument, "nil")
}

func TestStreamsAreCounted(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		dev = Open(t, gpgpu.WithPath(dev.Path()), gpgpu.WithTiming())
		const width, height, total = 12, 41, 12 * 41 * 4
		out, err := os.Create(filepath.Join(t.TempDir(), "b"))
		Must(t, err)
		k := Kernel(t, dev, "in int a; out int b; void main() { b = a + 1; }")
		args := gpgpu.Args{"a": gpgpu.StreamIn[int32](bytes.NewReader(make([]byte, total))), "b": gpgpu.StreamOut[int32](out)}
		Must(t, k.Stream(t.Context(), image.Pt(width, height), args, gpgpu.BandBytes(total/4)))
		Must(t, out.Close())
		// The last band may be padded, or repeat some rows.
		once := func(n int64) bool { return total <= n && n < 2*total }
		if got, err := dev.Stats(t.Context()); err != nil || !once(got.Uploaded) || !once(got.Downloaded) {
			t.Errorf("a stream of %d bytes each way gave %+v, %v", total, got, err)
		}
		if got, err := k.Timing(t.Context()); err != nil || got.Steps < 4 {
			t.Errorf("four bands or more gave %+v, %v", got, err)
		}
	})
}
