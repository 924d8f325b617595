package stress

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/layout"
)

// An errand is a short program that uses one part of Texel, checks its results, and frees what it
// made. Its cells depend on the seed, so that those of an earlier errand cannot pass for them.
type errand struct {
	name    string
	compute bool // it needs OpenGL 4.3
	check   gpgpu.CheckLevel
	do      func(e *errandRun)
}

var errands = []errand{
	{name: "copies", do: copies},
	{name: "kernel", do: feedback},
	{name: "checked", check: gpgpu.CheckOn, do: feedback},
	{name: "passes", do: passes},
	{name: "arrays", do: arrays},
	{name: "graph", do: arrayGraph},
	{name: "volume", do: volumes},
	{name: "scatter", do: scatters},
	{name: "step", do: recordedStep},
	{name: "stream", do: stream},
	{name: "fragment", do: nativeFragment},
	{name: "buffer", compute: true, do: nativeCompute},
}

// errandsFor returns the errands that a device can run.
func errandsFor(dev *gpgpu.Device) []errand {
	return slices.DeleteFunc(slices.Clone(errands), func(e errand) bool { return e.compute && !slices.Contains(dev.Info().Paths, gpgpu.Compute) })
}

type errandRun struct {
	ctx  context.Context
	dev  *gpgpu.Device
	seed int32
	made []interface{ Free() }
	errs []error
}

// abandoned is the panic that ends an errand whose later results would mean nothing.
type abandoned struct{}

// run returns the errors of the calls that failed, and errWrong for each wrong result.
func (e errand) run(ctx context.Context, dev *gpgpu.Device, seed int) (errs []error) {
	r := &errandRun{ctx: ctx, dev: dev, seed: int32(seed%1000 + 1)}
	defer func() {
		if p := recover(); p != nil && p != (abandoned{}) {
			panic(p)
		}
		for _, value := range r.made {
			value.Free()
		}
		errs = r.errs
	}()
	e.do(r)
	return nil
}

func (e *errandRun) must(err error) {
	if err != nil {
		e.errs = append(e.errs, err)
		panic(abandoned{})
	}
}

// expect checks a read. The errand goes on after one that fails.
func (e *errandRun) expect(want []int32, read func(to []int32) error) {
	got := make([]int32, len(want))
	if err := read(got); err != nil {
		e.errs = append(e.errs, err)
		return
	}
	for i := range want {
		if got[i] != want[i] {
			e.must(fmt.Errorf("%w: element %d is %d, want %d", errWrong, i, got[i], want[i]))
		}
	}
}

// cells returns the seed times factor, plus each index below n.
func (e *errandRun) cells(n int, factor int32) []int32 {
	return tabulate(1, n, false, func(_, x int) int32 { return e.seed*factor + int32(x) }).cells
}

func (e *errandRun) image(width, height int, cells []int32) *image2d.GpuImage2D[int32] {
	m, err := image2d.Alloc[int32](e.dev, width, height, 1)
	e.must(err)
	if e.made = append(e.made, m); cells != nil {
		e.must(m.CopyFromCPU(cells))
	}
	return m
}

func (e *errandRun) kernel(source string) *gpgpu.Kernel {
	k, err := e.dev.Compile("errand.glsl", source)
	e.must(err)
	e.made = append(e.made, k)
	return k
}

// copies has an image that is large enough for mapped memory.
func copies(e *errandRun) {
	const width, height = 301, 120
	want := e.cells(width*height, 1)
	a, b, c := e.image(width, height, want), e.image(width, height, nil), e.image(width, height, nil)
	e.expect(make([]int32, len(want)), c.CopyToCPU)
	e.must(b.CopyFrom(a))
	e.must(b.CopyRectFromCPU(image.Rect(1, 0, 2, 1), []int32{-e.seed}))
	e.must(c.Fill(e.seed))
	e.expect(want, a.CopyToCPU)
	want[1] = -e.seed
	e.expect(want, b.CopyToCPU)
	e.expect(slices.Repeat([]int32{e.seed}, len(want)), c.CopyToCPU)
	e.must(a.WriteMapped(func(_ image.Rectangle, cells []int32) error { clear(cells); return nil }))
	e.expect(make([]int32, len(want)), a.CopyToCPU)
}

