package gpgpu_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Heat spreads along a rod.
func Example() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	rod := gpgpu.Must(image2d.From(dev, []float32{0, 0, 16, 0, 0}, 5, 1, 1))
	heat := gpgpu.Must(dev.Compile("heat.glsl", `
		inout float u;
		uniform float rate;
		void main() { u += rate * (near(u, -1, 0) + near(u, 1, 0) - 2.0 * u); }`))
	check(heat.Iterate(context.Background(), 2, gpgpu.Args{"u": rod, "rate": 0.25}))
	fmt.Println(gpgpu.Must(rod.ToSlice()))
	// Output: [1 4 6 4 1]
}

// A program usually embeds its kernels with go:embed, whose embed.FS takes the place of these files.
func ExampleDevice_Load() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	files := fstest.MapFS{
		"square.glsl": {Data: []byte("int square(int n) { return n * n; }")},
		"table.glsl":  {Data: []byte("#include \"square.glsl\"\nout int n; void main() { n = square(cell.x + FIRST); }")},
	}
	table := gpgpu.Must(dev.Load(files, "table.glsl", gpgpu.Define("FIRST", 10)))
	squares := gpgpu.Must(image2d.Alloc[int32](dev, 4, 1, 1))
	check(table.Run(gpgpu.Args{"n": squares}))
	fmt.Println(gpgpu.Must(squares.ToSlice()))
	// Output: [100 121 144 169]
}

// Each step halves the cells and then adds one to them.
func ExampleDevice_Record() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	halve := gpgpu.Must(dev.Compile("halve.glsl", "inout float u; void main() { u *= 0.5; }"))
	raise := gpgpu.Must(dev.Compile("raise.glsl", "inout float u; uniform float by; void main() { u += by; }"))
	step := gpgpu.Must(dev.Record(func(r *gpgpu.Recorder) {
		r.Run(halve, nil)
		r.Run(raise, gpgpu.Args{"by": 1})
	}))
	u := gpgpu.Must(image2d.From(dev, []float32{2, 10, 18}, 3, 1, 1))
	check(step.Iterate(context.Background(), 3, gpgpu.Args{"u": u}))
	fmt.Println(gpgpu.Must(u.ToSlice()))
	// Output: [2 3 4]
}

// Newton's method finds square roots, and the greatest change of a step says when to stop.
func ExampleUntil() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	newton := gpgpu.Must(dev.Compile("newton.glsl", `
		in float x;
		inout float root;
		layout(max) out float change;
		void main() {
			float next = 0.5 * (root + x / root);
			maxAt(change, 0, abs(next - root));
			root = next;
		}`))
	x := gpgpu.Must(image2d.From(dev, []float32{2, 9, 100}, 3, 1, 1))
	root := gpgpu.Must(image2d.From(dev, []float32{1, 1, 1}, 3, 1, 1))
	change := gpgpu.Must(image2d.Alloc[float32](dev, 1, 1, 1))
	steps := 0
	check(newton.Iterate(context.Background(), 100, gpgpu.Args{"x": x, "root": root, "change": change}, gpgpu.Until(change, 1e-3), gpgpu.StepCount(&steps)))
	fmt.Printf("%.3f after %d steps\n", gpgpu.Must(root.ToSlice()), steps)
	// Output: [1.414 3.000 10.000] after 7 steps
}

// The bytes of a stream are those of a slice. Package arrayio shows a file of any size in the same way.
func ExampleKernel_Stream() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	cells := gpgpu.Must(binary.Append(nil, binary.NativeEndian, []int32{1, 2, 10, 20, 100, 200}))
	sums := make(memory, len(cells))
	below := gpgpu.Must(dev.Compile("below.glsl", "layout(zero) in int a; out int sum; void main() { sum = a + near(a, 0, 1); }"))
	check(below.Stream(context.Background(), image.Pt(2, 3), gpgpu.Args{
		"a":   gpgpu.StreamIn[int32](bytes.NewReader(cells)),
		"sum": gpgpu.StreamOut[int32](sums),
	}))
	results := make([]int32, 6)
	gpgpu.Must(binary.Decode(sums, binary.NativeEndian, results))
	fmt.Println(results)
	// Output: [11 22 110 220 100 200]
}

type memory []byte

func (m memory) WriteAt(p []byte, offset int64) (int, error) { return copy(m[offset:], p), nil }

func ExampleStreamChunks() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	differences := gpgpu.Must(dev.Compile("differences.glsl", "in int a; out int b; void main() { b = a - near(a, -1, 0); }"))
	blocks := func(yield func(gpgpu.Chunk[int16], error) bool) {
		for _, block := range [][]int16{{1, 4, 9, 16}, {5, 3}} {
			if !yield(gpgpu.Chunk[int16]{Cells: block}, nil) {
				return
			}
		}
	}
	for result, err := range gpgpu.StreamChunks[int16, int32](context.Background(), differences, blocks, nil) {
		check(err)
		fmt.Println(result.Cells)
	}
	// Output:
	// [0 3 5 7]
	// [0 -2]
}

func ExampleWithCheck() {
	dev := gpgpu.Must(gpgpu.Open(gpgpu.WithCheck(gpgpu.CheckOn)))
	defer dev.Close()

	root := gpgpu.Must(dev.Compile("root.glsl", "inout float u; void main() { assert(u >= 0.0); u = sqrt(u); }"))
	u := gpgpu.Must(image2d.From(dev, []float32{4, 9, -1}, 3, 1, 1))
	check(root.Run(gpgpu.Args{"u": u}))
	_, err := u.ToSlice() // Run only queues the work, so the fault comes out here.
	if fault, ok := errors.AsType[*gpgpu.CheckError](err); ok {
		fmt.Println(fault.File, fault.Line, fault.Cell, errors.Is(err, gpgpu.ErrAssert))
	}
	// Output: root.glsl 1 (2,0) true
}
