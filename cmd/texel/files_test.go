package main

import (
	"encoding/json"
	"image/gif"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

const (
	copyKernel = "in float a; out float b; void main() { b = a; }"
	prices     = "Date,Year,Open,Close\r\n2024-01-02,2024,10,11\r\n2024-01-03,2024,11,16777217\r\n2024-01-04,2024,12,\r\n"
)

func content(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	Must(t, err)
	return string(text)
}

func reads(t *testing.T, path, want string) {
	t.Helper()
	if got := content(t, path); got != want {
		t.Errorf("%s is %q, want %q", path, got, want)
	}
}

func shaped(t *testing.T, path string, kind arrayio.Type, shape ...int) {
	t.Helper()
	if info, err := arrayio.StatArray(path); err != nil || info.Type != kind || !slices.Equal(info.Shape, shape) {
		t.Errorf("%s is %+v, %v; want %v of the shape %v", path, info, err, kind, shape)
	}
}

func TestHelpShowsNoEmptyDefault(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if help := texel(t, cmd.Name()+" --help", 0); strings.Contains(help, "(default )") || strings.Contains(help, "(default [])") {
			t.Error(help)
		}
	}
}

func TestNumbersInFlagsAreDecimal(t *testing.T) {
	within(t, map[string]string{"k.glsl": "inout float n; void main() { n += float(iteration); }", "n.csv": "0\n"})
	texel(t, "run k.glsl --in n=n.csv --out n=sum.csv --steps 010 --first-step 09", 0)
	reads(t, "sum.csv", "n\n135\n")
}

func TestRunOverTables(t *testing.T) {
	within(t, map[string]string{
		"copy.glsl": copyKernel, "four.glsl": "in float a; out float b; void main() { b = 4.0 * a; }", "swap.glsl": "inout vec2 p; void main() { p = p.yx; }",
		"prices.csv": prices, "m.txt": "1 2 3\n4 5 6\n", "doubt.txt": "1 200\n2 300\n", "large.csv": "16817024\n",
	})
	texel(t, "run copy.glsl --in a=prices.csv:close --out b=b.tsv --label date", 0, "16777217 is read as 16777216", "as double")
	reads(t, "b.tsv", "Date\tb\n2024-01-02\t11\n2024-01-03\t16777216\n2024-01-04\t\n")
	texel(t, "run four.glsl --in a=large.csv --out b=b.csv", 0)
	reads(t, "b.csv", "b\n67268096\n")
	texel(t, "run swap.glsl --in p=prices.csv:year,open --out p=b.csv:first,second", 0)
	reads(t, "b.csv", "first,second\n10,2024\n11,2024\n12,2024\n")
	texel(t, "run four.glsl --in a=m.txt --out b=b.txt", 0)
	reads(t, "b.txt", "4 8 12\n16 20 24\n")

	texel(t, "run copy.glsl --in a=doubt.txt --out b=b.csv", exitFailed, "--separator space")
	texel(t, "run copy.glsl --in a=doubt.txt --out b=b.csv --separator space", 0)
	reads(t, "b.csv", "1,200\n2,300\n")
	texel(t, "run copy.glsl --in a=doubt.txt --out b=b.csv --separator none", 0)
	reads(t, "b.csv", "b\n1200\n2300\n")
}

func TestRunKeepsShapes(t *testing.T) {
	within(t, map[string]string{"copy.glsl": copyKernel, "solid.glsl": "layout(volume) in float a; layout(volume) out float b, c; void main() { b = a + 1.0; c = a; }"})
	dev := Devices(t)[0]
	Must(t, arrayio.SaveArray("row.npy", array.Range[float32](dev, 0, 1, 5).Reshape(1, 5)))
	texel(t, "run copy.glsl --in a=row.npy --out b=b.npy", 0)
	reads(t, "b.npy", content(t, "row.npy"))

	Must(t, arrayio.SaveArray("stack.tif", array.Range[float32](dev, 0, 1, 30).Reshape(2, 3, 5)))
	texel(t, "run solid.glsl --in a=stack.tif --out b=both.npz --out c=both.npz:same", 0)
	texel(t, "run solid.glsl --in a=both.npz:b --out b=b.npy --out c=c.tif", 0)
	shaped(t, "b.npy", arrayio.Float32, 2, 3, 5)
	texel(t, "info b.npy c.tif both.npz:same", 0, "2 to 31", "1 to 30", "0 to 29")
	texel(t, "run copy.glsl --in a=c.tif:1 --out b=b.csv", 0)
	reads(t, "b.csv", "16,17,18,19,20\n21,22,23,24,25\n26,27,28,29,30\n")
	texel(t, "run copy.glsl --in a=c.tif --out b=b.csv", exitFailed, "2 pages", "FILE:N")
	texel(t, "run copy.glsl --in a=c.tif:1 --out b=c.tif", exitFailed, "other pages")
}

