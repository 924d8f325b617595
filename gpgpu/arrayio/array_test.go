package arrayio_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/npz"
	"github.com/texel/texel/internal/format/scalar"
	. "github.com/texel/texel/internal/test/testgl"
)

// encoded returns a .npy file of data, which is in a's order.
func encoded[T int8 | uint8 | int16 | int32 | int64 | float32 | float64](t testing.TB, a npy.Array, data []T) []byte {
	t.Helper()
	order := map[bool]binary.ByteOrder{false: binary.LittleEndian, true: binary.BigEndian}[a.BigEndian]
	file, err := binary.Append(a.Encode(), order, data)
	Must(t, err)
	return file
}

// zipped returns an archive of names, each followed by its content.
func zipped(t testing.TB, method uint16, files ...string) []byte {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for file := range slices.Chunk(files, 2) {
		member, err := w.CreateHeader(&zip.FileHeader{Name: file[0], Method: method})
		Must(t, err)
		Must(t, refusal(member.Write([]byte(file[1]))))
	}
	Must(t, w.Close())
	return archive.Bytes()
}

func loadArray[T array.Number](t *testing.T, dev *gpgpu.Device, path string, shape []int, want []T, opts ...arrayio.Option) array.Array[T] {
	t.Helper()
	a, err := arrayio.LoadArray[T](dev, path, opts...)
	Must(t, err)
	got, err := a.ToSlice()
	Must(t, err)
	if Same(t, got, want); !slices.Equal(a.Shape(), shape) {
		t.Errorf("%s has the shape %v, want %v", path, a.Shape(), shape)
	}
	return a
}

func sameFile(t *testing.T, path string, want []byte) {
	t.Helper()
	if got := get(t, path); !bytes.Equal(got, want) {
		t.Errorf("%s is %.200q, want %.200q", path, got, want)
	}
}

func TestArraysKeepTheirShape(t *testing.T) {
	t.Chdir(t.TempDir())
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, shape := range [][]int{{}, {1}, {7}, {1, 7}, {7, 1}, {3, 5, 1}, {0}, {2, 0, 3}, {2, 3, 5, 7, 1}, {2, 1, 2, 1, 2, 3, 1, 2}, {301, 233}} {
			h := npy.Array{Type: scalar.Float32, Shape: shape}
			data := Bits[float32](1, int(h.Len()))
			file := encoded(t, h, data)
			put(t, "a.npy", file)
			a := loadArray(t, dev, "a.npy", shape, data)
			Must(t, arrayio.SaveArray("b.npy", a))
			sameFile(t, "b.npy", file)
			for _, opts := range [][]arrayio.Option{nil, {arrayio.Deflate()}} {
				Must(t, arrayio.SaveArray("b.npz", a, opts...))
				loadArray(t, dev, "b.npz", shape, data, arrayio.Member("arr_0"))
			}
			info, err := arrayio.StatArray("b.npz")
			if Must(t, err); info.Format != arrayio.NPZ || info.Type != arrayio.Float32 || !slices.Equal(info.Shape, shape) {
				t.Errorf("an array of the shape %v is described as %+v", shape, info)
			}
		}
	})
}

func TestImagesKeepTheirAxes(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Devices(t)[0]
	for _, shape := range [][]int{{7}, {1, 7}, {7, 1}, {1, 1}, {1, 7, 1}, {3, 5, 1}, {1, 5, 2}} {
		h := npy.Array{Type: scalar.Int16, Shape: shape}
		data := Bits[int16](2, int(h.Len()))
		put(t, "a.npy", encoded(t, h, data))
		fromFile, err := arrayio.LoadImage[int16](dev, "a.npy")
		Must(t, err)
		Must(t, arrayio.SaveImage("b.npy", fromFile))
		sameFile(t, "b.npy", get(t, "a.npy"))
		fromArray, err := array.From(dev, data, shape...).Image()
		Must(t, err)
		Must(t, arrayio.SaveImage("b.npz", fromArray))
		Must(t, arrayio.Save("b.npy", load[int16](t, "b.npz")))
		sameFile(t, "b.npy", get(t, "a.npy"))
	}
}

func TestForeignArraysOfAnyRank(t *testing.T) {
	t.Chdir(t.TempDir())
	var columns []int64
	want := make([]int16, 2*3*4*5)
	for i := range want {
		want[i] = int16(3*i - 7)
		columns = append(columns, int64(3*(i%2*60+i/2%3*20+i/6%4*5+i/24)-7))
	}
	h := npy.Array{Type: scalar.Int64, BigEndian: true, Fortran: true, Shape: []int{2, 3, 4, 5}}
	put(t, "a.npy", encoded(t, h, columns))
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a := loadArray(t, dev, "a.npy", h.Shape, want)
		Refused(t, refusal(arrayio.LoadArray[int8](dev, "a.npy")), gpgpu.ErrBadArgument, "a.npy", "int64 value 173 at [1, 0, 0, 0] does not fit int8")
		Must(t, arrayio.SaveArray("b.npy", a, arrayio.As(arrayio.Int64)))
		loadArray(t, dev, "b.npy", h.Shape, want)
		Refused(t, arrayio.SaveArray("c.npy", a, arrayio.As(arrayio.Uint32)), gpgpu.ErrBadArgument, "-7 at [0, 0, 0, 0]")
	})
	onlyFiles(t, "a.npy", "b.npy")
}

