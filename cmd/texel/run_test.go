package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

func save[T image2d.Element](t *testing.T, path string, w, h, channels int, cells []T) {
	t.Helper()
	Must(t, arrayio.Save(path, arrayio.Grid[T]{Shape: arrayio.Shape{Width: w, Height: h, Channels: channels}, Cells: cells}))
}

// holds checks a file's cells and the type that they are stored as.
func holds[T image2d.Element](t *testing.T, path string, stored arrayio.Type, want []T) arrayio.Shape {
	t.Helper()
	info, err := arrayio.Stat(path)
	if Must(t, err); info.Type != stored {
		t.Errorf("%s holds %s, want %s", path, info.Type, stored)
	}
	g, err := arrayio.Load[T](path)
	Must(t, err)
	Same(t, g.Cells, want)
	return g.Shape
}

func TestRunFeedsBackWholeAndStreamed(t *testing.T) {
	const w, h = 7, 5
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		within(t, map[string]string{"k.glsl": `layout(wrap) inout int u; in int table; uniform ivec2 by; uniform bool add = false;
			void main() { u = near(u, by.x, by.y) + (add ? at(table, iteration) : 0); }`})
		u, want := Whole[int16](1, w*h, 1000), make([]int16, w*h)
		for i := range want {
			want[i] = u[(i/w+3)%h*w+(i+6)%w] + 111
		}
		save(t, "table.npy", 3, 1, 1, []uint8{1, 10, 100})
		line := "run k.glsl --in u=u.npy --out u=u.npy --in table=table.npy --set by=2,1 --set add=true --steps 3 --time --path " + dev.Path().String()
		for _, how := range []string{"", " --stream --halo 1"} {
			save(t, "u.npy", w, h, 1, u)
			texel(t, line+how, 0, "compile", "upload", "compute", "download")
			holds(t, "u.npy", arrayio.Int16, want)
		}
		texel(t, line+" --stream", exitFailed, `"u"`, "--halo")
		holds(t, "u.npy", arrayio.Int16, want)
	})
}

func TestRunChoosesTypesAndShapes(t *testing.T) {
	within(t, map[string]string{
		"ramp.glsl":   "out float f; out ivec2 p; out uint n; void main() { f = float(cell.x); p = cell; n = uint(cellIndex); }",
		"invert.glsl": "in vec3 a; out vec3 b; void main() { b = 1.0 - a; }",
		"half.glsl":   "in float a; out float b; void main() { b = a / 2.0; }",
	})
	texel(t, "run ramp.glsl --size 2x1 --out f=f.npy --out p=p.npy --out n=n.png", 0)
	if shape := holds(t, "f.npy", arrayio.Float32, []float32{0, 1}); shape.Axes != 2 {
		t.Errorf("--size 2x1 gave %+v", shape)
	}
	holds(t, "p.npy", arrayio.Int32, []int32{0, 0, 1, 0})
	holds(t, "n.png", arrayio.Uint8, []uint8{0, 1})

	save(t, "8.png", 1, 1, 3, []uint8{0, 55, 255})
	save(t, "16.png", 1, 1, 1, []uint16{535})
	texel(t, "run invert.glsl --in a=8.png --out b=b.png", 0)
	holds(t, "b.png", arrayio.Uint8, []uint8{255, 200, 0})
	texel(t, "run invert.glsl --in a=16.png --out b=b.png --stream", 0)
	holds(t, "b.png", arrayio.Uint16, []uint16{65000, 65000, 65000})

	save(t, "wide.npy", 2, 1, 1, []float64{2, 6})
	emulate := map[bool]string{false: " and set TEXEL_DOUBLES=emulate"}[Open(t).Info().Features.Doubles]
	texel(t, "run half.glsl --in a=wide.npy --out b=b.npy", 0, "rounded", "as double"+emulate+" to keep")
	if shape := holds(t, "b.npy", arrayio.Float32, []float32{1, 3}); shape.Axes != 1 {
		t.Errorf("a vector gave %+v", shape)
	}
	texel(t, "run half.glsl --in a=wide.npy --out b=b.png --range 1,3", 0)
	holds(t, "b.png", arrayio.Uint8, []uint8{0, 255})
	texel(t, "run half.glsl --in a=wide.npy --out b=b.png --colormap viridis", 0)
	holds(t, "b.png", arrayio.Uint8, []uint8{68, 1, 84, 253, 231, 37})
}

