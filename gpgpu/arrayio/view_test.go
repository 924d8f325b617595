package arrayio_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/layout"
	. "github.com/texel/texel/internal/test/testgl"
)

func shape(width, height, channels int) arrayio.Shape {
	return arrayio.Shape{Width: width, Height: height, Channels: channels}
}

// stored returns row-major cells as the bytes of a raw file of int16 or int64, the slow and obvious way.
func stored(l arrayio.RawLayout, cells []int16) []byte {
	var order binary.AppendByteOrder = binary.LittleEndian
	if l.BigEndian {
		order = binary.BigEndian
	}
	file := make([]byte, l.Offset)
	for i, v := range cells {
		if l.Fortran {
			y, x, channel := i%l.Height, i/l.Height%l.Width, i/l.Height/l.Width
			v = cells[(y*l.Width+x)*l.Channels+channel]
		}
		if l.Type == arrayio.Int16 {
			file = order.AppendUint16(file, uint16(v))
		} else {
			file = order.AppendUint64(file, uint64(v))
		}
	}
	return file
}

func open[T image2d.Element](t testing.TB, path string, opts ...arrayio.Option) *arrayio.File[T] {
	t.Helper()
	f, err := arrayio.Open[T](path, opts...)
	Must(t, err)
	t.Cleanup(func() { Must(t, f.Close()) })
	return f
}

func view[T image2d.Element](t testing.TB, f *arrayio.File[T], r image.Rectangle) *arrayio.View[T] {
	t.Helper()
	v, err := f.View(r)
	Must(t, err)
	return v
}

// checkView reads and writes r in pieces of up to the given bytes, and compares the whole file.
func checkView(t *testing.T, l arrayio.RawLayout, r image.Rectangle, piece int) {
	cells := Bits[int16](1, l.Width*l.Height*l.Channels)
	put(t, "a.raw", stored(l, cells))
	v := view(t, open[int16](t, "a.raw", arrayio.AsRaw(l), arrayio.Writable()), r)
	row, fresh := r.Dx()*l.Channels, Bits[int16](2, r.Dx()*r.Dy()*l.Channels)
	var old []int16
	for y := range r.Dy() {
		part := cells[((r.Min.Y+y)*l.Width+r.Min.X)*l.Channels:][:row]
		old = append(old, part...)
		copy(part, fresh[y*row:])
	}
	got := make([]int16, len(old))
	Must(t, v.ReadCells(got))
	Same(t, got, old)

	random := rand.New(rand.NewPCG(3, 4))
	for at := 0; at < int(v.Size()); {
		n := min(1+random.IntN(piece), int(v.Size())-at)
		if l.Type != arrayio.Int16 {
			n += n % 2
		}
		part := make([]byte, n)
		_, err := v.ReadAt(part, int64(at))
		Must(t, err)
		Same(t, part, layout.Bytes(old)[at:at+n])
		_, err = v.WriteAt(layout.Bytes(fresh)[at:at+n], int64(at))
		Must(t, err)
		at += n
	}
	Same(t, get(t, "a.raw"), stored(l, cells))
	if piece < 100 {
		Must(t, iotest.TestReader(io.NewSectionReader(v, 0, v.Size()), layout.Bytes(fresh)))
	}
}

func TestViewsHideHowAFileIsStored(t *testing.T) {
	t.Chdir(t.TempDir())
	for bits := range 8 {
		l := arrayio.RawLayout{Type: []arrayio.Type{arrayio.Int16, arrayio.Int64}[bits&1], Offset: 3, BigEndian: bits&2 > 0, Fortran: bits&4 > 0}
		t.Run(fmt.Sprint(l.Type, l.BigEndian, l.Fortran), func(t *testing.T) {
			for _, l.Shape = range []arrayio.Shape{shape(7, 5, 3), shape(9, 4, 1), shape(30, 1, 1), shape(6, 1, 2), shape(1, 9, 4)} {
				checkView(t, l, l.Bounds(), 70)
				checkView(t, l, image.Rect(l.Width/3, l.Height/3, l.Width-l.Width/4, l.Height-l.Height/4), 30)
			}
			l.Shape = shape(3, 40000, 1) // more than one buffer holds
			checkView(t, l, l.Bounds(), 1<<20)
		})
	}
}

func TestMemoryIsBounded(t *testing.T) {
	t.Chdir(t.TempDir())
	const side = 2048
	file := make([]byte, side*side*8)
	file[len(file)-8] = 9
	put(t, "a.raw", file)
	for _, c := range []struct {
		l    arrayio.RawLayout
		most uint64
	}{
		{arrayio.RawLayout{Type: arrayio.Uint8, Offset: 7*side*side - 7}, 16 << 10},
		{arrayio.RawLayout{Type: arrayio.Int64}, 1 << 20},
		{arrayio.RawLayout{Type: arrayio.Int64, Fortran: true}, 17 << 20},
	} {
		c.l.Shape = shape(side, side, 1)
		v, cells := view(t, open[uint8](t, "a.raw", arrayio.AsRaw(c.l)), c.l.Bounds()), make([]uint8, side*side)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		Must(t, v.ReadCells(cells))
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > c.most || bytes.IndexByte(cells, 9) != len(cells)-1 {
			t.Errorf("%+v takes %d bytes, and ends in %d", c.l, taken, cells[len(cells)-1])
		}
	}
}

