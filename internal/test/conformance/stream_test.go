package conformance

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/layout"
	. "github.com/texel/texel/internal/test/testgl"
)

// writerAt and readerAt make functions a stream's ends.
type (
	writerAt func(p []byte, offset int64) (int, error)
	readerAt func(p []byte, offset int64) (int, error)
)

func (f writerAt) WriteAt(p []byte, offset int64) (int, error) { return f(p, offset) }
func (f readerAt) ReadAt(p []byte, offset int64) (int, error)  { return f(p, offset) }

func sourceOf[T image2d.Element](cells []T) io.ReaderAt { return bytes.NewReader(layout.Bytes(cells)) }

func sinkOf[T image2d.Element](cells []T) io.WriterAt {
	return writerAt(func(p []byte, offset int64) (int, error) { return copy(layout.Bytes(cells)[offset:], p), nil })
}

// streamsAsItRuns compares a stream of the inout image u with Iterate over the whole, in slabs of
// about the given cells. Any input a gets other cells of the same kind.
func streamsAsItRuns[T image2d.Element](t *testing.T, dev *gpgpu.Device, k *gpgpu.Kernel, size image.Point, channels, steps, slab int, opts ...gpgpu.StreamOption) {
	t.Helper()
	u, a := Whole[T](1, size.X*size.Y*channels, 100), Whole[T](2, size.X*size.Y*channels, 100)
	whole, got := Image(t, dev, size.X, size.Y, channels, u), make([]T, len(u))
	Must(t, k.Iterate(t.Context(), steps, gpgpu.Args{"u": whole, "a": Image(t, dev, size.X, size.Y, channels, a)}))
	scratch := t.TempDir()
	opts = append(opts, gpgpu.Steps(steps), gpgpu.BandBytes(2*slab*channels*layout.ElementOf[T]().Bytes()), gpgpu.ScratchDir(scratch))
	Must(t, k.Stream(t.Context(), size, gpgpu.Args{"u": gpgpu.StreamInOut[T](sourceOf(u), sinkOf(got)), "a": gpgpu.StreamIn[T](sourceOf(a))}, opts...))
	Same(t, got, Cells(t, whole))
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("the scratch folder holds %v, %v", left, err)
	}
}

func TestStreamsKeepEveryBorderRule(t *testing.T) {
	const byNear = `layout(%s) inout int u; layout(%s) in int a;
		void main() {
			u = 3 * near(u, -1, -2) + 5 * near(u, 2, 1) + 7 * near(a, -3, 3) + 11 * near(a, 1, -1) + u
				+ 13 * cell.x + 17 * cell.y + 19 * cellIndex + 23 * size(u).x + 29 * size(a).y + iteration;
		}`
	const byPosition = `layout(%s) inout int u; layout(%s) in int a;
		void main() {
			int d = (cellIndex + iteration) %% 5 - 2;
			u = 3 * at(u, cell + ivec2(d, -d)) + 5 * near(u, -d, d) + 7 * at(a, cellIndex + d) + int(lerpAt(a, vec2(cell) + 0.5));
		}`
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, rules := range [][2]string{{"clamp", "zero"}, {"mirror", "clamp"}, {"zero", "wrap"}, {"wrap", "mirror"}, {"clamp", "wrap"}} {
			t.Run(rules[0]+"-"+rules[1], func(t *testing.T) {
				near, positional := Kernel(t, dev, fmt.Sprintf(byNear, rules[0], rules[1])), Kernel(t, dev, fmt.Sprintf(byPosition, rules[0], rules[1]))
				for _, c := range []struct{ w, h, steps, slab int }{
					{13, 41, 1, 130}, {8, 150, 7, 480}, {1, 23, 2, 1}, {5, 2, 3, 1}, {203, 1, 1, 27}, {301, 1, 5, 50}, {1, 1, 2, 9}, {6, 9, 20, 999},
				} {
					streamsAsItRuns[int32](t, dev, near, image.Pt(c.w, c.h), 1, c.steps, c.slab)
					streamsAsItRuns[int32](t, dev, positional, image.Pt(c.w, c.h), 1, c.steps, c.slab, gpgpu.Halo(2))
				}
			})
		}
	})
}

func TestStreamsOfEveryKindOfCell(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		kernel := func(declared string) *gpgpu.Kernel {
			return Kernel(t, dev, fmt.Sprintf(`%[1]s inout TYPE u; %[1]s in TYPE a;
				void main() { for (int i = -1; i <= 1; i++) u += 0.3 * near(u, i, i) - 0.2 * a; }`, declared))
		}
		typed := func(typ string) string { return "\n#define TYPE " + typ + "\n" }
		rgb, half, pair := kernel(typed("vec3")+"layout(unorm)"), kernel(typed("float")), kernel(typed("vec2"))
		for _, size := range []image.Point{{7, 29}, {211, 1}} {
			streamsAsItRuns[uint8](t, dev, rgb, size, 3, 2, 50)
			streamsAsItRuns[float16.Float16](t, dev, half, size, 1, 2, 50)
			streamsAsItRuns[float32](t, dev, pair, size, 2, 0, 50)
			streamsAsItRuns[float32](t, dev, pair, size, 2, 3, 50)
			WithDoubles(t, dev, func(t *testing.T) {
				streamsAsItRuns[float64](t, dev, kernel(typed("dvec3")), size, 3, 2, 50)
			})
		}
	})
}

