// Package testgl gives Texel's own tests their devices.
package testgl

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/layout"
)

// shared has a device for each path, which stays open so that tests share compiled built-ins.
var shared = sync.OnceValues(func() ([]*gpgpu.Device, error) {
	first, err := gpgpu.Open(gpgpu.WithPath(gpgpu.Fragment))
	if err != nil || len(first.Info().Paths) == 1 {
		return []*gpgpu.Device{first}, err
	}
	second, err := gpgpu.Open(gpgpu.WithPath(gpgpu.Compute))
	return []*gpgpu.Device{first, second}, err
})

// Devices returns an open device for each path that the driver has. Do not close them.
func Devices(t testing.TB) []*gpgpu.Device {
	t.Helper()
	devices, err := shared()
	Must(t, err)
	return devices
}

// EachPath runs test as a subtest with each of Devices.
func EachPath(t *testing.T, test func(t *testing.T, dev *gpgpu.Device)) {
	t.Helper()
	for _, dev := range Devices(t) {
		t.Run(dev.Path().String(), func(t *testing.T) { test(t, dev) })
	}
}

// Open opens a device that is closed when the test ends.
func Open(t testing.TB, opts ...gpgpu.Option) *gpgpu.Device {
	t.Helper()
	dev, err := gpgpu.Open(opts...)
	Must(t, err)
	t.Cleanup(func() { Must(t, dev.Close()) })
	return dev
}

// MostTexels is the size of a device's largest texture.
func MostTexels(dev *gpgpu.Device) int {
	return dev.Info().Limits.TextureSize * dev.Info().Limits.TextureSize
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Refused checks that err is of the given kind, unless that is nil, and mentions all the parts.
func Refused(t testing.TB, err, kind error, parts ...string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got error %v, want one that is %q and mentions %q", err, kind, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q does not mention %q", err, part)
		}
	}
}

// Kernel compiles a kernel that is freed when the test ends.
func Kernel(t testing.TB, dev *gpgpu.Device, source string, opts ...gpgpu.KernelOption) *gpgpu.Kernel {
	t.Helper()
	k, err := dev.Compile("test.glsl", source, opts...)
	Must(t, err)
	t.Cleanup(k.Free)
	return k
}

// Image returns an image that is freed when the test ends. It holds cells, unless that is nil.
func Image[T image2d.Element](t testing.TB, dev *gpgpu.Device, w, h, channels int, cells []T, opts ...image2d.Option) *image2d.GpuImage2D[T] {
	t.Helper()
	m, err := image2d.Alloc[T](dev, w, h, channels, opts...)
	Must(t, err)
	t.Cleanup(m.Free)
	if cells != nil {
		Must(t, m.CopyFromCPU(cells))
	}
	return m
}

// Cells reads an image.
func Cells[T image2d.Element](t testing.TB, m *image2d.GpuImage2D[T]) []T {
	t.Helper()
	cells, err := m.ToSlice()
	Must(t, err)
	return cells
}

// Volume is Image for a volume.
func Volume[T image2d.Element](t testing.TB, dev *gpgpu.Device, size image3d.Point, channels int, cells []T) *image3d.GpuImage3D[T] {
	t.Helper()
	m, err := image3d.Alloc[T](dev, size.X, size.Y, size.Z, channels)
	Must(t, err)
	t.Cleanup(m.Free)
	if cells != nil {
		Must(t, m.CopyFromCPU(cells))
	}
	return m
}

// Voxels reads a volume.
func Voxels[T image2d.Element](t testing.TB, m *image3d.GpuImage3D[T]) []T {
	t.Helper()
	cells, err := m.ToSlice()
	Must(t, err)
	return cells
}

// Bits returns n elements with random bits, so floats include NaNs and denormals.
func Bits[T image2d.Element](seed uint64, n int) []T {
	values := make([]T, n)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(layout.Bytes(values)) // it never fails
	return values
}

// Whole returns n random whole numbers from 0 to limit-1.
func Whole[T image2d.Element](seed uint64, n, limit int) []T {
	r, values := rand.New(rand.NewPCG(seed, 1)), make([]T, n)
	for i := range values {
		values[i] = From[T](float64(r.IntN(limit)))
	}
	return values
}

// Uniform returns n random numbers from low to high.
func Uniform[T float32 | float64](seed uint64, n int, low, high float64) []T {
	r, values := rand.New(rand.NewPCG(seed, 2)), make([]T, n)
	for i := range values {
		values[i] = T(low + (high-low)*r.Float64())
	}
	return values
}

// From converts a number to an element.
func From[T image2d.Element](f float64) T {
	if layout.ElementOf[T]() == layout.Float16 {
		return T(float16.Fromfloat32(float32(f)))
	}
	return T(f)
}

// Same checks that got and want have the same bits.
func Same[T image2d.Element](t testing.TB, got, want []T) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d elements, want %d", len(got), len(want))
	}
	if string(layout.Bytes(got)) == string(layout.Bytes(want)) {
		return
	}
	for i := range want {
		if g, w := layout.Bytes(got[i:i+1]), layout.Bytes(want[i:i+1]); string(g) != string(w) {
			t.Fatalf("element %d of %d is %v (% x), want %v (% x)", i, len(want), got[i], g, want[i], w)
		}
	}
}

// Close checks that each of got is within tolerance × max(1, |want|), or is the same infinity or NaN.
func Close[G, W float32 | float64](t testing.TB, got []G, want []W, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d elements, want %d", len(got), len(want))
	}
	for i := range want {
		g, w := float64(got[i]), float64(want[i])
		near := !math.IsInf(w, 0) && math.Abs(g-w) <= tolerance*max(1, math.Abs(w))
		if !near && g != w && (!math.IsNaN(g) || !math.IsNaN(w)) {
			t.Fatalf("element %d of %d is %v, want %v within %g", i, len(want), g, w, tolerance)
		}
	}
}