func TestBoolsAreMasks(t *testing.T) {
	t.Chdir(t.TempDir())
	h := npy.Array{Type: scalar.Bool, Shape: []int{1, 3}}
	put(t, "a.npy", encoded(t, h, []uint8{1, 0, 1}))
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		Must(t, arrayio.SaveArray("b.npy", loadArray(t, dev, "a.npy", h.Shape, []uint8{1, 0, 1}).Not()))
		sameFile(t, "b.npy", encoded(t, h, []uint8{0, 1, 0}))
		loadArray(t, dev, "a.npy", h.Shape, []float32{1, 0, 1})
		for name, top := range map[string]uint8{"mask.png": 255, "mask.tif": 1} { // a TIFF file keeps the numbers
			Must(t, arrayio.SaveArray(name, array.FromBools(dev, []bool{true, false, true}, 1, 3)))
			loadArray(t, dev, name, h.Shape, []uint8{top, 0, top})
		}
	})
}

func TestComplexArrays(t *testing.T) {
	t.Chdir(t.TempDir())
	h := npy.Array{Type: scalar.Float32, Complex: true, Shape: []int{3, 1, 5}}
	parts := Uniform[float32](3, 30, -1, 1)
	put(t, "z.npy", encoded(t, h, parts))
	put(t, "x.npy", encoded(t, npy.Array{Type: scalar.Int8, Shape: []int{2}}, []int8{3, -4}))
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		z, err := arrayio.LoadComplex[float32](dev, "z.npy")
		Must(t, err)
		got, err := z.ToSlice()
		Must(t, err)
		for i, c := range got {
			if want := complex128(complex(parts[2*i], parts[2*i+1])); c != want {
				t.Fatalf("element %d is %v, want %v", i, c, want)
			}
		}
		Must(t, arrayio.SaveArray("wide.npz", z, arrayio.As(arrayio.Float64)))
		z, err = arrayio.LoadComplex[float32](dev, "wide.npz")
		Must(t, err)
		Must(t, arrayio.SaveArray("b.npy", z))
		sameFile(t, "b.npy", get(t, "z.npy"))

		x, err := arrayio.LoadComplex[float32](dev, "x.npy")
		Must(t, err)
		if got, err := x.ToSlice(); err != nil || !slices.Equal(got, []complex128{3, -4}) {
			t.Errorf("real numbers load as %v, %v", got, err)
		}
		Refused(t, refusal(arrayio.LoadArray[float32](dev, "wide.npz")), gpgpu.ErrBadArgument, "complex128", "LoadComplex")
		Refused(t, refusal(arrayio.Load[float32]("z.npy")), gpgpu.ErrUnsupported, "complex64")
		Refused(t, arrayio.SaveArray("z.csv", z), gpgpu.ErrBadArgument, "complex")
		Refused(t, arrayio.SaveArray("b.npy", z, arrayio.As(arrayio.Int32)), gpgpu.ErrBadArgument, "int32")
	})
}

func TestArchives(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Devices(t)[0]
	x := array.From(dev, []float32{1, 2, 3, 4, 5, 6}, 1, 2, 3)
	Must(t, arrayio.SaveArrays("a.npz", arrayio.Arrays{"x": x, "höhe": x.GreaterScalar(2), "half": array.ToHalf(x), "z": array.Complex[float32]{Re: x, Im: x}}))
	names, err := arrayio.Members("a.npz")
	if Must(t, err); !slices.Equal(names, []string{"half", "höhe", "x", "z"}) {
		t.Errorf("the members are %q", names)
	}
	for i, want := range []arrayio.Type{arrayio.Float16, arrayio.Bool, arrayio.Float32, arrayio.Complex64} {
		if info, err := arrayio.StatArray("a.npz", arrayio.Member(names[i])); err != nil || info.Type != want {
			t.Errorf("%s is %+v, %v; want %v", names[i], info, err, want)
		}
	}
	volume, err := arrayio.LoadVolume[int32](dev, "a.npz", arrayio.Member("half"))
	Must(t, err)
	Same(t, Voxels(t, volume), []int32{1, 2, 3, 4, 5, 6})

	Refused(t, refusal(arrayio.Load[float32]("a.npz")), gpgpu.ErrBadArgument, "must be named", `"höhe"`)
	Refused(t, refusal(arrayio.Load[float32]("a.npz", arrayio.Member("halfe"))), gpgpu.ErrBadArgument, `did you mean "half"`)
	Refused(t, refusal(arrayio.Open[float32]("a.npz", arrayio.Member("x"), arrayio.Writable())), gpgpu.ErrBadArgument, "Writable")
	before := get(t, "a.npz")
	Refused(t, arrayio.SaveArrays("a.npz", arrayio.Arrays{"../x": x}), gpgpu.ErrBadArgument, "../x")
	Refused(t, arrayio.SaveArrays("a.npz", arrayio.Arrays{"x": x, "y": x.Reshape(5)}), gpgpu.ErrBadArgument, "y: ", "Reshape")
	Refused(t, arrayio.SaveArrays("a.npz", arrayio.Arrays{"x": nil}), gpgpu.ErrBadArgument, "is not an array")
	sameFile(t, "a.npz", before)
	onlyFiles(t, "a.npz")
}