func TestRunOverColumns(t *testing.T) {
	within(t, map[string]string{
		"k.glsl":   "in float a, b; out float sum; out int row; void main() { sum = a + b; row = cell.x; }",
		"open.csv": "a\tb\n1,234\t2\n",
		"in.csv":   "Prices\r\nLow;High\r\n1,5;2\r\n0,25;4\r\n",
	})
	texel(t, "run k.glsl --in a=in.csv:low --in b=in.csv:LOW --out sum=out.csv --out row=./out.csv:n", 0)
	if text, err := os.ReadFile("out.csv"); err != nil || string(text) != "sum,n\n3,0\n0.5,1\n" {
		t.Errorf("got %q, %v", text, err)
	}
	texel(t, "run k.glsl --in a=in.csv:low --in b=in.csv:low --out sum=in.csv --out row=out.csv", exitFailed, "other columns")
	const open = "run k.glsl --in a=open.csv:a --in b=open.csv:b --out sum=sum.npy --out row=row.npy"
	texel(t, open, exitFailed, "--decimal")
	texel(t, open+" --decimal .", 0)
	holds(t, "sum.npy", arrayio.Float32, []float32{1236})
}

func TestRunRefusals(t *testing.T) {
	within(t, map[string]string{"k.glsl": "in float a; out float b; uniform float gain; void main() { b = gain * a; }", "b.npy": "old", "cut.npy": "\x93NUMPY"})
	save(t, "a.npy", 3, 2, 1, make([]float32, 6))
	save(t, "rgb.npy", 1, 2, 3, make([]float32, 6))
	const good = "run k.glsl --in a=a.npy --out b=b.npy --set gain=2"
	for _, c := range []struct {
		from, to string
		code     int
		part     string
	}{
		{"--in a=a.npy", "", exitUsage, "needs --in a=FILE"},
		{"a=a.npy", "a.npy", exitUsage, "NAME="},
		{"--set gain=2", "", exitUsage, "needs --set gain="},
		{"gain=2", "gian=2", exitUsage, "it has gain"},
		{"gain=2", "gain=0,5", exitUsage, "2 values"},
		{"gain=2", "gain=two", exitUsage, `"two"`},
		{"gain=2", "gain=2 --set gain=3", exitUsage, "twice"},
		{"gain=2", "gain=2 --size 3by2", exitUsage, "1024x768"},
		{"gain=2", "gain=2 --steps -1", exitUsage, "--steps"},
		{"gain=2", "gain=2 --colormap viridis", exitUsage, "picture"},
		{"b.npy", "b.bmp", exitUsage, ".png"},
		{"gain=2", "gain=1e99", exitFailed, "range"},
		{"gain=2", "gain=2 --size 2x3", exitFailed, "3×2"},
		{"a.npy", "none.npy", exitFailed, "none.npy"},
		{"a.npy", "cut.npy", exitFailed, "cut.npy"},
		{"a.npy", "rgb.npy", exitFailed, "declare it vec3"},
		{"b.npy", "b.csv:x,y", exitUsage, "the result has 3"},
		{"b.npy", "none/b.png", exitFailed, "none/b.png"},
	} {
		texel(t, strings.Replace(good, c.from, c.to, 1), c.code, c.part)
	}
	untouched(t, 5)
}

// untouched checks that b.npy is the old one, and that the folder has no more than the given files.
func untouched(t *testing.T, files int) {
	t.Helper()
	names, err := filepath.Glob("*")
	Must(t, err)
	if text, err := os.ReadFile("b.npy"); err != nil || string(text) != "old" || len(names) != files {
		t.Errorf("b.npy starts with %.9q (%v), and the folder has %q", text, err, names)
	}
}

func TestInterruptingARun(t *testing.T) {
	within(t, map[string]string{"k.glsl": "out float b; void main() { b = 1.0; }", "b.npy": "old"})
	for _, how := range []string{"", " --stream"} {
		ctx, interrupt := context.WithCancel(t.Context())
		time.AfterFunc(300*time.Millisecond, interrupt)
		if code := execute(ctx, strings.Fields("run k.glsl --size 64x64 --out b=b.npy --steps 2000000000"+how), nil, io.Discard, io.Discard); code != exitInterrupted {
			t.Errorf("the exit code is %d", code)
		}
		untouched(t, 2)
	}
}

func TestLargeFilesStreamUnlessTheKernelReadsFar(t *testing.T) {
	const w, h = 4096, residentBytes/4096/4 + 1
	within(t, map[string]string{"k.glsl": "inout int u; uniform int far; void main() { u = near(u, 0, far) + cell.y; }"})
	f, err := arrayio.Create[int32]("u.npy", arrayio.Shape{Width: w, Height: h, Channels: 1})
	Must(t, err)
	Must(t, f.Commit())
	for far, streams := range map[string]bool{"0": true, "1": false} {
		var stderr strings.Builder
		code := execute(t.Context(), strings.Fields("run k.glsl --in u=u.npy --out u=v.npy --time --set far="+far), nil, io.Discard, &stderr)
		if code != 0 || strings.Contains(stderr.String(), "streamed") != streams {
			t.Fatalf("with far=%s the exit code is %d:\n%s", far, code, &stderr)
		}
		g, err := arrayio.Load[int32]("v.npy")
		Must(t, err)
		for y := range h {
			Same(t, g.Cells[y*w+w-1:][:1], []int32{int32(y)})
		}
	}
}
