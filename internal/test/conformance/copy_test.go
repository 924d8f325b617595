package conformance

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

// awkward sizes: below a texel, around a work group, one row, one column, and too long for a texture both ways.
// The last is stacked, if its cells are large enough.
var awkward = []image.Point{{1, 1}, {3, 3}, {5, 5}, {67, 19}, {64, 4}, {1, 37}, {1031, 1}, {140003, 2}, {3, 33001}, {33003, 8}}

func TestCopies(t *testing.T) {
	dev := Devices(t)[0]
	copies[float32](t, dev)
	copies[float64](t, dev)
	copies[float16.Float16](t, dev)
	copies[int8](t, dev)
	copies[int16](t, dev)
	copies[int32](t, dev)
	copies[uint8](t, dev)
	copies[uint16](t, dev)
	copies[uint32](t, dev)
}

func copies[T image2d.Element](t *testing.T, dev *gpgpu.Device) {
	for channels := 1; channels <= 4; channels++ {
		t.Run(fmt.Sprintf("%T×%d", T(0), channels), func(t *testing.T) {
			for _, size := range awkward {
				checkCopies(t, Image[T](t, dev, size.X, size.Y, channels, nil))
			}
			_, double := any(T(0)).(float64)
			_, half := any(T(0)).(float16.Float16)
			switch {
			case half && dev.Info().ES: // which may be read by way of floats, so that a NaN becomes a quiet one
				want := Whole[T](1, 13*7*channels, 2000)
				Same(t, Cells(t, Image(t, dev, 13, 7, channels, want, image2d.Plain())), want)
			case !double || channels <= 2:
				checkCopies(t, Image[T](t, dev, 13, 7, channels, nil, image2d.Plain()))
			}
		})
	}
}

func randomRect(r *rand.Rand, size image.Point) image.Rectangle {
	return image.Rect(r.IntN(size.X+1), r.IntN(size.Y+1), r.IntN(size.X+1), r.IntN(size.Y+1))
}

// rows calls f with each row of r: its place in an image's cells, and in the rectangle's own.
func rows[T image2d.Element](all []T, width, channels int, r image.Rectangle, part []T, f func(inAll, inPart []T)) {
	n := r.Dx() * channels
	for y := r.Min.Y; y < r.Max.Y; y++ {
		f(all[(y*width+r.Min.X)*channels:][:n], part[(y-r.Min.Y)*n:][:n])
	}
}

func checkCopies[T image2d.Element](t *testing.T, m *image2d.GpuImage2D[T]) {
	size, channels := m.Size(), m.Channels()
	n := size.X * size.Y * channels
	Same(t, Cells(t, m), make([]T, n))

	want := Bits[T](1, n)
	Must(t, m.CopyFromCPU(want))
	guarded := Bits[T](2, n+16)
	after := slices.Clone(guarded[n:])
	Must(t, m.CopyToCPU(guarded[:n]))
	Same(t, guarded[:n], want)
	Same(t, guarded[n:], after)

	random := rand.New(rand.NewPCG(uint64(n), 0))
	for i := range 4 {
		r := randomRect(random, size)
		part := Bits[T](uint64(3+i), r.Dx()*r.Dy()*channels)
		Must(t, m.CopyRectFromCPU(r, part))
		rows(want, size.X, channels, r, part, func(inAll, inPart []T) { copy(inAll, inPart) })

		r = randomRect(random, size)
		part = make([]T, r.Dx()*r.Dy()*channels)
		Must(t, m.CopyRectToCPU(r, part))
		wantPart := make([]T, len(part))
		rows(want, size.X, channels, r, wantPart, func(inAll, inPart []T) { copy(inPart, inAll) })
		Same(t, part, wantPart)
	}
	Same(t, Cells(t, m), want)

	cell := Bits[T](9, channels)
	Must(t, m.Fill(cell...))
	Same(t, Cells(t, m), slices.Repeat(cell, size.X*size.Y))
	Must(t, m.Fill(0))
	Same(t, Cells(t, m), make([]T, n))
	checkMapped(t, m, want)
	m.Free()
}

func checkMapped[T image2d.Element](t *testing.T, m *image2d.GpuImage2D[T], want []T) {
	rest := want
	Must(t, m.WriteMapped(func(r image.Rectangle, cells []T) error {
		if at := (r.Min.Y*m.Size().X + r.Min.X) * m.Channels(); at != len(want)-len(rest) || len(cells) != r.Dx()*r.Dy()*m.Channels() {
			return fmt.Errorf("%v has %d elements and comes after %d", r, len(cells), len(want)-len(rest))
		}
		rest = rest[copy(cells, rest):]
		return nil
	}))
	Same(t, Cells(t, m), want)
	var got []T
	Must(t, m.ReadMapped(func(_ image.Rectangle, cells []T) error {
		got = append(got, cells...)
		return nil
	}))
	Same(t, got, want)
}

func TestCopiesInManyPieces(t *testing.T) {
	dev := Devices(t)[0]
	checkCopies(t, Image[float32](t, dev, 4099, min(5003, MostTexels(dev)/1025), 1, nil))
	checkCopies(t, Image[uint16](t, dev, min(5_000_001, MostTexels(dev)-1), 1, 3, nil))
}

