package conformance

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

const scramble = `in uint a; out uint b; uniform int turns;
void main() {
	b = a;
	for (int i = 0; i < turns; i++) b = (b ^ b >> 15) * 2654435761u + 1u;
}`

// BenchmarkStream compares a stream with its three stages on whole images, alone and in turn. The
// kernel's loop is set so that it takes about as long as the upload.
func BenchmarkStream(b *testing.B) {
	dev, size := Open(b), image.Pt(16384, 16384)
	if !dev.Info().Hardware {
		size.Y = 2048
	}
	in, out := make([]uint32, size.X*size.Y), make([]uint32, size.X*size.Y)
	for i := range in {
		in[i] = uint32(i)
	}
	k, from, to := Kernel(b, dev, scramble), Image(b, dev, size.X, size.Y, 1, in), Image[uint32](b, dev, size.X, size.Y, 1, nil)
	turns := 16
	upload := func(b *testing.B) { Must(b, from.CopyFromCPU(in)); Must(b, from.Wait(b.Context())) }
	compute := func(b *testing.B) {
		Must(b, k.Run(gpgpu.Args{"a": from, "b": to, "turns": turns}))
		Must(b, to.Wait(b.Context()))
	}
	download := func(b *testing.B) { Must(b, to.CopyToCPU(out)) }
	var stages gpgpu.Progress
	streamed := func(b *testing.B) {
		args := gpgpu.Args{"a": gpgpu.StreamIn[uint32](sourceOf(in)), "b": gpgpu.StreamOut[uint32](sinkOf(out)), "turns": turns}
		Must(b, k.Stream(b.Context(), size, args, gpgpu.OnProgress(func(p gpgpu.Progress) { stages = p })))
	}

	timed := func(f func(*testing.B)) float64 {
		f(b)
		began := time.Now()
		f(b)
		return time.Since(began).Seconds()
	}
	for target, round := timed(upload), 0; round < 4; round++ {
		turns = min(max(int(float64(turns)*target/timed(compute)), 1), 8192)
	}

	for _, c := range []struct {
		name    string
		run     func(*testing.B)
		fillsUp bool
	}{
		{"upload", upload, false}, {"compute", compute, false}, {"download", download, true},
		{"in-turn", func(b *testing.B) { upload(b); compute(b); download(b) }, true}, {"streamed", streamed, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			c.run(b) // which compiles, and maps the staging memory
			clear(out)
			stages = gpgpu.Progress{}
			b.SetBytes(int64(4 * len(in)))
			for b.Loop() {
				c.run(b)
			}
			b.ReportMetric(float64(turns), "turns")
			for name, busy := range map[string]time.Duration{"read": stages.Reading, "device": stages.Computing, "write": stages.Writing} {
				if busy > 0 {
					b.ReportMetric(busy.Seconds()*1e3, name+"-ms")
				}
			}
			if !c.fillsUp {
				compute(b)
				download(b)
			}
			Must(b, checkScrambled(out, turns))
		})
	}
}

// checkScrambled compares a few cells of every row with plain Go.
func checkScrambled(cells []uint32, turns int) error {
	for i := 0; i < len(cells); i += 8191 {
		want := uint32(i)
		for range turns {
			want = (want^want>>15)*2654435761 + 1
		}
		if cells[i] != want {
			return fmt.Errorf("cell %d is %d, want %d", i, cells[i], want)
		}
	}
	return nil
}