func TestDamagedArchives(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Devices(t)[0]
	member := string(encoded(t, npy.Array{Type: scalar.Float32, Shape: []int{1000}}, Uniform[float32](4, 1000, 0, 1)))
	refused := func(content []byte, kind error, part string) {
		t.Helper()
		put(t, "a.npz", content)
		Refused(t, refusal(arrayio.LoadArray[float32](dev, "a.npz")), kind, "a.npz", part)
		Refused(t, refusal(arrayio.Load[float32]("a.npz")), kind, "a.npz", part)
	}
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		sound := zipped(t, method, "x.npy", member, "__MACOSX/._x.npy", "shadow")
		flipped := slices.Clone(sound)
		flipped[2000] ^= 1
		refused(flipped, gpgpu.ErrBadArgument, "damaged")
		refused(sound[:3000], gpgpu.ErrBadArgument, "truncated")
		refused(zipped(t, method, "x.npy", member[:3000]), gpgpu.ErrBadArgument, "truncated")
	}
	refused(zipped(t, zip.Store, "xl/workbook.xml", ""), gpgpu.ErrUnsupported, "xlsx")

	claiming := func(packed int, size uint64) []byte {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		raw, err := w.CreateRaw(&zip.FileHeader{Name: "x.npy", Method: zip.Deflate, CompressedSize64: uint64(packed), UncompressedSize64: size})
		Must(t, err)
		Must(t, refusal(raw.Write(make([]byte, packed))))
		Must(t, w.Close())
		return archive.Bytes()
	}
	refused(claiming(5<<20, npz.MaxBytes+1), gpgpu.ErrUnsupported, fmt.Sprint("the limit is ", int64(npz.MaxBytes)))
	refused(claiming(100, 1<<30), gpgpu.ErrBadArgument, "cannot hold")
}

func TestArraysPastTheLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Devices(t)[0]
	put(t, "deep.npy", encoded(t, npy.Array{Type: scalar.Int8, Shape: slices.Repeat([]int{1}, 9)}, []int8{1}))
	Refused(t, refusal(arrayio.LoadArray[int8](dev, "deep.npy")), gpgpu.ErrUnsupported, "9 axes; the limit is 8")
	put(t, "vast.npy", npy.Array{Type: scalar.Int8, Shape: []int{math.MaxInt32, math.MaxInt32, 4}}.Encode())
	Refused(t, refusal(arrayio.LoadArray[int8](dev, "vast.npy")), gpgpu.ErrBadArgument, "more than any file holds")
}

func TestAnOptionHasOneValue(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "a.csv", []byte("a,b\n1,2\n"))
	Refused(t, refusal(arrayio.Load[float32]("a.csv", arrayio.Column("a"), arrayio.Column("b"))), gpgpu.ErrBadArgument, "Column is given twice", "Columns")
	g := load[float32](t, "a.csv", arrayio.Column("b"), arrayio.Column("b"))
	Same(t, g.Cells, []float32{2})
	Refused(t, arrayio.Save("a.png", g, arrayio.Range(0, 1), arrayio.Range(0, 2)), gpgpu.ErrBadArgument, "Range is given twice")
	Must(t, arrayio.Save("a.png", g, arrayio.ColorMap("gray"), arrayio.ColorMap("gray")))
}

func TestArraysAsPictures(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Devices(t)[0]
	for name, shapes := range map[string][][]int{"a.png": {{1, 7}, {5, 7}, {5, 7, 3}}, "a.tif": {{5, 7, 2}, {3, 5, 7}, {2, 5, 7, 3}}} {
		for _, shape := range shapes {
			data := Bits[uint16](5, int(npy.Array{Shape: shape}.Len()))
			Must(t, arrayio.SaveArray(name, array.From(dev, data, shape...)))
			loadArray(t, dev, name, shape, data)
		}
	}
	Refused(t, arrayio.SaveArray("a.png", array.Zeros[uint8](dev, 3, 5, 7)), gpgpu.ErrBadArgument, "(3, 5, 7)", "use .npy")

	put(t, "a.npy", encoded(t, npy.Array{Type: scalar.Uint8, Shape: []int{2, 1, 2, 1}}, []uint8{1, 2, 3, 4}))
	volume, err := arrayio.LoadVolume[uint8](dev, "a.npy")
	Must(t, err)
	Must(t, arrayio.SaveVolume("b.npy", volume))
	sameFile(t, "b.npy", get(t, "a.npy"))
}