func TestSpecialFloatsSurviveCopies(t *testing.T) {
	want := []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.Copysign(0, -1)), math.Float32frombits(0x7f800001), 1e-42}
	dev := Devices(t)[0]
	a, b := Image(t, dev, 3, 2, 1, want), Image[float32](t, dev, 3, 2, 1, nil)
	Must(t, b.CopyFrom(a))
	Must(t, b.CopyRectFromCPU(image.Rect(0, 0, 1, 1), want[:1])) // b now needs a texture of its own
	Same(t, Cells(t, b), want)
	for _, v := range want {
		Must(t, a.Fill(v))
		Same(t, Cells(t, a), slices.Repeat([]float32{v}, 6))
	}
}

func TestFromAndToSlice(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		cells := Bits[int16](1, 7*5*2*3)
		m, err := image2d.From(dev, cells, 7, 10, 3)
		Must(t, err)
		volume, err := image3d.From(dev, cells, 7, 5, 2, 3)
		Must(t, err)
		want := slices.Clone(cells)
		clear(cells)
		Same(t, Cells(t, m), want)
		Same(t, Voxels(t, volume), want)

		_, err = image2d.From(dev, cells, 7, 10, 1)
		Refused(t, err, gpgpu.ErrBadArgument, "210 elements", "7×10")
		_, err = image3d.From(dev, cells, 7, 5, 3, 3)
		Refused(t, err, gpgpu.ErrBadArgument, "210 elements", "7×5×3")
		m.Free()
		volume.Free()
		for _, toSlice := range []func() ([]int16, error){m.ToSlice, volume.ToSlice, (*image2d.GpuImage2D[int16])(nil).ToSlice, (*image3d.GpuImage3D[int16])(nil).ToSlice} {
			_, err = toSlice()
			Refused(t, err, gpgpu.ErrBadArgument)
		}
	})
}

func TestCopiedImagesAreIndependent(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a, b := Image(t, dev, 5, 1, 1, []int32{1, 2, 3, 4, 5}), Image[int32](t, dev, 5, 1, 1, nil)
		plain := Image[int32](t, dev, 5, 1, 1, nil, image2d.Plain())
		Must(t, plain.CopyFrom(a))
		Must(t, b.CopyFrom(a))
		Must(t, b.CopyFrom(b))
		Must(t, a.CopyRectFromCPU(image.Rect(1, 0, 2, 1), []int32{20}))
		Same(t, Cells(t, b), []int32{1, 2, 3, 4, 5})
		Must(t, b.CopyFrom(a))
		Must(t, Kernel(t, dev, "out int v; void main() { v = 7; }").Run(gpgpu.Args{"v": a}))
		Same(t, Cells(t, a), []int32{7, 7, 7, 7, 7})
		Same(t, Cells(t, b), []int32{1, 20, 3, 4, 5})
		Same(t, Cells(t, plain), []int32{1, 2, 3, 4, 5})
	})
}

func TestFailedMappedWriteKeepsTheImage(t *testing.T) {
	want := Bits[float32](1, 3000*3000)
	m, stop := Image(t, Devices(t)[0], 3000, 3000, 1, want), errors.New("stop")
	Refused(t, m.WriteMapped(func(r image.Rectangle, cells []float32) error {
		if clear(cells); r.Min.Y > 0 {
			return stop
		}
		return nil
	}), stop)
	Same(t, Cells(t, m), want)
}

func TestMappedReadSeesOneMoment(t *testing.T) {
	rows := min(5000, MostTexels(Devices(t)[0])/1250)
	want := Bits[uint32](1, 5000*rows)
	m := Image(t, Devices(t)[0], 5000, rows, 1, want)
	got := make([]uint32, 0, len(want))
	Must(t, m.ReadMapped(func(_ image.Rectangle, cells []uint32) error {
		got = append(got, cells...)
		return m.Fill(0)
	}))
	Same(t, got, want)
}

func TestPictures(t *testing.T) {
	dev := Devices(t)[0]
	src := image.NewNRGBA(image.Rect(10, 20, 12, 21))
	src.SetNRGBA(10, 20, color.NRGBA{200, 100, 51, 1})
	src.SetNRGBA(11, 20, color.NRGBA{9, 9, 9, 255})
	for channels, want := range map[int][]uint8{1: {124, 9}, 2: {124, 1, 9, 255}, 3: {200, 100, 51, 9, 9, 9}, 4: src.Pix} {
		m, err := image2d.FromPicture[uint8](dev, src, channels)
		Must(t, err)
		Same(t, Cells(t, m), want)
		picture, err := m.ToPicture()
		Must(t, err)
		again, err := image2d.FromPicture[uint8](dev, picture, channels)
		Must(t, err)
		Same(t, Cells(t, again), want)
	}
	floats, err := image2d.FromPicture[float32](dev, src, 3)
	Must(t, err)
	Close(t, Cells(t, floats)[:3], []float64{200.0 / 255, 100.0 / 255, 0.2}, 1e-7)

	picture, err := Image(t, dev, 4, 1, 1, []float32{-1, 0.5, 2, float32(math.NaN())}).ToPicture()
	Must(t, err)
	Same(t, picture.(*image.Gray16).Pix, []uint8{0, 0, 0x80, 0, 0xff, 0xff, 0, 0})
	_, err = image2d.FromPicture[int32](dev, src, 1)
	Refused(t, err, gpgpu.ErrBadArgument, "int32")
}