// feedback has a loop, two outputs, and a region that is copied back.
func feedback(e *errandRun) {
	k := e.kernel(`inout int u; out int v; uniform int n;
		void main() { assert(n > 0); for (int i = 0; i < n; i++) u += n; v = u + n; }`)
	want := e.cells(64, 2)
	u, v := e.image(8, 8, want), e.image(8, 8, nil)
	e.must(k.Iterate(e.ctx, 2, gpgpu.Args{"u": u, "v": v, "n": 2}))
	e.must(k.Run(gpgpu.Args{"u": u, "v": v, "n": 3}, gpgpu.Region(image.Rect(0, 0, 1, 1))))
	wantU, wantV := vectorOf(want).each(func(c int32) int32 { return c + 8 }).cells, vectorOf(want).each(func(c int32) int32 { return c + 10 }).cells
	wantU[0], wantV[0] = wantU[0]+9, wantV[0]+10
	e.expect(wantU, u.CopyToCPU)
	e.expect(wantV, v.CopyToCPU)
}

// passes has outputs with different grids of texels, of which the first is shared with a copy.
func passes(e *errandRun) {
	k := e.kernel("out int u; out int v; uniform int n; void main() { u = n + cellIndex; v = -n; }")
	u, kept := e.image(8, 8, e.cells(64, 7)), e.image(8, 8, nil)
	v, err := image2d.Alloc[int32](e.dev, 8, 8, 1, image2d.Plain())
	e.must(err)
	e.made = append(e.made, v)
	e.must(kept.CopyFrom(u))
	e.must(k.Run(gpgpu.Args{"u": u, "v": v, "n": -e.seed}, gpgpu.Region(image.Rect(0, 0, 1, 1))))
	e.expect(append([]int32{-e.seed}, e.cells(64, 7)[1:]...), u.CopyToCPU)
	e.expect(append([]int32{e.seed}, make([]int32, 63)...), v.CopyToCPU)
	e.expect(e.cells(64, 7), kept.CopyToCPU)
}

// keep has a freed when the errand ends.
func (e *errandRun) keep(a array.Array[int32]) array.Array[int32] {
	e.made = append(e.made, a)
	return a
}

// arrayGraph has views, a reduction that is used twice, a sort and a product.
func arrayGraph(e *errandRun) {
	const rows, columns = 6, 5
	a := e.keep(array.From(e.dev, e.cells(rows*columns, 8), rows, columns))
	centred := e.keep(a.Sub(e.keep(a.Along(1).Keep().Min()))) // each row is 0 to 4
	sorted := e.keep(e.keep(e.keep(centred.Along(1).Flip()).Transpose()).Along(0).Sort())
	e.expect(tabulate(columns, columns, true, func(y, x int) int32 { return int32(rows * y * x) }).cells, e.keep(array.MatMul(sorted, centred)).CopyToCPU)
}

// volumes has planar cells, a box, and a slice that is copied on the device.
func volumes(e *errandRun) {
	const width, height, depth, channels = 5, 3, 4, 5
	const slice = width * height * channels
	k := e.kernel("layout(volume, wrap) inout int f[5]; void main() { for (int i = 0; i < 5; i++) f[i] = near(f, 0, 0, 1)[i]; }")
	cells := e.cells(slice*depth, 9)
	f, err := image3d.From(e.dev, cells, width, height, depth, channels)
	e.must(err)
	e.made = append(e.made, f)
	e.must(k.Iterate(e.ctx, 2, gpgpu.Args{"f": f}))
	e.must(k.Run(gpgpu.Args{"f": f}, gpgpu.VolumeRegion(image3d.Box{Max: image3d.Pt(width, height, 1)})))
	e.expect(slices.Concat(cells[3*slice:], cells[3*slice:], cells[:2*slice]), f.CopyToCPU)
	last, err := f.Slice(depth - 1)
	e.must(err)
	e.made = append(e.made, last)
	e.expect(cells[slice:2*slice], last.CopyToCPU)
}