func TestStreamsOfLargeBands(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "layout(wrap) inout int u; in int a; void main() { u = near(u, 1, -1) - a; }")
		for _, size := range []image.Point{{1001, 3000}, {3, 200_000}, {5_000_001, 1}} {
			streamsAsItRuns[int32](t, dev, k, size, 1, 1, size.X*size.Y*9/10)
		}
	})
}

func TestStreamWithATableAndTwoOutputs(t *testing.T) {
	const w, h = 11, 37
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `in uint key; in float table; uniform float gain; out float value; out ivec2 place;
			void main() { value = gain * at(table, int(near(key, 0, 1))); place = cell + size(table); }`)
		keys, table := Whole[uint8](1, w*h, 256), Whole[float32](2, 256, 1000)
		values, places, done := make([]float32, w*h), make([]int16, 2*w*h), []float64{}
		Must(t, k.Stream(t.Context(), image.Pt(w, h), gpgpu.Args{
			"key": gpgpu.StreamIn[uint8](sourceOf(keys)), "table": Image(t, dev, 256, 1, 1, table), "gain": 2,
			"value": gpgpu.StreamOut[float32](sinkOf(values)), "place": gpgpu.StreamOut[int16](sinkOf(places)),
		}, gpgpu.BandBytes(600), gpgpu.OnProgress(func(p gpgpu.Progress) { done = append(done, p.Done) })))
		for i, got := range values {
			x, y := i%w, i/w
			if want := 2 * table[keys[min(y+1, h-1)*w+x]]; got != want || int(places[2*i]) != x+256 || int(places[2*i+1]) != y+1 {
				t.Fatalf("cell (%d, %d) has %v and %v, want %v", x, y, got, places[2*i:2*i+2], want)
			}
		}
		if len(done) < 5 || !slices.IsSorted(done) || done[len(done)-1] != 1 {
			t.Errorf("the progress was %v", done)
		}
	})
}

func TestReadsPastTheHaloAreErrors(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, read := range []string{
			"u = near(a, far, far);",
			"u = cellIndex == 77 ? at(a, cell + 3) : 0;",
			"for (int i = 0; i < 2; i++) { if (i == 1) i += 2; u += near(a, i, i); }",
			"for (int i = 0; i < 2; i++) { leap(i); u += near(a, i, i); }",
			"for (int i = 0; i < 2 || i <= far; i++) u += near(a, i, i);",
		} {
			k := Kernel(t, dev, `inout int u; in int a; uniform int far = 3; void leap(inout int i) { i = 3; }
				void main() { `+read+` u += near(u, far - 3, far - 3); }`)
			for _, size := range []image.Point{{5, 40}, {200, 1}} {
				args := gpgpu.Args{"u": gpgpu.StreamInOut[int32](sourceOf(make([]int32, 200)), sinkOf(make([]int32, 200))), "a": gpgpu.StreamIn[int32](sourceOf(make([]int32, 200)))}
				Refused(t, k.Stream(t.Context(), size, args), gpgpu.ErrHalo, "test.glsl", `"a"`, "give a halo")
				Refused(t, k.Stream(t.Context(), size, args, gpgpu.Halo(2)), gpgpu.ErrHalo, `"a"`, "more than 2")
				streamsAsItRuns[int32](t, dev, k, size, 1, 1, 20, gpgpu.Halo(3))
			}
		}
	})
}

func TestStreamsOfLongLoops(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `inout int u; in int a; uniform int turns = 20000, far = 1;
			void main() { for (int i = 0; i < turns; i++) u = u * 3 + i; u += near(a, far, far); }`)
		streamsAsItRuns[int32](t, dev, k, image.Pt(5, 7), 1, 1, 30, gpgpu.Halo(1))
		args := gpgpu.Args{"u": gpgpu.StreamInOut[int32](sourceOf(make([]int32, 9)), sinkOf(make([]int32, 9))), "a": gpgpu.StreamIn[int32](sourceOf(make([]int32, 9)))}
		Refused(t, k.Stream(t.Context(), image.Pt(9, 1), args), gpgpu.ErrHalo, `"a"`)
		if args["turns"] = 70000; dev.Info().Limits.LoopTurns > 0 {
			Refused(t, k.Stream(t.Context(), image.Pt(9, 1), args, gpgpu.Halo(1)), gpgpu.ErrLoopLimit)
		}
	})
}