func TestPicturesSayWhatIsClipped(t *testing.T) {
	within(t, map[string]string{
		"copy.glsl": copyKernel, "count.glsl": "out uint n; void main() { n = 150u * uint(cell.x); }", "add.glsl": "inout uint n; void main() { n += 100u; }",
	})
	save(t, "heights.npy", 3, 1, 1, []float32{236, 1076, float32(math.NaN())})
	texel(t, "run copy.glsl --in a=heights.npy --out b=b.png", 0, "2 values lie outside 0 to 1", "--range 236,1076", "1 values are NaN")
	texel(t, "run count.glsl --size 3x1 --out n=n.png", 0, "1 values lie outside 0 to 255", "--range 0,300")
	holds(t, "n.png", arrayio.Uint8, []uint8{0, 150, 255})
	texel(t, "run add.glsl --in n=n.png --out n=n.png --stream", 0, "clipped")
	holds(t, "n.png", arrayio.Uint8, []uint8{100, 250, 255})
	texel(t, "run copy.glsl --in a=n.png --out b=b.jpg --quality 100", 0)
	shaped(t, "b.jpg", arrayio.Uint8, 1, 3)
	texel(t, "run copy.glsl --in a=n.png --out b=b.png --quality 100", exitUsage, "JPEG")
}

func TestOutputsThatAreOneFile(t *testing.T) {
	within(t, map[string]string{"k.glsl": "out int a, b; void main() { a = 1; b = 2; }"})
	Must(t, os.Symlink("a.npy", "link.npy"))
	Must(t, os.Symlink("a.csv", "link.csv"))
	texel(t, "run k.glsl --size 1 --out a=a.npy --out b=link.npy", exitUsage, "too")
	texel(t, "run k.glsl --size 1 --out a=a.csv --out b=link.csv", 0)
	reads(t, "a.csv", "a,b\n1,2\n")
}

func TestStandardStreams(t *testing.T) {
	within(t, map[string]string{"copy.glsl": copyKernel})
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	if got := piped(t, prices, "run copy.glsl --in a=-:open --out b=-", 0); got != "b\n10\n11\n12\n" {
		t.Errorf("got %q", got)
	}
	numbers := piped(t, "1\t2\n3\t4\n", "eval x/4 --in x=- -o - --format npy", 0)
	picture := piped(t, numbers, "run copy.glsl --in a=- --out b=- --format png", 0)
	piped(t, picture, "info -", 0, "standard input: png", "uint8  (2, 2)  64 to 255")
	if got := piped(t, numbers[:140], "eval x --in - -o -", exitFailed, "standard input: truncated"); got != "" {
		t.Errorf("a failure has written %q", got)
	}
	piped(t, "", "info -", exitFailed, "standard input: the file is empty")
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("%v is left, %v", left, err)
	}
}

func TestFrames(t *testing.T) {
	within(t, map[string]string{
		"grow.glsl":  "inout float u; void main() { u += float(cell.x); }",
		"halve.glsl": "inout float u; layout(max) out float most; void main() { u /= 2.0; maxAt(most, 0, u); }",
	})
	save(t, "u.npy", 3, 1, 1, []float32{0, 0, 0})
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		line := "run grow.glsl --in u=u.npy --steps 5 --every 2 --path " + dev.Path().String()
		texel(t, line+" --frames u=u%02d.npy --out u=last.npy", 0)
		for name, step := range map[string]float32{"u00.npy": 0, "u02.npy": 2, "u04.npy": 4, "u05.npy": 5, "last.npy": 5} {
			holds(t, name, arrayio.Float32, []float32{0, step, 2 * step})
		}
		texel(t, line+" --frames u=u.gif --colormap gray --fps 10", 0)
		movie, err := gif.DecodeAll(strings.NewReader(content(t, "u.gif")))
		Must(t, err)
		var levels []uint32
		for _, frame := range movie.Image {
			level, _, _, _ := frame.At(2, 0).RGBA()
			levels = append(levels, level>>8)
		}
		if !slices.Equal(levels, []uint32{0, 102, 204, 255}) || movie.Delay[0] != 10 {
			t.Errorf("the last cell has the levels %v, at delays of %v", levels, movie.Delay)
		}
	})
	texel(t, "run halve.glsl --in u=last.npy --frames u=new/h%d.csv --every 3 --steps 100 --until most=1", 0, "after 4 steps")
	reads(t, "new/h4.csv", "u\n0\n0.3125\n0.625\n")
	texel(t, "run grow.glsl --in u=u.npy --frames u=u.npy", exitUsage, "%d")
	texel(t, "run grow.glsl --in u=u.npy --out u=u.npy --every 2", exitUsage, "--frames")
}

