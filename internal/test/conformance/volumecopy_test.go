package conformance

import (
	"fmt"
	"image"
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

// awkwardVolumes are below a texel, flat along each axis, around a work group, striped, and folded.
var awkwardVolumes = []image3d.Point{
	{X: 1, Y: 1, Z: 1}, {X: 5, Y: 3, Z: 4}, {X: 67, Y: 9, Z: 3}, {X: 8, Y: 1, Z: 7}, {X: 1, Y: 6, Z: 5}, {X: 21, Y: 1, Z: 1},
	{X: 6, Y: 191, Z: 173}, {X: 70001, Y: 2, Z: 2},
}

const smallVolumes = 6

func count(size image3d.Point) int { return size.X * size.Y * size.Z }

func randomBox(r *rand.Rand, size image3d.Point) image3d.Box {
	flat, z0, z1 := randomRect(r, image.Pt(size.X, size.Y)), r.IntN(size.Z+1), r.IntN(size.Z+1)
	return image3d.Box{Min: image3d.Pt(flat.Min.X, flat.Min.Y, min(z0, z1)), Max: image3d.Pt(flat.Max.X, flat.Max.Y, max(z0, z1))}
}

// boxRows is rows for a box of a volume.
func boxRows[T image2d.Element](all []T, size image3d.Point, channels int, b image3d.Box, part []T, f func(inAll, inPart []T)) {
	face := image.Rect(b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
	for z := b.Min.Z; z < b.Max.Z; z++ {
		rows(all[z*size.X*size.Y*channels:], size.X, channels, face, part[(z-b.Min.Z)*face.Dx()*face.Dy()*channels:], f)
	}
}

func TestVolumeCopies(t *testing.T) {
	dev := Devices(t)[0]
	volumeCopies[float32](t, dev, awkwardVolumes, 1, 3, 4, 9)
	volumeCopies[float64](t, dev, awkwardVolumes, 1, 3, 4)
	volumeCopies[uint8](t, dev, awkwardVolumes, 1, 2, 3)
	small := awkwardVolumes[:smallVolumes]
	volumeCopies[float64](t, dev, small, 2, 5)
	volumeCopies[float16.Float16](t, dev, small, 1, 3, 19)
	volumeCopies[int8](t, dev, small, 1, 64)
	volumeCopies[int16](t, dev, small, 2, 3)
	volumeCopies[int32](t, dev, small, 1, 7)
	volumeCopies[uint16](t, dev, small, 1, 5)
	volumeCopies[uint32](t, dev, small, 2, 3)
}

func volumeCopies[T image2d.Element](t *testing.T, dev *gpgpu.Device, sizes []image3d.Point, channelCounts ...int) {
	for _, channels := range channelCounts {
		for _, size := range sizes {
			t.Run(fmt.Sprintf("%T×%d/%v", T(0), channels, size), func(t *testing.T) {
				m := Volume[T](t, dev, size, channels, nil)
				Same(t, Voxels(t, m), make([]T, count(size)*channels))
				checkBoxes(t, m)
				checkSlices(t, m)
				checkMappedVolume(t, m)

				twin, before, cell := Volume[T](t, dev, size, channels, nil), Voxels(t, m), Bits[T](9, channels)
				Must(t, twin.CopyFrom(m))
				Must(t, m.Fill(cell...))
				Same(t, Voxels(t, m), slices.Repeat(cell, count(size)))
				Same(t, Voxels(t, twin), before)
			})
		}
	}
}

func checkBoxes[T image2d.Element](t *testing.T, m *image3d.GpuImage3D[T]) {
	size, channels, random := m.Size(), m.Channels(), rand.New(rand.NewPCG(1, 2))
	want := Bits[T](1, count(size)*channels)
	Must(t, m.CopyFromCPU(want))
	for i := range 4 {
		b := randomBox(random, size)
		part := Bits[T](uint64(i), count(b.Size())*channels)
		Must(t, m.CopyBoxFromCPU(b, part))
		boxRows(want, size, channels, b, part, func(inAll, inPart []T) { copy(inAll, inPart) })

		b = randomBox(random, size)
		part = make([]T, count(b.Size())*channels)
		Must(t, m.CopyBoxToCPU(b, part))
		boxRows(want, size, channels, b, part, func(inAll, inPart []T) { Same(t, inPart, inAll) })
	}
	Same(t, Voxels(t, m), want)
}

func checkSlices[T image2d.Element](t *testing.T, m *image3d.GpuImage3D[T]) {
	want, depth := Voxels(t, m), m.Size().Z
	n := len(want) / depth
	for _, z := range []int{0, depth / 2, depth - 1} {
		slice, err := m.Slice(z)
		Must(t, err)
		Same(t, Cells(t, slice), want[z*n:][:n])
		copy(want[z*n:], Bits[T](uint64(z), n))
		Must(t, slice.CopyFromCPU(want[z*n:][:n]))
		Must(t, m.SetSlice(z, slice))
		slice.Free()
	}
	Same(t, Voxels(t, m), want)
}

func checkMappedVolume[T image2d.Element](t *testing.T, m *image3d.GpuImage3D[T]) {
	want, seen := Bits[T](7, count(m.Size())*m.Channels()), 0
	Must(t, m.WriteMapped(func(b image3d.Box, cells []T) error {
		boxRows(want, m.Size(), m.Channels(), b, cells, func(inAll, inPart []T) { copy(inPart, inAll) })
		return nil
	}))
	Same(t, Voxels(t, m), want)
	Must(t, m.ReadMapped(func(b image3d.Box, cells []T) error {
		boxRows(want, m.Size(), m.Channels(), b, cells, func(inAll, inPart []T) { Same(t, inPart, inAll) })
		seen += len(cells)
		return nil
	}))
	if seen != len(want) {
		t.Errorf("ReadMapped showed %d of %d elements", seen, len(want))
	}
}

func TestCopiesOfManyChannels(t *testing.T) {
	dev := Devices(t)[0]
	for _, size := range awkward {
		checkCopies(t, Image[float32](t, dev, size.X, size.Y, 9, nil))
		checkCopies(t, Image[float64](t, dev, size.X, size.Y, 5, nil))
		checkCopies(t, Image[uint8](t, dev, size.X, size.Y, 6, nil))
	}
}

func TestVolumeMisuse(t *testing.T) {
	dev := Devices(t)[0]
	for _, c := range []struct {
		w, h, d, channels int
		says              string
	}{{4, 4, 0, 1, "at least 1"}, {-1, 4, 4, 1, "at least 1"}, {4, 4, 4, 65, "1 to 64 channels"}, {2048, 2048, 2048, 1, "too large"}, {math.MaxInt, math.MaxInt, 2, 1, "too large"}} {
		_, err := image3d.Alloc[float32](dev, c.w, c.h, c.d, c.channels)
		Refused(t, err, gpgpu.ErrBadArgument, c.says)
	}
	size := image3d.Pt(4, 3, 2)
	m, flat := Volume[float32](t, dev, size, 1, nil), Image[float32](t, dev, 4, 6, 1, nil)
	Refused(t, m.CopyFromCPU(make([]float32, 23)), gpgpu.ErrBadArgument, "24", "23")
	Refused(t, m.CopyBoxToCPU(image3d.Box{Max: image3d.Pt(4, 4, 1)}, make([]float32, 16)), gpgpu.ErrBadArgument, "(4, 4, 1)", "4×3×2")
	Refused(t, m.CopyFrom(Volume[float32](t, dev, image3d.Pt(4, 2, 3), 1, nil)), gpgpu.ErrBadArgument, "4×2×3", "4×3×2")
	Refused(t, m.SetSlice(0, flat), gpgpu.ErrBadArgument, "4×6")
	_, err := m.Slice(2)
	Refused(t, err, gpgpu.ErrBadArgument, "2")

	solid, plane := Kernel(t, dev, "\nlayout(volume) out float u; void main() { u = 1; }"), Kernel(t, dev, "\nout float u; void main() { u = 1; }")
	Refused(t, solid.Run(gpgpu.Args{"u": flat}), gpgpu.ErrBadArgument, "test.glsl:2", "layout(volume)", "give a volume")
	Refused(t, plane.Run(gpgpu.Args{"u": m}), gpgpu.ErrBadArgument, "test.glsl:2", "layout(volume)")
	Refused(t, solid.Run(gpgpu.Args{"u": m}, gpgpu.Region(image.Rect(0, 0, 1, 1))), gpgpu.ErrBadArgument, "VolumeRegion")
	Refused(t, plane.Run(gpgpu.Args{"u": flat}, gpgpu.VolumeRegion(m.Bounds())), gpgpu.ErrBadArgument, "Region")
	Refused(t, solid.Run(gpgpu.Args{"u": m}, gpgpu.VolumeRegion(image3d.Box{Max: image3d.Pt(1, 1, 3)})), gpgpu.ErrBadArgument, "(1, 1, 3)")
	Same(t, Voxels(t, m), make([]float32, 24))
}