// scatters runs twice, so that a tally that the first run has left unclean shows.
func scatters(e *errandRun) {
	k := e.kernel("in int a; layout(add) inout int sums; layout(max) out int top; void main() { addAt(sums, cell.y, a); maxAt(top, 0, a); }")
	cells := e.cells(7*3, 10)
	args := gpgpu.Args{"a": e.image(7, 3, cells)}
	sums, top := e.image(3, 1, nil), e.image(1, 1, nil)
	args["sums"], args["top"] = sums, top
	e.must(k.Iterate(e.ctx, 2, args))
	e.expect([]int32{2 * sum(cells[:7]), 2 * sum(cells[7:14]), 2 * sum(cells[14:])}, sums.CopyToCPU)
	e.expect(cells[len(cells)-1:], top.CopyToCPU)
}

// recordedStep has a repeated kernel and an array operation, and ends within a batch, which is then taken back.
func recordedStep(e *errandRun) {
	const n, steps = 9, 5
	k, cells := e.kernel("inout int u; void main() { u--; }"), e.cells(n, 11)
	u, top := e.image(n, 1, cells), e.image(1, 1, nil)
	step, err := e.dev.Record(func(r *gpgpu.Recorder) {
		r.Iterate(k, 2, gpgpu.Args{"u": u})
		array.Write(r, top, e.keep(e.keep(array.Read(r, u)).Along().Max()))
	})
	e.must(err)
	e.made = append(e.made, step)
	e.must(step.Iterate(e.ctx, 100, nil, gpgpu.Until(top, float64(cells[n-1]-2*steps+1))))
	e.expect(vectorOf(cells).each(func(c int32) int32 { return c - 2*steps }).cells, u.CopyToCPU)
}

func arrays(e *errandRun) {
	cells := e.cells(50, 3)
	a := array.From(e.dev, cells)
	doubled := a.Add(a).Start()
	e.made = append(e.made, a, doubled)
	e.expect([]int32{2 * sum(cells)}, func(to []int32) (err error) {
		to[0], err = doubled.Sum()
		return err
	})
	e.expect(vectorOf(cells).each(func(c int32) int32 { return 2 * c }).cells, doubled.CopyToCPU)
}

type sliceWriter []byte

func (w sliceWriter) WriteAt(p []byte, offset int64) (int, error) { return copy(w[offset:], p), nil }

func stream(e *errandRun) {
	k, cells := e.kernel("in int a; out int b; void main() { b = near(a, 0, 1) + 1; }"), e.cells(8*12, 4)
	want := tabulate(12, 8, true, func(y, x int) int32 { return cells[8*min(y+1, 11)+x] + 1 }).cells
	e.expect(want, func(to []int32) error {
		args := gpgpu.Args{"a": gpgpu.StreamIn[int32](bytes.NewReader(layout.Bytes(cells))), "b": gpgpu.StreamOut[int32](sliceWriter(layout.Bytes(to)))}
		return k.Stream(e.ctx, image.Pt(8, 12), args, gpgpu.BandBytes(2*4*8*6))
	})
}

func nativeFragment(e *errandRun) {
	k := e.kernel(`#version 130
		uniform isampler2D a; uniform int n; out int b;
		void main() { b = texelFetch(a, ivec2(gl_FragCoord.xy), 0).x; for (int i = 0; i < n; i++) b += n; }`)
	a, b := e.image(8, 2, e.cells(16, 5)), e.image(8, 2, nil)
	e.must(k.Run(gpgpu.Args{"a": a, "b": b, "n": 2}))
	e.expect(vectorOf(e.cells(16, 5)).each(func(c int32) int32 { return c + 4 }).cells, b.CopyToCPU)
}

func nativeCompute(e *errandRun) {
	k := e.kernel(`#version 430
		layout(local_size_x = 4) in;
		buffer Values { int values[]; };
		uniform Settings { int n; };
		void main() { for (int i = 0; i < n; i++) values[gl_GlobalInvocationID.x] += n; }`)
	b, err := gpgpu.AllocBuffer[int32](e.dev, 16)
	e.must(err)
	e.made = append(e.made, b)
	e.expect(make([]int32, 16), b.CopyToCPU)
	e.must(b.CopyFromCPU(e.cells(16, 6)))
	e.must(k.Run(gpgpu.Args{"values": b, "Settings": struct{ N int32 }{2}}))
	e.expect(vectorOf(e.cells(16, 6)).each(func(c int32) int32 { return c + 4 }).cells, b.CopyToCPU)
}