func TestCreateShowsNothingUntilCommit(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.npy", []byte("old"))
	want := Bits[float32](5, 8*4*2)
	for _, commit := range []bool{false, true} {
		f, err := arrayio.Create[float32]("a.npy", shape(8, 4, 2))
		Must(t, err)
		v := view(t, f, f.Info().Bounds())
		var writers sync.WaitGroup
		for i, part := range slices.Collect(slices.Chunk(layout.Bytes(want), 7)) {
			writers.Go(func() {
				if _, err := v.WriteAt(part, int64(7*i)); err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		Same(t, get(t, "a.npy"), []byte("old"))
		if commit {
			Must(t, f.Commit())
		}
		Must(t, f.Close())
		Refused(t, f.Commit(), fs.ErrClosed, "a.npy")
		Refused(t, v.ReadCells(want), gpgpu.ErrBadArgument, "closed")
		onlyFiles(t, "a.npy")
	}
	Same(t, load[float32](t, "a.npy").Cells, want)
}

func TestAViewReachesPastFourGiB(t *testing.T) {
	t.Chdir(t.TempDir())
	f, err := arrayio.Create[uint8]("a.npy", shape(1<<16, 1<<16+2, 1)) // sparse, where the file system allows
	Must(t, err)
	Must(t, view(t, f, image.Rect(5, 1<<16, 6, 1<<16+2)).WriteCells([]uint8{1, 2}))
	Must(t, f.Commit())
	got := make([]float32, 4)
	Must(t, view(t, open[float32](t, "a.npy"), image.Rect(4, 1<<16, 6, 1<<16+2)).ReadCells(got))
	Same(t, got, []float32{0, 1, 0, 2})
	Refused(t, refusal(arrayio.Load[uint8]("a.npy")), gpgpu.ErrUnsupported, "a.npy", "views")
}

func TestViewRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	Must(t, arrayio.Save("a.npy", arrayio.Grid[uint8]{Shape: shape(3, 2, 1), Cells: []uint8{1, 2, 3, 4, 5, 6}}))
	before, r := get(t, "a.npy"), image.Rect(1, 0, 3, 2)
	f := open[int16](t, "a.npy", arrayio.Writable())
	v := view(t, f, r)
	for says, err := range map[string]error{
		"int16 value 300 at [1, 2] does not fit uint8": v.WriteCells([]int16{9, 9, 9, 300}),

		"slice has 3":       v.ReadCells(make([]int16, 3)),
		"outside":           refusal(v.WriteAt(make([]byte, 4), 6)),
		"split an element":  refusal(v.WriteAt(make([]byte, 2), 1)),
		"negative":          refusal(v.ReadAt(nil, -1)),
		"not (0,0)-(4,1)":   refusal(f.View(image.Rect(0, 0, 4, 1))),
		"not (0,0)-(0,0)":   refusal(f.View(image.Rectangle{})),
		"Writable":          view(t, open[int16](t, "a.npy"), r).WriteCells(make([]int16, 4)),
		"from Create is":    f.Commit(),
		"Open or Create":    (*arrayio.File[int16])(nil).Commit(),
		"File.View":         new(arrayio.View[int16]).ReadCells(nil),
		"at least 1":        refusal(arrayio.Create[int16]("b.npy", shape(0, 1, 1))),
		"more than any":     refusal(arrayio.Create[int16]("b.npy", shape(1<<40, 1<<40, 1))),
		"needs 400 bytes":   refusal(arrayio.Open[int16]("a.npy", arrayio.AsRaw(arrayio.RawLayout{Type: arrayio.Int32, Shape: shape(10, 10, 1)}))),
		"a raw file's type": refusal(arrayio.Open[int16]("a.npy", arrayio.AsRaw(arrayio.RawLayout{}))),
	} {
		Refused(t, err, gpgpu.ErrBadArgument, says)
	}
	Same(t, get(t, "a.npy"), before)
	onlyFiles(t, "a.npy")
	if n, err := v.ReadAt(make([]byte, 4), 6); n != 2 || !errors.Is(err, io.EOF) {
		t.Errorf("a read over the end gives %d, %v", n, err)
	}
	Must(t, os.Truncate("a.npy", int64(len(before)-1)))
	Refused(t, v.ReadCells(make([]int16, 4)), gpgpu.ErrBadArgument, "a.npy: truncated")
}

func BenchmarkView(b *testing.B) {
	b.Chdir(b.TempDir())
	const side = 4096
	put(b, "a.raw", make([]byte, side*side*8))
	for name, l := range map[string]arrayio.RawLayout{
		"direct": {Type: arrayio.Float32}, "swapped": {Type: arrayio.Float32, BigEndian: true},
		"converted": {Type: arrayio.Float64}, "fortran": {Type: arrayio.Float32, Fortran: true},
	} {
		l.Shape = shape(side, side, 1)
		v, cells := view(b, open[float32](b, "a.raw", arrayio.AsRaw(l)), l.Bounds()), make([]float32, side*side)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(v.Size())
			for b.Loop() {
				Must(b, v.ReadCells(cells))
			}
		})
	}
}