func TestFramesLeaveTheOutputAsItIs(t *testing.T) {
	within(t, map[string]string{"add.glsl": "inout uint u; void main() { u += 100u; }"})
	save(t, "bytes.npy", 2, 1, 1, []uint8{1, 200})
	texel(t, "run add.glsl --in u=bytes.npy --out u=out.npy --frames u=f.gif", 0)
	holds(t, "out.npy", arrayio.Uint8, []uint8{101, 44})

	save(t, "deep.png", 2, 1, 1, []uint16{2470, 25600})
	texel(t, "run add.glsl --in u=deep.png --out u=out.png --frames u=f%d.png --depth 8", 0)
	holds(t, "out.png", arrayio.Uint8, []uint8{10, 100})
	holds(t, "f1.png", arrayio.Uint8, []uint8{10, 100})
}

func TestMemoryBudget(t *testing.T) {
	within(t, map[string]string{"copy.glsl": copyKernel})
	save(t, "a.npy", 1024, 1024, 1, Uniform[float32](1, 1<<20, 0, 1))
	texel(t, "run copy.glsl --in a=a.npy --out b=b.npy --memory 3MiB --time", 0, "streamed")
	reads(t, "b.npy", content(t, "a.npy"))
	texel(t, "eval x+1 --in a.npy -o b.npy --memory 3MiB", exitFailed, "--memory is 3.0 MiB")
	texel(t, "eval 1 --memory 512", exitUsage, "512MiB")
}

func TestInfoOfFiles(t *testing.T) {
	within(t, map[string]string{"prices.csv": prices, "cut.npy": "\x93NUMPY"})
	x := array.From(Devices(t)[0], []float32{-1.5, float32(math.Inf(1)), float32(math.NaN()), 7}, 1, 2, 1, 2)
	Must(t, arrayio.SaveArrays("a.npz", arrayio.Arrays{"x": x, "big": x.GreaterScalar(0), "z": array.Complex[float32]{Re: x, Im: x.Neg()}}))
	texel(t, "info a.npz cut.npy prices.csv", exitFailed, "cut.npy: truncated",
		"x    float32    (1, 2, 1, 2)  -1.5 to 7, 1 NaN, 1 infinite", "parts from -7 to 7", "bool",
		`Date   text     (3,)  first "2024-01-02", last "2024-01-04"`, "Close  float64  (3,)  11 to 16777217, 1 NaN")
	var got []description
	Must(t, json.Unmarshal([]byte(texel(t, "info --json a.npz:x", 0)), &got))
	if a := got[0].Arrays; len(a) != 1 || a[0].Min != "-1.5" || a[0].NaN != 1 || !slices.Equal(a[0].Shape, x.Shape()) {
		t.Errorf("got %+v", got)
	}
}

func TestNoOutputDropsWhatItsFileHolds(t *testing.T) {
	const dated = "day,a\n2024-01-02,1\n2024-01-03,2\n"
	within(t, map[string]string{"copy.glsl": copyKernel, "p.csv": dated, "q.csv": "when,a\n2024-01-02,1\n2024-01-04,2\n"})
	texel(t, "run copy.glsl --in a=p.csv --out b=p.csv", exitFailed, `drop its column "day"`, "--label")
	texel(t, "eval flip(x) --in x=p.csv -o p.csv", exitFailed, `drop its column "day"`)
	reads(t, "p.csv", dated)
	texel(t, "run copy.glsl --in a=p.csv --out b=b.csv", 0, `--label "day"`)
	texel(t, "eval x-y --in x=p.csv --in y=q.csv", 0, "paired by their places", `"2024-01-04"`)
	texel(t, "run copy.glsl --in a=p.csv --out b=p.csv:a --label day", 0)
	texel(t, "eval 2*x --in x=p.csv -o p.csv:a", 0)
	reads(t, "p.csv", "day,a\n2024-01-02,2\n2024-01-03,4\n")

	texel(t, "eval a --in p.csv -o r.npz:first", 0)
	texel(t, "run copy.glsl --in a=p.csv --out b=r.npz:first", 0)
	texel(t, "eval a --in p.csv -o r.npz:second", exitFailed, `drop its array "first"`)
	texel(t, "run copy.glsl --in a=p.csv --out b=r.npz:second", exitFailed, `drop its array "first"`)
	texel(t, "eval a/4 --in p.csv -o r.gif", 0)
	texel(t, "eval 1-x --in r.gif -o r.gif", exitFailed, "other frames")
}
