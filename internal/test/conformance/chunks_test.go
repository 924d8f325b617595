package conformance

import (
	"context"
	"image"
	"iter"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// counting yields vectors of three cells without end, all in one slice. Each holds its number.
func counting(before func(n int32) error) iter.Seq2[gpgpu.Chunk[int32], error] {
	return func(yield func(gpgpu.Chunk[int32], error) bool) {
		cells := make([]int32, 3)
		for n := int32(0); yield(gpgpu.Chunk[int32]{Cells: cells}, before(n)); n++ {
			copy(cells, []int32{n + 1, n + 1, n + 1})
		}
	}
}

func TestChunksKeepTheirOrderAndSizes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(wrap) in uvec3 a; in float table; out float b;
			void main() { b = at(table, int(near(a, 1, 0).z)) + float(size(a).y); }`)
		table, size := Whole[float32](1, 256, 999), func(n int) image.Point { return image.Pt(1+n/3*7, 1+n/2%3) }
		cells := func(n int) []uint8 { return Bits[uint8](uint64(n), 3*size(n).X*size(n).Y) }
		chunks := func(yield func(gpgpu.Chunk[uint8], error) bool) {
			for n := 0; n < 40 && yield(gpgpu.Chunk[uint8]{Size: size(n), Cells: cells(n)}, nil); {
				n++
			}
		}
		var results []gpgpu.Chunk[float32]
		for c, err := range gpgpu.StreamChunks[uint8, float32](t.Context(), k, chunks, gpgpu.Args{"table": Image(t, dev, 256, 1, 1, table)}) {
			Must(t, err)
			results = append(results, c)
		}
		for n := range 40 {
			w, in, want := size(n).X, cells(n), make([]float32, size(n).X*size(n).Y)
			for i := range want {
				want[i] = table[in[3*(i/w*w+(i+1)%w)+2]] + float32(size(n).Y)
			}
			if Same(t, results[n].Cells, want); results[n].Size != size(n) {
				t.Errorf("result %d is %v, want %v", n, results[n].Size, size(n))
			}
		}
	})
}

func TestChunksStopCleanly(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "inout int u; void main() { u += iteration; }")
		// run checks each result, and goes on while more says so.
		run := func(ctx context.Context, before func(int32) error, more func(int32) bool) (n int32, last error) {
			leavesNothing(t, dev, func() {
				for c, err := range gpgpu.StreamChunks[int32, int32](ctx, k, counting(before), nil, gpgpu.Steps(20)) {
					if last = err; err == nil {
						Same(t, c.Cells, slices.Repeat([]int32{n + 190}, 3))
						if n++; !more(n) {
							break
						}
					}
				}
			})
			return n, last
		}
		n, err := run(t.Context(), func(n int32) error { return map[int32]error{17: errBroken}[n] }, func(int32) bool { return true })
		if Refused(t, err, errBroken, "chunk 17"); n != 17 {
			t.Errorf("%d results came before the failure", n)
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err = run(ctx, func(int32) error { return nil }, func(int32) bool { cancel(); return true })
		Refused(t, err, context.Canceled)

		// This source waits for each result before it gives the next chunk.
		turn := make(chan bool, 1)
		turn <- true
		n, err = run(t.Context(), func(int32) error { <-turn; return nil }, func(n int32) bool {
			if n == 9 {
				close(turn)
				return false
			}
			turn <- true
			return true
		})
		if Must(t, err); n != 9 {
			t.Errorf("the loop ended after %d results", n)
		}
	})
}

func TestChunkMisuse(t *testing.T) {
	dev := Devices(t)[0]
	refused := func(source string, c gpgpu.Chunk[int32], part string, opts ...gpgpu.StreamOption) {
		t.Helper()
		var last error
		one := func(yield func(gpgpu.Chunk[int32], error) bool) { yield(c, nil) }
		for _, err := range gpgpu.StreamChunks[int32, int16](t.Context(), Kernel(t, dev, source), one, nil, opts...) {
			last = err
		}
		Refused(t, last, gpgpu.ErrBadArgument, part)
	}
	const pairs = "in ivec2 a; out int b; void main() { b = a.x; }"
	four := gpgpu.Chunk[int32]{Cells: make([]int32, 4)}
	refused(pairs, gpgpu.Chunk[int32]{}, "no cells")
	refused(pairs, gpgpu.Chunk[int32]{Cells: make([]int32, 3)}, "3 elements")
	refused(pairs, gpgpu.Chunk[int32]{Size: image.Pt(2, 2), Cells: four.Cells}, "2×2")
	refused(pairs, four, "Halo", gpgpu.Halo(1))
	refused(smoothing, four, "inout")
	refused("in int a, b; out int c; void main() { c = a + b; }", four, `["a" "b"]`)
	refused("in float a; out int b; void main() { b = int(a); }", four, "declared float")
}
